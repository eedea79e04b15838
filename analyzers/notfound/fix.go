package notfound

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// endPass returns an empty result from Reconcile where its primary is not found.
func endPass(b *fix.Builder, u use) error {
	if !u.read.IsPrimary || u.root.Role != model.Reconcile {
		return errors.New("only the author knows what a missing object means here; return, or put another object in its place")
	}
	errByHand := errors.New("the read is not a statement of Reconcile itself; return an empty result where the object is not found")
	at, call, err := b.Call(u.read.Site.Path()[0])
	if err != nil {
		return err
	}
	step, isChecked := at.Checked(call)
	results := fix.Results(at.Function(call))
	if !isChecked || step.Assign == nil || step.Err == nil || len(results) != 2 || !at.MeansTheSame(results[0], step.Last().End()) {
		return errByHand
	}
	// Code on the way to the use may be there for an object that is gone.
	_, rest := at.Statement(step.Last())
	for _, stmt := range rest[1:] {
		if link := at.LinkIn(stmt, u.site); link != nil && source.Contains(stmt, link) {
			break
		}
		if assign, isAssign := stmt.(*ast.AssignStmt); !at.IsLogging(stmt) && (!isAssign || assign.Tok != token.DEFINE || !at.HasNoEffects(stmt)) {
			return fmt.Errorf("line %d may be meant to run for an object that is gone; return an empty result after that", at.Line(stmt.Pos()))
		}
	}
	test, isTested := step.Last().(*ast.IfStmt)
	leave := " {\nreturn " + at.Text(results[0]) + "{}, nil\n}"
	switch object := step.Assign.Lhs[0]; {
	case u.isNil && len(step.Assign.Lhs) == 2 && at.Variable(object) != nil && step.Stmts[0] == step.Assign && isTested && fix.Leaves(test.Body.List):
		at.InsertAfter(test, "if "+at.Text(object)+" == nil"+leave)
	case u.read.Site.Caller != nil || !isTested:
		return errByHand
	default:
		isGone := at.Qualified(kube.ErrorsPackage, "apierrors", "IsNotFound", test.Pos()) + "(" + step.Err.Name() + ")"
		// A branch that is there for the NotFound may have work to do, and would be skipped.
		if !fix.Leaves(test.Body.List) || test.Else != nil || !at.OnlyReturns(test.Body.List) {
			return errByHand
		}
		at.Insert(test.Cond.Pos(), isGone+leave+" else if ")
	}
	b.Title("End the pass if its object is gone")
	b.Alters("a pass for an object that is gone now ends here, and does nothing of what follows")
	return nil
}
