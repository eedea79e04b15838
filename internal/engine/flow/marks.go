package flow

import (
	"iter"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// PatchBase is on a patch made by MergeFrom, and on a patch helper.
type PatchBase struct {
	value.Marker
	Site   *model.Site
	Base   *value.Value
	Locked bool
	Time   value.Time
}

// Managed is on a manager, and on the clients that it hands out.
type Managed struct {
	value.TimelessMarker
	*model.Manager
}

type (
	// flattened is on text made from the Conflict under trial.
	flattened struct {
		value.Marker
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
		value.Marker
		object *value.Value
		names  []string
	}
)

// Mark puts a mark on the content of a place.
func (at Point) Mark(p *value.Place, mark value.Mark) { at.m.put(p, at.m.content(p).Marked(mark)) }

// Unmark takes the matching marks off the content of a place.
func Unmark[M value.Mark](at Point, p *value.Place, match func(M) bool) {
	before := at.m.content(p)
	if after := value.Unmarked(before, match); after != before {
		at.m.put(p, after)
	}
}

// Note attaches a mark to the current path, and so to all that it leads to.
func (at Point) Note(mark value.Mark) { at.m.perhapsHolds(fact.Claim{Kind: noted, Note: mark}) }

// NotesOf yields the notes of one type on any path that leads here.
func NotesOf[M value.Mark](at Point) iter.Seq[M] {
	return func(yield func(M) bool) {
		for _, f := range at.m.sometimes {
			if note, ok := f.Note.(M); ok && !yield(note) {
				return
			}
		}
	}
}

// DropNotes takes the matching notes off the current path.
func DropNotes[M value.Mark](at Point, match func(M) bool) {
	at.m.sometimes = at.m.sometimes.Filter(func(f *fact.Fact) bool {
		note, ok := f.Note.(M)
		return !ok || !match(note)
	})
}

// Spread returns v with a mark that all which is computed from it will have too.
func (at Point) Spread(v *value.Value, mark value.Spreading) *value.Value {
	at.m.hasSpread = true
	return v.Marked(mark)
}

// withSpreadMarks gives such marks to a result that is not yet shared, from its operands and from the elements of those.
func (m *machine) withSpreadMarks(result *value.Value, operands []*value.Value) *value.Value {
	if !m.hasSpread || !m.observing() {
		return result
	}
	take := func(from *value.Value) {
		for mark := range value.MarksOf[value.Spreading](from) {
			result.Marks = value.Union(result.Marks, []value.Mark{mark})
		}
	}
	for _, v := range operands {
		take(v)
		if len(v.Places) == 1 && v.Places[0].Parent == nil {
			take(m.heap.Get(v.Places[0].Object))
		}
	}
	return result
}
