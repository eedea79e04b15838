package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// Ending is one way out of the root in a trial.
type Ending struct {
	Site *model.Site
	// Err says whether the root's caller gets an error, and Requeue whether it is asked for another pass.
	Err, Requeue value.Truth
	// Conflict says how the error has the Conflict. It is nil if it has neither that nor its text.
	Conflict *Wording
	// IsTerminal is set for an error that is not retried, and IsSilenced for one that the helper package has made a quiet requeue.
	IsTerminal, IsSilenced bool
	// MayBeQuiet is set if it can be neither an error nor a requeue, and SurelyRepeats if it is always one of the two.
	MayBeQuiet, SurelyRepeats bool
	// FollowsOtherError is set if another call has failed since the write.
	FollowsOtherError bool
}

// Endings returns the trial's ways out of the root. It has none if it has ended earlier.
func (t *Trial) Endings() []Ending {
	if t.endings != nil {
		return t.endings
	}
	for _, exit := range t.exits {
		t.inState(exit.state, func() { t.endings = append(t.endings, t.endingAt(exit)) })
	}
	return t.endings
}

// inState looks at a state that the trial has left behind.
func (t *Trial) inState(s state, look func()) {
	defer t.m.lookAside()()
	before := t.m.state
	t.m.state = s
	look()
	t.m.state = before
}

func (t *Trial) endingAt(exit path) Ending {
	m := t.m
	err, requeue := m.resultsOfRoot(exit.values)
	end := Ending{
		Site: exit.site, Err: err.Truth, Requeue: requeue, IsTerminal: err.Is(value.Terminal), IsSilenced: err.Is(value.Silenced),
		MayBeQuiet: m.mayEndQuietly(exit.values), SurelyRepeats: m.surelyRepeats(exit.values), FollowsOtherError: m.hasMetAnotherError(t),
	}
	if m.mentionsConflict(err) {
		end.Conflict = m.wordingOf(err)
	}
	return end
}

// resultsOfRoot returns the error that the root's results give its caller, and whether they ask for another call.
func (m *machine) resultsOfRoot(values []*value.Value) (err *value.Value, requeue value.Truth) {
	switch last := len(values) - 1; m.trace.Root.Role {
	case model.Reconcile:
		return values[last], Requeues(values[0])
	case model.KeyHandler, model.QuietHandler, model.Runnable:
		if last == 1 && m.trace.Root.Role == model.KeyHandler {
			return values[last], Requeues(values[0])
		}
		if m.rootFunc.ReturnsError {
			return values[last], value.Zero
		}
	case model.WatchHandler:
		// A predicate that says yes, or a list of requests, brings a reconcile.
		if last == 0 {
			return value.ZeroConstant, values[0].Truth
		}
	}
	return value.ZeroConstant, value.Zero
}

// mayEndQuietly reports whether what a root returns can be neither an error nor a requeue. Where a
// function has chosen the two together, each may be missing without both being so.
func (m *machine) mayEndQuietly(values []*value.Value) bool {
	if err, requeue := m.resultsOfRoot(values); err.Truth == value.NonZero || requeue&value.Zero == 0 {
		return false
	}
	chosen := mergeOfBoth(values)
	return chosen == nil || slices.ContainsFunc(chosen.Paths, func(p value.MergedPath) bool { return m.allows(chosen, p) && m.mayEndQuietly(p.Values) })
}

// surelyRepeats reports whether what a root returns is an error or a requeue, on each of the paths that were merged into it.
func (m *machine) surelyRepeats(values []*value.Value) bool {
	switch err, requeue := m.resultsOfRoot(values); {
	case err.Is(value.Terminal):
		return false
	case err.Truth == value.NonZero || requeue == value.NonZero:
		return true
	}
	chosen := mergeOfBoth(values)
	return chosen != nil && !slices.ContainsFunc(chosen.Paths, func(p value.MergedPath) bool { return m.allows(chosen, p) && !m.surelyRepeats(p.Values) })
}

// mergeOfBoth returns the merge at which a Result and an error were chosen together, or nil.
func mergeOfBoth(values []*value.Value) *value.Merge {
	if len(values) != 2 || values[1].Test == nil || values[1].Test.Merge == nil {
		return nil
	}
	chosen := values[1].Test.Merge
	if len(chosen.Results) != 2 || chosen.Results[0] != values[0] {
		return nil
	}
	return chosen
}

// Requeues returns the truth of a reconcile.Result as a whole.
func Requeues(result *value.Value) value.Truth {
	now, later := result.Child("Requeue").Truth, result.Child("RequeueAfter").Truth
	if result.Truth == value.NonZero || now == value.NonZero || later == value.NonZero {
		return value.NonZero
	}
	return now&later&value.Zero | (now|later)&^value.Zero
}
