package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Ending is one way out of the root in a trial.
type Ending struct {
	Site *model.Site
	// Err says whether the root's caller gets an error, and Requeue whether it is asked for another pass.
	Err, Requeue Truth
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
		Site: exit.site, Err: err.truth, Requeue: requeue, IsTerminal: err.is(terminal), IsSilenced: err.is(silenced),
		MayBeQuiet: m.mayEndQuietly(exit.values), SurelyRepeats: m.surelyRepeats(exit.values), FollowsOtherError: m.hasMetAnotherError(t),
	}
	if m.mentionsConflict(err) {
		end.Conflict = m.wordingOf(err)
	}
	return end
}

// resultsOfRoot returns the error that the root's results give its caller, and whether they ask for another call.
func (m *machine) resultsOfRoot(values []*Value) (err *Value, requeue Truth) {
	switch last := len(values) - 1; m.trace.Root.Role {
	case model.Reconcile:
		return values[last], Requeues(values[0])
	case model.KeyHandler, model.QuietHandler, model.Runnable:
		if last == 1 && m.trace.Root.Role == model.KeyHandler {
			return values[last], Requeues(values[0])
		}
		if m.rootFunc.ReturnsError {
			return values[last], Zero
		}
	case model.WatchHandler:
		// A predicate that says yes, or a list of requests, brings a reconcile.
		if last == 0 {
			return zero, values[0].truth
		}
	}
	return zero, Zero
}

// mayEndQuietly reports whether what a root returns can be neither an error nor a requeue. Where a
// function has chosen the two together, each may be missing without both being so.
func (m *machine) mayEndQuietly(values []*Value) bool {
	if err, requeue := m.resultsOfRoot(values); err.truth == NonZero || requeue&Zero == 0 {
		return false
	}
	chosen := choiceOfBoth(values)
	return chosen == nil || slices.ContainsFunc(chosen.paths, func(p choicePath) bool { return m.allows(chosen, p) && m.mayEndQuietly(p.values) })
}

// surelyRepeats reports whether what a root returns is an error or a requeue, on each of the paths that were merged into it.
func (m *machine) surelyRepeats(values []*Value) bool {
	switch err, requeue := m.resultsOfRoot(values); {
	case err.is(terminal):
		return false
	case err.truth == NonZero || requeue == NonZero:
		return true
	}
	chosen := choiceOfBoth(values)
	return chosen != nil && !slices.ContainsFunc(chosen.paths, func(p choicePath) bool { return m.allows(chosen, p) && !m.surelyRepeats(p.values) })
}

// choiceOfBoth returns the merge at which a Result and an error were chosen together, or nil.
func choiceOfBoth(values []*Value) *choice {
	if len(values) != 2 || values[1].test == nil || values[1].test.choice == nil {
		return nil
	}
	chosen := values[1].test.choice
	if len(chosen.results) != 2 || chosen.results[0] != values[0] {
		return nil
	}
	return chosen
}
