package conflict

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// failsThePass reports whether every run of the complaint, by any caller, is followed by an error from a Reconcile.
// It knows only the plainest forms. A "no" costs nothing but a longer edit.
func (c *complaint) failsThePass() bool {
	return returnsErrorAfter(c.Builder, c.stmts[0], c.err) && isPassedUp(c.Builder, c.Function(c.stmts[0]), nil)
}

// returnsErrorAfter reports whether the function returns an error on every path from stmt, where failed is not nil.
func returnsErrorAfter(b *fix.Builder, stmt ast.Stmt, failed *types.Var) bool {
	for {
		_, rest := b.Statement(stmt)
		for _, next := range rest {
			if !onlyLeavesFailing(b, next, failed) {
				return false
			}
			if _, ok := next.(*ast.ReturnStmt); ok {
				return true
			}
		}
		// The block ends without a return, so go on after the "if" that it belongs to.
		outer, ok := b.Parent(b.Parent(stmt)).(*ast.IfStmt)
		if !ok {
			return false
		}
		whole, after := b.Statement(outer)
		if len(after) > 1 {
			stmt = after[1]
		} else if stmt = whole; b.Parent(whole) == b.Function(whole).Body {
			return false
		}
	}
}

// onlyLeavesFailing reports whether each way out of a statement, other than its end, returns an error.
func onlyLeavesFailing(b *fix.Builder, stmt ast.Stmt, failed *types.Var) bool {
	for node := range ast.Preorder(stmt) {
		switch node := node.(type) {
		case *ast.BranchStmt:
			return false
		case *ast.AssignStmt:
			if slices.ContainsFunc(node.Lhs, func(lhs ast.Expr) bool { return b.Variable(lhs) == failed }) {
				return false
			}
		case *ast.ReturnStmt:
			isOwn := b.Function(node).Node == b.Function(stmt).Node
			if isOwn && (len(node.Results) == 0 || !isError(b, node.Results[len(node.Results)-1], failed)) {
				return false
			}
		}
	}
	return true
}

// isError reports whether an expression is an error that is not nil, given that failed is one.
func isError(b *fix.Builder, expr ast.Expr, failed *types.Var) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return b.Variable(expr) == failed || b.Variable(expr) != nil && b.OnFailureOf(expr, expr) != nil
	}
	switch b.Library(call).Op {
	case knowledge.NewError, knowledge.Errorf:
		return true
	case knowledge.Wrap, knowledge.KeepConflict, knowledge.KeepOthers:
		return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isError(b, arg, failed) })
	}
	return false
}

// isPassedUp reports whether each error of a function becomes that of a Reconcile. below holds the callees on the way.
func isPassedUp(b *fix.Builder, fn source.Function, below []ast.Node) bool {
	decl, ok := fn.Node.(*ast.FuncDecl)
	if !ok || slices.Contains(below, fn.Node) || b.WatchesResults(fn) {
		return false
	}
	signature := b.Info.Defs[decl.Name].(*types.Func).Signature()
	isReconcile := decl.Name.Name == "Reconcile" && kube.TakesRequest(signature)
	mentions := b.Mentions(decl)
	return (isReconcile || len(mentions) > 0) && !slices.ContainsFunc(mentions, func(m fix.Mention) bool {
		return m.At == nil || m.Call == nil || !returnsErrorOf(m.At, m.Call) || !isPassedUp(m.At, m.At.Function(m.Call), append(slices.Clip(below), fn.Node))
	})
}

// returnsErrorOf reports whether the function around a call returns an error whenever that does.
func returnsErrorOf(b *fix.Builder, call *ast.CallExpr) bool {
	step, _ := b.Checked(call)
	if step.Return != nil {
		return step.Return.Results[len(step.Return.Results)-1] == call
	}
	if step.Failure == nil || len(step.Failure.List) == 0 || step.Err == nil {
		return false
	}
	return b.Text(step.Last().(*ast.IfStmt).Cond) == step.Err.Name()+" != nil" && returnsErrorAfter(b, step.Failure.List[0], step.Err)
}
