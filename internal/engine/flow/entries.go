package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// This file reads and writes the entries of lists and maps, which only one path keeps.

// entriesAt returns those of the list or the map in a place, or nil if they are not known.
func (m *machine) entriesAt(p *value.Place) *value.Entries {
	content := m.content(p)
	if content == nil || content == value.ZeroConstant && !p.Object.IsElements {
		return &value.Entries{}
	}
	return content.Exactly().Entries
}

// entriesOf returns those of a map. It returns nil unless the machine is on a path.
func (m *machine) entriesOf(container *value.Value) *value.Entries {
	if !m.isOnPath() {
		return nil
	}
	m.noteRead(container.Places...)
	if len(container.Places) == 1 && m.entriesAt(container.Places[0]) != nil {
		return m.entriesAt(container.Places[0])
	}
	if m.truthOf(container) == value.Zero {
		return &value.Entries{}
	}
	return &value.Entries{Rest: m.termOf(container)}
}

// putEntries gives a list or a map its entries, if those are not nil.
func (m *machine) putEntries(container *value.Value, all *value.Entries) {
	if all == nil || len(container.Places) != 1 {
		return
	}
	p := container.Places[0]
	content := m.content(p)
	if content == nil && len(all.Known) == 0 && all.Rest == nil {
		return
	}
	if content == nil {
		content = value.Unknown()
	}
	if len(all.Known) > maxEntries {
		all = nil
	}
	m.noteWritten(p)
	m.put(p, content.WithExact(func(e *value.Exact) { e.Entries = all }))
}

// elementsOf returns those of a slice, in order. It reports false if they are not known.
func (m *machine) elementsOf(list *value.Value) ([]*value.Value, bool) {
	size, isNumber := m.condition.Constant(m.sizeOf(list)).AsNumber()
	if !isNumber || size == 0 {
		return nil, isNumber
	}
	m.noteRead(list.Places...)
	if len(list.Places) != 1 || list.Exactly().Size == nil || m.entriesAt(list.Places[0]) == nil || size > maxEntries {
		return nil, false
	}
	all, elements := m.entriesAt(list.Places[0]), make([]*value.Value, int(size))
	for i := range elements {
		elements[i] = all.At(term.Number(list.Exact.Offset + float64(i)))
	}
	return elements, true
}

// sizeOf returns the length of a list or a map.
func (m *machine) sizeOf(container *value.Value) *term.Term {
	if size := container.Exactly().Size; size != nil {
		return size
	}
	return m.entriesOf(container).Count()
}

// loadCell returns what a pointer to an entry points to, or nil if that is no longer known.
func (m *machine) loadCell(pointer *value.Value) *value.Value {
	c := pointer.Exactly().Cell
	if c == nil || !m.isOnPath() || m.entriesAt(c.List) == nil {
		return nil
	}
	return m.entriesAt(c.List).At(c.Key).At(c.Path)
}

// afterStore returns the entries of a list as they will be once v is stored through a pointer into it, or nil.
func (m *machine) afterStore(pointer *value.Value, path string, v *value.Value) *value.Entries {
	if m.loadCell(pointer) == nil {
		return nil
	}
	c := pointer.Exact.Cell
	all := m.entriesAt(c.List)
	return all.With(c.Key, all.At(c.Key).WithPart(strings.Trim(c.Path+"."+path, "."), v))
}
