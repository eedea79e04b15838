package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func (m *machine) mutating(at Point, pointer *value.Value) {
	if m.observing() {
		m.emit(&Mutating{at, pointer}, pointer)
	}
}

// store assigns v to what pointer points to, at path.
func (m *machine) store(at Point, pointer *value.Value, path string, v *value.Value) {
	m.mutating(at, pointer)
	if all := m.afterStore(pointer, path, v); all != nil {
		defer m.putEntries(value.PointerTo(pointer.Exact.Cell.List), all)
	}
	for _, p := range pointer.Places {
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
		if p.Object.IsElements || len(pointer.Places) > 1 && content == nil {
			stored = m.Join(m.existing(p), v)
		}
		if owner == nil || !m.holdsAlready(p, v) {
			before := m.content(p)
			m.put(p, stored)
			// Whichever place the pointer is to, a load through it finds the new map.
			if stored != v && v.Truth == value.NonZero && len(v.Places) == 1 && v.Places[0].Object.IsElements {
				m.noteMade([]*value.Place{p})
			}
			m.noteAssignment(at, p, Certain, before, stored)
		}
	}
}

// holdsAlready reports whether v was loaded from p, a part of a live object, unchanged.
func (m *machine) holdsAlready(p *value.Place, v *value.Value) bool {
	isLoaded := len(v.Origins) == 1 && len(v.Fields) == 0 && v.Truth == value.Opaque && slices.Equal(v.Origins, m.content(p).Origins)
	return isLoaded && (len(v.Places) == 0 || len(v.Places) == 1 && v.Places[0].Parent == p)
}

// existing returns what has been stored in a place, leaving out the zero value
// that the unset fields of a new element have.
func (m *machine) existing(p *value.Place) *value.Value {
	if content := m.content(p); content != value.ZeroConstant {
		return content
	}
	return nil
}

func (m *machine) storeElement(store StoringElement) {
	m.mutating(store.Point, store.Map)
	if m.observing() {
		event := store
		m.emit(&event, store.Map)
		store.Element = event.Element
	}
	defer m.putEntries(store.Map, m.afterElementStore(store))
	element := store.Element.Clone()
	if !store.Deletes {
		element.Derived = value.JoinTaints(element.Taints(), store.Key.Taints())
		m.noteFilled(store.Map)
	}
	for _, p := range store.Map.Places {
		m.put(p, m.Join(m.content(p), element))
		m.noteChange(store.Point, p, Certain)
	}
}

// noteChange records a change at p with the live object around it, if any.
func (m *machine) noteChange(at Point, p *value.Place, certainty Certainty) {
	m.noteAssignment(at, p, certainty, nil, nil)
}

// noteAssignment is noteChange where the old and the new content may be known.
func (m *machine) noteAssignment(at Point, p *value.Place, certainty Certainty, before, after *value.Value) {
	if !m.observing() {
		m.noteLaterChange(p)
		return
	}
	p.Object.StoredAt = m.tick()
	owner, content := m.owner(p)
	if owner == nil {
		m.noteChangeByAlias(p)
		return
	}
	path := p.PathFrom(owner)
	if len(content.Marks) > detailedChanges {
		path = kube.Outermost(path)
	}
	content = content.Clone()
	change := unsavedChange(at, content, path, certainty)
	// A whole object that is assigned brings its own changes.
	if isWhole := owner == p && certainty == Certain; change == nil && !isWhole {
		change = &Change{Site: at.Site(), Path: path, Time: m.clock, Certainty: certainty, madeAfter: Decisions{m.known}}
		content.Marks = value.Bounded(m.Joiner, content, append(slices.Clip(content.Marks), value.Mark(change)), m.Marks)
	}
	if change != nil && m.isOnPath() {
		origin, _ := content.Live()
		m.noteEffect(change, origin.Read, before, after)
	}
	content.ChangedAt = m.clock
	m.put(owner, content)
	m.emit(&Changed{at, owner, p.PathFrom(owner)})
}

// unsavedChange returns the change that already stands for another at a path, or nil. Each one to the finalizers counts.
func unsavedChange(at Point, object *value.Value, path string, certainty Certainty) *Change {
	for earlier := range value.MarksOf[*Change](object) {
		isAlike := earlier.Path == path && earlier.Certainty == certainty
		if !isAlike || earlier.Saved || path == kube.Finalizers {
			continue
		}
		// A path may have this one and not the earlier, and then needs its site.
		if certainty != Certain || at.IsSure(earlier) || len(object.Marks) > detailedChanges {
			return earlier
		}
	}
	return nil
}

// noteChangeByAlias looks at a change to a variable, which may share that memory with a live object.
func (m *machine) noteChangeByAlias(p *value.Place) {
	for ; p.Parent != nil && p.Object.Copy == nil; p = p.Parent {
		if p.Step != kube.Inside {
			continue
		}
		if holder := m.content(p.Parent); holder != nil {
			for _, o := range holder.Origins {
				m.perhapsHolds(fact.Claim{Kind: changedByAlias, Read: o.Read})
			}
		}
	}
}
