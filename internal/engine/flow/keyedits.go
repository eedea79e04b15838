package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A fix that keeps foreign keys has to enclose every edit of the map up to its
// write. This file finds those edits.

// assignedMap is a map that was put into a live object, and may be edited by another name.
type assignedMap struct {
	owner *place
	part  kube.Part
	value *value
}

func (m *machine) noteKeyEdit(site func() *model.Site, owner *place, part kube.Part, kind model.EditKind) {
	edit := &keyEdit{&model.KeyEdit{Site: site(), Part: part, Kind: kind}, m.tick()}
	m.put(owner, m.content(owner).marked(edit))
}

// noteAssigned remembers the maps in v, which is stored at part.
func (m *machine) noteAssigned(owner *place, part kube.Part, v *value) {
	for _, single := range part.Maps() {
		if held := below(v, part, single.Path); held != nil {
			m.assigned = append(m.assigned, assignedMap{owner, single, held})
		}
	}
}

// observeKeySet notes a store of one key, if the map is a live object's.
func (m *machine) observeKeySet(site func() *model.Site, container *value) {
	if !m.observing() {
		return
	}
	for _, p := range container.places {
		if owner, _ := m.owner(p); owner != nil {
			if part, ok := kube.PartAt(strings.TrimSuffix(p.pathFrom(owner), "."+kube.Inside)); ok && part.IsMap() {
				m.noteKeyEdit(site, owner, part, model.KeySet)
				return
			}
		}
	}
	for _, a := range m.assigned {
		_, isUnsaved := firstMark[*keyEdit](m.content(a.owner))
		if isUnsaved && (overlap(a.value.places, container.places) || overlap(a.value.origins, container.origins)) {
			m.noteKeyEdit(site, a.owner, a.part, model.KeySet)
		}
	}
}

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(member T) bool { return slices.Contains(b, member) })
}

// pendingEdits calls visit with each unsaved edit of the objects that came from a read.
func (m *machine) pendingEdits(read *model.Read, visit func(owner *place, edit *keyEdit)) {
	var seen []*place
	for _, a := range m.assigned {
		if o, ok := m.content(a.owner).live(); ok && o.read == read && !slices.Contains(seen, a.owner) {
			seen = append(seen, a.owner)
			for edit := range marksOf[*keyEdit](m.content(a.owner)) {
				visit(a.owner, edit)
			}
		}
	}
}

// observeKeySave notes the edits that a write stores.
func (m *machine) observeKeySave(c call, object *value) {
	o, isLive := object.live()
	edits := slices.SortedFunc(marksOf[*keyEdit](object), func(a, b *keyEdit) int { return cmp.Compare(a.time, b.time) })
	if !isLive || len(edits) == 0 {
		return
	}
	save := &model.KeySave{Site: c.site(), Root: m.root, Read: o.read}
	for _, edit := range edits {
		save.Edits = append(save.Edits, edit.KeyEdit)
	}
	m.out.KeySaves = append(m.out.KeySaves, save)
}

// snapshot is the helper package's Snapshot: it holds the live maps that the call names.
func (m *machine) snapshot(c call) *value {
	taken := &snapshotOf{object: m.contents(c.arg(0))}
	for _, name := range c.args[1:] {
		taken.names = append(taken.names, name.text)
	}
	return definite(true).marked(taken)
}

// mergeInto lets the keys of a snapshot flow back into an object.
func (m *machine) mergeInto(c call) {
	taken, ok := firstMark[*snapshotOf](c.arg(0))
	if !ok || taken.object == nil {
		m.unknown(c)
		return
	}
	for _, p := range c.object().places {
		for _, part := range kube.MapsNamed(taken.names) {
			merged := opaque()
			merged.derived = taken.object.at(part.Path).taints()
			m.put(p.at(part.Path), merged)
			if m.observing() {
				m.put(p, m.content(p).marked(&mergedKeys{part}))
				m.noteKeyEdit(c.site, p, part, model.Merged)
			}
		}
	}
}

func isMerged(object *value, path string) bool {
	return slices.ContainsFunc(slices.Collect(marksOf[*mergedKeys](object)), func(merged *mergedKeys) bool { return merged.part.Path == path })
}
