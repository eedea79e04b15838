package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// A function is run once for each situation that it is called in, and not once for
// each call path. A situation is all that the run could depend on (situation.go). For a
// later call in the same one, the effect of the run is copied onto that call's own
// objects (replay.go).

// history is what one run of a root knows about a function.
type history struct {
	constants []*value.Value
	// control and definitions keep what the function's methods of those names have returned.
	control     *program.Control
	definitions []*ir.Instr
	// active counts its frames.
	active int
	// cost is the most steps that a run has taken, or would have without reuse.
	cost float64
	// judges is set once a Conflict has been followed from within it, and swallows once one has not come out as its error.
	judges, swallows bool
	// recordings is by the digest of their situation.
	recordings map[uint64]*recording
	// runs counts those outside trials, and spent is what they have cost.
	runs, spent int
	// credit is the steps that may be spent on describing the situations of its calls.
	credit float64
}

func (m *machine) historyOf(fn *program.Func) *history {
	h := m.history[fn]
	if h == nil {
		h = &history{constants: m.constantsOf(fn), recordings: map[uint64]*recording{}}
		m.history[fn] = h
	}
	return h
}

// recording is one run of a function.
type recording struct {
	inputs        *situation
	site          *model.Site
	before, after state
	results       []*value.Value
	returns       bool
	// objects, reads and clock tell what the run made from what was there.
	objects, reads int
	clock          value.Time
	// saves and storedAt say what it did to each of its inputs' changes and objects.
	saves              []bool
	storedAt           []value.Time
	globals            []*value.Place
	unresolved, trials int
	takesNotes         bool
	// isUnusable is set if its effect turned out not to be one that can be copied.
	isUnusable bool
}

// callFunc runs a function, or repeats the effect of a run in the same situation.
func (m *machine) callFunc(c call, fn *program.Func, args, bindings []*value.Value) ([]*value.Value, bool) {
	h := m.historyOf(fn)
	var now *situation
	if m.mayReuse(c, fn, bindings) {
		steps := m.trace.Steps
		now = m.situation(c, fn, args, bindings)
		h.credit -= float64(m.trace.Steps - steps)
		if earlier := h.recordings[now.digest]; earlier != nil {
			if results, ok := m.replay(earlier, now, c); ok {
				m.skipped, h.credit = m.skipped+h.cost, h.credit+h.cost/2
				return results, earlier.returns
			}
		}
	}
	// A helper that only fetches is called all over, and without it nothing is known of any object.
	isCheapRead := fn.Does&(ir.Reads|ir.Writes) == ir.Reads && h.cost <= cheapSteps
	isSpent := h.runs >= maxRuns && h.spent > m.allowance()
	if m.observing() && isSpent && !isCheapRead {
		return m.passOver(c, runLimit)
	}
	if now == nil {
		return m.measure(c, c.site(), fn, args, bindings)
	}
	run := m.recordRun(c, fn, now, args, bindings)
	if h.recordings[now.digest] == nil {
		h.recordings[now.digest] = run
	}
	return run.results, run.returns
}

// mayReuse reports whether describing a call's situation is worth it, and can be done.
func (m *machine) mayReuse(c call, fn *program.Func, bindings []*value.Value) bool {
	// What a library does with a callback's results is no part of a situation.
	if h := m.historyOf(fn); m.NoReuse || m.Course != nil || h.cost < costlySteps || h.credit <= 0 || c.via != nil {
		return false
	}
	// Nor is what a trial has seen so far.
	t := m.trial
	return t == nil || !t.isRetrying() && t.Extent != ThroughDrop && t.Aftermath == nil && fn.Does&ir.Enqueues == 0 &&
		!m.carriesConflict(c) && !slices.ContainsFunc(bindings, m.mentionsConflict)
}

// measure runs a function, and adds to its history.
func (m *machine) measure(c call, site *model.Site, fn *program.Func, args, bindings []*value.Value) ([]*value.Value, bool) {
	h, steps, start := m.historyOf(fn), m.trace.Steps, m.tally
	h.active++
	results, ok := m.enter(c, site, fn, args, bindings)
	h.active--
	h.cost = max(h.cost, float64(m.trace.Steps-steps)+m.skipped-start.skipped)
	h.credit += float64(m.trace.Steps-steps) / describingShare
	if m.observing() {
		h.runs, h.spent = h.runs+1, h.spent+m.trace.Steps-steps
	}
	h.judges = h.judges || m.trials > start.trials
	return results, ok
}

func (m *machine) recordRun(c call, fn *program.Func, inputs *situation, args, bindings []*value.Value) *recording {
	run := &recording{inputs: inputs, site: c.site(), before: m.state, objects: m.objects, reads: m.reads, clock: m.clock}
	start := m.tally
	run.results, run.returns = m.measure(c, run.site, fn, args, bindings)
	run.after, run.globals, run.takesNotes = m.state, m.setGlobals, m.takesNotes
	run.unresolved, run.trials = m.unresolved-start.unresolved, m.trials-start.trials
	run.isUnusable = m.exhausted()
	for _, change := range inputs.changes {
		run.saves = append(run.saves, change.Saved)
	}
	for _, o := range inputs.objects {
		run.storedAt = append(run.storedAt, o.StoredAt)
	}
	return run
}
