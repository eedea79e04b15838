package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// finalizerCall adds, removes or looks for a finalizer, and returns the answer.
func (m *machine) finalizerCall(c call) *value.Value {
	op, name := c.Library.Op, c.arg(1).Text
	list := c.object()
	if op != knowledge.Contains {
		list = m.loadAll(c.object(), kube.Finalizers, false)
	}
	var absent []fact.Claim
	for _, o := range slices.Concat(list.Origins, list.Derived) {
		if kube.Under(o.Path, kube.Finalizers) {
			absent = append(absent, fact.Claim{Kind: finalizerAbsent, Read: o.Read, Detail: name})
		}
	}
	if op == knowledge.HasFinalizer && len(absent) == 0 && list.Truth == value.Opaque {
		absent = append(absent, fact.Claim{Kind: unreadLacks, Detail: name})
	}
	if op == knowledge.Contains || op == knowledge.HasFinalizer {
		answer := m.derive(c.at(), c.args)
		answer.Test = &value.Test{WhenZero: m.establishing(absent...)}
		return answer
	}
	m.mutating(c.at(), c.object())
	for _, p := range c.object().Places {
		p = p.At(kube.Finalizers)
		if op == knowledge.RemoveFinalizer {
			p = p.Child(kube.Inside)
		}
		m.noteChange(c.at(), p, Certain)
	}
	answer := &value.Value{Truth: value.Opaque, Test: &value.Test{WhenNonZero: m.establishing(absent...)}}
	if op == knowledge.RemoveFinalizer {
		answer.Test.WhenZero = answer.Test.WhenNonZero // it is gone either way
	}
	return answer
}

// noteInspection records that hand-written or unknown code looks at finalizers.
func (m *machine) noteInspection(operands []*value.Value) {
	for _, v := range operands {
		for _, o := range v.Taints() {
			if kube.Under(o.Path, kube.Finalizers) {
				m.perhapsHolds(fact.Claim{Kind: finalizersInspected, Read: o.Read})
			}
		}
	}
}
