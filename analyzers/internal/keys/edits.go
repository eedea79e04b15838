package keys

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A fix that keeps foreign keys has to enclose every edit of the map up to its
// write. This file finds those edits.

type (
	// edited is on a live object with an unsaved edit of its labels or annotations.
	edited struct {
		value.Marker
		*Edit
		time value.Time
	}
	// merged is on one whose foreign keys the helper package has put back.
	merged struct {
		value.Marker
		part kube.Part
	}
)

// assignedMap is a map that was put into a live object, and may be edited by another name.
type assignedMap struct {
	owner *value.Place
	part  kube.Part
	value *value.Value
}

func noteEdit(at flow.Point, owner *value.Place, part kube.Part, kind EditKind) {
	at.Mark(owner, &edited{Edit: &Edit{Site: at.Site(), Part: part, Kind: kind}, time: at.Now()})
}

// noteAssigned remembers the maps in v, which is stored at part.
func (o *observer) noteAssigned(at flow.Point, owner *value.Place, part kube.Part, v *value.Value) {
	for _, single := range part.Maps() {
		if held := below(at, v, part, single.Path); held != nil {
			o.assigned = append(o.assigned, assignedMap{owner, single, held})
		}
	}
}

// liveMap is one of a live object's maps.
type liveMap struct {
	owner *value.Place
	part  kube.Part
}

// liveMapsAt returns those that a map is: by its place, or because it has been assigned to them and not saved yet.
func (o *observer) liveMapsAt(at flow.Point, container *value.Value) []liveMap {
	for _, p := range container.Places {
		if owner := at.Owner(p); owner != nil {
			if part, ok := kube.PartAt(strings.TrimSuffix(p.PathFrom(owner), "."+kube.Inside)); ok && part.IsMap() {
				return []liveMap{{owner, part}}
			}
		}
	}
	var found []liveMap
	for _, a := range o.assigned {
		isAlias := overlap(a.value.Places, container.Places) || overlap(a.value.Origins, container.Origins)
		if isAlias && value.HasMark[*edited](at.Content(a.owner)) {
			found = append(found, liveMap{a.owner, a.part})
		}
	}
	return found
}

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(member T) bool { return slices.Contains(b, member) })
}

// replacedIn returns an object from a read in which a part has been replaced and not yet saved, or nil.
func (o *observer) replacedIn(at flow.Point, read *model.Read, part kube.Part) (*value.Place, *Edit) {
	for _, a := range o.assigned {
		if origin, ok := at.Content(a.owner).Live(); !ok || origin.Read != read {
			continue
		}
		for edit := range value.MarksOf[*edited](at.Content(a.owner)) {
			if edit.Kind == Replaced && edit.Part.Overlaps(part) {
				return a.owner, edit.Edit
			}
		}
	}
	return nil, nil
}

// observeEdits notes the edits that a write stores.
func (o *observer) observeEdits(e *flow.Writing) {
	origin, isLive := e.Content.Live()
	edits := slices.SortedFunc(value.MarksOf[*edited](e.Content), func(a, b *edited) int { return cmp.Compare(a.time, b.time) })
	if !isLive || len(edits) == 0 {
		return
	}
	save := &Save{Site: e.Site(), Root: e.Root(), Read: origin.Read, IsUnlocked: isUnlocked(e)}
	for _, edit := range edits {
		save.Edits = append(save.Edits, edit.Edit)
	}
	o.Saves = append(o.Saves, save)
}

// isUnlocked reports whether a write is a patch that carries no version.
func isUnlocked(e *flow.Writing) bool {
	isUpdate := e.Library.Op == knowledge.Update || e.Library.Op == knowledge.Upsert && e.Library.Verb == "update"
	return !isUpdate && e.Judged == nil
}

func isMerged(object *value.Value, path string) bool {
	return slices.ContainsFunc(slices.Collect(value.MarksOf[*merged](object)), func(m *merged) bool { return m.part.Path == path })
}
