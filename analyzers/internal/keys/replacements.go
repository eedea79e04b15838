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

// replaced is on a live object whose lost keys have not been put back.
type replaced struct {
	value.Marker
	*Replacement
}

// below returns the part of v, which stands at part, that holds the deciding map.
func below(at flow.Point, v *value.Value, part kube.Part, path string) *value.Value {
	return valueAt(at, v, strings.TrimPrefix(path[len(part.Path):], "."))
}

// valueAt is Value.At for a path that may go through the pointer to a pod template.
func valueAt(at flow.Point, v *value.Value, path string) *value.Value {
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return r == '.' }) {
		switch {
		case step != kube.Inside || v == nil:
			v = v.Child(step)
		case len(v.Places) > 0:
			v = at.Contents(v)
		case len(v.Origins) > 0:
			v = v.Child(step) // a live object holds what its own pointers lead to
		}
	}
	return v
}

// carriesKeys reports whether v, a map, may hold keys from the map at path in
// the object of a read. With flowedOnly, being that map does not count.
func carriesKeys(at flow.Point, v *value.Value, read *model.Read, path string, flowedOnly bool) bool {
	matches := func(o value.Origin) bool {
		return kube.Overlap(o.Path, path) && (o.Path != "" || path != kube.Meta) && o.Read.MayBe(read)
	}
	return at.Walk(v, flow.Near, func(v *value.Value, _ []string) bool {
		return v.Is(value.Blurred) || slices.ContainsFunc(v.Derived, matches) || !flowedOnly && slices.ContainsFunc(v.Origins, matches)
	})
}

// holds reports whether a guard is established. Where that is unknown, the premises of the finding's path settle it.
func holds(at flow.Point, guard flow.Guard) bool {
	answer, _ := at.Holds(guard)
	return answer == model.Yes || answer == model.Unknown && at.IsOnOnePath()
}

func isMapAt(v *value.Value, path string) bool {
	return v != nil && slices.ContainsFunc(v.Origins, func(o value.Origin) bool { return o.Path == path })
}

// observeAssignment looks at an assignment within a live object.
func (o *observer) observeAssignment(e *flow.Storing) {
	part, ok := kube.PartAt(e.Place.PathFrom(e.Owner))
	if !ok {
		return
	}
	o.noteAssigned(e.Point, e.Owner, part, e.Value)
	object, key := e.Content(e.Owner), part.Key()
	origin, _ := object.Live()
	kind, spared := Replaced, ""
	assigned := below(e.Point, e.Value, part, key)
	// Where paths that give a read different variables have been merged, each of those seems to hold the live object.
	mayBeOther := origin.Read.IsAmbiguous && !e.IsOnOnePath() && !carriesKeys(e.Point, assigned, origin.Read, key, true)
	switch {
	case carriesKeys(e.Point, assigned, origin.Read, key, false) && !mayBeOther:
		kind, spared = Rebuilt, "the new value may hold the live keys"
		undo(e, key)
	case holds(e.Point, flow.Missing(origin.Read)), holds(e.Point, flow.EmptyMap(origin.Read, part.Path)):
		kind, spared = KeySet, "it only runs on create, or where the map is empty"
	case isMapAt(valueAt(e.Point, object, key), key):
		replacement := &Replacement{Subject: Subject{Root: e.Root(), Read: origin.Read, Part: part}, Site: e.Site(), MayBeUndone: mayBeOther}
		o.link(e.Point, replacement)
		e.Mark(e.Owner, &replaced{Replacement: replacement})
	}
	if isEmpty, _ := e.Holds(flow.EmptyMap(origin.Read, part.Path)); isEmpty == model.Yes {
		o.observeUse(e.Point, Subject{Root: e.Root(), Read: origin.Read, Part: part}, Defaulted)
	}
	if spared != "" && part.Template {
		o.SparedAssignments = append(o.SparedAssignments, model.Doubt{Site: e.Site(), Cause: spared})
	}
	noteEdit(e.Point, e.Owner, part, kind)
}

// undo takes back the replacements of a map that is given the live keys again.
func undo(e *flow.Storing, key string) {
	// If only some of the merged paths have replaced it, the live keys may come from the others alone.
	isMixed := !e.IsOnOnePath() && isMapAt(valueAt(e.Point, e.Content(e.Owner), key), key)
	flow.Unmark(e.Point, e.Owner, func(r *replaced) bool {
		if r.Part.Key() == key && isMixed {
			r.MayBeUndone = true
		}
		return r.Part.Key() == key && !isMixed
	})
}

// link records a replacement, and ties it to the comparison that leads up to it.
func (o *observer) link(at flow.Point, replacement *Replacement) {
	// Such a guard has to hold on every path, and one path cannot show that.
	replacement.IsBehindStamp = !at.IsOnOnePath() && holds(at, flow.StampDiffers(replacement.Read))
	for _, comparison := range o.Comparisons {
		a, b := comparison.Read, replacement.Read
		if isSame := a == b || a.Type == b.Type && a.IsNamedAs(b) == model.Yes; comparison.Exact && !comparison.HasOptions && isSame && comparison.Part.Overlaps(replacement.Part) {
			replacement.Compared = comparison
		}
	}
	o.Replacements = append(o.Replacements, replacement)
}

// observeSave notes the replacements that saving an object makes final. An unknown function may save it.
func observeSave(at flow.Point, object *value.Value) {
	for r := range value.MarksOf[*replaced](object) {
		// On one path, the live map can only be there because it was put back. Among merged paths it may be from one that never replaced it.
		key, flowedOnly := r.Part.Key(), !at.IsOnOnePath()
		if !isMerged(object, key) && (r.MayBeUndone || !carriesKeys(at, valueAt(at, object, key), r.Read, key, flowedOnly)) {
			r.Saved, r.Saves = cmp.Or(r.Saved, at.Site()), append(r.Saves, at.Site())
		}
	}
}

// observeVersionCopy notes an Update of a fresh workload that stands for a live one, or a patch from the live one to that.
func (o *observer) observeVersionCopy(e *flow.Writing) {
	if origin, isLive := e.Content.Live(); isLive {
		o.observeSecondWrite(e, origin.Read)
		return
	}
	read, typeName := o.counterpart(e), e.Object().TypeName()
	if read == nil {
		return
	}
	if typeName == "" {
		typeName = read.Type
	}
	part, ok := e.Workloads().SpecOf(typeName)
	// An object from unseen callers may be a live one that they have changed.
	_, isUnseen := e.Object().Places[0].Unseen()
	isFresh := !e.Content.Is(value.Open) || e.Content.At(part.Path).HasFields() && !isUnseen
	if ok && isFresh && !holds(e.Point, flow.Missing(read)) && !carriesKeys(e.Point, valueAt(e.Point, e.Content, part.Key()), read, part.Key(), false) {
		o.link(e.Point, &Replacement{Subject: Subject{Root: e.Root(), Read: read, Part: part}, Site: e.Site(), Saved: e.Site(), Saves: []*model.Site{e.Site()}, ByVersion: true})
		o.saveFresh(e, read, part)
		o.replacing[e.Object().Places[0]] = read
	}
}

// observeSecondWrite notes that such an object is written once more. It has given the foreign keys back by then.
func (o *observer) observeSecondWrite(e *flow.Writing, read *model.Read) {
	if part, ok := e.Workloads().SpecOf(read.Type); ok && o.replacing[e.Object().Places[0]] == read {
		o.saveFresh(e, read, part)
	}
}

func (o *observer) saveFresh(e *flow.Writing, read *model.Read, part kube.Part) {
	edit := &Edit{Site: e.Site(), Part: part, Kind: Replaced}
	o.Saves = append(o.Saves, &Save{Site: e.Site(), Root: e.Root(), Read: read, Edits: []*Edit{edit}, Fresh: true, IsUnlocked: isUnlocked(e)})
}

// counterpart returns the read whose version, or own labels or annotations, a
// fresh object has been given, or which it has been compared with, or else the last of its type. It may return nil.
func (o *observer) counterpart(e *flow.Writing) *model.Read {
	if e.Library.Op == knowledge.Patch {
		return liveBase(e)
	}
	if len(e.Versions) > 0 {
		return e.Versions[0].Read
	}
	typeName := e.Object().TypeName()
	if typeName == "" {
		return nil
	}
	for _, path := range []string{kube.Meta + ".Labels", kube.Meta + ".Annotations"} {
		for _, origin := range e.Inputs(e.Content.At(path)) {
			if kube.Under(origin.Path, path) && origin.Read.Type == typeName {
				return origin.Read
			}
		}
	}
	for _, comparison := range slices.Backward(o.Comparisons) {
		if comparison.Exact && comparison.Part.Template && comparison.Read.Type == typeName {
			return comparison.Read
		}
	}
	if read := e.LastRead(typeName); read != nil {
		return read
	}
	unread := &model.Read{Site: e.Site(), Type: typeName, IsWorkload: e.Workloads().Has(typeName)}
	unread.First = unread
	return unread
}

// liveBase returns the read of the object that a patch is based on, or nil.
func liveBase(e *flow.Writing) *model.Read {
	for patch := range value.MarksOf[*flow.PatchBase](e.Patch()) {
		if origin, isLive := e.Contents(patch.Base).Live(); isLive {
			return origin.Read
		}
	}
	return nil
}
