package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// subject is a field that the code has not set, or its comparison with a text.
// Two tests of one subject agree, although their values differ.
type subject struct {
	// field is set for a field of a live object, which is the same in every copy. Any other goes by place and read.
	field Origin
	place *Place
	read  *model.Read
	text  string
}

func (s subject) isKnown() bool { return s.place != nil || s.field.Read != nil }

func subjectOf(v *Value, text string) subject {
	s := subject{place: v.source, text: text}
	if len(v.origins) == 0 || v.source == nil {
		return s
	}
	// One path stands for all the elements of a list.
	if o := v.origins[0]; len(v.origins) == 1 && !o.Read.Call.ReadsMany() && !strings.Contains(o.Path, kube.Inside) {
		o.Shared = false
		return subject{field: o, text: text}
	}
	s.read = v.origins[0].Read
	return s
}

// subjectTested returns what a value is about, and whether that holds if the value is not zero.
func subjectTested(v *Value) (_ subject, holds bool) {
	if t := v.test; t != nil && t.equals.isKnown() {
		return t.equals, !t.negated
	}
	return subjectOf(v, ""), true
}

// subjectTruth returns what earlier branches on the subject of v have shown v to be.
func (s *state) subjectTruth(v *Value) Truth {
	tested, holds := subjectTested(v)
	for a := s.known; a != nil && tested.isKnown(); a = a.prior {
		if a.split != nil {
			continue
		}
		if other, otherHolds := subjectTested(a.value); other == tested {
			return truthIf(a.nonZero == (holds == otherHolds))
		}
	}
	return Opaque
}

func (s *state) contradictsSubject(earlier *assumption) bool {
	return s.subjectTruth(earlier.value) == truthIf(!earlier.nonZero)
}

// isDeletionBegun reports whether v is the deletion timestamp of an object that is known to have one. No write takes that away.
func (m *machine) isDeletionBegun(v *Value) bool {
	return v.truth == Opaque && len(v.origins) == 1 && kube.Under(v.origins[0].Path, kube.Deletion) &&
		m.always.has(m.fact(claim{kind: deleting, read: v.origins[0].Read}))
}

// truthOfCondition is truthOf, but also knows a live object's field that has been tested before.
func (m *machine) truthOfCondition(condition *Value) Truth {
	known, negated := m.truthOf(condition), false
	for condition.test != nil && condition.test.of != nil && !condition.test.loose {
		condition, negated = condition.test.of, negated != condition.test.negated
	}
	if !known.isDefinite() && m.isDeletionBegun(condition) {
		// Code that answers a failed write by asking this leaves the rest to the deletion's next event.
		if t := m.trial; t != nil && t.hasConflict && m.top.depth == t.depth && t.depth > 0 {
			t.escaped = true
		}
		return truthIf(!negated)
	}
	if tested, _ := subjectTested(condition); known.isDefinite() || tested.field.Read == nil {
		return known
	}
	earlier := m.subjectTruth(condition)
	if !earlier.isDefinite() {
		return known
	}
	m.splitsUsed++
	return truthIf((earlier == NonZero) != negated)
}
