package finalizeradd

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// needs is what a site lacks, on any of the ways to it.
type needs struct {
	presence, deletion, everyPass bool
	// isGuarded is set if the add has its presence test, and the write stands outside that.
	isGuarded bool
	read      *model.Read
	// write saves this finalizer and nothing else, on every way.
	write                               *model.Site
	maySaveMore                         bool
	stopsStale, resetsStatus, isOneStep bool
	sequel
	// calls holds, for each way, the call that leads to the add's function.
	calls []*model.Site
	// inReconcile is set if every way starts at a Reconcile, and repeated if a pass may add twice.
	inReconcile, repeated bool
	// calledTwice is set if a pass may come to this very add twice.
	calledTwice bool
}

func (n *needs) note(add *addition) {
	n.presence = n.presence || add.Always || add.Raw && add.Absent == model.No
	n.deletion = n.deletion || add.NotDeleting == model.No
	n.everyPass, n.isGuarded = n.everyPass || add.Always, n.isGuarded || add.Always && add.IsGuarded
	n.maySaveMore = n.maySaveMore || add.MaySaveMore
	n.stopsStale = n.stopsStale || add.StopsStale
	n.resetsStatus, n.isOneStep = n.resetsStatus || add.ResetsStatus, n.isOneStep || add.IsOneStep
	n.include(add.sequel)
	n.calls = append(n.calls, add.Site.Caller)
	n.inReconcile = n.inReconcile && add.Root.Role == model.Reconcile
	if n.write != nil && (add.Write == nil || add.Write.Pos != n.write.Pos || add.SavesOthers) {
		n.write = nil
	}
}

// site is the syntax of an add.
type site struct {
	*fix.Builder
	*needs
	node         ast.Node
	object, name ast.Expr
	raw          bool
}

func (n *needs) supply(b *fix.Builder, add *addition) error {
	at, node, err := b.Locate(add.Site)
	if err != nil {
		return err
	}
	s := site{Builder: at, needs: n, node: node, raw: add.Raw}
	s.readOperands()
	if s.object == nil || !source.IsPlain(s.object) {
		return errors.New("the object is not a plain variable here; give it a name, and run again")
	}
	if s.raw && s.name == nil {
		return errors.New("the list is not the old one with one name appended, so a guard could skip more than the add; use controllerutil.AddFinalizer")
	}
	var purposes []string
	if n.deletion {
		purposes = append(purposes, "is not being deleted")
	}
	if n.presence {
		purposes = append(purposes, "lacks it")
	}
	b.Title("Add the finalizer only if the object " + strings.Join(purposes, " and "))

	if n.everyPass && n.isOneStep {
		return errors.New("this is one of several steps, and its write may save what an earlier one has changed; guard it by hand if it does not")
	}
	if n.everyPass && n.resetsStatus {
		b.Alters("a change to the status before this write, which its reply undid, now stays")
	}
	if n.everyPass && n.stopsStale && n.Once != nil {
		b.Alters("a pass on a stale object, which this write stopped, now goes on to " + n.Once.Short())
	}
	if n.isGuarded {
		return s.takeWriteIn()
	}
	if n.deletion && n.Acts != nil {
		if b.Attempt(s.endPassIfDeleting) == nil {
			return nil
		}
		switch {
		case b.Attempt(s.endPassAtCalls) == nil:
		case n.Creates != nil:
			return fmt.Errorf("the pass would go on to create an object (%s) for one that is being deleted; test the deletion timestamp first, and return", n.Creates.Short())
		default:
			b.Alters("the pass now goes on to " + n.Acts.Short() + " for an object that is being deleted and lacks the finalizer")
		}
	}
	var conditions []string
	if n.deletion {
		conditions = append(conditions, s.metadata("DeletionTimestamp")+".IsZero()")
		if !n.presence && (s.extendTest(conditions[0]) || s.guardExpression(conditions[0])) {
			return nil
		}
	}
	return s.guardStatements(conditions, "")
}

// readOperands finds the object and the finalizer's name, either of which may stay nil.
func (s *site) readOperands() {
	var list ast.Expr
	switch node := s.node.(type) {
	case *ast.CallExpr:
		if !s.raw && len(node.Args) == 2 {
			s.object, s.name = node.Args[0], node.Args[1]
			return
		}
		s.object, _, _ = s.Method(node)
		list = node.Args[0]
	case *ast.AssignStmt:
		if field, ok := node.Lhs[0].(*ast.SelectorExpr); ok && len(node.Lhs) == 1 {
			s.object, list = field.X, node.Rhs[0]
		}
	}
	if list != nil && s.Variable(list) != nil {
		if assigned := s.Assignments(s.Variable(list)); len(assigned) == 1 {
			list = assigned[0].Rhs[0]
		} else {
			list = s.Definition(s.Variable(list))
		}
	}
	if call, ok := list.(*ast.CallExpr); ok && len(call.Args) == 2 && s.Callee(call) == "append" && s.Holds(call.Args[1], s.node.Pos()) == nil {
		s.name = call.Args[1]
	}
}

// metadata spells a metadata field of the object, by its getter if it must.
func (s site) metadata(field string) string {
	return s.Metadata(s.object, field)
}

// isStatement reports whether the add stands by itself, with its result unused and no other effects.
func (s site) isStatement() bool {
	stmt, _ := s.Statement(s.node)
	assign, isAssign := stmt.(*ast.AssignStmt)
	_, isCall := stmt.(*ast.ExprStmt)
	isAlone := s.node == stmt || s.Parent(s.node) == stmt && (isCall || isAssign && len(assign.Lhs) == 1 && s.Text(assign.Lhs[0]) == "_")
	if call, ok := s.node.(*ast.CallExpr); ok {
		return isAlone && !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !s.HasNoEffects(arg) })
	}
	return isAlone && s.HasNoEffects(s.node)
}

// extendTest adds the condition to "if !present { add; write }", where that does nothing else.
func (s site) extendTest(condition string) bool {
	stmt, rest := s.Statement(s.node)
	test, ok := s.Parent(s.Parent(stmt)).(*ast.IfStmt)
	if !ok || s.Parent(stmt) != test.Body || test.Else != nil || test.Init != nil || s.Holds(s.object, test.Cond.Pos()) != nil || !s.testsAbsence(test.Cond) {
		return false
	}
	after := s.afterWrite(rest)
	if after == nil || !s.OnlyLogs(test.Body.List[:len(test.Body.List)-len(rest)]) || len(after) > 0 && !s.OnlyLogs(after) && !s.OnlyReturns(after) {
		return false
	}
	s.Insert(test.Cond.Pos(), condition+" && ")
	return true
}

// testsAbsence reports whether cond is "!Contains(object, name)".
func (s site) testsAbsence(cond ast.Expr) bool {
	negation, ok := cond.(*ast.UnaryExpr)
	return ok && negation.Op == token.NOT && s.testsPresence(negation.X)
}

// testsPresence reports whether cond is "Contains(object, name)".
func (s site) testsPresence(cond ast.Expr) bool {
	call, ok := cond.(*ast.CallExpr)
	if !ok || len(call.Args) != 2 || s.name == nil || s.Text(call.Args[1]) != s.Text(s.name) {
		return false
	}
	list := call.Args[0]
	if receiver, _, ok := s.Method(list); ok {
		list = receiver
	}
	op := s.Library(call).Op
	return (op == knowledge.HasFinalizer || op == knowledge.Contains) && s.RootVariable(list) == s.RootVariable(s.object)
}

// guardExpression guards an AddFinalizer that is the condition of "if added { write }".
func (s site) guardExpression(condition string) bool {
	stmt, _ := s.Statement(s.node)
	test, ok := stmt.(*ast.IfStmt)
	if !ok || test.Else != nil || !s.HasNoEffects(s.name) {
		return false
	}
	assign, _ := test.Init.(*ast.AssignStmt)
	isNamed := assign != nil && assign.Tok == token.DEFINE && len(assign.Lhs) == 1 && assign.Rhs[0] == s.node && s.Variable(test.Cond) == s.Variable(assign.Lhs[0])
	if !isNamed && !isConjunct(test.Cond, s.node) || s.worksBeforeSaving(test.Body) {
		return false
	}
	s.Insert(s.node.Pos(), condition+" && ")
	return true
}

func isConjunct(cond ast.Expr, node ast.Node) bool {
	if both, ok := cond.(*ast.BinaryExpr); ok && both.Op == token.LAND {
		return isConjunct(both.X, node) || isConjunct(both.Y, node)
	}
	return cond == node
}

// worksBeforeSaving reports whether a block has effects ahead of the first call that gets the object.
// What follows that call is not reached today either, as the write is refused.
func (s site) worksBeforeSaving(block *ast.BlockStmt) bool {
	for _, stmt := range block.List {
		if s.OnlyLogs([]ast.Stmt{stmt}) {
			continue
		}
		for _, call := range fix.Calls(stmt) {
			if s.CallPurity(call) == knowledge.Effects {
				return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return s.RootVariable(source.Pointee(arg)) == s.RootVariable(s.object) })
			}
		}
	}
	return false
}
