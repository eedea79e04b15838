package flow

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

type guardKind uint8

const (
	// These hold on every path to a point.
	notDeleting     guardKind = iota
	missing                   // the read found nothing
	emptyMap                  // the map at detail is nil or empty
	finalizerAbsent           // the finalizer named detail
	statusTested              // a branch depended on the object's status
	opaqueTest                // a branch depended on an unknown function of the object

	// These hold on some path.
	finalizersInspected
	changedByAlias // through a map, list or pointer in a shallow copy of a part
	unguardedAdd   // a finalizer was added, and no branch has depended on deletion since
	spent          // a write has used up a version
)

type guard struct {
	kind   guardKind
	read   *model.Read
	detail string
	write  *pastWrite
	add    *model.FinalizerAdd
}

// test says what follows from a value being zero or not.
type test struct {
	// of is a value with the same truth, or the opposite one if negated.
	of      *value
	negated bool
	// loose means that of only supplies guards, and its truth may differ.
	loose bool
	// implies is a value that is not zero if this one is not.
	implies     *value
	whenNonZero []guard
	whenZero    []guard
	// failure is the write that did not happen if this error is not nil.
	failure *pastWrite
	choice  *choice
	index   int
}

// assumption is a persistent list of what branches have established.
type assumption struct {
	value   *value
	nonZero bool
	// routine marks a test of an error, which decides nothing about the work.
	routine bool
	length  int
	prior   *assumption
}

// How far back a value's truth is looked for, and how many merges a test sees through.
const (
	maxLookback    = 200
	maxChoiceDepth = 4
	maxChoicePaths = 32
)

// state is what is known at one point of one path.
type state struct {
	heap      *heap
	known     *assumption
	always    []guard
	sometimes []guard
	defers    *deferred
}

func (a *assumption) len() int {
	if a == nil {
		return 0
	}
	return a.length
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

// decidedSince reports whether a branch on anything but an error lies between
// the earlier assumptions and a.
func (a *assumption) decidedSince(earlier *assumption) bool {
	for common := commonAssumptions(a, earlier); a != common; a = a.prior {
		if !a.routine {
			return true
		}
	}
	return false
}

func intersect(a, b []guard) []guard {
	absent := func(g guard) bool { return !slices.Contains(b, g) }
	if !slices.ContainsFunc(a, absent) {
		return a
	}
	return slices.DeleteFunc(slices.Clone(a), absent)
}

// truthOf returns the truth of v, given the branches taken.
func (s *state) truthOf(v *value) truth {
	if v.truth == isZero || v.truth == isNonZero {
		return v.truth
	}
	for a, n := s.known, 0; a != nil && n < maxLookback; a, n = a.prior, n+1 {
		if a.value == v {
			return definite(a.nonZero).truth
		}
	}
	if v.test != nil && v.test.of != nil && !v.test.loose {
		if t := s.truthOf(v.test.of); t == isZero || t == isNonZero {
			return definite((t == isNonZero) != v.test.negated).truth
		}
	}
	return v.truth
}

// settled returns v with what the branches taken say about it built in.
func (s *state) settled(v *value) *value {
	t := s.truthOf(v)
	if t == v.truth {
		return v
	}
	if t == isZero {
		return zero
	}
	c := v.clone()
	c.truth = t
	return c
}

// assume narrows the state to the paths on which v is, or is not, zero.
func (s *state) assume(v *value, nonZero, routine bool) {
	s.assumeWithin(v, nonZero, routine, maxChoiceDepth)
	if !routine {
		for _, o := range v.taints() {
			if o.path == kube.Status {
				s.establish(guard{kind: statusTested, read: o.read, detail: strconv.FormatBool(nonZero)})
			} else if kube.Under(o.path, kube.Deletion) {
				s.sometimes = slices.DeleteFunc(slices.Clone(s.sometimes), func(g guard) bool {
					return g.kind == unguardedAdd && g.read.SameObject(o.read)
				})
			}
		}
	}
}

func (s *state) establish(guards ...guard) { s.always = union(s.always, guards, maxMarks) }

func (s *state) assumeWithin(v *value, nonZero, routine bool, depth int) {
	s.known = &assumption{value: v, nonZero: nonZero, routine: routine, length: s.known.len() + 1, prior: s.known}
	s.learn(v, nonZero, routine, depth)
}

func (s *state) learn(v *value, nonZero, routine bool, depth int) {
	if !nonZero {
		s.learnEmpty(v)
	}
	t := v.test
	if t == nil {
		return
	}
	if nonZero {
		s.establish(t.whenNonZero...)
		if t.implies != nil {
			s.assumeWithin(t.implies, true, routine, depth)
		}
		if t.failure != nil {
			s.sometimes = slices.DeleteFunc(slices.Clone(s.sometimes), func(g guard) bool { return g.write == t.failure })
		}
	} else {
		s.establish(t.whenZero...)
	}
	switch {
	case t.of != nil && t.loose:
		s.learn(t.of, nonZero != t.negated, routine, depth)
	case t.of != nil:
		s.assumeWithin(t.of, nonZero != t.negated, routine, depth)
	case t.choice != nil && depth > 0:
		s.choose(t, nonZero, depth-1)
	}
}

func (s *state) learnEmpty(v *value) {
	for _, o := range v.origins {
		if part, ok := kube.PartAt(o.path); ok && part.IsMap() {
			s.establish(guard{kind: emptyMap, read: o.read, detail: o.path})
		} else if kube.Under(o.path, kube.Deletion) {
			s.establish(guard{kind: notDeleting, read: o.read})
		} else if kube.ShowsCreation(o.path) {
			s.establish(guard{kind: missing, read: o.read})
		} else if o.path == kube.Finalizers {
			s.establish(guard{kind: finalizerAbsent, read: o.read})
		}
	}
}

// holds reports whether a guard of this kind covers the object that was read.
func (s *state) holds(kind guardKind, read *model.Read, detail string) bool {
	guards := s.always
	if kind >= finalizersInspected {
		guards = s.sometimes
	}
	return slices.ContainsFunc(guards, func(g guard) bool {
		if g.kind != kind || g.detail != detail && g.detail != "" && detail != "" {
			return false
		}
		return g.read == read || kind != missing && kind != emptyMap && g.read.SameObject(read)
	})
}
