// Package fact keeps sets of claims about the paths to a point. A set never changes, so a branch copies nothing.
package fact

import "github.com/reconcilelint/reconcilelint/internal/engine/model"

// Kind says what a fact claims. The machine defines the kinds.
type Kind uint8

// Claim is something that may be true of a path. Its kind says which of the other fields it has.
type Claim struct {
	Kind   Kind
	Read   *model.Read
	Detail string
	Note   Note
}

// Note is a pointer to a struct that embeds a Tag. It is compared by identity.
type Note interface{ isNote() }

// Tag makes a struct a Note. It has a size, so that no two of those share an address.
type Tag struct{ _ byte }

func (Tag) isNote() {}

// Fact is a claim with its place in the order of sets.
type Fact struct {
	Claim
	ID int
}

// Table holds the facts of one run. Equal claims share one.
type Table map[Claim]*Fact

// Of returns the fact of a claim.
func (t Table) Of(c Claim) *Fact {
	f := t[c]
	if f == nil {
		f = &Fact{c, len(t)}
		t[c] = f
	}
	return f
}

// SetOf returns the facts of some claims.
func (t Table) SetOf(claims ...Claim) Set {
	var set Set
	for _, c := range claims {
		set = set.Union(Set{t.Of(c)})
	}
	return set
}

// Implication is what follows from a branch: facts that hold, and facts of other paths that do not.
type Implication struct{ Gains, Losses Set }

// And returns what follows from both.
func (l Implication) And(other Implication) Implication {
	return Implication{l.Gains.Union(other.Gains), l.Losses.Union(other.Losses)}
}
