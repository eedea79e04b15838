package staleretry

import (
	"errors"
	"fmt"
	"go/ast"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/conflict"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

var errOverwritten = errors.New("only the author knows which error matters; keep the write's in a variable of its own, and return that")

// showConflict lets the retry see the Conflict and, where it can, read past the cache too.
func showConflict(b *fix.Builder, write *model.Write) error {
	if len(write.Retry.Rewordings) == 0 {
		return fmt.Errorf("the error is hidden at %s in a way that cannot be rewritten; return a Conflict as it is", write.Retry.Flattened.Short())
	}
	if write.Retry.CachedRead != nil && write.Retry.CachedRead.Call.Op == knowledge.Get {
		_ = b.Attempt(func() error { return conflict.Reread(b, write) }) // without it, a note is left
	}
	for _, site := range write.Retry.Rewordings {
		if err := conflict.ReturnFirst(b, site); err != nil {
			return err
		}
	}
	b.Title("Return a Conflict as it is, so that the retry sees it")
	b.Alters("the retry now makes further attempts")
	return nil
}

// retryPass cures a retry that never reads again. The change was decided outside
// it, so a read inside would lose that change or keep a stale one.
func retryPass(b *fix.Builder, write *model.Write) error {
	after := write.Retry.After
	if write.Root.Role == model.Reconcile && b.Attempt(func() error { return endPoll(b, write) }) == nil {
		return nil
	}
	if write.Root.Role != model.Reconcile || after.Outcome == model.Handled || after.Outcome == model.Unresolved {
		return errors.New("the pass cannot be retried from here; move the read, and all that is decided on it, into the retry")
	}
	if err := conflict.Cure(b, withFate(write, after)); err != nil {
		return err
	}
	if b.Attempt(func() error { return dropRetry(b, write) }) == nil {
		b.Title("Retry the pass after a Conflict, and drop the retry that cannot work")
		b.Alters(endsEarlier)
	} else {
		b.Title("Retry the pass after a Conflict; the loop is then needless")
	}
	return nil
}

// withFate returns the write as it would be without its loop.
func withFate(write *model.Write, fate model.Fate) *model.Write {
	alone := *write
	alone.Fate = fate
	return &alone
}

const endsEarlier = "the pass now ends at the first Conflict, with no further attempt"

// endPoll makes a poll, which would end in a timeout, return the first Conflict. The pass is then retried.
func endPoll(b *fix.Builder, write *model.Write) error {
	errNoPoll := errors.New("it is no poll that goes on after a Conflict")
	ended := write.Retry.IfEnded
	at, call, err := b.Call(write.Site)
	if err != nil || ended.Outcome != model.Returned {
		return errNoPoll
	}
	poll, ok := at.Parent(at.Function(call).Node).(*ast.CallExpr)
	if !ok || at.Library(poll).Op != knowledge.Poll {
		return errNoPoll
	}
	for _, test := range fix.Calls(at.Function(call).Body) {
		branch, ok := at.Parent(test).(*ast.IfStmt)
		if !ok || test.Pos() < call.End() || at.Library(test).Op != knowledge.IsConflict || !at.OnlyReturns(branch.Body.List) {
			continue
		}
		again := branch.Body.List[len(branch.Body.List)-1].(*ast.ReturnStmt)
		if len(again.Results) == 2 && at.Info.Types[again.Results[1]].IsNil() {
			at.Replace(again.Results[1], at.Text(test.Args[0]))
			err := conflict.Cure(b, withFate(write, ended))
			b.Title("End the loop at a Conflict, and retry the pass")
			b.Alters(endsEarlier)
			return err
		}
	}
	return errNoPoll
}

// dropRetry replaces RetryOnConflict(backoff, func() error { return write }) by the write.
func dropRetry(b *fix.Builder, write *model.Write) error {
	errStays := errors.New("the retry does more than the write")
	if write.Retry.Loop == nil {
		return errStays
	}
	at, call, err := b.Call(write.Retry.Loop)
	if err != nil {
		return err
	}
	if at.Library(call).Op != knowledge.RetryOnConflict || !at.HasNoEffects(call.Args[0]) {
		return errStays
	}
	attempt, ok := call.Args[1].(*ast.FuncLit)
	if !ok {
		return errStays
	}
	body := attempt.Body.List
	last, ok := body[len(body)-1].(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 {
		return errStays
	}
	stmt, _ := at.Statement(call)
	if len(body) == 1 {
		at.Splice(call.Pos(), last.Results[0].Pos(), "")
	} else if step, ok := at.Checked(call); ok && (step.Return != nil || step.Assign != nil) && onlyChange(body[:len(body)-1]) {
		// Nothing before the call in its statement has effects, so the changes can go first.
		operands := at.Between(stmt.Pos(), call.Pos())
		at.Splice(stmt.Pos(), at.LeadStart(body[0]), "")
		at.Splice(last.Pos(), last.Results[0].Pos(), operands)
	} else {
		return errStays
	}
	at.Splice(last.End(), call.End(), "")
	return nil
}

// onlyChange reports whether statements neither declare a name nor leave.
func onlyChange(list []ast.Stmt) bool {
	for _, stmt := range list {
		assign, isAssign := stmt.(*ast.AssignStmt)
		if _, isCall := stmt.(*ast.ExprStmt); !isCall && (!isAssign || assign.Tok.String() == ":=") {
			return false
		}
	}
	return true
}
