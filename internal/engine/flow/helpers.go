package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// helperCall makes a call of the helper package.
func (m *machine) helperCall(c call) ([]*Value, bool) {
	// A helper for typed writes returns the function that takes the write's results.
	if c.Library.Typed && c.function == nil {
		return c.starting(&Value{truth: NonZero, funcs: []*closure{{id: c.Func, library: c.Library, bindings: c.args}}}), true
	}
	switch c.Library.Op {
	case knowledge.TakeNotes:
		m.takesNotes = true
	case knowledge.NoteConflict:
		if m.trial != nil && m.takesNotes && m.holdsConflict(c.object()) {
			m.trial.tested, m.trial.quieted = true, true
		}
		return c.args[len(c.args)-c.Results:], true
	case knowledge.Carry:
		stale := c.arg(1)
		if c.Library.Typed {
			stale = c.function.funcs[0].bindings[0]
		}
		for _, p := range stale.places {
			m.put(p.At(kube.Version), m.loadAll(c.arg(0), kube.Version, false))
		}
		return c.args[len(c.args)-c.Results:], true
	case knowledge.Replay:
		finish := func(_ *frame, returned []*Value) []*Value { return returned }
		return m.dispatch(c.callback(c.arg(c.Library.Callback), c.Results, &adapter{finish: finish}))
	case knowledge.Snapshot:
		return c.starting(m.snapshot(c)), true
	case knowledge.MergeInto:
		m.mergeInto(c)
	}
	return c.ending(opaque()), true
}

// snapshot is the helper package's Snapshot: it holds the live maps that the call names.
func (m *machine) snapshot(c call) *Value {
	taken := &snapshotOf{object: m.contents(c.arg(0))}
	for _, name := range c.args[1:] {
		taken.names = append(taken.names, name.text)
	}
	return definite(true).Marked(taken)
}

// mergeInto lets the keys of a snapshot flow back into an object.
func (m *machine) mergeInto(c call) {
	taken, ok := FirstMark[*snapshotOf](c.arg(0))
	if !ok || taken.object == nil {
		m.library(c.as(knowledge.Call{}))
		return
	}
	for _, p := range c.object().places {
		for _, part := range kube.MapsNamed(taken.names) {
			merged := opaque()
			merged.derived = taken.object.At(part.Path).Taints()
			if m.put(p.At(part.Path), merged); m.observing() {
				m.emit(&KeysMerged{c.at(), p, part})
			}
		}
	}
}
