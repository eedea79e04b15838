package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// settledResult builds in what the branches taken say about a Result's fields.
func (m *machine) settledResult(result *value) *value {
	for _, f := range result.fields {
		if f.value != nil && m.truthOf(f.value) != f.value.truth {
			result = result.withChild(f.step, m.settled(f.value))
		}
	}
	return result
}

// pairResult marks a Result that asks for a requeue beside an error that is
// certainly not nil. It only counts if both reach the end of Reconcile.
func (m *machine) pairResult(fr *frame, returned []*value) {
	result, err := returned[0], returned[1]
	if _, already := firstMark[*paired](result); already || result.is(open) || err.truth != isNonZero {
		return
	}
	if result.child("Requeue").truth == isNonZero || result.child("RequeueAfter").truth&isZero == 0 {
		pair := &paired{fr.here()}
		returned[0], returned[1] = result.marked(pair), err.marked(pair)
	}
}

func (m *machine) observeExit(exit path) {
	if m.root.Role != model.Reconcile {
		// A builder's result is a pod spec whether or not its use can be seen.
		for _, v := range exit.values {
			m.observeOrders(func() *model.Site { return exit.site }, v)
		}
		return
	}
	result, err := exit.values[0], exit.values[1]
	for pair := range marksOf[*paired](result) {
		if requeues(result) != isZero && slices.Contains(err.marks, mark(pair)) {
			m.out.Returns = append(m.out.Returns, &model.Return{Root: m.root, Site: pair.site, Exit: exit.site})
		}
	}
}
