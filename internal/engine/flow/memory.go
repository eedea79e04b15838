package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// newPlace allocates an object.
func (m *machine) newPlace(initial *value.Value) *value.Place {
	m.objects++
	m.noteStored(initial)
	return value.NewPlace(m.objects, initial)
}

// newList returns a slice or map that holds the given elements.
func (m *machine) newList(elements *value.Value) *value.Value {
	p := m.newPlace(elements)
	p.Object.IsElements = true
	return value.PointerTo(p)
}

func (m *machine) content(p *value.Place) *value.Value {
	var v *value.Value
	if p.Parent == nil {
		v = m.heap.Get(p.Object)
	} else {
		v = m.content(p.Parent).ChildAt(p.Step, p)
	}
	m.identify(v)
	return v
}

// contents returns what v points to, or nil if that is nothing.
func (m *machine) contents(v *value.Value) *value.Value {
	var all *value.Value
	for _, p := range v.Places {
		all = m.Join(all, m.content(p))
	}
	return all
}

// load reads a place. refers asks for a value that can be followed further.
func (m *machine) load(p *value.Place, refers bool) *value.Value {
	m.noteRead(p)
	v := m.content(p)
	if v == nil || !refers || !v.Is(value.Open) {
		return v
	}
	named := v.Clone()
	named.Flags &^= value.Open
	if !m.hasTarget(v) {
		named.Places = value.Union(v.Places, []*value.Place{p.Child(kube.Inside)})
	}
	named.Fields = nil
	if v.Test == nil {
		named.Test = &value.Test{Of: v} // what a branch learns of one holds for both
	}
	return named
}

func (m *machine) loadAll(pointer *value.Value, path string, refers bool) *value.Value {
	var all *value.Value
	for _, p := range pointer.Places {
		all = m.Join(all, m.load(p.At(path), refers))
	}
	if all == nil {
		return m.follow(value.Unknown(), refers)
	}
	if pointer.Is(value.Blurred) {
		return all.With(value.Blurred)
	}
	return all
}

// follow gives an open value that is in no place something to point to.
func (m *machine) follow(v *value.Value, refers bool) *value.Value {
	if !refers || !v.Is(value.Open) {
		return v
	}
	m.identify(v)
	named := v.Clone()
	named.Flags &^= value.Open
	if !m.hasTarget(v) {
		target := m.newPlace(v.Child(kube.Inside))
		target.Object.IsUnseen = true
		named.Places = value.Union(v.Places, []*value.Place{target})
	}
	named.Fields = nil
	return named
}

// hasTarget reports whether an open value has been given all that it points to. On one path, that is one place.
func (m *machine) hasTarget(v *value.Value) bool { return m.isOnPath() && len(v.Places) > 0 }

// put replaces the content of a place, and is not a change to any object.
func (m *machine) put(p *value.Place, v *value.Value) {
	m.noteStored(v)
	for ; p.Parent != nil; p = p.Parent {
		v = m.content(p.Parent).WithChild(p.Step, v)
	}
	if p.Object.IsGlobal && !slices.Contains(m.setGlobals, p) {
		m.setGlobals = append(m.setGlobals, p)
	}
	m.heap = m.heap.Set(p.Object, v)
}

// owner returns the innermost live object that contains p, and its content.
func (m *machine) owner(p *value.Place) (found *value.Place, content *value.Value) {
	var descend func(*value.Place) *value.Value
	descend = func(p *value.Place) *value.Value {
		var v *value.Value
		if p.Parent == nil {
			v = m.heap.Get(p.Object)
		} else if parent := descend(p.Parent); parent != nil {
			// What has not been set is no whole object, so there is no need to make it up.
			if i, ok := parent.Find(p.Step); ok {
				v = parent.Fields[i].Value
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
type Visitor func(v *value.Value, steps []string) bool

// walk reports whether visit ended it.
func (m *machine) walk(v *value.Value, reach Reach, visit Visitor) bool {
	w := walker{m: m, visit: visit}
	return w.descend(v, reach)
}

type walker struct {
	m     *machine
	visit Visitor
	steps []string
	seen  map[*value.Place]bool
}

func (w *walker) descend(v *value.Value, reach Reach) bool {
	if v == nil {
		return false
	}
	w.m.trace.Steps++
	if w.visit(v, w.steps) {
		return true
	}
	for _, f := range v.Fields {
		w.steps = append(w.steps, f.Step)
		if w.descend(f.Value, reach) {
			return true
		}
		w.steps = w.steps[:len(w.steps)-1]
	}
	for _, p := range v.Places {
		if reach == Near && w.descend(w.m.content(p), Own) || reach == Far && w.isNew(p) && w.descend(w.m.content(p), Far) {
			return true
		}
	}
	return false
}

func (w *walker) isNew(p *value.Place) bool {
	if w.seen == nil {
		w.seen = map[*value.Place]bool{}
	}
	isNew := !w.seen[p]
	w.seen[p] = true
	return isNew
}

func (m *machine) tick() value.Time {
	m.clock++
	return m.clock
}
