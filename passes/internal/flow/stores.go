package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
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
		isSelfAssignment := owner != nil && owner != p && len(v.origins) == 1 && len(v.fields) == 0 && len(v.places) <= 1 &&
			slices.Equal(v.origins, m.content(p).origins) && v.truth == isOpaque && (len(v.places) == 0 || v.places[0].parent == p)
		if !isSelfAssignment {
			m.put(p, stored)
			m.noteChange(site, p, certain)
		}
	}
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
		noted = noted || earlier.path == path && earlier.doubt == doubt && !earlier.saved
	}
	if !noted {
		content = content.marked(&change{site: site(), path: path, time: m.clock, doubt: doubt})
	}
	m.put(owner, content)
}

// observeSharedChange notes a change through a pointer that can only lead into
// an informer's cache.
func (m *machine) observeSharedChange(site func() *model.Site, pointer *value) {
	if !m.observing() {
		return
	}
	var read *model.Read
	for _, p := range pointer.places {
		if content := m.content(p).child(kube.Content); kube.IsUnstructured(p.object.typeName) && p.parent == nil && content != nil && len(content.places) == 1 {
			p = content.places[0]
		}
		if shared := m.sharedBy(p); shared != nil {
			read = shared
		} else if m.isCopyOfShared(p) {
			return // copied on some path, presumably the one that changes it
		}
	}
	if read != nil && !m.holds(missing, read, "") {
		m.out.SharedChanges = append(m.out.SharedChanges, &model.SharedChange{Site: site(), Read: read})
	}
}

// standsForCopy reports whether v is an informer's pointer on some paths and a
// copy of what that points to on others, as after "if p != nil { p = copy }".
func (m *machine) standsForCopy(v *value) bool {
	for _, o := range v.origins {
		for _, p := range v.places {
			if content := m.content(p); o.shared && !p.object.inner && p.parent == nil && content != nil &&
				slices.ContainsFunc(content.origins, func(c origin) bool { return c.read == o.read && c.path == kube.Join(o.path, kube.Inside) }) {
				return true
			}
		}
	}
	return false
}

func (o origin) isCopied() bool { return o.read.Source == kube.Informer && !o.shared }

func (m *machine) isCopyOfShared(p *place) bool {
	for ; p != nil; p = p.parent {
		if content := m.content(p); content != nil && slices.ContainsFunc(content.origins, origin.isCopied) {
			return true
		}
	}
	return false
}

func (m *machine) sharedBy(p *place) *model.Read {
	if p.object.shared != nil {
		return p.object.shared
	}
	// In a shallow copy, only what lies behind a pointer, map or slice is shared.
	for ; p != nil; p = p.parent {
		if p.step != kube.Inside && (p.parent != nil || !p.object.inner) {
			continue
		}
		if content := m.content(p); content != nil {
			i := slices.IndexFunc(content.origins, func(o origin) bool { return o.shared })
			if i >= 0 && !slices.ContainsFunc(content.origins, origin.isCopied) {
				return content.origins[i].read
			}
		}
	}
	return nil
}
