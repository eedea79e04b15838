package value

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
)

// One place stands for all the elements of a list or a map, and that is what observers see. One path
// also keeps the elements apart, as entries on that place's content. Any other change to the place drops them.

// Exact is what one path knows of a value, besides its term.
type Exact struct {
	// Size is the length of a slice, and Offset is the index in its array at which it starts.
	Size   *term.Term
	Offset float64
	// Entries is set on what a list or a map holds.
	Entries *Entries
	// Cell is set on a pointer to an entry, or into one.
	Cell *Cell
	// Boxed is the pointer that an interface was made from.
	Boxed *Value
	// Sent is set on the server's reply, or a part of it. It is what the write had there.
	Sent *Value
	// Wraps holds the errors inside one that IsMade by the path. IsOfServer is set for the error of a request.
	Wraps              []*Value
	IsMade, IsOfServer bool
}

// Exactly returns what one path knows of v, which may be nil.
func (v *Value) Exactly() Exact {
	if v == nil || v.Exact == nil {
		return Exact{}
	}
	return *v.Exact
}

// WithExact returns v with that changed.
func (v *Value) WithExact(change func(*Exact)) *Value {
	c, changed := v.Clone(), v.Exactly()
	change(&changed)
	c.Exact = &changed
	return c
}

// IsSamePointer reports whether one path has shown two pointers into a list or a map to be to one element.
func IsSamePointer(a, b *Value) bool {
	x, y := a.Exactly(), b.Exactly()
	if x.Cell != nil && y.Cell != nil {
		return x.Cell.List == y.Cell.List && x.Cell.Path == y.Cell.Path && x.Cell.Key.Key() == y.Cell.Key.Key()
	}
	return cmp.Or(x.Boxed, a) == cmp.Or(y.Boxed, b)
}

// WithoutEntries returns v with its elements no longer kept apart.
func (v *Value) WithoutEntries() *Value {
	if v.Exactly().Entries == nil {
		return v
	}
	return v.WithExact(func(e *Exact) { e.Entries = nil })
}

// Entries holds elements by their keys or indexes. It never changes.
type Entries struct {
	Known []Entry
	// Rest is the map that has the other keys, or nil if there are none.
	Rest *term.Term
}

// Entry is one element. Its value is nil if the key has been deleted.
type Entry struct {
	Key   *term.Term
	Value *Value
}

// Cell is a path within one entry of the list in a place.
type Cell struct {
	List *Place
	Key  *term.Term
	Path string
}

// Find returns the position of a key in e.Known, or -1.
func (e *Entries) Find(key *term.Term) int {
	return slices.IndexFunc(e.Known, func(known Entry) bool { return known.Key.Key() == key.Key() })
}

// With returns the entries with one set, or deleted if v is nil.
func (e *Entries) With(key *term.Term, v *Value) *Entries {
	changed := &Entries{Known: slices.Clone(e.Known), Rest: e.Rest}
	if i := e.Find(key); i >= 0 {
		changed.Known[i].Value = v
	} else {
		changed.Known = append(changed.Known, Entry{key, v})
	}
	return changed
}

// At returns an element of a list. One that has not been set is zero.
func (e *Entries) At(index *term.Term) *Value {
	if i := e.Find(index); i >= 0 {
		return e.Known[i].Value
	}
	return ZeroConstant
}

// Present returns the entries that have not been deleted.
func (e *Entries) Present() []Entry {
	return slices.DeleteFunc(slices.Clone(e.Known), func(known Entry) bool { return known.Value == nil })
}

// Count returns the number of a map's keys.
func (e *Entries) Count() *term.Term {
	present := float64(len(e.Present()))
	switch {
	case e.Rest == nil:
		return term.Number(present)
	case len(e.Known) == 0:
		return e.Rest.Length()
	}
	return e.Rest.Field("#others").Length().Plus(present)
}

// WithAll returns the entries of a map into which another has been copied.
func (e *Entries) WithAll(other *Entries) *Entries {
	merged := &Entries{Known: e.Known, Rest: e.Rest}
	if other.Rest != nil && e.Rest == nil {
		merged.Rest = other.Rest
	} else if other.Rest != nil {
		merged.Rest = term.Input()
	}
	for _, known := range other.Present() {
		merged = merged.With(known.Key, known.Value)
	}
	return merged
}
