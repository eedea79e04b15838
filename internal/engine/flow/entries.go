package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
)

// One place stands for all the elements of a list or a map, and that is what observers see. One path
// also keeps the elements apart, as entries on that place's content. Any other change to the place drops them.

// exact is what one path knows of a value, besides its term.
type exact struct {
	// size is the length of a slice, and offset is the index in its array at which it starts.
	size   *term.Term
	offset float64
	// entries is set on what a list or a map holds.
	entries *entries
	// cell is set on a pointer to an entry, or into one.
	cell *cell
	// sent is set on the server's reply, or a part of it. It is what the write had there.
	sent *Value
	// wraps holds the errors inside one that isMade by the path. isOfServer is set for the error of a request.
	wraps              []*Value
	isMade, isOfServer bool
}

func (v *Value) exactly() exact {
	if v == nil || v.exact == nil {
		return exact{}
	}
	return *v.exact
}

func (v *Value) withExact(change func(*exact)) *Value {
	c, changed := v.clone(), v.exactly()
	change(&changed)
	c.exact = &changed
	return c
}

func (v *Value) withoutEntries() *Value {
	if v.exactly().entries == nil {
		return v
	}
	return v.withExact(func(e *exact) { e.entries = nil })
}

// entries holds elements by their keys or indexes. It never changes.
type entries struct {
	known []entry
	// rest is the map that has the other keys, or nil if there are none.
	rest *term.Term
}

// entry is one element. Its value is nil if the key has been deleted.
type entry struct {
	key   *term.Term
	value *Value
}

// cell is a path within one entry of the list in a place.
type cell struct {
	list *Place
	key  *term.Term
	path string
}

func (e *entries) find(key *term.Term) int {
	return slices.IndexFunc(e.known, func(known entry) bool { return known.key.Key() == key.Key() })
}

func (e *entries) with(key *term.Term, v *Value) *entries {
	changed := &entries{known: slices.Clone(e.known), rest: e.rest}
	if i := e.find(key); i >= 0 {
		changed.known[i].value = v
	} else {
		changed.known = append(changed.known, entry{key, v})
	}
	return changed
}

// at returns an element of a list. One that has not been set is zero.
func (e *entries) at(index *term.Term) *Value {
	if i := e.find(index); i >= 0 {
		return e.known[i].value
	}
	return zero
}

// present returns the entries that have not been deleted.
func (e *entries) present() []entry {
	return slices.DeleteFunc(slices.Clone(e.known), func(known entry) bool { return known.value == nil })
}

// count returns the number of a map's keys.
func (e *entries) count() *term.Term {
	present := float64(len(e.present()))
	switch {
	case e.rest == nil:
		return term.Number(present)
	case len(e.known) == 0:
		return e.rest.Length()
	}
	return e.rest.Field("#others").Length().Plus(present)
}

// entriesAt returns those of the list or the map in a place, or nil if they are not known.
func (m *machine) entriesAt(p *Place) *entries {
	content := m.content(p)
	if content == nil || content == zero && !p.object.isElements {
		return &entries{}
	}
	return content.exactly().entries
}

// entriesOf returns those of a map. It returns nil unless the machine is on a path.
func (m *machine) entriesOf(container *Value) *entries {
	if !m.isOnPath() {
		return nil
	}
	m.noteRead(container.places...)
	if len(container.places) == 1 && m.entriesAt(container.places[0]) != nil {
		return m.entriesAt(container.places[0])
	}
	if m.truthOf(container) == Zero {
		return &entries{}
	}
	return &entries{rest: m.termOf(container)}
}

// putEntries gives a list or a map its entries, if those are not nil.
func (m *machine) putEntries(container *Value, all *entries) {
	if all == nil || len(container.places) != 1 {
		return
	}
	p := container.places[0]
	content := m.content(p)
	if content == nil && len(all.known) == 0 && all.rest == nil {
		return
	}
	if content == nil {
		content = opaque()
	}
	if len(all.known) > maxEntries {
		all = nil
	}
	m.noteWritten(p)
	m.put(p, content.withExact(func(e *exact) { e.entries = all }))
}

// elementsOf returns those of a slice, in order. It reports false if they are not known.
func (m *machine) elementsOf(list *Value) ([]*Value, bool) {
	size, isNumber := m.condition.Constant(m.sizeOf(list)).AsNumber()
	if !isNumber || size == 0 {
		return nil, isNumber
	}
	m.noteRead(list.places...)
	if len(list.places) != 1 || list.exactly().size == nil || m.entriesAt(list.places[0]) == nil || size > maxEntries {
		return nil, false
	}
	all, elements := m.entriesAt(list.places[0]), make([]*Value, int(size))
	for i := range elements {
		elements[i] = all.at(term.Number(list.exact.offset + float64(i)))
	}
	return elements, true
}

// sizeOf returns the length of a list or a map.
func (m *machine) sizeOf(container *Value) *term.Term {
	if size := container.exactly().size; size != nil {
		return size
	}
	return m.entriesOf(container).count()
}

// loadCell returns what a pointer to an entry points to, or nil if that is no longer known.
func (m *machine) loadCell(pointer *Value) *Value {
	c := pointer.exactly().cell
	if c == nil || !m.isOnPath() || m.entriesAt(c.list) == nil {
		return nil
	}
	return m.entriesAt(c.list).at(c.key).At(c.path)
}

// afterStore returns the entries of a list as they will be once v is stored through a pointer into it, or nil.
func (m *machine) afterStore(pointer *Value, path string, v *Value) *entries {
	if m.loadCell(pointer) == nil {
		return nil
	}
	c := pointer.exact.cell
	all := m.entriesAt(c.list)
	return all.with(c.key, all.at(c.key).withPart(strings.Trim(c.path+"."+path, "."), v))
}

// withPart returns v with the part at a path replaced.
func (v *Value) withPart(path string, part *Value) *Value {
	if path == "" {
		return part
	}
	step, rest, _ := strings.Cut(path, ".")
	return v.withChild(step, v.Child(step).withPart(rest, part))
}
