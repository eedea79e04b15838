package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// store assigns v to what pointer points to, at path.
func (m *machine) store(site func() *model.Site, pointer *value, path string, v *value) {
	m.observeSharedChange(site, pointer)
	for _, p := range pointer.places {
		p = p.at(path)
		owner, content := m.owner(p)
		if owner != nil && owner != p && m.observing() {
			m.observeReplacement(site, owner, p, v)
			if add, ok := firstMark[*appended](v); ok && p.pathFrom(owner) == kube.Finalizers {
				m.observeFinalizerAdd(site, owner, &added{name: add.name}, true)
			}
		}
		m.noteFill(p, v)
		stored := v
		if p.object.summary || len(pointer.places) > 1 && content == nil {
			stored = join(m.existing(p), v)
		}
		if owner == nil || owner == p || !m.holdsAlready(p, v) {
			m.put(p, stored)
			m.noteChange(site, p, certain)
		}
	}
}

// holdsAlready reports whether v was loaded from p, a part of a live object, unchanged.
func (m *machine) holdsAlready(p *place, v *value) bool {
	isLoaded := len(v.origins) == 1 && len(v.fields) == 0 && v.truth == isOpaque && slices.Equal(v.origins, m.content(p).origins)
	return isLoaded && (len(v.places) == 0 || len(v.places) == 1 && v.places[0].parent == p)
}

// existing returns what has been stored in a place, leaving out the zero value
// that the unset fields of a new element have.
func (m *machine) existing(p *place) *value {
	if content := m.content(p); content != zero {
		return content
	}
	return nil
}

func (m *machine) storeElement(site func() *model.Site, container, key, element *value) {
	m.changeElement(site, container, key, copiedKeys(key, element))
	m.observeKeySet(site, container)
}

// deleteElement is delete(args[0], args[1]), or clear(args[0]).
func (m *machine) deleteElement(site func() *model.Site, args []*value) {
	element := zero
	// A few fixed keys make no difference to what the other foreign keys do.
	if len(args) < 2 || args[1].text == "" {
		element = zero.with(pruned)
	}
	m.changeElement(site, args[0], zero, element)
}

func (m *machine) changeElement(site func() *model.Site, container, key, element *value) {
	m.observeSharedChange(site, container)
	element = element.clone()
	element.derived = joinTaints(element.taints(), key.taints())
	for _, p := range container.places {
		m.put(p, join(m.content(p), element))
		m.noteChange(site, p, certain)
	}
}

// noteChange records a change at p with the live object around it, if any.
func (m *machine) noteChange(site func() *model.Site, p *place, doubt doubt) {
	p.object.storedAt = m.tick()
	owner, content := m.owner(p)
	if owner == nil {
		m.noteChangeByAlias(p)
		return
	}
	path := p.pathFrom(owner)
	if m.mutating != nil && m.mutating.object == owner {
		m.mutating.paths = append(m.mutating.paths, path)
	}
	content = content.clone()
	content.changedAt = m.clock
	dropMarks(content, func(e *erased) bool { return kube.Overlap(e.Path, path) })
	noted := owner == p && doubt == certain // a whole object that is assigned brings its own changes
	for earlier := range marksOf[*change](content) {
		noted = noted || earlier.path == path && earlier.doubt == doubt && !earlier.saved && path != kube.Finalizers
	}
	if !noted {
		content = content.marked(&change{site: site(), path: path, time: m.clock, doubt: doubt})
	}
	m.put(owner, content)
}

// noteChangeByAlias looks at a change to a variable, which may share that memory with a live object.
func (m *machine) noteChangeByAlias(p *place) {
	for ; p.parent != nil && p.object.copy == nil; p = p.parent {
		if holder := m.content(p.parent); p.step == kube.Inside && holder != nil {
			for _, o := range holder.origins {
				m.sometimes = union(m.sometimes, []guard{{kind: changedByAlias, read: o.read}}, maxMarks)
			}
		}
	}
}
