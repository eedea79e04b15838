package finalizeradd

import (
	"fmt"
	"go/ast"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// The refused write ends the pass for an object that is being deleted and lacks the
// finalizer. A guard lets it go on. That is the cure where the clean-up follows, but
// other work would run with no finalizer to clean up after it.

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
	return s.read.Serial == 1 && s.read.Call.Op == knowledge.Get && !s.InLoop(s.node)
}
