package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// all yields the nodes of one type under root.
func all[T ast.Node](root ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for n := range ast.Preorder(root) {
			if t, ok := n.(T); ok && !yield(t) {
				return
			}
		}
	}
}

// calls yields the calls in f to functions or methods with one of these names.
func (f *function) calls(names ...string) iter.Seq[*ast.CallExpr] {
	return func(yield func(*ast.CallExpr) bool) {
		for call := range all[*ast.CallExpr](f.decl.Body) {
			if slices.Contains(names, callName(call)) && !yield(call) {
				return
			}
		}
	}
}

// callName returns the name of the function or method that n calls, or "".
func callName(n ast.Node) string {
	if call, ok := n.(*ast.CallExpr); ok {
		switch fun := call.Fun.(type) {
		case *ast.Ident:
			return fun.Name
		case *ast.SelectorExpr:
			return fun.Sel.Name
		}
	}
	return ""
}

// receiverOf returns the x of x.name(...), or nil.
func receiverOf(e ast.Expr, name string) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == name {
			return method.X
		}
	}
	return nil
}

func holds(outer, n ast.Node) bool { return outer.Pos() <= n.Pos() && n.End() <= outer.End() }

// last returns the last node of a list, or nil.
func last[T ast.Node](list []T) (n T) {
	if len(list) > 0 {
		n = list[len(list)-1]
	}
	return n
}

// point returns an empty node at pos.
func point(pos token.Pos) ast.Node { return &ast.Ident{NamePos: pos} }

// bare removes a leading &.
func bare(e ast.Expr) ast.Expr {
	if address, ok := e.(*ast.UnaryExpr); ok {
		return address.X
	}
	return e
}

// root returns the x of x.a.b[c].
func root(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return root(e.X)
	case *ast.IndexExpr:
		return root(e.X)
	}
	return e
}

func (f *function) between(from, to token.Pos) string {
	return string(f.content[f.tokens.Offset(from):f.tokens.Offset(to)])
}

func (f *function) text(n ast.Node) string { return f.between(n.Pos(), n.End()) }

func (f *function) lines(n ast.Node) span {
	return span{f.File, f.tokens.Line(n.Pos()), f.tokens.Line(n.End())}
}

// isOneLine reports whether n's text can be repeated without moving a line.
func (f *function) isOneLine(n ast.Node) bool { return !strings.Contains(f.text(n), "\n") }

// statement returns the innermost statement of a block that holds n, and the statements after it.
func (f *function) statement(n ast.Node) (stmt ast.Stmt, rest []ast.Stmt) {
	for outer := range ast.Preorder(f.decl.Body) {
		var list []ast.Stmt
		switch outer := outer.(type) {
		case *ast.BlockStmt:
			list = outer.List
		case *ast.CaseClause:
			list = outer.Body
		case *ast.CommClause:
			list = outer.Body
		}
		for i, s := range list {
			if _, ok := s.(*ast.CaseClause); !ok && holds(s, n) {
				stmt, rest = s, list[i+1:]
			}
		}
	}
	return stmt, rest
}

// leadingStatement returns the statement that begins by making a call: the call alone, an
// assignment or a return of it, or an if with such an assignment. Otherwise it returns nil.
func (f *function) leadingStatement(call *ast.CallExpr) ast.Stmt {
	stmt, _ := f.statement(call)
	first := stmt
	if test, ok := stmt.(*ast.IfStmt); ok {
		first = test.Init
	}
	var values []ast.Expr
	switch first := first.(type) {
	case *ast.ExprStmt:
		values = []ast.Expr{first.X}
	case *ast.AssignStmt:
		values = first.Rhs
	case *ast.ReturnStmt:
		values = first.Results
	}
	if len(values) != 1 || values[0] != call {
		return nil
	}
	return stmt
}

// assignment returns the assignment whose only value is call, or nil.
func (f *function) assignment(call *ast.CallExpr) *ast.AssignStmt {
	for assign := range all[*ast.AssignStmt](f.decl.Body) {
		if len(assign.Rhs) == 1 && assign.Rhs[0] == call {
			return assign
		}
	}
	return nil
}

// closureAround returns the innermost function literal that holds n, or nil.
func (f *function) closureAround(n ast.Node) (closure *ast.FuncLit) {
	for literal := range all[*ast.FuncLit](f.decl.Body) {
		if holds(literal, n) {
			closure = literal
		}
	}
	return closure
}

// definition returns the expression that a local variable was last given before e, or else e.
func (f *function) definition(e ast.Expr) ast.Expr {
	id, ok := e.(*ast.Ident)
	if !ok {
		return e
	}
	for assign := range all[*ast.AssignStmt](f.decl.Body) {
		if assign.End() >= id.Pos() {
			continue
		}
		for i, left := range assign.Lhs {
			if left, ok := left.(*ast.Ident); ok && f.object(left) == f.object(id) {
				e = assign.Rhs[min(i, len(assign.Rhs)-1)]
			}
		}
	}
	return e
}

// returnErr returns a statement that returns err from the function around n, or "" if that returns no error.
func (f *function) returnErr(n ast.Node) string {
	results := f.decl.Type.Results
	if closure := f.closureAround(n); closure != nil {
		results = closure.Type.Results
	}
	if results.NumFields() == 0 || f.text(last(results.List).Type) != "error" {
		return ""
	}
	var values []string
	for _, field := range results.List {
		for range max(1, len(field.Names)) {
			values = append(values, f.zero(field.Type))
		}
	}
	values[len(values)-1] = "err"
	return "return " + strings.Join(values, ", ")
}

// zero spells a type's zero value, as people do for the common ones.
func (f *function) zero(typ ast.Expr) string {
	if _, ok := typ.(*ast.StarExpr); ok {
		return "nil"
	}
	if f.typeName(typ) == "Result" {
		return f.text(typ) + "{}"
	}
	return "*new(" + f.text(typ) + ")"
}

// object returns what a name or a selector stands for, or nil.
func (f *function) object(e ast.Expr) types.Object {
	switch e := e.(type) {
	case *ast.Ident:
		return f.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return f.info.ObjectOf(e.Sel)
	}
	return nil
}

// packagePath returns the import path of an object's package, or "".
func packagePath(object types.Object) string {
	if object == nil || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

func declaredUnder(object types.Object, path string) bool {
	return strings.HasPrefix(packagePath(object), path)
}

// named returns the named type of e, or of what it points to, or nil.
func (f *function) named(e ast.Expr) *types.Named {
	t := types.Unalias(f.info.TypeOf(e))
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

func (f *function) typeName(e ast.Expr) string {
	if named := f.named(e); named != nil {
		return named.Obj().Name()
	}
	return ""
}

// underlying returns the underlying type of e, or nil if that is not known.
func (f *function) underlying(e ast.Expr) types.Type {
	if t := f.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return nil
}

func (f *function) hasMethod(e ast.Expr, name string) bool {
	t := f.info.TypeOf(e)
	if t == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return method != nil
}
