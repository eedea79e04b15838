package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// below returns the part of v, which stands at part, that holds the deciding map.
func below(v *value, part kube.Part, path string) *value {
	if path == part.Path {
		return v
	}
	return v.at(path[len(part.Path)+1:])
}

// carriesKeys reports whether v, a map, may hold keys from the live map at path.
// With flowedOnly, being that map does not count.
func (m *machine) carriesKeys(v *value, path string, flowedOnly bool) bool {
	matches := func(o origin) bool { return kube.Overlap(o.path, path) && (o.path != "" || path != kube.Meta) }
	return m.walk(v, 1, func(v *value, _ []string) bool {
		return slices.ContainsFunc(v.derived, matches) || !flowedOnly && slices.ContainsFunc(v.origins, matches)
	})
}

// observeReplacement looks at the assignment of v to p, within the live object at owner.
func (m *machine) observeReplacement(site func() *model.Site, owner, p *place, v *value) {
	part, ok := kube.PartAt(p.pathFrom(owner))
	if !ok {
		return
	}
	m.noteAssigned(owner, part, v)
	object, key := m.content(owner).clone(), part.Key()
	o, _ := object.live()
	kind := model.Replaced
	switch {
	case m.carriesKeys(below(v, part, key), key, false):
		kind = model.Rebuilt
		dropMarks(object, func(r *replaced) bool { return r.Part.Key() == key })
	case m.holds(missing, o.read, ""), m.holds(emptyMap, o.read, part.Path):
		kind = model.KeySet
	case slices.ContainsFunc(object.at(key).origins, func(o origin) bool { return o.path == key }):
		replacement := &model.Replacement{Keys: model.Keys{Root: m.root, Read: o.read, Part: part}, Site: site()}
		m.link(replacement)
		object = object.marked(&replaced{replacement})
	}
	m.put(owner, object)
	m.noteKeyEdit(site, owner, part, kind)
}

// link records a replacement, and ties it to the comparison that leads up to it.
func (m *machine) link(replacement *model.Replacement) {
	for _, comparison := range m.comparisons {
		if comparison.Exact && comparison.Read == replacement.Read && comparison.Part.Overlaps(replacement.Part) {
			replacement.Compared = comparison
		}
	}
	m.out.Replacements = append(m.out.Replacements, replacement)
}

// observeSave notes the replacements that saving an object makes final.
func (m *machine) observeSave(site func() *model.Site, object *value) {
	for r := range marksOf[*replaced](object) {
		if key := r.Part.Key(); r.Saved == nil && !isMerged(object, key) && !m.carriesKeys(object.at(key), key, true) {
			r.Saved = site()
		}
	}
}

// observeVersionCopy notes an Update of a fresh workload that has been given the
// live one's version or its own labels or annotations, or has been compared with it.
func (m *machine) observeVersionCopy(c call, object *value, versions []origin) {
	typeName := c.object().typeName()
	for _, path := range []string{kube.Meta + ".Labels", kube.Meta + ".Annotations"} {
		for _, o := range m.inputs(object.at(path)) {
			if len(versions) == 0 && kube.Under(o.path, path) && o.read.Type == typeName && typeName != "" {
				versions = []origin{o}
			}
		}
	}
	var read *model.Read
	for _, comparison := range m.comparisons {
		if comparison.Exact && comparison.Part.Template && comparison.Read.Type == typeName && typeName != "" {
			read = comparison.Read
		}
	}
	if len(versions) > 0 {
		read = versions[0].read
	}
	if _, isLive := object.live(); isLive || read == nil {
		return
	}
	if typeName == "" {
		typeName = read.Type
	}
	part, ok := kube.SpecOf(typeName)
	// An object from unseen callers may be a live one that they have changed.
	isFresh := !object.is(open) || len(object.at(part.Path).fields) > 0 && !c.object().places[0].object.inner
	if ok && isFresh && !m.holds(missing, read, "") && !m.carriesKeys(object.at(part.Key()), part.Key(), false) {
		m.link(&model.Replacement{Keys: model.Keys{Root: m.root, Read: read, Part: part}, Site: c.site(), Saved: c.site(), ByVersion: true})
		edit := &model.KeyEdit{Site: c.site(), Part: part, Kind: model.Replaced}
		m.out.KeySaves = append(m.out.KeySaves, &model.KeySave{Site: c.site(), Root: m.root, Read: read, Edits: []*model.KeyEdit{edit}, Fresh: true})
	}
}
