package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// object is one allocation.
type object struct {
	id       int
	typeName string
	// initial is the content until the first store.
	initial *value
	// summary is set if the object stands for all elements of a list or map.
	summary bool
	// shared is the read that handed out this memory of an informer.
	shared *model.Read
	// inner is set if the object hangs below a live one, and is not a variable.
	inner    bool
	storedAt int32
	copy     *copying
	// grownFrom is the list that was appended to, to make this one.
	grownFrom *value
}

// copying records that an object began as a deep copy.
type copying struct {
	of   *place
	site *model.Site
	time int32
}

// place is an object or a part of one. What an unseen pointer, map or slice
// leads to is a part of the object that holds it, one kube.Inside step down.
type place struct {
	object   *object
	parent   *place
	step     string
	depth    int
	children []*place
}

// maxPath bounds the places that walking a linked structure can create.
const maxPath = 24

func (p *place) child(step string) *place {
	for _, c := range p.children {
		if c.step == step {
			return c
		}
	}
	if p.depth == maxPath {
		return p
	}
	c := &place{object: p.object, parent: p, step: step, depth: p.depth + 1}
	p.children = append(p.children, c)
	return c
}

func (p *place) at(path string) *place {
	if path != "" {
		for step := range strings.SplitSeq(path, ".") {
			p = p.child(step)
		}
	}
	return p
}

// pathFrom returns the steps from an ancestor down to p.
func (p *place) pathFrom(ancestor *place) string {
	if p == ancestor {
		return ""
	}
	return kube.Join(p.parent.pathFrom(ancestor), p.step)
}

// heap is a persistent map from objects to their content, so that a branch
// copies nothing and a merge visits only what differs.
type heap struct {
	object  *object
	content *value
	next    [heapFanout]*heap
}

const heapFanout = 8

func (h *heap) get(o *object) *value {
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

func (h *heap) set(id int, o *object, content *value) *heap {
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

var emptyHeap heap

// joinHeaps merges two heaps. A variable declared on one side only keeps that
// side's content, since it has no initial one.
func joinHeaps(a, b *heap) *heap {
	if a == b {
		return a
	}
	if a == nil {
		a = &emptyHeap
	}
	if b == nil {
		b = &emptyHeap
	}
	if a.object == nil && b.object != nil {
		a, b = b, a
	}
	j := &heap{object: a.object, content: a.content}
	if b.object != nil {
		j.content = join(a.content, b.content)
	} else if a.object != nil {
		j.content = join(a.content, a.object.initial)
	}
	for i := range j.next {
		j.next[i] = joinHeaps(a.next[i], b.next[i])
	}
	return j
}

func (m *machine) newPlace(initial *value) *place {
	m.objects++
	return &place{object: &object{id: m.objects, initial: initial}}
}

// newList returns a slice or map that holds the given elements.
func (m *machine) newList(elements *value) *value {
	p := m.newPlace(elements)
	p.object.summary = true
	return pointerTo(p)
}

func (m *machine) content(p *place) *value {
	if p.parent == nil {
		return m.heap.get(p.object)
	}
	return m.content(p.parent).child(p.step)
}

// contents returns what v points to, or nil if that is nothing.
func (m *machine) contents(v *value) *value {
	var all *value
	for _, p := range v.places {
		all = join(all, m.content(p))
	}
	return all
}

// load reads a place. refers asks for a value that can be followed further.
func (m *machine) load(p *place, refers bool) *value {
	v := m.content(p)
	if v == nil || !refers || !v.is(open) {
		return v
	}
	named := v.clone()
	named.flags &^= open
	if !m.standsForCopy(v) {
		named.places = union(v.places, []*place{p.child(kube.Inside)}, maxSet)
	}
	named.fields = nil
	if v.test == nil {
		named.test = &test{of: v} // what a branch learns of one holds for both
	}
	return named
}

func (m *machine) loadAll(pointer *value, path string, refers bool) *value {
	var all *value
	for _, p := range pointer.places {
		all = join(all, m.load(p.at(path), refers))
	}
	if all == nil {
		return m.follow(opaque(), refers)
	}
	return all
}

// follow gives an open value that is in no place something to point to.
func (m *machine) follow(v *value, refers bool) *value {
	if !refers || !v.is(open) {
		return v
	}
	named := v.clone()
	named.flags &^= open
	if !m.standsForCopy(v) {
		target := m.newPlace(v.child(kube.Inside))
		target.object.inner = true
		named.places = union(v.places, []*place{target}, maxSet)
	}
	named.fields = nil
	return named
}

// put replaces the content of a place, and is not a change to any object.
func (m *machine) put(p *place, v *value) {
	for ; p.parent != nil; p = p.parent {
		v = m.content(p.parent).withChild(p.step, v)
	}
	m.heap = m.heap.set(p.object.id, p.object, v)
}

// owner returns the innermost live object that contains p, and its content.
func (m *machine) owner(p *place) (*place, *value) {
	var found *place
	var content *value
	var descend func(*place) *value
	descend = func(p *place) *value {
		var v *value
		if p.parent == nil {
			v = m.heap.get(p.object)
		} else {
			v = descend(p.parent).child(p.step)
		}
		if _, ok := v.live(); ok {
			found, content = p, v
		}
		return v
	}
	descend(p)
	return found, content
}

// walk visits v and what can be reached from it, through at most depth pointers,
// until visit returns true. It passes the steps that led to each value.
func (m *machine) walk(v *value, depth int, visit func(v *value, steps []string) bool) bool {
	var seen []*place
	var steps []string
	var descend func(*value, int) bool
	descend = func(v *value, depth int) bool {
		if v == nil {
			return false
		}
		m.steps++
		if visit(v, steps) {
			return true
		}
		for _, f := range v.fields {
			steps = append(steps, f.step)
			if descend(f.value, depth) {
				return true
			}
			steps = steps[:len(steps)-1]
		}
		for _, p := range v.places {
			if depth > 0 && !slices.Contains(seen, p) {
				seen = append(seen, p)
				if descend(m.content(p), depth-1) {
					return true
				}
			}
		}
		return false
	}
	return descend(v, depth)
}
