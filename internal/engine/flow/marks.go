package flow

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Mark is a note that travels with a value, through variables, calls and merges.
// An error passes its marks on to one that wraps it, and a live object loses its
// own when it is read or written. A mark is a pointer to a struct that embeds one
// of the markers, and is compared by identity.
type Mark interface{ traits() traits }

type traits uint8

const (
	timeless traits = 1 << iota
	ofContainer
	ofText
)

// Marker makes a mark that belongs to the call that made it. A function that leaves one behind is run at each call.
type Marker struct{ _ byte }

// TimelessMarker makes a mark that would be the same at any call.
type TimelessMarker struct{ _ byte }

// ContainerMarker makes a mark on the elements of a map that is about the map. An element that is looked up lacks it.
type ContainerMarker struct{ _ byte }

// TextMarker makes a timeless mark on a text, which any text that is made from it has too.
type TextMarker struct{ _ byte }

func (TextMarker) traits() traits      { return timeless | ofText }
func (Marker) traits() traits          { return 0 }
func (TimelessMarker) traits() traits  { return timeless }
func (ContainerMarker) traits() traits { return ofContainer }

// Change is on a live object that has been changed since it was last read or written.
type Change struct {
	Marker
	Site      *model.Site
	Path      string
	Time      Time
	Certainty Certainty
	// Saved is set if a write has saved it, on some path or from a copy.
	Saved bool
	// savedAfter holds the branches that led to that write.
	savedAfter Decisions
}

// IsSaved reports whether a write has saved a change on every path to this point.
func (at Point) IsSaved(change *Change) bool { return change.Saved && at.Follows(change.savedAfter) }

func (m *machine) noteSaved(change *Change) {
	if m.observing() && !m.top.here().IsSaved(change) {
		change.Saved, change.savedAfter = true, Decisions{m.known}
	}
}

// Certainty says how sure it is that a change was made.
type Certainty uint8

// The certainties of a change.
const (
	Certain  Certainty = iota
	Possible           // an unknown function had the object
	Unlikely           // likewise, but it was called for the value that it returns
)

// PatchBase is on a patch made by MergeFrom, and on a patch helper.
type PatchBase struct {
	Marker
	Site   *model.Site
	Base   *Value
	Locked bool
	Time   Time
}

// Managed is on a manager, and on the clients that it hands out.
type Managed struct {
	TimelessMarker
	*model.Manager
}

type (
	// flattened is on text made from the Conflict under trial.
	flattened struct {
		Marker
		site *model.Site
		// isAggregate is set if the Conflict itself can be had back.
		isAggregate bool
		// isError is set if the text has been made an error again.
		isError bool
		// rewordings holds the calls that have made such errors, and that KeepConflict does not surround.
		rewordings []*model.Site
	}
	// snapshotOf is on the helper package's Snapshot of some of an object's maps.
	snapshotOf struct {
		Marker
		object *Value
		names  []string
	}
)

// MarksOf yields the marks of one type on v, which may be nil, oldest first.
func MarksOf[M Mark](v *Value) iter.Seq[M] {
	return func(yield func(M) bool) {
		if v == nil {
			return
		}
		for _, m := range v.marks {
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
		c = v.clone()
	}
	c.marks = union(c.marks, []Mark{m})
	return c
}

// MarkedAt returns v with one more mark on the part that is one step below it.
func (v *Value) MarkedAt(step string, m Mark) *Value {
	return v.withChild(step, v.Child(step).Marked(m))
}

// Unmarked returns v, which may be nil, without the matching marks.
func Unmarked[M Mark](v *Value, match func(M) bool) *Value {
	matches := func(m Mark) bool {
		typed, ok := m.(M)
		return ok && match(typed)
	}
	if v == nil || !slices.ContainsFunc(v.marks, matches) {
		return v
	}
	c := v.clone()
	c.marks = slices.DeleteFunc(slices.Clone(v.marks), matches)
	return c
}

// Mark puts a mark on the content of a place.
func (at Point) Mark(p *Place, mark Mark) { at.m.put(p, at.m.content(p).Marked(mark)) }

// Unmark takes the matching marks off the content of a place.
func Unmark[M Mark](at Point, p *Place, match func(M) bool) {
	before := at.m.content(p)
	if after := Unmarked(before, match); after != before {
		at.m.put(p, after)
	}
}

// Note attaches a mark to the current path, and so to all that it leads to.
func (at Point) Note(mark Mark) { at.m.perhapsHolds(claim{kind: noted, note: mark}) }

// NotesOf yields the notes of one type on any path that leads here.
func NotesOf[M Mark](at Point) iter.Seq[M] {
	return func(yield func(M) bool) {
		for _, f := range at.m.sometimes {
			if note, ok := f.note.(M); ok && !yield(note) {
				return
			}
		}
	}
}

// DropNotes takes the matching notes off the current path.
func DropNotes[M Mark](at Point, match func(M) bool) {
	at.m.sometimes = at.m.sometimes.filter(func(f *fact) bool {
		note, ok := f.note.(M)
		return !ok || !match(note)
	})
}
