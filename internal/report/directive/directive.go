// Package directive reads the comments that silence findings.
package directive

import (
	"errors"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

const prefix = "reconcilelint:"

// Directive is one comment that silences findings.
type Directive struct {
	Reach
	Comment *ast.Comment
	// Reason is what the author has written after the names.
	Reason string
	// Problem, if set, is why the directive has no effect.
	Problem error
}

// Reach says which findings in a file a directive silences.
type Reach struct {
	// Names holds rules and rule/kind pairs. It is nil for //nolint, which covers all.
	Names       []string
	First, Last int
}

// Covers returns the name by which d silences a finding on a line, if it does.
func (d *Directive) Covers(rule, kind string, line int) (string, bool) {
	if d.Problem != nil || line < d.First || line > d.Last {
		return "", false
	}
	if i := slices.IndexFunc(d.Names, func(name string) bool { return name == rule || name == rule+"/"+kind }); i >= 0 {
		return d.Names[i], true
	}
	return "", d.Names == nil
}

// Mentioned reports whether a file can hold a directive, without needing its text.
func Mentioned(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool {
			return strings.Contains(c.Text, prefix) || strings.Contains(c.Text, "nolint:")
		})
	})
}

// Parse returns a file's directives. rules lists the valid names.
func Parse(file *source.File, rules []string, nolint bool) []*Directive {
	var found []*Directive
	for _, group := range file.Syntax.Comments {
		for _, comment := range group.List {
			d, ok := parseComment(comment.Text, rules, nolint)
			if ok {
				d.Comment = comment
				d.First, d.Last = reach(file, group, comment)
				found = append(found, d)
			}
		}
	}
	return found
}

func parseComment(comment string, rules []string, nolint bool) (*Directive, bool) {
	text, ok := strings.CutPrefix(comment, "//")
	if !ok {
		return nil, false
	}
	// One comment may hold several, each after its own slashes.
	for part := range strings.SplitSeq(text, " //") {
		part = strings.TrimLeft(part, " ")
		if rest, ok := strings.CutPrefix(part, prefix); ok && !strings.HasPrefix(rest, " ") {
			_, rest, _ = strings.Cut(text, prefix)
			return parseIgnore(rest, rules), true
		}
		if linters, ok := strings.CutPrefix(part, "nolint:"); ok && nolint {
			if names := config.SplitList(linters); slices.Contains(names, "reconcilelint") || slices.Contains(names, "all") {
				_, reason, _ := strings.Cut(text[strings.Index(text, part):], "//")
				return &Directive{Reason: strings.TrimSpace(reason)}, true
			}
		}
	}
	return nil, false
}

func parseIgnore(text string, rules []string) *Directive {
	const usage = "write //reconcilelint:ignore RULE[/KIND] REASON"
	words := strings.Fields(text)
	switch {
	case len(words) == 0 || words[0] != "ignore":
		return &Directive{Problem: errors.New("unknown directive; " + usage)}
	case len(words) == 1:
		return &Directive{Problem: errors.New("the directive names no rule; " + usage)}
	}
	list, reason := words[1], words[2:]
	for strings.HasSuffix(list, ",") && len(reason) > 0 && slices.Contains(rules, strings.TrimRight(reason[0], ",:")) {
		list, reason = list+reason[0], reason[1:]
	}
	d := &Directive{Reach: Reach{Names: config.SplitList(strings.TrimSuffix(list, ":"))}, Reason: strings.TrimLeft(strings.Join(reason, " "), "/-: ")}
	if len(d.Names) == 0 {
		d.Problem = errors.New("the directive names no rule; " + usage)
	}
	for _, name := range d.Names {
		if err := config.CheckName(name, rules); err != nil {
			d.Problem = err
		}
	}
	if d.Problem == nil && d.Reason == "" {
		d.Problem = errors.New("the directive gives no reason; " + usage)
	}
	return d
}

// reach returns the lines that a directive applies to.
func reach(file *source.File, group *ast.CommentGroup, comment *ast.Comment) (first, last int) {
	if comment.End() < file.Syntax.Package || file.Line(comment.Pos()) == file.Line(file.Syntax.Package) {
		return 1, math.MaxInt
	}
	line := file.Line(comment.Pos())
	lineStart := comment.Pos() - token.Pos(file.Pos(comment.Pos()).Column-1)
	if strings.TrimSpace(file.Between(lineStart, comment.Pos())) == "" {
		line = file.Line(group.End()) + 1
	}
	first, last = line, line
	ast.Inspect(file.Syntax, func(node ast.Node) bool {
		if node == nil || file.Line(node.Pos()) > line || file.Line(node.End()) < line {
			return false
		}
		end := node.End()
		switch node := node.(type) {
		case *ast.IfStmt:
			end = node.Body.Lbrace
		case *ast.FuncDecl, *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeferStmt, *ast.GoStmt:
		default:
			return true
		}
		if file.Line(node.Pos()) == line {
			last = max(last, file.Line(end))
		}
		return true
	})
	return first, last
}
