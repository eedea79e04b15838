package lostchange

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// cure gets the changes that one call erases to their write.
func cure(b *fix.Builder, first *erasure, all []*erasure) error {
	b.Alters("the later write now saves the change")
	if first.LateBase == nil {
		return keepStatus(b, first)
	}
	// A change that was put back would be in the patch's base too, and so not in the patch.
	b.Title("Make the change after the patch's base is taken")
	var moved []model.Pos
	for _, lost := range all {
		if lost.Site.Pos != first.Site.Pos || len(lost.Writes) == 0 || lost.Change != nil && slices.Contains(moved, lost.Change.Pos) {
			continue
		}
		if err := moveChange(b, lost); err != nil {
			return err
		}
		moved = append(moved, lost.Change.Pos)
	}
	return nil
}

// moveChange moves a plain assignment down to the copy that a patch is based on.
func moveChange(b *fix.Builder, lost *erasure) error {
	errByHand := errors.New("the later patch is based on a copy that is taken after this; make the change after that copy")
	if lost.Change == nil || lost.LateBase == nil {
		return errByHand
	}
	at, node, err := b.Locate(lost.Change)
	if err != nil {
		return err
	}
	assign, isAssign := node.(*ast.AssignStmt)
	copied := at.LinkIn(node, lost.LateBase)
	if !isAssign || len(assign.Lhs) != 1 || copied == nil || at.Pos(copied.Pos()).Line != lost.LateBase.Line {
		return errByHand
	}
	base, _ := at.Statement(copied)
	if at.Parent(base) != at.Parent(assign) || !source.IsPlain(assign.Lhs[0]) || at.Holds(assign.Rhs[0], base.End()) != nil {
		return errByHand
	}
	for _, use := range at.Uses(at.RootVariable(assign.Lhs[0])) {
		_, path := at.Selected(use)
		if use.Pos() > assign.End() && use.Pos() < base.Pos() && path != "" && kube.Overlap(path, kube.Display(lost.Path)) {
			return errByHand
		}
	}
	at.InsertAfter(base, at.Remove(assign))
	return nil
}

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
