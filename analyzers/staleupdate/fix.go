package staleupdate

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/fix/conflict"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func needsOnlyThePass(write *model.Write) bool {
	return write.Root.Role == model.Reconcile && write.Fate.Outcome == model.Returned && write.Fate.Recognisable
}

// unhandled returns the ways to a write's site on which its Conflict is reported.
func (s sorted) unhandled(write *model.Write, conflicts config.Conflicts) []*model.Write {
	return slices.DeleteFunc(slices.Clone(s.atSite[write.Site.Pos]), func(way *model.Write) bool {
		isReturned := way.Fate.Outcome == model.Returned || way.Fate.Outcome == model.Logged
		isStep := slices.ContainsFunc(s.atSite[write.Site.Pos], func(outer *model.Write) bool { return isBelow(way, outer) })
		return way.Earlier != nil || isStep || way.Fate.Outcome != model.Dropped && (!isReturned || conflicts == config.Allow)
	})
}

// sharedAs names the one edit that all of a reconciler's returned Conflicts share.
func (s sorted) sharedAs(write *model.Write) string {
	if slices.ContainsFunc(s.unhandled(write, config.Retry), func(way *model.Write) bool { return way.Root != write.Root || !needsOnlyThePass(way) }) {
		return ""
	}
	return fmt.Sprint("pass ", write.Root.Site.Pos, needsOnlyThePass(write))
}

// retry cures every way to the write, so that the site is not reported again.
func (s sorted) retry(b *fix.Builder, write *model.Write) error {
	ways := s.unhandled(write, b.Config.Conflicts)
	if len(ways) == 0 {
		ways = append(ways, write)
	}
	if len(ways) == 1 && len(s.inRoot[write.Root]) == 1 && needsOnlyThePass(write) && b.Config.Conflicts == config.Retry {
		if b.Attempt(func() error { return retryInPlace(b, write) }) == nil {
			return nil
		}
	}
	for _, way := range slices.Backward(ways) {
		if err := conflict.Cure(b, way, way.Fate); err != nil {
			return err
		}
	}
	return nil
}

func retryInPlace(b *fix.Builder, write *model.Write) error {
	pass, err := conflict.Reconcile(b, write.Root)
	if err != nil {
		return err
	}
	return pass.RetryInPlace(write)
}

func retryPass(b *fix.Builder, write *model.Write) error { return conflict.Cure(b, write, write.Fate) }
