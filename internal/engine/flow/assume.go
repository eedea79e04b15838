package flow

import (
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// state is what is known at one point of one path.
type state struct {
	heap      *heap
	known     *assumption
	always    factSet
	sometimes factSet
	defers    *deferred
}

// test says what follows from a value being zero or not.
type test struct {
	// of is a value with the same truth, or the opposite one if negated.
	of      *Value
	negated bool
	// loose means that of only supplies lessons, and its truth may differ.
	loose bool
	// implies is a value that is not zero if this one is not.
	implies               *Value
	whenNonZero, whenZero lesson
	// equals is what the value says is equal, or different if negated.
	equals subject
	// observed is the status's observed generation, if the value says that it equals another, or differs if negated.
	observed *Origin
	// errorOf is the read whose error the value is, if any.
	errorOf *model.Read
	// keyOf is the live object's map that the value is an element of, or says whether there is one in.
	keyOf *Value
	// heldIn holds the places that the value, a map which may be nil, was loaded from.
	heldIn []*Place
	// isClone is set if the value is a copy of the map in of.
	isClone bool
	// choice is the merge that gave the value, as result number index.
	choice *choice
	index  int
}

// lesson is what a branch teaches: facts that hold, and facts of other paths that do not.
type lesson struct{ gains, losses factSet }

func (l lesson) and(other lesson) lesson {
	return lesson{l.gains.union(other.gains), l.losses.union(other.losses)}
}

func (m *machine) gaining(claims ...claim) lesson { return lesson{gains: m.factsOf(claims...)} }

// assumption is a persistent list of what branches have established.
type assumption struct {
	value   *Value
	nonZero bool
	// routine marks a test of an error, which decides nothing about the work.
	routine bool
	// branch and fn say where it was made.
	branch *ir.Instr
	fn     *program.Func
	length int32
	prior  *assumption
}

func (a *assumption) len() int32 {
	if a == nil {
		return 0
	}
	return a.length
}

func (s *state) push(a assumption) {
	a.length, a.prior = s.known.len()+1, s.known
	s.known = &a
}

func commonAssumptions(a, b *assumption) *assumption {
	for a != b {
		if a.len() > b.len() {
			a = a.prior
		} else {
			b = b.prior
		}
	}
	return a
}

// truthOf returns the truth of v, given the branches taken.
func (m *machine) truthOf(v *Value) Truth {
	if v.truth.isDefinite() {
		return v.truth
	}
	// The term of a struct only stands for the fields that have not been set.
	if m.condition != nil && v.term != nil && !v.HasFields() {
		if nonZero, isDecided := m.condition.Truth(v.term); isDecided {
			return truthIf(nonZero)
		}
	}
	for a := m.known; v.assumedFrom > 0 && a.len() >= v.assumedFrom; a = a.prior {
		if a.value == v {
			return truthIf(a.nonZero)
		}
	}
	if v.test != nil && v.test.of != nil && !v.test.loose {
		if t := m.truthOf(v.test.of); t.isDefinite() {
			return truthIf((t == NonZero) != v.test.negated)
		}
	}
	return v.truth
}

// settled returns v with what the branches taken say about it built in.
func (m *machine) settled(v *Value) *Value {
	t := m.truthOf(v)
	// On one path, the term says that a live part is empty, and the value still says which part that is.
	if t == v.truth || t == Zero && m.isOnPath() && len(v.origins) > 0 {
		return v
	}
	if t == Zero {
		return zero
	}
	c := v.clone()
	c.truth = t
	return c
}

// assume narrows the state to the paths on which v is, or is not, zero.
func (m *machine) assume(v *Value, nonZero, routine bool) {
	m.record(v, nonZero, routine)
	learnt := m.lesson(v, nonZero, true)
	m.always, m.sometimes = m.always.union(learnt.gains), m.sometimes.minus(learnt.losses)
	if routine {
		return
	}
	for _, o := range v.Taints() {
		if o.Path == kube.Status {
			m.always = m.always.union(m.factsOf(claim{kind: statusTested, read: o.Read, detail: strconv.FormatBool(nonZero)}))
		}
	}
}

// record adds an assumption, and those that follow from it.
func (m *machine) record(v *Value, nonZero, routine bool) {
	if m.isOnPath() && !v.truth.isDefinite() && !v.HasFields() {
		m.condition.Assume(m.termOf(v), nonZero, m.reason)
	}
	m.push(assumption{value: v, nonZero: nonZero, routine: routine, branch: m.top.instr(), fn: m.top.fn})
	// A definite value needs no search, and the zero value is shared by all runs.
	if !v.truth.isDefinite() && (v.assumedFrom == 0 || m.known.length < v.assumedFrom) {
		v.assumedFrom = m.known.length
	}
	t := v.test
	if t != nil && nonZero {
		m.noteMade(t.heldIn)
	}
	if t != nil && t.implies != nil && nonZero {
		m.record(t.implies, true, routine)
	}
	if t != nil && t.of != nil && !t.loose {
		m.record(t.of, nonZero != t.negated, routine)
	}
	if t != nil && t.choice != nil && nonZero {
		if only := t.choice.onlySource(t.index); only != nil {
			m.record(only, true, routine)
		}
	}
}

// lesson returns what follows from the truth of v. With inState, it also uses what the state says of other values.
func (m *machine) lesson(v *Value, nonZero bool, inState bool) lesson {
	var learnt lesson
	if nonZero {
		learnt = m.lessonOfSet(v)
	} else {
		learnt = m.lessonOfEmpty(v)
	}
	t := v.test
	switch {
	case t == nil:
		return learnt
	case !nonZero:
		learnt = learnt.and(t.whenZero)
	case t.implies != nil:
		learnt = learnt.and(t.whenNonZero).and(m.lesson(t.implies, true, inState))
	default:
		learnt = learnt.and(t.whenNonZero)
	}
	if t.of != nil {
		return learnt.and(m.lesson(t.of, nonZero != t.negated, inState))
	}
	if t.choice != nil {
		return learnt.and(m.lessonOfChoice(t.choice, t.index, nonZero, inState))
	}
	return learnt
}

func (m *machine) lessonOfSet(v *Value) lesson {
	var claims []claim
	for _, o := range v.origins {
		if kube.Under(o.Path, kube.Deletion) {
			claims = append(claims, claim{kind: deleting, read: o.Read})
		} else if v.is(apiMap) {
			claims = append(claims, claim{kind: filledMap, read: o.Read, detail: o.Path})
		}
		if o.Read.Call.Op == knowledge.Upsert && o.Path != kube.Name {
			claims = append(claims, claim{kind: found, read: o.Read})
		}
	}
	return m.gaining(claims...)
}

func (m *machine) lessonOfEmpty(v *Value) lesson {
	var claims []claim
	if len(v.origins) == 0 && v.source != nil && strings.Contains(v.source.PathFrom(v.source.Whole()), kube.Deletion) {
		claims = append(claims, claim{kind: strangerStays})
	}
	for _, o := range v.origins {
		if part, ok := kube.PartAt(o.Path); ok && part.IsMap() {
			claims = append(claims, claim{kind: emptyMap, read: o.Read, detail: o.Path})
		} else if kube.Under(o.Path, kube.Deletion) {
			claims = append(claims, claim{kind: notDeleting, read: o.Read})
		} else if kube.ShowsCreation(o.Path) {
			claims = append(claims, claim{kind: missing, read: o.Read})
		} else if o.Path == kube.Finalizers {
			claims = append(claims, claim{kind: finalizerAbsent, read: o.Read})
		}
	}
	return m.gaining(claims...)
}
