package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

type factKind uint8

const (
	// These are kept while they hold on every path to a point.
	notDeleting factKind = iota
	deleting
	missing         // the read found nothing
	found           // an Upsert's read did find something
	filledMap       // the map at detail is not nil
	emptyMap        // the map at detail is nil or empty
	finalizerAbsent // the finalizer named detail
	statusTested    // a branch depended on the object's status
	opaqueTest      // a branch depended on an unknown function of the object
	strangerLacks   // an object of unknown origin lacks the finalizer named detail
	strangerStays   // an object of unknown origin is not being deleted
	failed          // a write has given an error
	stepped         // a request has been made that the next pass may not need

	// These are kept while they hold on some path.
	finalizersInspected // by code whose conclusion is not known
	changedByAlias      // through a map, list or pointer in a shallow copy of a part
	passedOver          // a call that had the object was not run, because of the limit in detail
	spent               // a write has used up a version
	primary             // the read is of the object that the pass is for
	referenceRead       // an object that the primary names has been looked for, perhaps during its deletion
	referenceMissing    // and has not been found
	noted               // an observer's note
)

// claim is something that may be true of a path.
type claim struct {
	kind   factKind
	read   *model.Read
	detail string
	write  *PastWrite
	note   Mark
}

// fact is a claim with its place in the order of sets. Equal claims share one.
type fact struct {
	claim
	id int
}

func (m *machine) fact(c claim) *fact {
	f := m.facts[c]
	if f == nil {
		f = &fact{c, len(m.facts)}
		m.facts[c] = f
	}
	return f
}

func (m *machine) factsOf(claims ...claim) factSet {
	var set factSet
	for _, c := range claims {
		set = set.union(factSet{m.fact(c)})
	}
	return set
}

func (m *machine) perhapsHolds(c claim) { m.sometimes = m.sometimes.union(m.factsOf(c)) }

// factSet is an immutable set, in order of id.
type factSet []*fact

func (s factSet) has(f *fact) bool {
	_, found := slices.BinarySearchFunc(s, f.id, func(member *fact, id int) int { return member.id - id })
	return found
}

func (s factSet) union(other factSet) factSet {
	if isPrefix(s, other) {
		return other
	}
	added := other.minus(s)
	if len(added) == 0 {
		return s
	}
	all := make(factSet, 0, len(s)+len(added))
	for _, f := range s {
		for len(added) > 0 && added[0].id < f.id {
			all, added = append(all, added[0]), added[1:]
		}
		all = append(all, f)
	}
	return append(all, added...)
}

func (s factSet) intersect(other factSet) factSet {
	if isPrefix(s, other) {
		return s
	}
	return s.filter(other.member())
}

func (s factSet) minus(other factSet) factSet {
	if isPrefix(s, other) {
		return nil
	}
	isMember := other.member()
	return s.filter(func(f *fact) bool { return !isMember(f) })
}

// member returns a test of membership, for facts that come in order.
func (s factSet) member() func(*fact) bool {
	return func(f *fact) bool {
		for len(s) > 0 && s[0].id < f.id {
			s = s[1:]
		}
		return len(s) > 0 && s[0] == f
	}
}

// filter asks about each member once, in order. It returns s itself if all are kept.
func (s factSet) filter(keep func(*fact) bool) factSet {
	for i, f := range s {
		if keep(f) {
			continue
		}
		kept := slices.Clip(s[:i])
		for _, f := range s[i+1:] {
			if keep(f) {
				kept = append(kept, f)
			}
		}
		return kept
	}
	return s
}
