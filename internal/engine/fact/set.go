package fact

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Set is an immutable set, in order of ID.
type Set []*Fact

// Has reports whether f is a member.
func (s Set) Has(f *Fact) bool {
	_, found := slices.BinarySearchFunc(s, f.ID, func(member *Fact, id int) int { return member.ID - id })
	return found
}

// Union returns the members of either.
func (s Set) Union(other Set) Set {
	if s.starts(other) {
		return other
	}
	added := other.Minus(s)
	if len(added) == 0 {
		return s
	}
	all := make(Set, 0, len(s)+len(added))
	for _, f := range s {
		for len(added) > 0 && added[0].ID < f.ID {
			all, added = append(all, added[0]), added[1:]
		}
		all = append(all, f)
	}
	return append(all, added...)
}

// Intersect returns the members of both.
func (s Set) Intersect(other Set) Set {
	if s.starts(other) {
		return s
	}
	return s.Filter(other.member())
}

// Minus returns the members that other lacks.
func (s Set) Minus(other Set) Set {
	if s.starts(other) {
		return nil
	}
	isMember := other.member()
	return s.Filter(func(f *Fact) bool { return !isMember(f) })
}

// member returns a test of membership, for facts that come in order.
func (s Set) member() func(*Fact) bool {
	return func(f *Fact) bool {
		for len(s) > 0 && s[0].ID < f.ID {
			s = s[1:]
		}
		return len(s) > 0 && s[0] == f
	}
}

// Filter asks about each member once, in order. It returns s itself if all are kept.
func (s Set) Filter(keep func(*Fact) bool) Set {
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

// starts reports whether another set begins with the very memory of s, as one that has only been added to does.
func (s Set) starts(other Set) bool {
	return len(s) == 0 || len(s) <= len(other) && &s[0] == &other[0]
}

// About returns a fact of one kind that may be about the object of a read, or nil.
func (s Set) About(kind Kind, read *model.Read) *Fact {
	for _, f := range s {
		if f.Kind == kind && f.Read.SameObject(read) != model.No {
			return f
		}
	}
	return nil
}
