package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file runs the instructions on lists and maps on one path, by their entries.

// turn is how far a frame has got in one of its loops.
type turn struct {
	number int
	// ranged holds the entries that a loop over a map had at its start.
	ranged *value.Entries
}

// startTurn is called at a loop's header.
func (fr *frame) startTurn(isRepeated bool) {
	if fr.turns == nil {
		fr.turns = map[int]*turn{}
	}
	if isRepeated && fr.turns[fr.block] != nil {
		fr.turns[fr.block].number++
	} else {
		fr.turns[fr.block] = &turn{}
	}
}

func (m *machine) refineContainer(fr *frame, instr *ir.Instr, args []*value.Value, merged *value.Value) *value.Value {
	switch instr.Op {
	case ir.MakeList:
		return merged.WithExact(func(e *value.Exact) { e.Size = m.constantOf(args[0]) })
	case ir.Cut:
		return m.cutList(args, merged)
	case ir.Append, ir.Extend:
		return m.grow(args[0], args[1:], instr.Op == ir.Extend, merged)
	case ir.Len:
		return merged.WithTerm(m.sizeOf(args[0]))
	case ir.ElementAddr:
		return m.pointToEntry(args[0], m.constantOf(args[1]))
	case ir.FieldAddr:
		if c := args[0].Exactly().Cell; c != nil {
			return merged.WithExact(func(e *value.Exact) {
				e.Cell = &value.Cell{List: c.List, Key: c.Key, Path: kube.Join(c.Path, instr.Name)}
			})
		}
	case ir.Load:
		if element := m.loadCell(args[0]); element != nil {
			return asMapIf(instr.IsAPIMap, m.follow(element, instr.Refers))
		}
		if instr.Name == ir.Elements {
			return merged.WithoutEntries()
		}
	case ir.Element:
		if all, index := args[0].Exactly().Entries, m.constantOf(args[1]); all != nil && index.IsConstant() {
			return m.follow(all.At(index), instr.Refers)
		}
		return merged.WithTerm(m.resultOf("element", args, true))
	case ir.Key, ir.HasKey, ir.Lookup, ir.LookupStruct:
		return m.refineLookup(fr, instr, args, merged)
	}
	return merged
}

func (m *machine) pointToEntry(list *value.Value, index *term.Term) *value.Value {
	if len(list.Places) != 1 || !index.IsConstant() {
		return list
	}
	return list.WithExact(func(e *value.Exact) {
		*e = value.Exact{Cell: &value.Cell{List: list.Places[0], Key: index.Plus(e.Offset)}}
	})
}

// cutList is args[0][args[1]:args[2]], where the last may be missing.
func (m *machine) cutList(args []*value.Value, merged *value.Value) *value.Value {
	if len(args[0].Places) == 0 {
		part := merged.WithTerm(m.resultOf("cut", args, true))
		part.Truth, part.Text = value.Opaque, "" // it is a text, or nil
		return part
	}
	end := m.sizeOf(args[0])
	if len(args) > 2 {
		end = m.constantOf(args[2])
	}
	start, isNumber := m.constantOf(args[1]).AsNumber()
	return merged.WithExact(func(e *value.Exact) {
		if isNumber {
			e.Size, e.Offset = end.Plus(-start), e.Offset+start
		} else {
			*e = value.Exact{Size: term.Input().Length()}
		}
	})
}

// grow gives the result of an append its length and its entries.
func (m *machine) grow(list *value.Value, added []*value.Value, isSpread bool, merged *value.Value) *value.Value {
	elements, isKnown := m.elementsOf(list)
	extra := term.Number(float64(len(added)))
	if isSpread {
		var areKnown bool
		extra = m.condition.Constant(m.sizeOf(added[0]))
		added, areKnown = m.elementsOf(added[0])
		isKnown = isKnown && areKnown
	}
	size := term.Arithmetic("+", m.condition.Constant(m.sizeOf(list)), extra, true)
	if size == nil {
		size = term.Input().Length()
	}
	if size == term.Zero {
		return list
	}
	p := merged.Places[0]
	if content := m.content(p); content != nil {
		m.put(p, content.WithoutEntries())
	}
	if isKnown {
		all := &value.Entries{}
		for i, element := range slices.Concat(elements, added) {
			all.Known = append(all.Known, value.Entry{Key: term.Number(float64(i)), Value: element})
		}
		m.putEntries(merged, all)
	}
	grown := merged.WithExact(func(e *value.Exact) { e.Size = size })
	if grown.Truth != value.NonZero {
		grown.Term = size // it is nil if it is empty
	}
	return grown
}

// hit is the result of looking for a key. If value is nil, element is the term of what the map has there.
type hit struct {
	key, isThere, element *term.Term
	value                 *value.Value
}

func (m *machine) refineLookup(fr *frame, instr *ir.Instr, args []*value.Value, merged *value.Value) *value.Value {
	var at hit
	if instr.IsByKey {
		key := m.constantOf(args[1])
		at = m.lookUp(m.entriesOf(args[0]), key)
		// The program has filled its own table, in code that the path has not run.
		if at.element != nil && key.IsConstant() && m.isTable(args[0]) {
			at.isThere = m.symbolFor("table", true).Of(m.termOf(args[0])).Of(key)
			at.element = at.isThere.Property("element")
		}
	} else {
		at = m.nextEntry(fr, args[0])
	}
	switch {
	case instr.Op == ir.Key:
		return merged.WithTerm(at.key)
	case instr.Op == ir.HasKey:
		return merged.WithTerm(at.isThere)
	case at.isThere == term.Zero:
		return value.ZeroConstant
	case at.value == nil:
		return merged.WithTerm(at.element)
	}
	element := m.follow(at.value, instr.Refers).Clone()
	element.Derived = value.JoinTaints(element.Derived, merged.Derived)
	return element
}

// isTable reports whether a map is in a package-level variable that only its declaration gives a value.
func (m *machine) isTable(container *value.Value) bool {
	if len(container.Places) != 1 || !container.Places[0].Object.IsGlobal {
		return false
	}
	return !m.Program.IsAssigned(container.Places[0].Object.Initial.Text)
}

// lookUp finds a key. Keys that are not known to be equal count as different, but a symbol may pick any row of a small table.
func (m *machine) lookUp(all *value.Entries, key *term.Term) hit {
	i := all.Find(key)
	if i < 0 && !key.IsConstant() && len(all.Known) <= maxRows {
		i = slices.IndexFunc(all.Known, func(known value.Entry) bool {
			return known.Key.IsConstant() && m.decideTerm(term.Compare(key, known.Key, term.Equal))
		})
	}
	switch {
	case i >= 0:
		return hit{isThere: term.Bool(all.Known[i].Value != nil), value: all.Known[i].Value}
	case all.Rest != nil:
		isThere := all.Rest.Has(key)
		return hit{isThere: isThere, element: isThere.Property("element")}
	case !key.IsConstant() && len(all.Known) > maxRows:
		return hit{isThere: term.Input(), element: term.Input()}
	}
	return hit{isThere: term.Zero}
}

// nextEntry returns the entry of this turn of a loop over a map: first those that are known, and then the others.
func (m *machine) nextEntry(fr *frame, container *value.Value) hit {
	now := fr.turns[fr.block]
	if now == nil {
		now = &turn{} // its body never comes back
	}
	if now.ranged == nil {
		now.ranged = m.entriesOf(container)
	}
	known, rest := now.ranged.Present(), now.ranged.Rest
	switch {
	case now.number < len(known):
		return hit{key: known[now.number].Key, isThere: term.One, value: known[now.number].Value}
	case rest == nil:
		return hit{isThere: term.Zero}
	}
	index := term.Number(float64(now.number - len(known)))
	key := rest.Field("#key").Of(index)
	return hit{key: key, isThere: term.Compare(index, rest.Length(), term.Less), element: rest.Has(key).Property("element")}
}

// afterElementStore returns the entries that a map will have after a store or a deletion, or nil if the machine is not on a path.
func (m *machine) afterElementStore(store StoringElement) *value.Entries {
	all := m.entriesOf(store.Map)
	switch {
	case all == nil:
		return nil
	case store.From != nil:
		return all.WithAll(m.entriesOf(store.From))
	case store.Deletes && store.Key == value.ZeroConstant:
		return &value.Entries{Rest: m.resultOf("prune", []*value.Value{store.Map}, true)}
	case store.Deletes:
		return all.With(m.constantOf(store.Key), nil)
	}
	key := m.constantOf(store.Key)
	all = all.With(key, store.Element)
	// Whoever chooses one key can give the map any other.
	if !key.IsConstant() && !key.IsUnmodelled() && all.Rest == nil {
		all.Rest = term.Input()
	}
	return all
}
