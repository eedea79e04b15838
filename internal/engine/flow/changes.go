package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Change is on a live object that has been changed since it was last read or written.
type Change struct {
	value.Marker
	Site      *model.Site
	Path      string
	Time      value.Time
	Certainty Certainty
	// Saved is set if a write has saved it, on some path or from a copy.
	Saved bool
	// IsSaveUnseen is set if that is only taken to be so, because code that cannot be seen has had the object.
	IsSaveUnseen bool
	// madeAfter holds the branches that led to it, and savedAfter those that led to that write.
	madeAfter, savedAfter Decisions
}

// IsSure reports whether a change has been made on every path to this point.
func (at Point) IsSure(change *Change) bool { return at.Follows(change.madeAfter) }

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

// Much code only saves an object if it has changed. On the path that skips the save, the store was of what was there already.

// effect is what one path knows of a change.
type effect struct {
	read *model.Read
	// before and after are the terms of a field that has only been given plain values. Otherwise they are nil.
	before, after *term.Term
	// stored holds what the latest value points to.
	stored []*value.Place
	// isVoid is set once a comparison of the changed part has found no difference.
	isVoid bool
}

// IsVoid reports whether the run's one path has shown that a change left its part as it was.
func (at Point) IsVoid(change *Change) bool {
	e := at.m.effects[change]
	if e == nil || e.before == nil {
		return e != nil && e.isVoid
	}
	isSame, isDecided := at.m.condition.Truth(term.Compare(e.before, e.after, term.Equal))
	return e.isVoid || isSame && isDecided
}

// IsBack reports whether the run's one path has shown that an object has the value again that a change had given it.
func (at Point) IsBack(change *Change, object *value.Value) bool {
	e := at.m.effects[change]
	if e == nil || e.after == nil {
		return false
	}
	isSame, isDecided := at.m.condition.Truth(term.Compare(at.m.termOf(object.At(change.Path)), e.after, term.Equal))
	return isSame && isDecided
}

// noteEffect is told each time that a change is made, or made again. before and after are nil unless it is an assignment.
func (m *machine) noteEffect(change *Change, read *model.Read, before, after *value.Value) {
	isPlain := func(v *value.Value) bool { return v != nil && !v.HasFields() && len(v.Places) == 0 }
	latest := &effect{read: read}
	if after != nil {
		latest.stored = after.Places
	}
	if isPlain(before) && isPlain(after) {
		latest.before, latest.after = m.termOf(before), m.termOf(after)
	}
	if earlier := m.effects[change]; earlier != nil && latest.before != nil {
		latest.before = earlier.before
	}
	m.effects[change] = latest
}

// effectsWithin returns those of the changes that a value has: it is the part that was changed, or one around that.
func (m *machine) effectsWithin(v *value.Value) []*effect {
	parts := v.Origins
	if content := m.contents(v); content != nil && len(content.Origins) > 0 {
		parts = content.Origins
	}
	var within []*effect
	for change, e := range m.effects {
		isAround := func(part value.Origin) bool {
			return part.Read == e.read && (part.Path == "" || kube.Under(change.Path, strings.TrimSuffix(part.Path, "."+kube.Inside)))
		}
		// A list or a map that has been assigned there has no origin.
		isStored := len(v.Places) > 0 && slices.Equal(v.Places, e.stored)
		if isStored || slices.ContainsFunc(parts, isAround) {
			within = append(within, e)
		}
	}
	return within
}
