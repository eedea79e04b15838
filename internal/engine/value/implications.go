package value

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Test says what follows from a value being zero or not.
type Test struct {
	// Of is a value with the same truth, or the opposite one if IsNegated.
	Of        *Value
	IsNegated bool
	// IsLoose means that what follows from Of follows from this value too, though their truths may differ.
	IsLoose bool
	// Implies is a value that is not zero if this one is not.
	Implies *Value
	// WhenNonZero and WhenZero hold the facts that each side of a branch on it establishes. IsNegated does not swap them.
	WhenNonZero, WhenZero fact.Implication
	// Equals is what the value says is equal, or different if IsNegated.
	Equals Subject
	// Observed is the status's observed generation, if the value says that it equals any other number, or differs if IsNegated.
	Observed *Origin
	// ErrorOf is the read whose error the value is, if any.
	ErrorOf *model.Read
	// KeyOf is the live object's map that the value is an element of, or says whether there is one in.
	KeyOf *Value
	// HeldIn holds the places that the value, a map which may be nil, was loaded from.
	HeldIn []*Place
	// IsClone is set if the value is a copy of the map in Of.
	IsClone bool
	// Merge is the merge that gave the value, as result number Index.
	Merge *Merge
	Index int
}

// Subject is a field of a live object as it was read, or its comparison with a text.
type Subject struct {
	Field Origin
	Text  string
}

// IsKnown reports whether s is about anything.
func (s Subject) IsKnown() bool { return s.Field.Read != nil }

// Merge remembers the paths that were merged. Testing one of the merged values
// rules paths out, and brings back what held on the others.
type Merge struct {
	Paths   []MergedPath
	Results []*Value
	// Implied keeps what follows from each outcome, where nothing else is taken as given.
	Implied map[Outcome]fact.Implication
}

// MergedPath is what one of those had: its values, and its facts.
type MergedPath struct {
	Values    []*Value
	Always    fact.Set
	Sometimes fact.Set
}

// Outcome is that one result of a merge is zero, or that it is not.
type Outcome struct {
	Index   int
	NonZero bool
}

// OnlySource returns the one value that a result must have been if it is not zero, or nil.
func (c *Merge) OnlySource(index int) *Value {
	var only *Value
	for _, p := range c.Paths {
		switch v := p.Values[index]; {
		case v.Truth == Zero:
		case v.Truth == NonZero || only != nil && only != v:
			return nil
		default:
			only = v
		}
	}
	return only
}

// Tested returns the value that a condition compares with zero, which may be itself.
func (v *Value) Tested() *Value {
	for v.Test != nil && v.Test.Of != nil {
		v = v.Test.Of
	}
	return v
}
