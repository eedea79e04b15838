package staleupdate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/conflict"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errNotAtHand = errors.New("the second write's object is not at hand at the first; go on with what the first write returns")

// carryVersion has the first write bring the second one's object up to date.
func carryVersion(b *fix.Builder, write secondWrite) error {
	earlier := write.Earlier
	switch {
	case earlier.Call.Op == knowledge.Delete:
		return errors.New("a Delete hands no version back; end the pass there, and let the deletion's event start the next")
	case !earlier.Separable:
		return errors.New("both writes save the same part from different copies, so one would undo the other; make both changes on one copy")
	case !earlier.Locked:
		return errors.New("the first write has no optimistic lock, so its version may hide someone else's change; go on with what it returns")
	case write.Read != nil && write.Read.Source == knowledge.Informer && !earlier.Copied:
		return errors.New("the object to bring up to date is the informer's own; go on with what the first write returns")
	}
	at, first, err := b.Call(earlier.Site)
	if err != nil {
		return err
	}
	saved := written(at, first)
	if saved == nil || !source.IsPlain(saved) && !earlier.Call.Typed {
		return errNotAtHand
	}
	stale := saved
	if !earlier.SameVariable {
		stale = original(at, write, first, saved)
	}
	if stale == nil || !source.IsPlain(stale) || !isWholeType(at, stale, saved) {
		return errNotAtHand
	}
	if err := checkOldState(at, write, first, stale); err != nil {
		return err
	}
	helper := "Update"
	if earlier.Call.Status {
		helper = "Status"
	}
	if earlier.Call.Typed {
		helper = "CarryTyped" + helper
		at.Wrap(first, fmt.Sprintf("%s(%s)(", at.Helper(helper, first.Pos()), at.Address(stale)), ")")
	} else {
		helper = "Carry" + helper
		at.Wrap(first, fmt.Sprintf("%s(%s, %s, ", at.Helper(helper, first.Pos()), at.Text(saved), at.Address(stale)), ")")
	}
	b.Title("Carry the new version to the second write, with " + b.HelperName(helper))
	b.Alters("the second write, which the server refused, is now stored")
	return nil
}

// written returns the object that a write is given, or nil if the write is no call that can be wrapped.
func written(b *fix.Builder, write *ast.CallExpr) ast.Expr {
	switch b.Parent(write).(type) {
	case *ast.DeferStmt, *ast.GoStmt:
		return nil
	}
	return conflict.Written(b, write)
}

// isWholeType reports whether both are of one struct type, whose status is a field of its own.
func isWholeType(b *fix.Builder, stale, saved ast.Expr) bool {
	t := b.Info.TypeOf(saved)
	name := kube.TypeName(t)
	return name != "" && name == kube.TypeName(b.Info.TypeOf(stale)) && !types.IsInterface(t) && !kube.IsUnstructured(name)
}

// original returns the object that goes on to the second write, as code at the
// first can spell it: that write's own, or what the first one copied.
func original(b *fix.Builder, write secondWrite, first *ast.CallExpr, saved ast.Expr) ast.Expr {
	if write.Site.File == b.Name && write.Site.Pos != write.Earlier.Site.Pos {
		if second, ok := b.At(write.Site.Pos).(*ast.CallExpr); ok && b.Declaration(second) == b.Declaration(first) {
			if object := written(b, second); object != nil && b.Text(object) != b.Text(saved) && b.Holds(object, first.Pos()) == nil {
				return object
			}
		}
	}
	copied := b.Definition(b.Variable(saved))
	if copied == nil {
		copied = saved
	}
	if receiver, method, ok := b.Method(copied); ok && method == "DeepCopy" && write.Earlier.FromSecond && b.Holds(receiver, first.Pos()) == nil {
		return receiver
	}
	return nil
}
