package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// IsLogging reports whether a statement only logs, or records an event or a metric.
func (b *Builder) IsLogging(stmt ast.Stmt) bool {
	expression, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	logs := false
	for _, call := range Calls(expression) {
		if op := b.Library(call).Op; op == knowledge.Log || op == knowledge.LogError {
			logs = true
		} else if b.CallPurity(call) == knowledge.Effects {
			return false
		}
	}
	return logs
}

// OnlyLogs reports whether the statements do nothing but log.
func (b *Builder) OnlyLogs(list []ast.Stmt) bool {
	return !slices.ContainsFunc(list, func(stmt ast.Stmt) bool { return !b.IsLogging(stmt) })
}

// OnlyReturns reports whether the statements log and return, and do nothing else.
// A return that is added in their stead skips no unlock, close or other work.
func (b *Builder) OnlyReturns(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch last := list[len(list)-1].(type) {
	case *ast.ReturnStmt:
		return b.HasNoEffects(last) && !slices.ContainsFunc(list[:len(list)-1], func(stmt ast.Stmt) bool {
			test, ok := stmt.(*ast.IfStmt)
			return !b.IsLogging(stmt) && (!ok || test.Init != nil || test.Else != nil || !b.HasNoEffects(test.Cond) || !b.OnlyReturns(test.Body.List))
		})
	default:
		return false
	}
}

// Leaves reports whether a list of statements ends by going elsewhere.
func Leaves(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch list[len(list)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// Checked is a call as a step of its own, with the test of its error.
type Checked struct {
	// Stmts is the call's statement, and the test if that follows it.
	Stmts []ast.Stmt
	// Assign takes the call's results, if anything does.
	Assign *ast.AssignStmt
	// Err is the variable that gets the error, if any.
	Err *types.Var
	// Failure is what runs if the call fails, and only then. It is nil if there is no test.
	Failure *ast.BlockStmt
	// Return is set if the call is the last operand of a return statement.
	Return *ast.ReturnStmt
}

// Last returns the last statement of the step.
func (c Checked) Last() ast.Stmt { return c.Stmts[len(c.Stmts)-1] }

// Checked returns the step that a call makes. It fails if the statement does more
// than that call, or something runs on its success alone.
func (b *Builder) Checked(call *ast.CallExpr) (Checked, bool) {
	stmt, rest := b.Statement(call)
	if stmt == nil {
		return Checked{}, false
	}
	step, parent := Checked{Stmts: rest[:1]}, b.Parent(b.Unwrapped(call))
	switch parent := parent.(type) {
	case *ast.ExprStmt:
		return step, parent == stmt
	case *ast.ReturnStmt:
		last := len(parent.Results) - 1
		step.Return = parent
		return step, parent == stmt && parent.Results[last].End() >= call.End() && parent.Results[last].Pos() <= call.Pos() &&
			!slices.ContainsFunc(parent.Results[:last], func(result ast.Expr) bool { return !b.HasNoEffects(result) })
	case *ast.AssignStmt:
		step.Assign = parent
		if len(parent.Rhs) != 1 {
			return step, false
		}
		if last := parent.Lhs[len(parent.Lhs)-1]; b.Text(last) != "_" {
			step.Err = b.Variable(last)
			if step.Err == nil {
				return step, false
			}
		}
	default:
		return step, false
	}
	test, isInit := stmt.(*ast.IfStmt)
	if !isInit {
		if stmt != parent {
			return step, false
		}
		test = nextTest(rest)
		if test == nil || test.Init != nil || !b.testsFailure(test.Cond, step.Err) {
			return step, true
		}
		step.Stmts = rest[:2]
	}
	step.Failure = test.Body
	return step, test.Else == nil && b.testsFailure(test.Cond, step.Err) && (!isInit || test.Init == parent)
}

// Unwrapped returns the outermost call around call that only passes its error on, or else call.
func (b *Builder) Unwrapped(call *ast.CallExpr) *ast.CallExpr {
	outer, ok := b.Parent(call).(*ast.CallExpr)
	if !ok {
		return call
	}
	helper := outer
	if typed, ok := outer.Fun.(*ast.CallExpr); ok {
		helper = typed
	}
	switch b.Library(helper).Op {
	case knowledge.IgnoreOtherError, knowledge.NoteConflict, knowledge.CountConflict, knowledge.CountEcho, knowledge.KeepLoud, knowledge.Carry, knowledge.EndLoan:
		return b.Unwrapped(outer)
	}
	return call
}

func nextTest(rest []ast.Stmt) *ast.IfStmt {
	if len(rest) < 2 {
		return nil
	}
	test, _ := rest[1].(*ast.IfStmt)
	return test
}

// testsFailure reports whether cond has no effects, and only holds if err is not nil.
func (b *Builder) testsFailure(cond ast.Expr, err *types.Var) bool {
	if err == nil || !b.HasNoEffects(cond) {
		return false
	}
	if call, ok := ast.Unparen(cond).(*ast.CallExpr); ok {
		op := b.Library(call).Op
		return (op == knowledge.IsNotFound || op == knowledge.IsOtherError || op == knowledge.IsConflict) && len(call.Args) == 1 && b.Variable(call.Args[0]) == err
	}
	binary, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok {
		return false
	}
	if binary.Op == token.LAND {
		return b.testsFailure(binary.X, err) || b.testsFailure(binary.Y, err)
	}
	tested := binary.X
	if call, ok := tested.(*ast.CallExpr); ok && b.Library(call).Op == knowledge.IgnoreOtherError {
		tested = call.Args[0]
	}
	return binary.Op == token.NEQ && b.Variable(tested) == err && b.Info.Types[binary.Y].IsNil()
}

// OnFailureOf returns the statements around node that only run if the variable err is not nil, or else nil.
func (b *Builder) OnFailureOf(err ast.Expr, node ast.Node) []ast.Stmt {
	v := b.Variable(err)
	for _, around := range b.Around(node.Pos()) {
		var list []ast.Stmt
		switch around := around.(type) {
		case *ast.FuncLit:
			return nil
		case *ast.IfStmt:
			if source.Contains(around.Body, node) && b.testsFailure(around.Cond, v) {
				list = around.Body.List
			}
		case *ast.CaseClause:
			if choice, ok := b.Parent(b.Parent(around)).(*ast.SwitchStmt); ok && choice.Tag == nil && len(around.List) == 1 &&
				node.Pos() > around.Colon && b.testsFailure(around.List[0], v) && !source.FallsThrough(choice) {
				list = around.Body
			}
		case *ast.BlockStmt:
			for i, stmt := range around.List {
				if stmt.End() <= node.Pos() && b.leavesOnSuccess(stmt, v) && !b.HasGoto(stmt) {
					list = around.List[i+1:]
				}
			}
		}
		if len(list) > 0 && b.Holds(err, list[0].Pos()) == nil {
			return list
		}
	}
	return nil
}

// leavesOnSuccess reports whether stmt is "if err == nil { ...; return }".
func (b *Builder) leavesOnSuccess(stmt ast.Stmt, err *types.Var) bool {
	test, ok := stmt.(*ast.IfStmt)
	if !ok || test.Else != nil || err == nil {
		return false
	}
	binary, ok := test.Cond.(*ast.BinaryExpr)
	return ok && binary.Op == token.EQL && b.Variable(binary.X) == err && b.Info.Types[binary.Y].IsNil() && Leaves(test.Body.List)
}

// InLoop reports whether node can run again within the same call of its function.
func (b *Builder) InLoop(node ast.Node) bool {
	for _, around := range b.Around(node.Pos()) {
		switch around.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return true
		case *ast.FuncLit:
			return false
		}
	}
	return false
}

// Calls returns the calls within node, outermost first.
func Calls(node ast.Node) []*ast.CallExpr {
	var calls []*ast.CallExpr
	for inner := range ast.Preorder(node) {
		if call, ok := inner.(*ast.CallExpr); ok {
			calls = append(calls, call)
		}
	}
	return calls
}
