package finalizeradd

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// The refused write ends the pass for an object that is being deleted and lacks the finalizer.
// A guard alone would let it go on: to work that nothing cleans up, or to a second clean-up.

const endsThePass = "Add the finalizer only if the object lacks it, and end the pass if it is then being deleted"

// endPassIfDeleting returns from Reconcile where the refused write made it return, but with no error.
func (s site) endPassIfDeleting() error {
	stmt, rest := s.Statement(s.node)
	list := rest[1:]
	test, isCondition := stmt.(*ast.IfStmt)
	isCondition = isCondition && !s.raw && isConjunct(test.Cond, s.node)
	if isCondition {
		list = test.Body.List
	}
	step, _, ok := s.writeStep(list)
	isInRoot := s.inReconcile && !slices.ContainsFunc(s.calls, func(call *model.Site) bool { return call != nil })
	if !isInRoot || !ok || !s.isRequested() || !endsOnFailure(s.Builder, step) {
		return errMoreThanTheAdd
	}
	result := fix.Results(s.Function(stmt))[0]
	if !s.MeansTheSame(result, stmt.Pos()) {
		return errMoreThanTheAdd
	}
	leave := fmt.Sprintf("if !%s.IsZero() {\nreturn %s{}, nil\n}", s.metadata("DeletionTimestamp"), s.Text(result))
	s.Title(endsThePass)
	checkDeferred(s.Builder, stmt)
	switch around := s.absenceTestAround(stmt); {
	case s.presence:
		return s.guardStatements(nil, leave)
	case isCondition:
		s.InsertBefore(list[0], leave)
	case around != nil && s.OnlyLogs(around.Body.List[:len(around.Body.List)-len(rest)]):
		s.InsertFirst(around.Body, leave)
	case around != nil:
		s.InsertBefore(stmt, leave)
	default:
		return errMoreThanTheAdd
	}
	return nil
}

// checkDeferred makes the fix unsafe if code that is deferred before stmt looks at the pass's error, which is now nil.
func checkDeferred(b *fix.Builder, stmt ast.Stmt) {
	for node := range ast.Preorder(b.Function(stmt).Body) {
		deferred, ok := node.(*ast.DeferStmt)
		if !ok || deferred.Pos() > stmt.Pos() || b.Library(deferred.Call).Op.Class() == knowledge.HelperCalls || b.Callee(deferred.Call) == "ReturnNoted" {
			continue
		}
		for inner := range ast.Preorder(deferred) {
			if id, ok := inner.(*ast.Ident); ok && b.Variable(id) != nil && b.Variable(id).Pos() < deferred.Pos() && kube.IsError(b.Info.TypeOf(id)) {
				b.Alters("the call that is deferred at " + b.Pos(deferred.Pos()).Short() + " now sees a success where the write was refused")
			}
		}
	}
}

// absenceTestAround returns the "if !present" that a statement stands directly in, or nil.
func (s site) absenceTestAround(stmt ast.Stmt) *ast.IfStmt {
	around, _ := s.Parent(s.Parent(stmt)).(*ast.IfStmt)
	if around == nil || around.Body != s.Parent(stmt) || !s.testsAbsence(around.Cond) || s.Holds(s.object, around.Body.Lbrace+1) != nil {
		return nil
	}
	return around
}

// endsOnFailure reports whether a step's function returns its error, and does nothing else about it.
func endsOnFailure(b *fix.Builder, step fix.Checked) bool {
	return step.Return != nil || step.Failure != nil && b.OnlyReturns(step.Failure.List)
}

// endPassAtCalls is endPassIfDeleting for an add in a function that Reconcile calls. The pass ends before each such call.
func (s site) endPassAtCalls() error {
	stmt, rest := s.Statement(s.node)
	list := rest[1:]
	if test, ok := stmt.(*ast.IfStmt); ok && test.Cond == s.node {
		list = test.Body.List
	} else if around := s.absenceTestAround(stmt); around != nil && s.OnlyLogs(around.Body.List[:len(around.Body.List)-len(rest)]) {
		stmt = around
	}
	step, _, ok := s.writeStep(list)
	if !s.inReconcile || !ok || !s.isRequested() || !endsOnFailure(s.Builder, step) || !s.isFirstEffect(stmt) {
		return errMoreThanTheAdd
	}
	for _, call := range s.calls {
		if call == nil || call.Caller != nil {
			return errMoreThanTheAdd
		}
		if err := s.endPassBefore(call); err != nil {
			return err
		}
	}
	s.Title(endsThePass)
	return nil
}

// isFirstEffect reports whether every call of the function comes to stmt if the finalizer is absent, having done nothing yet.
func (s site) isFirstEffect(stmt ast.Stmt) bool {
	body := s.Function(stmt).Body.List
	index := slices.Index(body, stmt)
	return index >= 0 && !slices.ContainsFunc(body[:index], func(before ast.Stmt) bool {
		switch before := before.(type) {
		case *ast.IfStmt:
			return before.Init != nil || before.Else != nil || !s.testsPresence(before.Cond) || !s.OnlyReturns(before.Body.List)
		case *ast.AssignStmt:
			return before.Tok != token.DEFINE || !s.HasNoEffects(before)
		}
		return !s.IsLogging(before)
	})
}

func (s site) endPassBefore(site *model.Site) error {
	at, call, err := s.Call(site)
	if err != nil {
		return err
	}
	step, ok := at.Checked(call)
	object := s.argumentFor(s.object, at, call)
	name := s.spellAt(s.name, at, call)
	if !ok || !endsOnFailure(at, step) || object == nil || !source.IsPlain(object) || name == "" || at.InLoop(call) {
		return errMoreThanTheAdd
	}
	results, first := fix.Results(at.Function(call)), step.Stmts[0]
	if len(results) != 2 || !at.MeansTheSame(results[0], first.Pos()) {
		return errMoreThanTheAdd
	}
	checkDeferred(at, first)
	contains := at.Qualified(kube.RuntimeModule+"/pkg/controller/controllerutil", "controllerutil", "ContainsFinalizer", first.Pos())
	at.InsertBefore(first, fmt.Sprintf("if !%s.IsZero() && !%s(%s, %s) {\nreturn %s{}, nil\n}",
		at.Metadata(object, "DeletionTimestamp"), contains, at.Text(object), name, at.Text(results[0])))
	return nil
}

// argumentFor returns what a call passes for one of the add's operands, or nil if that is no plain parameter.
func (s site) argumentFor(operand ast.Expr, at *fix.Builder, call *ast.CallExpr) ast.Expr {
	params, v := s.Parameters(s.Function(s.node)), s.Variable(operand)
	index := slices.Index(params, v)
	if v == nil || index < 0 || len(params) != len(call.Args) || len(s.Assignments(v)) > 0 || !at.IsStable(call.Args[index]) {
		return nil
	}
	return call.Args[index]
}

// spellAt returns how the code at a call writes the finalizer's name, or "".
func (s site) spellAt(name ast.Expr, at *fix.Builder, call *ast.CallExpr) string {
	if passed := s.argumentFor(name, at, call); passed != nil {
		return at.Text(passed)
	}
	if id, ok := name.(*ast.Ident); ok && at.Lookup(id.Name, call.Pos()) == s.Info.Uses[id] {
		return id.Name
	}
	if value := s.Info.Types[name].Value; value != nil {
		return value.ExactString()
	}
	return ""
}

// isRequested reports whether the object is the one that the pass is for, or else the first that it gets.
func (s site) isRequested() bool {
	return (s.read.IsPrimary || s.read.Serial == 1 && s.read.Call.Op == knowledge.Get) && !s.InLoop(s.node)
}
