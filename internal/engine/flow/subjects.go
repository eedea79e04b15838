package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// subject is a field of a live object as it was read, or its comparison with a text.
type subject struct {
	field Origin
	text  string
}

func (s subject) isKnown() bool { return s.field.Read != nil }

func subjectOf(v *Value, text string) subject {
	if len(v.origins) != 1 || v.source == nil {
		return subject{}
	}
	// One path stands for all the elements of a list.
	o := v.origins[0]
	if o.Read.Call.ReadsMany() || strings.Contains(o.Path, kube.Inside) {
		return subject{}
	}
	o.Shared = false
	return subject{field: o, text: text}
}

// subjectTested returns what a value is about, and whether that holds if the value is not zero.
func subjectTested(v *Value) (_ subject, holds bool) {
	if t := v.test; t != nil && t.equals.isKnown() {
		return t.equals, !t.negated
	}
	return subjectOf(v, ""), true
}

// isDeletionBegun reports whether v is the deletion timestamp of an object that is known to have one. No write takes that away.
func (m *machine) isDeletionBegun(v *Value) bool {
	return v.truth == Opaque && len(v.origins) == 1 && kube.Under(v.origins[0].Path, kube.Deletion) &&
		m.always.has(m.fact(claim{kind: deleting, read: v.origins[0].Read}))
}

// truthOfCondition is truthOf, but also knows that a deletion which has begun goes on.
func (m *machine) truthOfCondition(condition *Value) Truth {
	known, negated := m.truthOf(condition), false
	for condition.test != nil && condition.test.of != nil && !condition.test.loose {
		condition, negated = condition.test.of, negated != condition.test.negated
	}
	if !known.isDefinite() && m.isDeletionBegun(condition) {
		// Code that answers a failed write by asking this leaves the rest to the deletion's next event.
		if t := m.trial; t != nil && t.hasConflict && m.top.depth == t.depth && t.depth > 0 {
			t.HasEscaped = true
		}
		return truthIf(!negated)
	}
	return known
}
