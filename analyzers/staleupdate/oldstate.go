package staleupdate

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// checkOldState returns an error if code between two writes depends on the part of
// stale that the first would now replace: by reading it, or through an alias.
func checkOldState(b *fix.Builder, write secondWrite, first *ast.CallExpr, stale ast.Expr) error {
	object, earlier := b.RootVariable(stale), write.Earlier
	second := b.LinkIn(first, write.Site)
	isReplaced := func(path string) bool {
		return kube.Under(path, kube.Status) == earlier.Call.Status && !slices.Contains([]string{"Name", "Namespace", "UID"}, path)
	}
	for _, use := range b.Uses(object) {
		part, path := b.Selected(use)
		if use.Pos() < first.Pos() {
			if alias := aliasOf(b, part); alias != nil && path != "" && isReplaced(path) && isUsedAfter(b, alias, first) {
				return fmt.Errorf("%s points into the object, and would be cut off from it; go on with what the first write returns", alias.Name())
			}
			continue
		}
		isBetween := use.Pos() > first.End() && (second == nil || use.End() <= second.End() || second.Pos() <= first.Pos())
		if !isBetween || earlier.SameVariable || onlyPrepares(b, use, object) {
			continue
		}
		if path != "" && isReplaced(path) {
			return fmt.Errorf("line %d reads the object as it was before the first write; keep that value, and go on with what the write returns", b.Line(use.Pos()))
		}
	}
	return nil
}

// aliasOf returns the variable that shares the memory of a part of an object: one is assigned to the other.
func aliasOf(b *fix.Builder, part ast.Expr) *types.Var {
	if address, ok := b.Parent(part).(*ast.UnaryExpr); ok {
		part = address
	}
	assign, ok := b.Parent(part).(*ast.AssignStmt)
	if _, isBasic := b.Info.TypeOf(part).Underlying().(*types.Basic); !ok || isBasic || len(assign.Lhs) != len(assign.Rhs) {
		return nil
	}
	if i := slices.Index(assign.Lhs, part); i >= 0 {
		return b.Variable(source.Pointee(assign.Rhs[i]))
	}
	return b.RootVariable(assign.Lhs[slices.Index(assign.Rhs, part)])
}

func isUsedAfter(b *fix.Builder, v *types.Var, node ast.Node) bool {
	return slices.ContainsFunc(b.Uses(v), func(use *ast.Ident) bool { return use.Pos() > node.End() })
}

// onlyPrepares reports whether a use is in a statement that only logs, or changes the object for its own write.
func onlyPrepares(b *fix.Builder, use *ast.Ident, object *types.Var) bool {
	switch stmt, _ := b.Statement(use); stmt := stmt.(type) {
	case *ast.AssignStmt:
		return b.HasNoEffects(stmt) && !slices.ContainsFunc(stmt.Lhs, func(lhs ast.Expr) bool { return b.RootVariable(lhs) != object })
	case *ast.IncDecStmt:
		return b.RootVariable(stmt.X) == object
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		return b.IsLogging(stmt) || ok && staysInMemory(b.Library(call).Op)
	}
	return false
}

// staysInMemory reports whether an operation is known, and makes no request.
func staysInMemory(op knowledge.Op) bool {
	class := op.Class()
	return class == knowledge.Objects || class == knowledge.Lists || class == knowledge.Errors || class == knowledge.Retries || class == knowledge.HelperCalls
}
