package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// heap is a persistent map from objects to their content, so that a branch
// copies nothing and a merge visits only what differs.
type heap struct {
	object  *object
	content *Value
	next    [heapFanout]*heap
}

const heapFanout = 4

func (h *heap) get(o *object) *Value {
	for id := o.id; h != nil; id /= heapFanout {
		if id == 0 {
			if h.object != nil {
				return h.content
			}
			break
		}
		h = h.next[id%heapFanout]
	}
	return o.initial
}

func (h *heap) set(id int, o *object, content *Value) *heap {
	c := new(heap)
	if h != nil {
		*c = *h
	}
	if id == 0 {
		c.object, c.content = o, content
	} else {
		c.next[id%heapFanout] = c.next[id%heapFanout].set(id/heapFanout, o, content)
	}
	return c
}

// newPlace allocates an object.
func (m *machine) newPlace(initial *Value) *Place {
	m.objects++
	m.noteStored(initial)
	o := &object{id: m.objects, initial: initial}
	o.whole.object = o
	return &o.whole
}

// newList returns a slice or map that holds the given elements.
func (m *machine) newList(elements *Value) *Value {
	p := m.newPlace(elements)
	p.object.isElements = true
	return pointerTo(p)
}

func (m *machine) content(p *Place) *Value {
	var v *Value
	if p.parent == nil {
		v = m.heap.get(p.object)
	} else {
		v = m.content(p.parent).childAt(p.step, p)
	}
	m.identify(v)
	return v
}

// contents returns what v points to, or nil if that is nothing.
func (m *machine) contents(v *Value) *Value {
	var all *Value
	for _, p := range v.places {
		all = m.join(all, m.content(p))
	}
	return all
}

// load reads a place. refers asks for a value that can be followed further.
func (m *machine) load(p *Place, refers bool) *Value {
	m.noteRead(p)
	v := m.content(p)
	if v == nil || !refers || !v.is(open) {
		return v
	}
	named := v.clone()
	named.flags &^= open
	if !m.hasTarget(v) {
		named.places = union(v.places, []*Place{p.Child(kube.Inside)})
	}
	named.fields = nil
	if v.test == nil {
		named.test = &test{of: v} // what a branch learns of one holds for both
	}
	return named
}

func (m *machine) loadAll(pointer *Value, path string, refers bool) *Value {
	var all *Value
	for _, p := range pointer.places {
		all = m.join(all, m.load(p.At(path), refers))
	}
	if all == nil {
		return m.follow(opaque(), refers)
	}
	if pointer.is(blurred) {
		return all.with(blurred)
	}
	return all
}

// follow gives an open value that is in no place something to point to.
func (m *machine) follow(v *Value, refers bool) *Value {
	if !refers || !v.is(open) {
		return v
	}
	m.identify(v)
	named := v.clone()
	named.flags &^= open
	if !m.hasTarget(v) {
		target := m.newPlace(v.Child(kube.Inside))
		target.object.isUnseen = true
		named.places = union(v.places, []*Place{target})
	}
	named.fields = nil
	return named
}

// hasTarget reports whether an open value has been given all that it points to. On one path, that is one place.
func (m *machine) hasTarget(v *Value) bool { return m.isOnPath() && len(v.places) > 0 }

// put replaces the content of a place, and is not a change to any object.
func (m *machine) put(p *Place, v *Value) {
	m.noteStored(v)
	for ; p.parent != nil; p = p.parent {
		v = m.content(p.parent).withChild(p.step, v)
	}
	if p.object.isGlobal && !slices.Contains(m.setGlobals, p) {
		m.setGlobals = append(m.setGlobals, p)
	}
	m.heap = m.heap.set(p.object.id, p.object, v)
}

// owner returns the innermost live object that contains p, and its content.
func (m *machine) owner(p *Place) (found *Place, content *Value) {
	var descend func(*Place) *Value
	descend = func(p *Place) *Value {
		var v *Value
		if p.parent == nil {
			v = m.heap.get(p.object)
		} else if parent := descend(p.parent); parent != nil {
			// What has not been set is no whole object, so there is no need to make it up.
			if i, ok := parent.find(p.step); ok {
				v = parent.fields[i].value
			}
		}
		if _, ok := v.Live(); ok {
			found, content = p, v
		}
		return v
	}
	descend(p)
	return found, content
}

// Reach says how far a walk follows pointers, maps and slices.
type Reach int

// The reaches of a walk.
const (
	Own  Reach = 0 // the value and its fields
	Near Reach = 1 // also what those point to
	Far  Reach = -1
)

// Visitor is given each value of a walk, with the steps that led to it. It returns true to end the walk.
type Visitor func(v *Value, steps []string) bool

// walk reports whether visit ended it.
func (m *machine) walk(v *Value, reach Reach, visit Visitor) bool {
	w := walker{m: m, visit: visit}
	return w.descend(v, reach)
}

type walker struct {
	m     *machine
	visit Visitor
	steps []string
	seen  map[*Place]bool
}

func (w *walker) descend(v *Value, reach Reach) bool {
	if v == nil {
		return false
	}
	w.m.trace.Steps++
	if w.visit(v, w.steps) {
		return true
	}
	for _, f := range v.fields {
		w.steps = append(w.steps, f.step)
		if w.descend(f.value, reach) {
			return true
		}
		w.steps = w.steps[:len(w.steps)-1]
	}
	for _, p := range v.places {
		if reach == Near && w.descend(w.m.content(p), Own) || reach == Far && w.isNew(p) && w.descend(w.m.content(p), Far) {
			return true
		}
	}
	return false
}

func (w *walker) isNew(p *Place) bool {
	if w.seen == nil {
		w.seen = map[*Place]bool{}
	}
	isNew := !w.seen[p]
	w.seen[p] = true
	return isNew
}
