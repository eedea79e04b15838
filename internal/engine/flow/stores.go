package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func (m *machine) mutating(at Point, pointer *Value) {
	if m.observing() {
		m.emit(&Mutating{at, pointer}, pointer)
	}
}

// store assigns v to what pointer points to, at path.
func (m *machine) store(at Point, pointer *Value, path string, v *Value) {
	m.mutating(at, pointer)
	if all := m.afterStore(pointer, path, v); all != nil {
		defer m.putEntries(pointerTo(pointer.exact.cell.list), all)
	}
	for _, p := range pointer.places {
		p = p.At(path)
		m.noteWritten(p)
		owner, content := m.owner(p)
		if owner == p {
			owner = nil
		}
		if m.observing() {
			m.emit(&Storing{Point: at, Place: p, Owner: owner, Value: v}, pointer, content, v)
		}
		stored := v
		if p.object.isElements || len(pointer.places) > 1 && content == nil {
			stored = m.join(m.existing(p), v)
		}
		if owner == nil || !m.holdsAlready(p, v) {
			m.put(p, stored)
			// Whichever place the pointer is to, a load through it finds the new map.
			if stored != v && v.truth == NonZero && len(v.places) == 1 && v.places[0].object.isElements {
				m.noteMade([]*Place{p})
			}
			m.noteChange(at, p, Certain)
		}
	}
}

// holdsAlready reports whether v was loaded from p, a part of a live object, unchanged.
func (m *machine) holdsAlready(p *Place, v *Value) bool {
	isLoaded := len(v.origins) == 1 && len(v.fields) == 0 && v.truth == Opaque && slices.Equal(v.origins, m.content(p).origins)
	return isLoaded && (len(v.places) == 0 || len(v.places) == 1 && v.places[0].parent == p)
}

// existing returns what has been stored in a place, leaving out the zero value
// that the unset fields of a new element have.
func (m *machine) existing(p *Place) *Value {
	if content := m.content(p); content != zero {
		return content
	}
	return nil
}

func (m *machine) storeElement(store StoringElement) {
	if m.mutating(store.Point, store.Map); m.observing() {
		event := store
		m.emit(&event, store.Map)
		store.Element = event.Element
	}
	defer m.putEntries(store.Map, m.afterElementStore(store))
	element := store.Element.clone()
	if !store.Deletes {
		element.derived = joinTaints(element.Taints(), store.Key.Taints())
		m.noteFilled(store.Map)
	}
	for _, p := range store.Map.places {
		m.put(p, m.join(m.content(p), element))
		m.noteChange(store.Point, p, Certain)
	}
}

// noteChange records a change at p with the live object around it, if any.
func (m *machine) noteChange(at Point, p *Place, certainty Certainty) {
	if !m.observing() {
		m.noteLaterChange(p)
		return
	}
	p.object.storedAt = m.tick()
	owner, content := m.owner(p)
	if owner == nil {
		m.noteChangeByAlias(p)
		return
	}
	path := p.PathFrom(owner)
	if len(content.marks) > detailedChanges {
		path = kube.Outermost(path)
	}
	isNoted := owner == p && certainty == Certain // a whole object that is assigned brings its own changes
	for earlier := range MarksOf[*Change](content) {
		isNoted = isNoted || earlier.Path == path && earlier.Certainty == certainty && !earlier.Saved && path != kube.Finalizers
	}
	if content = content.clone(); !isNoted {
		marks := append(slices.Clip(content.marks), &Change{Site: at.Site(), Path: path, Time: m.clock, Certainty: certainty})
		content.marks = bounded(m, content, marks, maxMarks, markLimit)
	}
	content.changedAt = m.clock
	m.put(owner, content)
	m.emit(&Changed{at, owner, p.PathFrom(owner)})
}

// noteChangeByAlias looks at a change to a variable, which may share that memory with a live object.
func (m *machine) noteChangeByAlias(p *Place) {
	for ; p.parent != nil && p.object.copy == nil; p = p.parent {
		if p.step != kube.Inside {
			continue
		}
		if holder := m.content(p.parent); holder != nil {
			for _, o := range holder.origins {
				m.perhapsHolds(claim{kind: changedByAlias, read: o.Read})
			}
		}
	}
}
