package foreign

import (
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// holderOf returns the object that expr is a part of or was copied from, or nil.
// typeName is that object's, or "" if it is unknown.
func holderOf(b *fix.Builder, expr ast.Expr, typeName string) ast.Expr {
	for expr != nil {
		if isHolder(b, expr, typeName) && source.IsPlain(expr) {
			return source.Pointee(expr)
		}
		switch inner := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			expr = inner.X
		case *ast.StarExpr:
			expr = inner.X
		case *ast.UnaryExpr:
			expr = inner.X
		case *ast.Ident:
			expr = b.Definition(b.Variable(inner))
		case *ast.CallExpr:
			return onlyHolder(b, inner, typeName)
		default:
			return nil
		}
	}
	return nil
}

func isHolder(b *fix.Builder, expr ast.Expr, typeName string) bool {
	t := b.Info.TypeOf(expr)
	if t == nil || !kube.IsObject(t) || kube.TypeName(t) == kube.RuntimeObject || kube.EnclosesTemplateMeta(t) {
		return false
	}
	return typeName == "" || types.IsInterface(t) || kube.TypeName(t) == typeName
}

// onlyHolder returns the one object that a call's operands come from, or nil.
func onlyHolder(b *fix.Builder, call *ast.CallExpr, typeName string) ast.Expr {
	operands := call.Args
	if receiver, _, ok := b.Method(call); ok {
		operands = append([]ast.Expr{receiver}, operands...)
	}
	var found ast.Expr
	for _, operand := range operands {
		holder := holderOf(b, operand, typeName)
		if holder != nil && found != nil && b.Text(holder) != b.Text(found) {
			return nil
		} else if holder != nil {
			found = holder
		}
	}
	return found
}

// target returns what the assignment or the library call at node changes, or nil for any other call.
func target(b *fix.Builder, node ast.Node, offset int) ast.Expr {
	switch node := node.(type) {
	case *ast.AssignStmt:
		for _, lhs := range node.Lhs {
			if b.Offset(lhs.Pos()) <= offset && offset < b.Offset(lhs.End()) {
				return lhs
			}
		}
	case *ast.CallExpr:
		receiver, _, isMethod := b.Method(node)
		switch op := b.Library(node).Op; {
		case op == knowledge.SetField && isMethod:
			return receiver
		case op == knowledge.DeepCopyInto, op == knowledge.SetKey, op == knowledge.CopyMap:
			return node.Args[0]
		}
	}
	return nil
}
