package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// OnlyReports is IsLogging, but also looks into the module's own functions. Skipping such a statement loses only what it prints.
func (b *Builder) OnlyReports(stmt ast.Stmt) bool {
	_, isCall := stmt.(*ast.ExprStmt)
	return isCall && b.isInert(stmt, nil)
}

// isInert reports whether the code at node changes nothing but its function's variables. active holds the functions that lead to it.
func (b *Builder) isInert(node ast.Node, active []*types.Func) bool {
	isOutside := func(target ast.Expr) bool {
		v := b.Variable(target)
		return b.Text(target) != "_" && (v == nil || v.Kind() == types.PackageVar)
	}
	for inner := range ast.Preorder(node) {
		hasEffect := false
		switch inner := inner.(type) {
		case *ast.AssignStmt:
			hasEffect = slices.ContainsFunc(inner.Lhs, isOutside)
		case *ast.IncDecStmt:
			hasEffect = isOutside(inner.X)
		case *ast.UnaryExpr:
			hasEffect = inner.Op == token.ARROW
		case *ast.CallExpr:
			hasEffect = !b.isInertCall(inner, active)
		case *ast.FuncLit, *ast.GoStmt, *ast.SendStmt:
			hasEffect = true
		}
		if hasEffect {
			return false
		}
	}
	return true
}

func (b *Builder) isInertCall(call *ast.CallExpr, active []*types.Func) bool {
	if op := b.Library(call).Op; op == knowledge.Log || op == knowledge.LogError {
		name := b.Callee(call)
		return !strings.HasPrefix(name, "Fatal") && !strings.HasPrefix(name, "Panic")
	}
	if b.CallPurity(call) != knowledge.Effects || knowledge.MakesLogField(typeutil.Callee(b.Info, call)) {
		return true
	}
	callee := typeutil.StaticCallee(b.Info, call)
	if callee == nil || slices.Contains(active, callee) {
		return false
	}
	at, decl := b.declarationOf(callee)
	return decl != nil && at.isInert(decl.Body, append(slices.Clip(active), callee))
}

// declarationOf returns the declaration of a function, if it has a body and the host has its file.
func (b *Builder) declarationOf(fn *types.Func) (*Builder, *ast.FuncDecl) {
	file := b.Host.File(b.Positions.PositionFor(fn.Pos(), false).Filename)
	if file == nil {
		return nil, nil
	}
	for _, decl := range file.Syntax.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && file.Info.Defs[decl.Name] == fn.Origin() {
			return b.In(file), decl
		}
	}
	return nil, nil
}
