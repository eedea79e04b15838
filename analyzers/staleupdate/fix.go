package staleupdate

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/conflict"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
)

func needsOnlyThePass(write *model.Write) bool {
	return write.Root.Role == model.Reconcile && write.Fate.Outcome == model.Returned && write.Fate.Recognisable &&
		write.Fate.MovesOn == model.No && len(write.Fate.Complaints)+len(write.Fate.Rewordings) == 0
}

// sharedAs names the one edit that all of a reconciler's returned Conflicts share.
func (s sorted) sharedAs(write *model.Write) string {
	if slices.ContainsFunc(s.unhandled[write.Site.Pos], func(way *model.Write) bool { return way.Root != write.Root || !needsOnlyThePass(way) }) {
		return ""
	}
	return fmt.Sprint("pass ", write.Root.Site.Pos, needsOnlyThePass(write))
}

// retry cures every way to the write, so that the site is not reported again.
func (s sorted) retry(b *fix.Builder, write *model.Write) error {
	ways := s.unhandled[write.Site.Pos]
	if len(ways) == 0 {
		ways = append(ways, write)
	}
	if len(ways) == 1 && s.inRoot[write.Root] == 1 && needsOnlyThePass(write) && b.Config.Conflicts == config.Retry {
		if b.Attempt(func() error { return retryInPlace(b, write) }) == nil {
			return nil
		}
	}
	for _, o := range engine.Observers[*observer](b.Result) {
		isDroppedThere := func(way *model.Write) bool { return way.Root == o.root && way.Fate.Outcome == model.Dropped }
		if o.generated != nil && slices.ContainsFunc(ways, isDroppedThere) {
			return fmt.Errorf("a pass that is retried at once may create a second object at %s; give that a fixed name, and run again", o.generated.Short())
		}
	}
	return conflict.Cure(b, ways...)
}

func retryInPlace(b *fix.Builder, write *model.Write) error {
	pass, err := conflict.Reconcile(b, write.Root)
	if err != nil {
		return err
	}
	return pass.RetryInPlace(write)
}

// retryPass cures all of one reconciler's writes.
func retryPass(b *fix.Builder, writes []*model.Write) error {
	for _, write := range slices.Backward(writes) {
		if err := conflict.Cure(b, write); err != nil {
			return err
		}
	}
	return nil
}
