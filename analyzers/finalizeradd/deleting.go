package finalizeradd

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// The refused write ends the pass for an object that is being deleted and lacks the
// finalizer. A guard takes that away, and this file looks after what then runs.

// endPassIfDeleting returns from Reconcile where the refused write made it return, but with no error.
func (s site) endPassIfDeleting() error {
	stmt, rest := s.Statement(s.node)
	list := rest[1:]
	test, isCondition := stmt.(*ast.IfStmt)
	if isCondition = isCondition && !s.raw && isConjunct(test.Cond, s.node); isCondition {
		list = test.Body.List
	}
	step, _, ok := s.writeStep(list)
	if !s.inRoot || !ok || !s.isRequested() || step.Return == nil && (step.Failure == nil || !s.OnlyReturns(step.Failure.List)) {
		return errMoreThanTheAdd
	}
	result := fix.Results(s.Function(stmt))[0]
	if !s.MeansTheSame(result, stmt.Pos()) {
		return errMoreThanTheAdd
	}
	leave := fmt.Sprintf("if !%s.IsZero() {\nreturn %s{}, nil\n}", s.metadata("DeletionTimestamp"), s.Text(result))
	s.Title("Add the finalizer only if the object lacks it, and end the pass if it is then being deleted")
	switch around, _ := s.Parent(s.Parent(stmt)).(*ast.IfStmt); {
	case s.presence:
		return s.guardStatements(nil, leave)
	case isCondition:
		s.InsertBefore(list[0], leave)
	case around != nil && around.Body == s.Parent(stmt) && s.testsAbsence(around.Cond) && s.Holds(s.object, around.Body.Lbrace+1) == nil:
		s.InsertFirst(around.Body, leave)
	default:
		return errMoreThanTheAdd
	}
	return nil
}

// isRequested reports whether the object is the one that the pass is for: the first that it gets.
func (s site) isRequested() bool {
	return s.read.Serial == 1 && s.read.Call.Op == kube.Get && !s.InLoop(s.node)
}

// cleanUp returns a call below the add that runs during deletion whether or not the finalizer is there, or nil.
func (s site) cleanUp() *ast.CallExpr {
	for node := range ast.Preorder(s.Function(s.node).Body) {
		test, ok := node.(*ast.IfStmt)
		if !ok || test.Pos() < s.node.End() || s.looksAtFinalizers(test.Cond) {
			continue
		}
		for _, stmt := range s.whileDeleting(test) {
			if guard, ok := stmt.(*ast.IfStmt); ok && s.looksAtFinalizers(guard.Cond) {
				if fix.Leaves(guard.Body.List) {
					break
				}
				continue
			}
			for _, call := range fix.Calls(stmt) {
				if op := s.Library(call).Op; s.CallPurity(call) == kube.Effects && (op == kube.Unknown || op == kube.Delete || op == kube.Create) {
					return call
				}
			}
		}
	}
	return nil
}

func (s site) looksAtFinalizers(cond ast.Expr) bool {
	return slices.ContainsFunc(fix.Calls(s.defined(cond)), func(call *ast.CallExpr) bool {
		op := s.Library(call).Op
		return op == kube.HasFinalizer || op == kube.RemoveFinalizer || strings.Contains(s.Text(call), "Finalizers")
	})
}

// whileDeleting returns the statements that a test of the deletion timestamp runs if that is set.
func (s site) whileDeleting(test *ast.IfStmt) []ast.Stmt {
	cond, isDeleting := s.defined(test.Cond), false
	for negation, ok := cond.(*ast.UnaryExpr); ok && negation.Op == token.NOT; negation, ok = cond.(*ast.UnaryExpr) {
		cond, isDeleting = s.defined(negation.X), !isDeleting
	}
	if binary, ok := cond.(*ast.BinaryExpr); ok && binary.Op != token.EQL {
		isDeleting = !isDeleting
	}
	switch _, rest := s.Statement(test); {
	case !strings.Contains(s.Text(cond), "DeletionTimestamp"):
		return nil
	case isDeleting:
		return test.Body.List
	case test.Else != nil:
		return source.Statements(test.Else)
	case fix.Leaves(test.Body.List):
		return rest[1:]
	}
	return nil
}

// defined returns what a variable stands for, or else expr itself.
func (s site) defined(expr ast.Expr) ast.Expr {
	if definition := s.Definition(s.Variable(expr)); definition != nil {
		return ast.Unparen(definition)
	}
	return ast.Unparen(expr)
}
