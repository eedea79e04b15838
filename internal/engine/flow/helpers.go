package flow

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

// helperCall makes a call of the helper package.
func (m *machine) helperCall(c call) ([]*value, bool) {
	// A helper for typed writes returns the function that takes the write's results.
	if c.Library.Typed && c.function == nil {
		return c.starting(&value{truth: isNonZero, funcs: []*closure{{id: c.Func, library: c.Library, bindings: c.args}}}), true
	}
	switch c.Library.Op {
	case kube.TakeNotes:
		m.takesNotes = true
	case kube.NoteConflict:
		if m.trial != nil && m.takesNotes && m.holdsConflict(c.object()) {
			m.trial.tested, m.trial.quieted = true, true
		}
		return c.args[len(c.args)-c.Results:], true
	case kube.Carry:
		stale := c.arg(1)
		if c.Library.Typed {
			stale = c.function.funcs[0].bindings[0]
		}
		for _, p := range stale.places {
			m.put(p.at(kube.Version), m.loadAll(c.arg(0), kube.Version, false))
		}
		return c.args[len(c.args)-c.Results:], true
	case kube.Replay:
		finish := func(_ *frame, returned []*value) []*value { return returned }
		return m.dispatch(c.callback(c.arg(len(c.args)-1), c.Results, &adapter{finish: finish}))
	case kube.Snapshot:
		return c.starting(m.snapshot(c)), true
	case kube.MergeInto:
		m.mergeInto(c)
	}
	return c.ending(opaque()), true
}
