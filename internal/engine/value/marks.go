package value

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
)

// Mark is a note that travels with a value, through variables, calls and merges.
// An error passes its marks on to one that wraps it, and a live object loses its
// own when it is read or written. A mark is a pointer to a struct that embeds one
// of the markers, and is compared by identity.
type Mark interface {
	fact.Note
	traits() traits
}

type traits uint8

const (
	timeless traits = 1 << iota
	ofContainer
	ofText
)

// Marker makes a mark that belongs to the call that made it. A function that leaves one behind is run at each call.
type Marker struct{ fact.Tag }

// TimelessMarker makes a mark that would be the same at any call.
type TimelessMarker struct{ fact.Tag }

// ContainerMarker makes a mark on the elements of a map that is about the map. An element that is looked up lacks it.
type ContainerMarker struct{ fact.Tag }

// TextMarker makes a timeless mark on a text, which any text that is made from it has too.
type TextMarker struct{ fact.Tag }

func (TextMarker) traits() traits { return timeless | ofText }

func (Marker) traits() traits { return 0 }

func (TimelessMarker) traits() traits { return timeless }

func (ContainerMarker) traits() traits { return ofContainer }

// MarksOf yields the marks of one type on v, which may be nil, oldest first.
func MarksOf[M Mark](v *Value) iter.Seq[M] {
	return func(yield func(M) bool) {
		if v == nil {
			return
		}
		for _, m := range v.Marks {
			if m, ok := m.(M); ok && !yield(m) {
				return
			}
		}
	}
}

// FirstMark returns the oldest mark of one type on v, which may be nil.
func FirstMark[M Mark](v *Value) (first M, ok bool) {
	for m := range MarksOf[M](v) {
		return m, true
	}
	return first, false
}

// HasMark reports whether v has a mark of one type.
func HasMark[M Mark](v *Value) bool {
	_, ok := FirstMark[M](v)
	return ok
}

// Marked returns v, which may be nil, with one more mark.
func (v *Value) Marked(m Mark) *Value {
	c := &Value{}
	if v != nil {
		c = v.Clone()
	}
	c.Marks = Union(c.Marks, []Mark{m})
	return c
}

// MarkedAt returns v with one more mark on the part that is one step below it.
func (v *Value) MarkedAt(step string, m Mark) *Value {
	return v.WithChild(step, v.Child(step).Marked(m))
}

// Unmarked returns v, which may be nil, without the matching marks.
func Unmarked[M Mark](v *Value, match func(M) bool) *Value {
	matches := func(m Mark) bool {
		typed, ok := m.(M)
		return ok && match(typed)
	}
	if v == nil || !slices.ContainsFunc(v.Marks, matches) {
		return v
	}
	c := v.Clone()
	c.Marks = slices.DeleteFunc(slices.Clone(v.Marks), matches)
	return c
}

// IsTimeless reports whether a mark would be the same at any call.
func IsTimeless(m Mark) bool { return m.traits()&timeless != 0 }

// IsOfContainer reports whether a mark on the elements of a map is about the map.
func IsOfContainer(m Mark) bool { return m.traits()&ofContainer != 0 }

// IsOfText reports whether a mark passes to any text that is made from its value.
func IsOfText(m Mark) bool { return m.traits()&ofText != 0 }

// Spreading is a timeless mark that passes to whatever is computed from its value. It embeds a SpreadMarker.
type Spreading interface {
	Mark
	spreads()
}

// SpreadMarker makes such a mark.
type SpreadMarker struct{ TimelessMarker }

func (SpreadMarker) spreads() {}
