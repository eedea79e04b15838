// Package source finds the syntax behind the model's positions.
package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"sync"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// File is a type-checked file with its text.
type File struct {
	Name      string
	Content   []byte
	Syntax    *ast.File
	Tokens    *token.File
	Positions *token.FileSet
	Info      *types.Info
	Package   *types.Package

	once     sync.Once
	root     inspector.Cursor
	uses     map[types.Object][]*ast.Ident
	comments []*ast.Comment
	decls    []inspector.Cursor
	declared map[string]bool
}

func (f *File) index() {
	f.once.Do(func() {
		f.root = inspector.New([]*ast.File{f.Syntax}).Root()
		for _, group := range f.Syntax.Comments {
			f.comments = append(f.comments, group.List...)
		}
		file, _ := f.root.FirstChild()
		for child := range file.Children() {
			if _, ok := child.Node().(ast.Decl); ok {
				f.decls = append(f.decls, child)
			}
		}
		f.declared = map[string]bool{}
		f.noteDeclared(f.Info.Scopes[f.Syntax])
		f.uses = map[types.Object][]*ast.Ident{}
		for node := range ast.Preorder(f.Syntax) {
			if id, ok := node.(*ast.Ident); ok && f.Info.Uses[id] != nil {
				f.uses[f.Info.Uses[id]] = append(f.uses[f.Info.Uses[id]], id)
			}
		}
	})
}

func (f *File) noteDeclared(scope *types.Scope) {
	for _, name := range scope.Names() {
		f.declared[name] = true
	}
	for inner := range scope.Children() {
		f.noteDeclared(inner)
	}
}

// Declares reports whether an import, or anything within a function of the file, has a name.
func (f *File) Declares(name string) bool {
	f.index()
	return f.declared[name]
}

// find returns the innermost node around a range. It starts from the declaration, as a file may have thousands.
func (f *File) find(start, end token.Pos) (inspector.Cursor, bool) {
	f.index()
	i := sort.Search(len(f.decls), func(i int) bool { return f.decls[i].Node().End() >= end })
	if i < len(f.decls) && f.decls[i].Node().Pos() <= start {
		return f.decls[i].FindByPos(start, end)
	}
	return f.root.FindByPos(start, end)
}

// Uses returns the identifiers in the file that refer to an object.
func (f *File) Uses(object types.Object) []*ast.Ident {
	f.index()
	return f.uses[object]
}

// CommentsFrom returns the comments that start at or after pos.
func (f *File) CommentsFrom(pos token.Pos) []*ast.Comment {
	f.index()
	i, _ := slices.BinarySearchFunc(f.comments, pos, func(c *ast.Comment, pos token.Pos) int { return int(c.Pos() - pos) })
	return f.comments[i:]
}

// Offset converts a position in the file.
func (f *File) Offset(pos token.Pos) int { return f.Tokens.Offset(pos) }

// Pos converts a position in the file.
func (f *File) Pos(pos token.Pos) model.Pos {
	p := f.Tokens.PositionFor(pos, false)
	return model.Pos{File: f.Name, Offset: p.Offset, Line: p.Line, Column: p.Column}
}

// Line returns the line of a position in the file.
func (f *File) Line(pos token.Pos) int { return f.Pos(pos).Line }

// Text returns the source of a node.
func (f *File) Text(node ast.Node) string { return f.Between(node.Pos(), node.End()) }

// Between returns the source from one position to another.
func (f *File) Between(start, end token.Pos) string {
	return string(f.Content[f.Offset(start):f.Offset(end)])
}

// Cursor returns the place of a node in the file's tree.
func (f *File) Cursor(node ast.Node) inspector.Cursor {
	inner, _ := f.find(node.Pos(), node.End())
	for c := range inner.Enclosing() {
		if c.Node() == node {
			return c
		}
	}
	return inner
}

// At returns the call, statement or function that a model position stands for.
func (f *File) At(pos model.Pos) ast.Node {
	at := f.Tokens.Pos(pos.Offset)
	inner, ok := f.find(at, at+1)
	if !ok {
		return f.Syntax.Name
	}
	for c := range inner.Enclosing() {
		switch node := c.Node().(type) {
		case *ast.CallExpr:
			if node.Lparen == at {
				return node
			}
		case *ast.KeyValueExpr:
			if node.Colon == at {
				return node
			}
		case *ast.FuncLit:
			if node.Pos() == at {
				return node
			}
		case ast.Stmt, *ast.FuncDecl:
			return node
		}
	}
	return inner.Node()
}

// Span returns the part of a node that a finding marks.
func (f *File) Span(node ast.Node) (start, end token.Pos) {
	switch node := node.(type) {
	case *ast.CallExpr:
		if selector, ok := node.Fun.(*ast.SelectorExpr); ok && f.Line(node.Pos()) != f.Line(node.Lparen) {
			return selector.Sel.Pos(), node.End()
		}
	case *ast.RangeStmt:
		return node.Pos(), node.X.End()
	case *ast.FuncDecl:
		return node.Name.Pos(), node.Name.End()
	case *ast.FuncLit:
		return node.Pos(), node.Type.End()
	}
	return node.Pos(), node.End()
}
