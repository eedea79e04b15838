// Package fix is what rules write their fixes with. It refuses a fix that would
// lose a comment, orphan a variable or import what is not there.
package fix

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/edit"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// The reasons for having no fix that running the command would remove.
var (
	ErrElsewhere = errors.New("run reconcilelint -fix to fix it in the other file")
	ErrNoHelpers = errors.New("run reconcilelint init to get a fix")
)

// Context is what the fixes for one package share.
type Context struct {
	Module *project.Module
	Config *config.Config
	Model  *model.Model
	// Open returns a file that the host can edit for a finding in home, or the reason why not.
	Open func(name, home string) (*source.File, error)
	// CanCreate is set if the host can write the helper package.
	CanCreate bool

	helpers *helperState
}

// Builder collects the edits of one fix, all in one file.
type Builder struct {
	*Context
	*source.File
	home   string
	change edit.Change
	err    error
}

// Build runs write for a finding in the file home, and returns the fix or the reason for none.
func (c *Context) Build(home string, write func(*Builder) error) (_ *edit.Change, err error) {
	// A fault in writing the fix must not cost the finding.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	if err := c.Module.Fixable(); err != nil {
		return nil, err
	}
	b := &Builder{Context: c, home: home}
	if err := b.Attempt(write); err != nil {
		return nil, err
	}
	b.change.File = b.File
	return &b.change, nil
}

// Attempt runs write, and undoes what it did if it fails.
func (b *Builder) Attempt(write func(*Builder) error) error {
	before := *b
	err := write(b)
	if err == nil {
		err = b.err
	}
	if err == nil {
		err = b.check()
	}
	if err != nil {
		*b = before
	}
	return err
}

// Locate returns the syntax at a site. The first site decides the fix's file.
func (b *Builder) Locate(site *model.Site) (ast.Node, error) {
	if b.File == nil {
		file, err := b.Open(site.File, b.home)
		if err != nil {
			return nil, err
		}
		b.File = file
	}
	if site.File != b.Name {
		return nil, errors.New("it would have to edit two files")
	}
	return b.At(site.Pos), nil
}

// Call returns the call at a site.
func (b *Builder) Call(site *model.Site) (*ast.CallExpr, error) {
	node, err := b.Locate(site)
	if err != nil {
		return nil, err
	}
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil, errors.New("the call is not written out here")
	}
	return call, nil
}

// Title says what the fix does.
func (b *Builder) Title(title string) { b.change.Title = title }

// Link makes this fix one with that of the finding at site, if it is in the same file.
func (b *Builder) Link(site *model.Site) { b.change.Links = append(b.change.Links, site.Pos) }

// Splice replaces the text from start to end.
func (b *Builder) Splice(start, end token.Pos, text string) {
	b.change.Edits = append(b.change.Edits, edit.Edit{Start: b.Offset(start), End: b.Offset(end), Text: text})
}

// Replace replaces a node.
func (b *Builder) Replace(node ast.Node, text string) { b.Splice(node.Pos(), node.End(), text) }

// Insert adds text at pos.
func (b *Builder) Insert(pos token.Pos, text string) { b.Splice(pos, pos, text) }

// Wrap adds text on both sides of a node.
func (b *Builder) Wrap(node ast.Node, before, after string) {
	b.Insert(node.Pos(), before)
	b.Insert(node.End(), after)
}

// LineEnd returns where node ends, counting the comments that trail it.
func (b *Builder) LineEnd(node ast.Node) token.Pos {
	end := node.End()
	for _, comment := range b.CommentsFrom(end) {
		if strings.Trim(b.Between(end, comment.Pos()), " \t") != "" {
			break
		}
		end = comment.End()
	}
	return end
}

// LeadStart returns where a statement starts, counting the comment above it.
func (b *Builder) LeadStart(stmt ast.Node) token.Pos {
	for _, group := range b.Syntax.Comments {
		if b.Line(group.End()) == b.Line(stmt.Pos())-1 && b.Pos(group.Pos()).Column == b.Pos(stmt.Pos()).Column {
			return group.Pos()
		}
	}
	return stmt.Pos()
}

// InsertAfter adds statements on the lines that follow a statement.
func (b *Builder) InsertAfter(stmt ast.Node, text string) { b.Insert(b.LineEnd(stmt), "\n"+text) }

// Remove deletes a node with its lines, and returns its text with the comments that belong to it.
func (b *Builder) Remove(node ast.Node) string {
	start, end := b.LeadStart(node), b.LineEnd(node)
	text := b.Between(start, end)
	b.RemoveLines(start, end)
	return text
}

// RemoveLines deletes a range, and its lines if nothing else is on them.
func (b *Builder) RemoveLines(start, end token.Pos) {
	before := strings.TrimRight(string(b.Content[:b.Offset(start)]), " \t")
	after := strings.TrimLeft(string(b.Content[b.Offset(end):]), " \t\r")
	if strings.HasSuffix(before, "\n") && strings.HasPrefix(after, "\n") {
		start, end = b.Tokens.Pos(len(before)), b.Tokens.Pos(len(b.Content)-len(after)+1)
	}
	b.Splice(start, end, "")
}

// Fresh returns a name like the given one that nothing within scope uses.
func (b *Builder) Fresh(name string, scope ast.Node) string {
	taken := map[string]bool{}
	ast.Inspect(scope, func(node ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok {
			member, isVar := b.Info.ObjectOf(id).(*types.Var)
			taken[id.Name] = taken[id.Name] || !isVar || !member.IsField()
		}
		return true
	})
	candidate := name
	for n := 2; taken[candidate] || b.Package.Scope().Lookup(candidate) != nil; n++ {
		candidate = name + strconv.Itoa(n)
	}
	return candidate
}

func (b *Builder) check() error {
	edits := b.change.Edits
	if len(edits) == 0 {
		return errors.New("there is nothing to edit")
	}
	for _, e := range edits {
		if e.Start == e.End {
			continue
		}
		start, end := b.Tokens.Pos(e.Start), b.Tokens.Pos(e.End)
		for _, comment := range b.CommentsFrom(start) {
			if comment.Pos() >= end {
				break
			}
			if !slices.ContainsFunc(edits, func(e edit.Edit) bool { return strings.Contains(e.Text, b.Text(comment)) }) {
				return errors.New("it would lose a comment")
			}
		}
		for node := range ast.Preorder(b.At(b.Pos(start))) {
			id, ok := node.(*ast.Ident)
			if !ok || id.Pos() < start || id.Pos() >= end {
				continue
			}
			if v, ok := b.Info.Uses[id].(*types.Var); ok && v.Kind() == types.LocalVar && edit.Removes(b.File, edits, b.reads(v), `\b`) {
				return fmt.Errorf("it would leave %s unused", v.Name())
			}
		}
	}
	return nil
}

// reads returns the uses of a variable that are not assignments to it.
func (b *Builder) reads(v *types.Var) []*ast.Ident {
	return slices.DeleteFunc(slices.Clone(b.Uses(v)), func(use *ast.Ident) bool {
		assign, ok := b.Parent(use).(*ast.AssignStmt)
		return ok && slices.Contains(assign.Lhs, ast.Expr(use))
	})
}
