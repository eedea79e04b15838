package conflict

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// A log line may be the only trace of some other write that is lost. So it is only put under
//
//	Quiet    which takes any Conflict, if every error that it logs fails the pass
//	Counted  which takes only those of writes that Count surrounds, otherwise
//
// The choice depends on the line alone, so all fixes that come to it make the same edit.

var errNotRepeated = errors.New("some path neither fails the pass nor asks for another; return the Conflict on all of them")

// silence keeps the Conflict of a write, which is retried, from some of its complaints.
func silence(b *fix.Builder, write *model.Write, complaints []*model.Site) error {
	checkNoFailureIsSaved(b, write, complaints)
	needsCount, err := guardAll(b, complaints)
	switch {
	case err != nil || !needsCount:
		return err
	case !write.Fate.Repeats && write.Root.Role != model.Worker:
		return errNotRepeated
	}
	if err := checkNeverLost(b, write.Site); err != nil {
		return err
	}
	for _, echo := range write.Fate.Echoes {
		if err := surround(b, echo, "Echo", knowledge.CountEcho); err != nil {
			return err
		}
	}
	return count(b, write.Site)
}

// guardAll puts complaints under their guards, and reports whether one of those is Counted.
func guardAll(b *fix.Builder, complaints []*model.Site) (needsCount bool, err error) {
	for _, site := range complaints {
		found, err := complaintAt(b, site)
		if err != nil {
			return false, err
		}
		guard := found.guard
		if guard == "" {
			guard = "Counted"
			if found.failsThePass() {
				guard = "Quiet"
			}
			found.putUnder(guard, "")
		}
		needsCount = needsCount || guard == "Counted"
	}
	return needsCount, nil
}

// checkNeverLost returns an error if, on some way to a write, its Conflict may leave no trace but a complaint.
func checkNeverLost(b *fix.Builder, site *model.Site) error {
	for _, way := range b.Result.Writes {
		fate := way.Fate
		if way.Site.Pos != site.Pos {
			continue
		}
		if way.Root.Role == model.Library || fate.Outcome == model.Unresolved && way.Retry == nil {
			b.Unsafe(fmt.Sprintf("%s, which leads to the write at %s too, makes it again after a Conflict", way.Root.Site.Func, site.Short()))
			continue
		}
		isRepeated := fate.Repeats || way.Root.Role == model.Worker
		if isLost := !isRepeated || fate.MovesOn == model.Yes; isLost && len(fate.Complaints) > 0 {
			return fmt.Errorf("where %s leads to the write at %s, a log line is the only trace of a Conflict; return it there, and run again", way.Root.Site.Func, site.Short())
		}
	}
	return nil
}

func count(b *fix.Builder, site *model.Site) error {
	return surround(b, site, "Count", knowledge.CountConflict)
}

// surround passes the object and the results of the write at site through a helper, which has the given operation.
func surround(b *fix.Builder, site *model.Site, helper string, op knowledge.Op) error {
	at, call, err := wrappable(b, site)
	if err != nil || isSurrounded(at, call, op) {
		return err
	}
	_, isTuple := at.Info.TypeOf(call).(*types.Tuple)
	switch object := Written(at, call); {
	case object == nil || !at.IsStable(object):
		return fmt.Errorf("the object that is written at %s has no name; give it one, and run again", site.Short())
	case isTuple:
		at.Wrap(call, fmt.Sprintf("%s(%s)(", at.Helper(helper+"Typed", call.Pos()), at.Text(object)), ")")
	default:
		at.Wrap(call, fmt.Sprintf("%s(%s, ", at.Helper(helper, call.Pos()), at.Text(object)), ")")
	}
	return nil
}

// wrappable returns the write at site, if a helper can be given its results.
func wrappable(b *fix.Builder, site *model.Site) (*fix.Builder, *ast.CallExpr, error) {
	at, call, err := b.Call(site)
	if err != nil {
		return nil, nil, err
	}
	switch at.Parent(call).(type) {
	case *ast.DeferStmt, *ast.GoStmt:
		return nil, nil, errors.New("the write is the deferred call itself; put it in a function literal, and run again")
	}
	return at, call, nil
}

// Written returns the object that a write is given, or nil.
func Written(b *fix.Builder, write *ast.CallExpr) ast.Expr {
	for _, arg := range write.Args {
		if kube.IsObject(b.Info.TypeOf(arg)) {
			return arg
		}
	}
	return nil
}

// isSurrounded reports whether a write's results already go through a helper with the given operation.
func isSurrounded(b *fix.Builder, call *ast.CallExpr, op knowledge.Op) bool {
	for _, node := range b.Around(call.Pos()) {
		if outer, ok := node.(*ast.CallExpr); ok && source.Contains(b.Unwrapped(call), outer) {
			if typed, ok := outer.Fun.(*ast.CallExpr); ok {
				outer = typed
			}
			if b.Library(outer).Op == op {
				return true
			}
		}
	}
	return false
}
