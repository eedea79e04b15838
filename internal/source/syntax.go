package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Parent returns the node around node.
func (f *File) Parent(node ast.Node) ast.Node { return f.Cursor(node).Parent().Node() }

// Enclosing returns the innermost node of type N at or around node, within its function.
func Enclosing[N ast.Node](f *File, node ast.Node) (found N, ok bool) {
	for c := range f.Cursor(node).Enclosing() {
		if found, ok = c.Node().(N); ok {
			return found, true
		}
		if _, stop := c.Node().(*ast.FuncLit); stop && c.Node() != node {
			break
		}
	}
	return found, false
}

// Around returns the nodes around a position, innermost first.
func (f *File) Around(pos token.Pos) []ast.Node {
	inner, ok := f.find(pos, pos+1)
	if !ok {
		return nil
	}
	var nodes []ast.Node
	for c := range inner.Enclosing() {
		nodes = append(nodes, c.Node())
	}
	return nodes
}

// Declaration returns the top-level declaration around node.
func (f *File) Declaration(node ast.Node) ast.Decl { return f.DeclarationAt(node.Pos()) }

// DeclarationAt returns the first top-level declaration that does not end before pos.
func (f *File) DeclarationAt(pos token.Pos) ast.Decl {
	decls := f.Syntax.Decls
	i, _ := slices.BinarySearchFunc(decls, pos, func(decl ast.Decl, pos token.Pos) int { return int(decl.End() - pos) })
	return decls[min(i, len(decls)-1)]
}

// Function is a declared function or a literal.
type Function struct {
	Node ast.Node
	Type *ast.FuncType
	Body *ast.BlockStmt
}

// Function returns the innermost function at or around node. Its Node is nil if there is none.
func (f *File) Function(node ast.Node) Function {
	for c := range f.Cursor(node).Enclosing() {
		switch fn := c.Node().(type) {
		case *ast.FuncDecl:
			return Function{fn, fn.Type, fn.Body}
		case *ast.FuncLit:
			return Function{fn, fn.Type, fn.Body}
		}
	}
	return Function{}
}

// Statement returns the statement around node that stands in a list, and that list from it on.
func (f *File) Statement(node ast.Node) (ast.Stmt, []ast.Stmt) {
	for c := range f.Cursor(node).Enclosing() {
		stmt, ok := c.Node().(ast.Stmt)
		if !ok {
			continue
		}
		list := Statements(c.Parent().Node())
		if i := slices.Index(list, stmt); i >= 0 {
			return stmt, list[i:]
		}
	}
	return nil, nil
}

// Statements returns the list of statements that a node holds, if any.
func Statements(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	}
	return nil
}

// Contains reports whether inner lies within outer.
func Contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// Variable returns the variable that expr names, or nil.
func (f *File) Variable(expr ast.Expr) *types.Var {
	id, ok := ast.Unparen(expr).(*ast.Ident)
	if !ok {
		return nil
	}
	v, _ := f.Info.ObjectOf(id).(*types.Var)
	return v
}

// RootVariable returns the variable that expr selects from, indexes or points into, or nil.
func (f *File) RootVariable(expr ast.Expr) *types.Var {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.SelectorExpr:
		return f.RootVariable(expr.X)
	case *ast.IndexExpr:
		return f.RootVariable(expr.X)
	case *ast.StarExpr:
		return f.RootVariable(expr.X)
	case *ast.UnaryExpr:
		return f.RootVariable(expr.X)
	}
	return f.Variable(expr)
}

// IsTarget reports whether expr is on the left of an assignment.
func (f *File) IsTarget(expr ast.Expr) bool {
	assign, ok := f.Parent(expr).(*ast.AssignStmt)
	return ok && slices.Contains(assign.Lhs, expr)
}

// Assignments returns the statements that assign to v after its declaration.
func (f *File) Assignments(v *types.Var) []*ast.AssignStmt {
	var found []*ast.AssignStmt
	for _, use := range f.Uses(v) {
		if f.IsTarget(use) {
			found = append(found, f.Parent(use).(*ast.AssignStmt))
		}
	}
	return found
}

// Definition returns what a local variable is declared with, if it is never assigned again.
func (f *File) Definition(v *types.Var) ast.Expr {
	if v == nil || v.Pos() < f.Syntax.FileStart || v.Pos() >= f.Syntax.FileEnd || len(f.Assignments(v)) > 0 {
		return nil
	}
	if spec, ok := f.Around(v.Pos())[1].(*ast.ValueSpec); ok && len(spec.Names) == 1 && len(spec.Values) == 1 && v.Kind() == types.LocalVar {
		return spec.Values[0]
	}
	assign, ok := f.At(f.Pos(v.Pos())).(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != len(assign.Rhs) {
		return nil
	}
	if i := slices.IndexFunc(assign.Lhs, func(lhs ast.Expr) bool { return lhs.Pos() == v.Pos() }); i >= 0 {
		return assign.Rhs[i]
	}
	return nil
}

// Lookup returns what a name means at pos, or nil.
func (f *File) Lookup(name string, pos token.Pos) types.Object {
	scope := f.Info.Scopes[f.Syntax]
	if inner := scope.Innermost(pos); inner != nil {
		scope = inner
	}
	_, object := scope.LookupParent(name, pos)
	return object
}

// MeansTheSame reports whether every name in expr refers at pos to what it does where it stands.
func (f *File) MeansTheSame(expr ast.Node, pos token.Pos) bool {
	same := true
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			same = same && f.MeansTheSame(node.X, pos)
			return false
		case *ast.Ident:
			object := f.Info.ObjectOf(node)
			if v, ok := object.(*types.Var); object != nil && (!ok || !v.IsField()) {
				same = same && f.Lookup(node.Name, pos) == object
			}
		}
		return same
	})
	return same
}

// IsPlain reports whether evaluating expr again is free and has no effect.
func IsPlain(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.CallExpr, *ast.FuncLit, *ast.CompositeLit:
			return false
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

// Pointee strips the & from expr, if it has one.
func Pointee(expr ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return ast.Unparen(expr)
}

// Method splits a call of the form x.Name(...) where x is a value.
func (f *File) Method(expr ast.Node) (receiver ast.Expr, name string, ok bool) {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return nil, "", false
	}
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if !ok || f.Info.Selections[selector] == nil || f.Info.Selections[selector].Kind() == types.MethodExpr {
		return nil, "", false
	}
	return selector.X, selector.Sel.Name, true
}

// HasMethod reports whether expr has the named method.
func (f *File) HasMethod(expr ast.Expr, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(f.Info.TypeOf(expr), true, f.Package, name)
	_, ok := member.(*types.Func)
	return ok
}

// IsPointer reports whether expr has a pointer type.
func (f *File) IsPointer(expr ast.Expr) bool {
	_, ok := f.Info.TypeOf(expr).Underlying().(*types.Pointer)
	return ok
}

// IsMap reports whether expr has a map type.
func (f *File) IsMap(expr ast.Expr) bool {
	_, ok := f.Info.TypeOf(expr).Underlying().(*types.Map)
	return ok
}

// Operand returns the source of expr in a form that a selector can follow.
func (f *File) Operand(expr ast.Expr) string {
	switch expr := Pointee(expr).(type) {
	case *ast.StarExpr, *ast.UnaryExpr, *ast.BinaryExpr:
		return "(" + f.Text(expr) + ")"
	default:
		return f.Text(expr)
	}
}

// FallsThrough reports whether a switch statement has a fallthrough anywhere within it.
func FallsThrough(choice *ast.SwitchStmt) bool {
	for node := range ast.Preorder(choice) {
		if branch, ok := node.(*ast.BranchStmt); ok && branch.Tok == token.FALLTHROUGH {
			return true
		}
	}
	return false
}

// ReceiverType returns the type whose method a call names, or nil.
func (f *File) ReceiverType(call *ast.CallExpr) types.Type {
	if receiver, _, isMethod := f.Method(call); isMethod {
		return f.Info.TypeOf(receiver)
	}
	return nil
}
