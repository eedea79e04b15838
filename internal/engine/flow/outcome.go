package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// A Conflict has one end on each path from its write. This file sums those up:
// the write is handled only if the Conflict is on all of them.

// endings is what the ways out of a root do after a Conflict.
type endings struct {
	// returned and terminal are exits that give it as their error: one that is retried, and one that is not.
	returned, terminal *model.Site
	// isHidden is set if the helper package could not tell it in one of those errors.
	isHidden bool
	// quiet is set if the helper package has made a requeue of it.
	quiet bool
	// The rest is about the other exits. stops is set if one may neither fail nor requeue, and surelyStops if one does neither.
	stops, surelyStops, requeues bool
}

func (m *machine) endingsOf(t *trial, fate *model.Fate) endings {
	before := m.state
	defer func() { m.state = before }()
	var ends endings
	fate.Repeats = true
	for _, exit := range t.exits {
		m.state = exit.state
		err, result := m.verdict(exit)
		isConflict := m.mentionsConflict(err)
		if isConflict && err.is(terminal) && t.enqueued == nil {
			ends.terminal, fate.Repeats = exit.site, false
			continue
		}
		fate.Repeats = fate.Repeats && (t.enqueued != nil || t.noted || m.surelyRepeats(exit.values))
		switch {
		case isConflict && err.is(silenced):
			ends.quiet = true
		case isConflict:
			if ends.returned == nil {
				ends.returned = exit.site
			}
			ends.isHidden = !m.noteRewordings(fate, err) || ends.isHidden
		default:
			if err.truth != NonZero {
				ends.stops = ends.stops || result&Zero != 0 && t.enqueued == nil && m.mayEndQuietly(exit.values)
				// A pass may well stop where a later call has shown that the object is gone.
				isEmpty := err.truth == Zero && result == Zero && t.enqueued == nil
				ends.surelyStops = ends.surelyStops || isEmpty && !m.hasMetAnotherError(t)
				ends.requeues = ends.requeues || result&NonZero != 0 || result == Opaque || t.enqueued != nil
			}
		}
	}
	return ends
}

// fateOf says what becomes of the Conflict in a trial. success gives the trial without one. Unless
// mayStop, it takes it that no path can end the pass with neither an error nor a requeue.
func (m *machine) fateOf(c call, t *trial, success func() *trial, mayStop bool) model.Fate {
	fate := model.Fate{
		Holder: t.holder, End: t.holder, Test: t.testedAt, Recognisable: true,
		Wrappings: t.wrappings, Quieted: t.quieted || t.noted, Enqueued: t.enqueued, Forgotten: t.forgotten,
	}
	for fr := c.fr; fr != nil; fr = fr.parent {
		fate.Detached = fate.Detached || fr.via != nil && fr.via.detached
	}
	fate.ReadAgain = t.tested && t.wroteAgain && slices.Contains(t.readAfterTest, c.object().TypeName())
	if len(t.exits) > 0 {
		fate.Exit = t.exits[0].site
	}
	isFollowed := !t.lost && len(t.exits) > 0
	if t.guessed || fate.ReadAgain || t.tested && !isFollowed {
		fate.Outcome = model.Handled
		return fate
	}
	if !isFollowed {
		return fate
	}
	m.addComplaints(&fate, t, success)
	ends := m.endingsOf(t, &fate)
	ends.stops, ends.surelyStops = ends.stops && mayStop, ends.surelyStops && mayStop
	fate.IsReturned, fate.Recognisable = ends.returned != nil, fate.Recognisable && !ends.isHidden
	if len(fate.Complaints) > 0 {
		fate.End = fate.Complaints[len(fate.Complaints)-1]
	}
	mayBeDropped := ends.surelyStops && !t.tested && !t.noted
	switch {
	case ends.returned == nil && !ends.quiet:
		m.judgeSwallowed(&fate, t, ends, success)
	case mayBeDropped && !t.escaped:
		fate.Outcome = model.Dropped
	case ends.returned != nil:
		fate.Outcome, fate.End = m.outcomeOfReturned(fate), ends.returned
	case mayBeDropped && len(fate.Complaints) == 0:
		fate.Outcome = model.Unresolved
	default:
		fate.Outcome = outcomeOfRequeued(fate)
	}
	return fate
}

func (m *machine) outcomeOfReturned(fate model.Fate) model.Outcome {
	switch {
	case m.trace.Root.Role == model.QuietHandler:
		return model.Handled // it goes by the text
	case fate.Recognisable && len(fate.Rewordings) == 0:
		return m.afterWrappers()
	}
	return model.Returned
}

func outcomeOfRequeued(fate model.Fate) model.Outcome {
	if len(fate.Complaints) > 0 {
		return model.Logged
	}
	return model.Handled
}

// judgeSwallowed is for a Conflict that no path returns as an error to be retried.
func (m *machine) judgeSwallowed(fate *model.Fate, t *trial, ends endings, success func() *trial) {
	switch {
	case t.noted, t.tested && fate.Repeats:
		fate.Outcome = outcomeOfRequeued(*fate)
	case t.tested:
		fate.Outcome = model.Handled // whatever it then does is meant for a Conflict
	case t.escaped:
	case ends.terminal != nil:
		fate.Outcome, fate.Terminal, fate.End = model.Dropped, true, ends.terminal
	case t.failing && success().failing, m.alwaysFails(t) && m.alwaysFails(success()):
		fate.Outcome, fate.BestEffort = model.Handled, true
	case ends.stops:
		fate.Outcome = model.Dropped
	case ends.requeues:
		fate.Outcome = outcomeOfRequeued(*fate)
	case m.alwaysFails(t) && !m.alwaysFails(success()):
		// The error is a new one, but only the Conflict brings it about.
		fate.Outcome, fate.End = model.Returned, t.exits[0].site
		fate.IsReturned, fate.Recognisable = true, false
	default:
		fate.Outcome = model.Handled
	}
}

// surelyRepeats reports whether what a root returns is an error or a requeue, on each of the paths that were merged into it.
func (m *machine) surelyRepeats(values []*Value) bool {
	if err, requeue := m.verdict(path{values: values}); err.is(terminal) {
		return false
	} else if err.truth == NonZero || requeue == NonZero {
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
