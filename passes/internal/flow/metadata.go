package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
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

// livePart returns the part of a live object that v is.
func livePart(v *value) (kube.Part, *model.Read, bool) {
	if v != nil {
		for _, o := range v.origins {
			if part, ok := kube.PartAt(o.path); ok {
				return part, o.read, true
			}
		}
	}
	return kube.Part{}, nil, false
}

// isStillLive reports whether v is the live map at path, with no keys taken out.
func (m *machine) isStillLive(v *value, path string) bool {
	return v != nil && slices.ContainsFunc(v.origins, func(o origin) bool { return o.path == path }) &&
		!m.walk(v, 1, func(v *value, _ []string) bool { return v.is(pruned) })
}

func (m *machine) observeComparison(c call) {
	first := c.Library.Object
	hasOptions := len(c.args) > first+2 && c.arg(first+2) != zero
	if !m.observing() || hasOptions {
		return
	}
	operand := func(i int) *value {
		v := c.arg(first + i)
		if _, _, ok := livePart(v); ok {
			return v
		}
		if _, _, ok := livePart(m.contents(c.arg(first + 1 - i))); ok {
			return m.contents(v)
		}
		if _, _, ok := livePart(m.contents(v)); ok {
			return m.contents(v)
		}
		return v
	}
	for side := range 2 {
		live, other := operand(side), operand(1-side)
		part, read, ok := livePart(live)
		if !ok || other == nil || m.holds(missing, read, "") {
			continue
		}
		key := part.Key()
		if !m.isStillLive(below(live, part, key), key) || m.carriesKeys(below(other, part, key), key, false) {
			return
		}
		comparison := &model.Comparison{Site: c.site(), Read: read, Part: part, LiveArg: side}
		m.comparisons = append(m.comparisons, comparison)
		m.out.Comparisons = append(m.out.Comparisons, comparison)
		return
	}
}

// observeReplacement looks at the assignment of v to p, within the live object at owner.
func (m *machine) observeReplacement(site func() *model.Site, owner, p *place, v *value) {
	part, ok := kube.PartAt(p.pathFrom(owner))
	if !ok {
		return
	}
	object, key := m.content(owner).clone(), part.Key()
	o, _ := object.live()
	if m.carriesKeys(below(v, part, key), key, false) {
		dropMarks(object, func(r *replaced) bool { return r.Part.Key() == key })
		m.put(owner, object)
		return
	}
	old := object.at(key)
	if !slices.ContainsFunc(old.origins, func(o origin) bool { return o.path == key }) ||
		m.holds(missing, o.read, "") || m.holds(emptyMap, o.read, part.Path) {
		return
	}
	replacement := &model.Replacement{Site: site(), Read: o.read, Part: part}
	m.link(replacement)
	m.put(owner, object.marked(&replaced{replacement}))
}

// link records a replacement, and ties it to the comparisons that lead up to it.
func (m *machine) link(replacement *model.Replacement) {
	for _, comparison := range m.comparisons {
		if comparison.Read == replacement.Read && comparison.Part.Overlaps(replacement.Part) {
			replacement.Compared = comparison
			if comparison.Next == nil {
				comparison.Next = replacement
			}
		}
	}
	var rivals []model.Pos
	for _, other := range m.replacements {
		if other.Read == replacement.Read && other.Site.Func == replacement.Site.Func && other.Site.Offset < replacement.Site.Offset &&
			other.Part.Overlaps(replacement.Part) && !slices.Contains(rivals, other.Site.Pos) {
			rivals = append(rivals, other.Site.Pos)
		}
	}
	replacement.Rivals = len(rivals)
	m.replacements = append(m.replacements, replacement)
	m.out.Replacements = append(m.out.Replacements, replacement)
}

// observeSave notes the replacements that saving an object makes final.
func (m *machine) observeSave(site func() *model.Site, object *value) {
	for r := range marksOf[*replaced](object) {
		if key := r.Part.Key(); r.Saved == nil && !m.carriesKeys(object.at(key), key, true) {
			r.Saved = site()
		}
	}
}

// observeVersionCopy notes an Update of a fresh workload that has been given the
// live one's version, or its own labels or annotations.
func (m *machine) observeVersionCopy(c call, object *value, versions []origin) {
	typeName := c.object().typeName()
	for _, path := range []string{kube.Meta + ".Labels", kube.Meta + ".Annotations"} {
		for _, o := range m.inputs(object.at(path)) {
			if len(versions) == 0 && kube.Under(o.path, path) && o.read.Type == typeName && typeName != "" {
				versions = []origin{o}
			}
		}
	}
	if _, isLive := object.live(); isLive || len(versions) == 0 {
		return
	}
	read := versions[0].read
	if typeName == "" {
		typeName = read.Type
	}
	part, ok := kube.SpecOf(typeName)
	// An object from unseen callers may be a live one that they have changed.
	isFresh := !object.is(open) || len(object.at(part.Path).fields) > 0 && !c.object().places[0].object.inner
	if ok && isFresh && !m.holds(missing, read, "") && !m.carriesKeys(object.at(part.Key()), part.Key(), false) {
		m.link(&model.Replacement{Site: c.site(), Read: read, Part: part, Saved: c.site(), ByVersion: true})
	}
}
