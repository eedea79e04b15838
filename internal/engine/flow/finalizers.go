package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// finalizerCall adds, removes or looks for a finalizer, and returns the answer.
func (m *machine) finalizerCall(c call) *Value {
	op, name := c.Library.Op, c.arg(1).text
	list := c.object()
	if op != knowledge.Contains {
		list = m.loadAll(c.object(), kube.Finalizers, false)
	}
	var absent []claim
	for _, o := range slices.Concat(list.origins, list.derived) {
		if kube.Under(o.Path, kube.Finalizers) {
			absent = append(absent, claim{kind: finalizerAbsent, read: o.Read, detail: name})
		}
	}
	if op == knowledge.HasFinalizer && len(absent) == 0 && list.truth == Opaque {
		absent = append(absent, claim{kind: strangerLacks, detail: name})
	}
	if op == knowledge.Contains || op == knowledge.HasFinalizer {
		answer := m.derive(c.at(), c.args)
		answer.test = &test{whenZero: m.gaining(absent...)}
		return answer
	}
	m.mutating(c.at(), c.object())
	for _, p := range c.object().places {
		if p = p.At(kube.Finalizers); op == knowledge.RemoveFinalizer {
			p = p.Child(kube.Inside)
		}
		m.noteChange(c.at(), p, Certain)
	}
	return &Value{truth: Opaque, test: &test{whenNonZero: m.gaining(absent...)}}
}

// noteInspection records that hand-written or unknown code looks at finalizers.
func (m *machine) noteInspection(operands []*Value) {
	for _, v := range operands {
		for _, o := range v.Taints() {
			if kube.Under(o.Path, kube.Finalizers) {
				m.perhapsHolds(claim{kind: finalizersInspected, read: o.Read})
			}
		}
	}
}
