package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
)

// Splice replaces the text from start to end. The same edit is only made once.
func (b *Builder) Splice(start, end token.Pos, text string) {
	b.add(edit.Edit{Start: b.Offset(start), End: b.Offset(end), Text: text})
}

func (b *Builder) add(e edit.Edit) {
	if change := b.change(); !slices.Contains(change.Edits, e) {
		change.Edits = append(change.Edits, e)
	}
}

// Replace replaces a node.
func (b *Builder) Replace(node ast.Node, text string) { b.Splice(node.Pos(), node.End(), text) }

// Insert adds text at pos.
func (b *Builder) Insert(pos token.Pos, text string) { b.Splice(pos, pos, text) }

// Wrap adds text on both sides of a node.
func (b *Builder) Wrap(node ast.Node, before, after string) {
	b.Insert(node.Pos(), before)
	b.add(edit.Edit{Start: b.Offset(node.End()), End: b.Offset(node.End()), Text: after, Closes: before})
}

// InsertBefore adds statements above a statement and its comment.
func (b *Builder) InsertBefore(stmt ast.Node, text string) { b.Insert(b.LeadStart(stmt), text+"\n") }

// InsertAfter adds statements on the lines that follow a statement.
func (b *Builder) InsertAfter(stmt ast.Node, text string) { b.insertLines(stmt.End(), text) }

// InsertFirst adds statements at the top of a block.
func (b *Builder) InsertFirst(block *ast.BlockStmt, text string) { b.insertLines(block.Lbrace+1, text) }

func (b *Builder) insertLines(after token.Pos, text string) {
	at := b.lineEnd(after)
	if rest := strings.TrimLeft(string(b.Content[b.Offset(at):min(b.Offset(at)+80, len(b.Content))]), " \t\r"); !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, ";") {
		text += "\n" // the block was on one line
	}
	b.Insert(at, "\n"+text)
}

// lineEnd returns the end of the comments that trail pos, or else pos.
func (b *Builder) lineEnd(pos token.Pos) token.Pos {
	for _, comment := range b.CommentsFrom(pos) {
		if strings.Trim(b.Between(pos, comment.Pos()), " \t") != "" {
			break
		}
		pos = comment.End()
	}
	return pos
}

// LeadStart returns where a statement starts, counting the comment above it.
func (b *Builder) LeadStart(stmt ast.Node) token.Pos {
	groups := b.Syntax.Comments
	i, _ := slices.BinarySearchFunc(groups, stmt.Pos(), func(group *ast.CommentGroup, pos token.Pos) int { return int(group.End() - pos) })
	if i > 0 && b.Line(groups[i-1].End()) == b.Line(stmt.Pos())-1 && b.Pos(groups[i-1].Pos()).Column == b.Pos(stmt.Pos()).Column {
		return groups[i-1].Pos()
	}
	return stmt.Pos()
}

// Remove deletes a statement with its lines, and returns its text with the comments that belong to it.
func (b *Builder) Remove(stmt ast.Node) string {
	start, end := b.LeadStart(stmt), b.lineEnd(stmt.End())
	text := b.Between(start, end)
	before := strings.TrimRight(string(b.Content[:b.Offset(start)]), " \t")
	after := strings.TrimLeft(string(b.Content[b.Offset(end):]), " \t\r")
	if strings.HasSuffix(before, "\n") && strings.HasPrefix(after, "\n") {
		start, end = b.Tokens.Pos(len(before)), b.Tokens.Pos(len(b.Content)-len(after)+1)
	}
	b.Splice(start, end, "")
	return text
}

// Unused returns the first of the names that nothing in the declaration around
// node uses, or else the last one with a number. Every fix gets the same answer.
func (b *Builder) Unused(node ast.Node, names ...string) string {
	return b.unused(node, names, func(string) bool { return false })
}

type reservation struct {
	declaration ast.Node
	name        string
}

// Fresh is Unused for a variable of this fix alone: no other fix gets that name.
func (b *Builder) Fresh(node ast.Node, names ...string) string {
	declaration := b.Declaration(node)
	name := b.unused(node, names, func(name string) bool { return b.reserved[reservation{declaration, name}] })
	b.reserved = with(b.reserved, reservation{declaration, name}, true)
	return name
}

func (b *Builder) unused(node ast.Node, names []string, reserved func(string) bool) string {
	taken := map[string]bool{}
	for inner := range ast.Preorder(b.Declaration(node)) {
		if id, ok := inner.(*ast.Ident); ok {
			member, isVar := b.Info.ObjectOf(id).(*types.Var)
			taken[id.Name] = taken[id.Name] || !isVar || !member.IsField()
		}
	}
	for n := 0; ; n++ {
		name := names[min(n, len(names)-1)]
		if n >= len(names) {
			name += strconv.Itoa(n - len(names) + 2)
		}
		if !taken[name] && !reserved(name) && b.Lookup(name, b.Declaration(node).Pos()) == nil {
			return name
		}
	}
}
