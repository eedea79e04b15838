package flow

import (
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// state is what is known at one point of one path.
type state struct {
	heap      *value.Heap
	known     *assumption
	always    fact.Set
	sometimes fact.Set
	defers    *deferred
}

// assumption is a persistent list of what branches have established.
type assumption struct {
	value   *value.Value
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
func (m *machine) truthOf(v *value.Value) value.Truth {
	if v.Truth.IsDefinite() {
		return v.Truth
	}
	// The term of a struct only stands for the fields that have not been set.
	if m.condition != nil && v.Term != nil && !v.HasFields() {
		if nonZero, isDecided := m.condition.Truth(v.Term); isDecided {
			return value.TruthIf(nonZero)
		}
	}
	for a := m.known; v.AssumedFrom > 0 && a.len() >= v.AssumedFrom; a = a.prior {
		if a.value == v {
			return value.TruthIf(a.nonZero)
		}
	}
	if v.Test != nil && v.Test.Of != nil && !v.Test.IsLoose {
		if t := m.truthOf(v.Test.Of); t.IsDefinite() {
			return value.TruthIf((t == value.NonZero) != v.Test.IsNegated)
		}
	}
	return v.Truth
}

// settled returns v with what the branches taken say about it built in.
func (m *machine) settled(v *value.Value) *value.Value {
	t := m.truthOf(v)
	// On one path, the term says that a live part is empty, and the value still says which part that is.
	if t == v.Truth || t == value.Zero && m.isOnPath() && len(v.Origins) > 0 {
		return v
	}
	if t == value.Zero {
		return value.ZeroConstant
	}
	c := v.Clone()
	c.Truth = t
	return c
}

// assume narrows the state to the paths on which v is, or is not, zero.
func (m *machine) assume(v *value.Value, nonZero, routine bool) {
	m.record(v, nonZero, routine)
	follows := m.implied(v, nonZero, true)
	m.always, m.sometimes = m.always.Union(follows.Gains), m.sometimes.Minus(follows.Losses)
	if routine {
		return
	}
	for _, o := range v.Taints() {
		if o.Path == kube.Status {
			m.always = m.always.Union(m.facts.SetOf(fact.Claim{Kind: statusTested, Read: o.Read, Detail: strconv.FormatBool(nonZero)}))
		}
	}
}

// record adds an assumption, and those that follow from it.
func (m *machine) record(v *value.Value, nonZero, routine bool) {
	if m.isOnPath() && !v.Truth.IsDefinite() && !v.HasFields() {
		m.condition.Assume(m.termOf(v), nonZero, m.reason)
	}
	m.push(assumption{value: v, nonZero: nonZero, routine: routine, branch: m.top.instr(), fn: m.top.fn})
	// A definite value needs no search, and the zero value is shared by all runs.
	if !v.Truth.IsDefinite() && (v.AssumedFrom == 0 || m.known.length < v.AssumedFrom) {
		v.AssumedFrom = m.known.length
	}
	t := v.Test
	if t != nil && nonZero {
		m.noteMade(t.HeldIn)
	}
	if t != nil && t.Implies != nil && nonZero {
		m.record(t.Implies, true, routine)
	}
	if t != nil && t.Of != nil && !t.IsLoose {
		m.record(t.Of, nonZero != t.IsNegated, routine)
	}
	if t != nil && t.Merge != nil && nonZero {
		if only := t.Merge.OnlySource(t.Index); only != nil {
			m.record(only, true, routine)
		}
	}
}

// implied returns what follows from the truth of v. With inState, it also uses what the state says of other values.
func (m *machine) implied(v *value.Value, nonZero bool, inState bool) fact.Implication {
	var follows fact.Implication
	if nonZero {
		follows = m.impliedBySet(v)
	} else {
		follows = m.impliedByEmpty(v)
	}
	t := v.Test
	switch {
	case t == nil:
		return follows
	case !nonZero:
		follows = follows.And(t.WhenZero)
	case t.Implies != nil:
		follows = follows.And(t.WhenNonZero).And(m.implied(t.Implies, true, inState))
	default:
		follows = follows.And(t.WhenNonZero)
	}
	if t.Of != nil {
		return follows.And(m.implied(t.Of, nonZero != t.IsNegated, inState))
	}
	if t.Merge != nil {
		return follows.And(m.impliedByMerge(t.Merge, t.Index, nonZero, inState))
	}
	return follows
}
