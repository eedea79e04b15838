package finalizeradd

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

var errMoreThanTheAdd = errors.New("the write, or the code around it, may do more than save this finalizer; give that a write of its own, under the guards")

// writeStep returns the finalizer's own write and its index, if it is in list with only logging before it.
func (s site) writeStep(list []ast.Stmt) (fix.Checked, int, bool) {
	if s.write == nil || s.write.File != s.Name {
		return fix.Checked{}, 0, false
	}
	call, ok := s.At(s.write.Pos).(*ast.CallExpr)
	if !ok {
		return fix.Checked{}, 0, false
	}
	step, ok := s.Checked(call)
	if !ok {
		return step, 0, false
	}
	index := slices.Index(list, step.Stmts[0])
	isDirect := s.HasNoEffects(call.Fun) || s.Library(call).Typed
	hasPlainArguments := !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !s.HasNoEffects(arg) })
	return step, index, index >= 0 && s.OnlyLogs(list[:index]) && isDirect && hasPlainArguments
}

// afterWrite returns what follows the add, which is rest[0], and its write. It is nil if there is more in between.
func (s site) afterWrite(rest []ast.Stmt) []ast.Stmt {
	// The scaffold of older releases tests the add's result, which cannot be false here.
	test, isTested := rest[0].(*ast.IfStmt)
	if !s.isStatement() && (!isTested || test.Else != nil || !s.OnlyReturns(test.Body.List)) {
		return nil
	}
	step, index, ok := s.writeStep(rest[1:])
	if !ok || step.Assign != nil && !s.leavesNoTrace(step, true) {
		return nil
	}
	return rest[1+index+len(step.Stmts):]
}

// leavesNoTrace reports whether skipping a write leaves every variable as later code expects it.
// With inBlock, its declarations are not seen afterwards anyway.
func (s site) leavesNoTrace(step fix.Checked, inBlock bool) bool {
	for _, lhs := range step.Assign.Lhs {
		v := s.Variable(lhs)
		if s.Text(lhs) == "_" || v != nil && v.Pos() == lhs.Pos() && (inBlock || step.Stmts[0] != step.Assign) {
			continue
		}
		if v == nil || v != step.Err || !s.isOverwrittenNext(step) {
			return false
		}
	}
	return true
}

// isOverwrittenNext reports whether the write's error is not read again before it is set anew.
func (s site) isOverwrittenNext(step fix.Checked) bool {
	end := step.Last().End()
	for _, use := range s.Uses(step.Err) {
		if s.Function(use).Node != s.Function(step.Assign).Node {
			return false
		}
	}
	isResult := step.Err.Kind() == types.ResultVar
	later := slices.DeleteFunc(slices.Clone(s.Uses(step.Err)), func(use *ast.Ident) bool { return use.Pos() < end })
	// Each read needs an assignment before it that no path from the write can avoid.
	for _, read := range s.Reads(step.Err) {
		isCovered := slices.ContainsFunc(later, func(set *ast.Ident) bool {
			assign, ok := s.Parent(set).(*ast.AssignStmt)
			if !ok || assign.End() > read.Pos() || !slices.Contains(assign.Lhs, ast.Expr(set)) {
				return false
			}
			return s.Parent(assign).End() > read.Pos()
		})
		if read.Pos() > end && !isCovered {
			return false
		}
	}
	return !isResult || !slices.ContainsFunc(slices.Collect(ast.Preorder(s.Function(step.Assign).Body)), func(node ast.Node) bool {
		ret, ok := node.(*ast.ReturnStmt)
		return ok && len(ret.Results) == 0
	})
}

// guardStatements puts the add, and its write if that does nothing else, under the
// conditions and the presence test. first becomes the first statement in the block.
func (s site) guardStatements(conditions []string, first string) error {
	stmt, rest := s.Statement(s.node)
	if !s.isStatement() || s.HasGoto(stmt) {
		return errors.New("the add is not a statement of its own; guard it with the deletion timestamp by hand")
	}
	if s.presence && s.raw {
		contains := s.Qualified("slices", "slices", "Contains", stmt.Pos())
		conditions = append(conditions, fmt.Sprintf("!%s(%s, %s)", contains, s.metadata("Finalizers"), s.Text(s.name)))
	}
	condition := strings.Join(conditions, " && ")
	step, movable := s.movableWrite(rest)
	if !movable && (s.everyPass || first != "") {
		return errMoreThanTheAdd
	}
	last, closing := stmt, "}"
	if movable {
		last = step.Last()
		if step.Return != nil {
			closing += "\n" + s.ReturnLike(step.Return, "nil")
		}
		s.keepInScope(stmt, step)
	}
	if s.presence && !s.raw {
		s.Splice(stmt.Pos(), s.node.Pos(), "if "+strings.Join(append(conditions, ""), " && "))
		s.Insert(stmt.End(), " {")
		if first != "" {
			s.InsertBefore(rest[1], first)
		}
	} else {
		s.InsertBefore(stmt, strings.TrimSuffix("if "+condition+" {\n"+first, "\n"))
	}
	s.InsertAfter(last, closing)
	return nil
}

// takeWriteIn moves the end of "if absent { add }" below the write that follows it.
func (s site) takeWriteIn() error {
	errByHand := errors.New("the write stands outside the test for the finalizer; make it only if the finalizer was added")
	stmt, rest := s.Statement(s.node)
	test, _ := stmt.(*ast.IfStmt)
	var others []ast.Stmt
	if test != nil && test.Cond == s.node {
		others = test.Body.List
	} else if test = s.absenceTestAround(stmt); test != nil && s.isStatement() {
		others = slices.Concat(test.Body.List[:len(test.Body.List)-len(rest)], rest[1:])
	} else {
		return errByHand
	}
	_, following := s.Statement(test)
	if s.deletion || test.Else != nil || test.Init != nil || !s.OnlyLogs(others) || len(following) < 2 || s.HasGoto(test) {
		return errByHand
	}
	step, isMovable := s.movableWrite(following)
	if !isMovable {
		return errByHand
	}
	closing := "}"
	if step.Return != nil {
		closing += "\n" + s.ReturnLike(step.Return, "nil")
	}
	s.Title("Write the object only if the finalizer was added")
	s.keepInScope(test, step)
	s.Splice(test.Body.Rbrace, s.LeadStart(following[1]), "")
	s.InsertAfter(step.Last(), closing)
	return nil
}

// movableWrite returns the write that follows the add, if the guard may skip it.
func (s site) movableWrite(rest []ast.Stmt) (fix.Checked, bool) {
	step, _, ok := s.writeStep(rest[1:])
	if !ok || step.Assign != nil && !s.leavesNoTrace(step, false) || step.Return != nil && len(step.Return.Results) != len(fix.Results(s.Function(step.Return))) {
		return step, false
	}
	// After a failure that is passed over, a second add in this pass would not write again.
	if s.calledTwice || (s.repeated || s.InLoop(s.node) && s.outlivesTheLoop()) && step.Return == nil && (step.Failure == nil || !fix.Leaves(step.Failure.List)) {
		return step, false
	}
	if !s.everyPass && s.maySaveMore {
		return step, false
	}
	if v := s.RootVariable(s.object); v != nil && slices.Contains(s.Parameters(s.Function(s.node)), v) && !s.isReadHere() {
		if mention, ok := s.UnseenUse(s.node); ok {
			s.Unsafe(mention.Where() + " does not count on this write to save other changes")
		}
	}
	if s.maySaveMore {
		s.Unsafe("no call before the add changes the object")
	}
	return step, true
}

// outlivesTheLoop reports whether the next turn of a loop around the add may have the same object.
func (s site) outlivesTheLoop() bool {
	declared := s.RootVariable(s.object)
	return declared == nil || !s.InLoop(s.At(s.Pos(declared.Pos())))
}

// isReadHere reports whether the function reads the object before the add.
func (s site) isReadHere() bool {
	return slices.ContainsFunc(fix.Calls(s.Function(s.node).Body), func(call *ast.CallExpr) bool {
		return call.End() < s.node.Pos() && s.Library(call).Op == knowledge.Get && s.Text(call.Args[len(call.Args)-1]) == s.Text(s.object)
	})
}

// keepInScope declares the write's error above the new block, if later code sets it again.
func (s site) keepInScope(add ast.Stmt, step fix.Checked) {
	if step.Assign == nil || step.Stmts[0] != step.Assign || step.Assign.Tok != token.DEFINE || step.Err == nil {
		return
	}
	if slices.ContainsFunc(s.Uses(step.Err), func(use *ast.Ident) bool { return use.Pos() > step.Last().End() }) {
		s.InsertBefore(add, "var "+step.Err.Name()+" error")
		s.Splice(step.Assign.TokPos, step.Assign.TokPos+2, "=")
	}
}
