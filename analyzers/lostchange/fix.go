package lostchange

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// keepStatus puts the status back after the write whose reply erases it.
func keepStatus(b *fix.Builder, erasure *erasure) error {
	switch {
	case erasure.Call.Reads():
		return errors.New("only the author knows whether the change still holds for the object that is read; make it after the read")
	case erasure.Call.Status:
		return errors.New("the reply to a status write brings the stored spec and metadata; make the change after this write")
	case erasure.Call.Op != knowledge.Update && erasure.Call.Op != knowledge.Create:
		return errors.New("the reply to a patch may bring someone else's status; make the change after this write")
	}
	at, call, err := b.Call(erasure.Site)
	if err != nil {
		return err
	}
	errByHand := errors.New("the status cannot be put back after this write; make the change after it")
	step, ok := at.Checked(call)
	i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return kube.IsObject(at.Info.TypeOf(arg)) })
	if !ok || step.Return != nil || i < 0 || !at.HasMethod(call.Args[i], "DeepCopy") {
		return errByHand
	}
	object := call.Args[i]
	if at.Holds(object, step.Stmts[0].Pos()) != nil || at.Holds(object, step.Last().End()) != nil {
		return errByHand
	}
	// Code that goes on after a failure may have set the status again by then.
	last := step.Last()
	if step.Failure != nil && !fix.Leaves(step.Failure.List) && !at.OnlyLogs(step.Failure.List) {
		return errByHand
	}
	name := at.Fresh(call, "unsavedStatus")
	at.InsertBefore(step.Stmts[0], fmt.Sprintf("%s := %s.DeepCopy().Status", name, at.Operand(object)))
	at.InsertAfter(last, fmt.Sprintf("%s.Status = %s", at.Operand(object), name))
	b.Title("Put the unsaved status back after the write")
	return nil
}
