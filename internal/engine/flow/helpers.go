package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// helperCall makes a call of the helper package.
func (m *machine) helperCall(c call) ([]*value.Value, bool) {
	// A helper for typed writes returns the function that takes the write's results.
	if c.Library.Typed && c.function == nil {
		return c.starting(&value.Value{Truth: value.NonZero, Funcs: []*value.Closure{{ID: c.Func, Library: c.Library, Bindings: c.args}}}), true
	}
	switch c.Library.Op {
	case knowledge.TakeNotes:
		m.takesNotes = true
	case knowledge.NoteConflict, knowledge.CountConflict:
		m.takeConflict(c)
		return c.args[len(c.args)-c.Results:], true
	case knowledge.QuietIfConflict, knowledge.QuietIfCounted, knowledge.QuietIfNoted:
		// For any other error, and so for all other rules, the code runs as it would without the helper.
		return c.starting(value.Definite(m.takeConflict(c))), true
	case knowledge.KeepConflict:
		return c.starting(m.keepConflict(c)), true
	case knowledge.CountEcho:
		return c.args[len(c.args)-c.Results:], true
	case knowledge.KeepLoud:
		if m.isRecognised(c.arg(len(c.args) - 1)) {
			m.trial.keptLoud = true
		}
		return c.args, true
	case knowledge.RequeueConflict:
		m.requeueConflict(c)
	case knowledge.Carry:
		stale := c.arg(1)
		if c.Library.Typed {
			stale = c.function.Funcs[0].Bindings[0]
		}
		for _, p := range stale.Places {
			m.put(p.At(kube.Version), m.loadAll(c.arg(0), kube.Version, false))
		}
		return c.args[len(c.args)-c.Results:], true
	case knowledge.Replay:
		finish := func(_ *frame, returned []*value.Value) []*value.Value { return returned }
		return m.dispatch(c.callback(c.arg(c.Library.Callback), c.Results, &adapter{finish: finish}))
	case knowledge.Snapshot:
		return c.starting(m.snapshot(c.arg(0), c.args[1:])), true
	case knowledge.MergeInto:
		m.mergeInto(c, c.arg(0), c.object())
	case knowledge.LendKeys:
		m.mergeInto(c, m.snapshot(c.arg(1), c.args[2:]), c.object())
		return c.starting(c.object()), true
	case knowledge.RecordKeys, knowledge.EndLoan, knowledge.KeepOthers:
		return c.starting(c.object()), true
	}
	return c.ending(value.Unknown()), true
}

// takeConflict gives an error to a helper, and reports whether that takes it for a Conflict which is retried.
func (m *machine) takeConflict(c call) bool {
	if !m.isRecognised(c.object()) {
		return false
	}
	switch t := m.trial; c.Library.Op {
	case knowledge.NoteConflict, knowledge.QuietIfNoted:
		t.IsNoted = t.IsNoted || m.takesNotes
		return m.takesNotes
	case knowledge.CountConflict:
		t.counted = true
	case knowledge.QuietIfCounted:
		return t.counted
	}
	return true
}

// keepConflict returns the reworded error, in which the helper package tells all that it does in the cause.
func (m *machine) keepConflict(c call) *value.Value {
	cause, reworded := c.arg(0), c.arg(1)
	if m.trial == nil {
		return reworded
	}
	wording := m.wordingOf(cause)
	if !wording.IsRecognisable {
		return reworded
	}
	kept := &flattened{site: c.site(), isError: true, rewordings: wording.Rewordings}
	if text := m.conflictText(reworded); text != nil {
		kept.site = text.site
	}
	return value.Unmarked(reworded, func(*flattened) bool { return true }).Marked(kept)
}

// requeueConflict is RetryPass or RequeuePass, which are given a pointer to the pass's error.
func (m *machine) requeueConflict(c call) {
	for _, p := range c.object().Places {
		if err := m.content(p); m.isRecognised(err) {
			m.trial.IsQuieted = true
			m.put(p, err.With(value.Silenced))
			if c.fr.parent != nil {
				m.trial.guess() // its callers see a requeue, and that is not followed
			}
		}
	}
}

// snapshot is the helper package's Snapshot: it holds the named maps of a live object.
func (m *machine) snapshot(live *value.Value, names []*value.Value) *value.Value {
	taken := &snapshotOf{object: m.contents(live)}
	for _, name := range names {
		taken.names = append(taken.names, name.Text)
	}
	return value.Definite(true).Marked(taken)
}

// mergeInto lets the keys of a snapshot flow back into an object.
func (m *machine) mergeInto(c call, snapshot, object *value.Value) {
	taken, ok := value.FirstMark[*snapshotOf](snapshot)
	if !ok || taken.object == nil {
		m.library(c.as(knowledge.Call{}))
		return
	}
	for _, p := range object.Places {
		for _, part := range kube.MapsNamed(taken.names) {
			merged := value.Unknown()
			merged.Derived = taken.object.At(part.Path).Taints()
			m.put(p.At(part.Path), merged)
			if m.observing() {
				m.emit(&KeysMerged{c.at(), p, part})
			}
		}
	}
}
