package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// retry runs the function passed to one of the libraries' retry loops. Outside a
// trial, one attempt stands for all.
func (m *machine) retry(c call) ([]*value.Value, bool) {
	function := c.arg(c.Library.Callback)
	results := 1
	if c.Library.Op == knowledge.Poll {
		results = 2
	}
	via := &adapter{repeats: true}
	outcome := func(returned []*value.Value) []*value.Value {
		if c.Library.Op == knowledge.Poll && returned[0].Truth != value.NonZero && returned[1].Truth != value.NonZero {
			return c.ending(m.Join(returned[1], value.Unknown())) // it may time out
		}
		return c.ending(returned[results-1])
	}
	via.finish = func(caller *frame, returned []*value.Value) []*value.Value {
		if len(returned) != results {
			return nil
		}
		c := c
		c.fr = caller
		if m.trial.Extent == PastPoll && m.trial.hasConflict && c.Library.Op == knowledge.Poll {
			return c.ending(newConflict())
		}
		if m.trial.Extent < PastRetries && m.repeats(c, returned) {
			m.trial.noteRound(caller.depth + 1)
			m.notePause(intervalOf(c))
			if m.trial.isRetrying() {
				m.dispatch(c.callback(function, results, via))
			}
		}
		return outcome(returned)
	}
	returned, ok := m.dispatch(c.callback(function, results, via))
	if !ok {
		return nil, false
	}
	return outcome(returned), true
}

// repeats reports whether the loop is meant to make another attempt after these
// results, and notes in the trial why.
func (m *machine) repeats(c call, returned []*value.Value) bool {
	t := m.trial
	if c.Library.Op == knowledge.Poll {
		again := returned[0].Truth != value.NonZero && returned[1].Truth != value.NonZero
		t.IsPolled = t.IsPolled || again
		return again
	}
	if c.Library.Op == knowledge.RetryOnError {
		tested, guessed := t.IsTested, t.IsGuessed
		answer, ok := m.dispatch(c.callback(c.arg(1), 1, nil, newConflict()))
		wantsConflicts := t.IsTested
		t.IsTested, t.IsGuessed, t.IsLost, t.HasEscaped = tested, guessed, false, false
		if !ok || answer[0].Truth == value.Zero {
			return false
		}
		if !wantsConflicts && returned[0].Truth != value.Zero {
			t.Retry = c.site() // it retries whatever the error looks like
			return true
		}
	}
	t.IsPolled = true
	text := m.conflictText(returned[0])
	if !slices.ContainsFunc(returned, m.holdsConflict) {
		if t.IsTested || t.IsNoted || text == nil && (!t.hasConflict || t.HasEscaped || t.IsLost || t.WroteAgain && !t.isRetrying()) {
			return false
		}
		t.IsOverwritten, t.flattened = text == nil, text
	}
	t.Retry = c.site()
	return true
}
