package output

import (
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// page lays out a rule's Markdown. The libraries that do all of this need some that golangci-lint
// has in other versions, and this module's requirements merge into each build of the plugin.
type page struct {
	source []byte
	width  int
	strings.Builder
}

// Markdown renders a page for a terminal of some width.
func Markdown(source string, width int) string {
	p := &page{source: []byte(source), width: width}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		p.addBlock(block)
		if block.NextSibling() != nil && block.Kind() != ast.KindHeading {
			p.WriteByte('\n')
		}
	}
	return p.String()
}

func (p *page) addBlock(block ast.Node) {
	switch block.(type) {
	case *ast.Heading:
		p.WriteString(bold.Sprint(p.inline(block)) + "\n")
	case *ast.FencedCodeBlock:
		for line := range strings.Lines(string(block.Lines().Value(p.source))) {
			p.WriteString("      " + strings.ReplaceAll(line, "\t", "    "))
		}
	case *ast.List:
		for item := block.FirstChild(); item != nil; item = item.NextSibling() {
			p.addWrapped("  - ", p.inline(item))
		}
	case *tables.Table:
		p.addTable(block)
	default:
		p.addWrapped("  ", p.inline(block))
	}
}

// addTable gives each row a paragraph under its first cell, since the cells are too long to stand side by side.
func (p *page) addTable(table ast.Node) {
	header := table.FirstChild()
	for row := header.NextSibling(); row != nil; row = row.NextSibling() {
		p.addWrapped("  ", p.inline(row.FirstChild()))
		for cell, title := row.FirstChild().NextSibling(), header.FirstChild().NextSibling(); cell != nil; cell, title = cell.NextSibling(), title.NextSibling() {
			content := p.inline(cell)
			if header.ChildCount() > 2 {
				content = p.inline(title) + ": " + content
			}
			p.addWrapped("      ", content)
		}
	}
}

// addWrapped starts a text with a margin, and indents its further lines as far.
func (p *page) addWrapped(margin, content string) {
	const leastWidth = 20
	wrapped := wordwrap.WrapString(content, uint(max(p.width-len(margin), leastWidth)))
	p.WriteString(margin + strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", len(margin))) + "\n")
}

// inline returns the text below a node, on one line. A link is only its text.
func (p *page) inline(node ast.Node) string {
	if leaf, isText := node.(*ast.Text); isText {
		if leaf.SoftLineBreak() {
			return string(leaf.Value(p.source)) + " "
		}
		return string(leaf.Value(p.source))
	}
	var content strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		content.WriteString(p.inline(child))
	}
	if node.Kind() == ast.KindCodeSpan {
		return "`" + content.String() + "`"
	}
	return content.String()
}
