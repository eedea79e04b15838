package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func subjectOf(v *value.Value, text string) value.Subject {
	if len(v.Origins) != 1 || v.Source == nil {
		return value.Subject{}
	}
	// One path stands for all the elements of a list.
	o := v.Origins[0]
	if o.Read.Call.ReadsMany() || strings.Contains(o.Path, kube.Inside) {
		return value.Subject{}
	}
	o.Shared = false
	return value.Subject{Field: o, Text: text}
}

// subjectTested returns what a value is about, and whether that holds if the value is not zero.
func subjectTested(v *value.Value) (_ value.Subject, holds bool) {
	if t := v.Test; t != nil && t.Equals.IsKnown() {
		return t.Equals, !t.IsNegated
	}
	return subjectOf(v, ""), true
}

// isDeletionBegun reports whether v is the deletion timestamp of an object that is known to have one. No write takes that away.
func (m *machine) isDeletionBegun(v *value.Value) bool {
	return v.Truth == value.Opaque && len(v.Origins) == 1 && kube.Under(v.Origins[0].Path, kube.Deletion) &&
		m.always.Has(m.facts.Of(fact.Claim{Kind: deleting, Read: v.Origins[0].Read}))
}

// truthOfCondition is truthOf, but also knows that a deletion which has begun goes on.
func (m *machine) truthOfCondition(condition *value.Value) value.Truth {
	known, negated := m.truthOf(condition), false
	for condition.Test != nil && condition.Test.Of != nil && !condition.Test.IsLoose {
		condition, negated = condition.Test.Of, negated != condition.Test.IsNegated
	}
	if !known.IsDefinite() && m.isDeletionBegun(condition) {
		// Code that answers a failed write by asking this leaves the rest to the deletion's next event.
		if t := m.trial; t != nil && t.hasConflict && m.top.depth == t.depth && t.depth > 0 {
			t.HasEscaped = true
		}
		return value.TruthIf(!negated)
	}
	return known
}
