package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file runs the instructions on lists and maps on one path, by their entries.

// turn is how far a frame has got in one of its loops.
type turn struct {
	number int
	// ranged holds the entries that a loop over a map had at its start.
	ranged *entries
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

func (m *machine) refineContainer(fr *frame, instr *ir.Instr, args []*Value, merged *Value) *Value {
	switch instr.Op {
	case ir.MakeList:
		return merged.withExact(func(e *exact) { e.size = m.constantOf(args[0]) })
	case ir.Cut:
		return m.cutList(args, merged)
	case ir.Append, ir.Extend:
		return m.grow(args[0], args[1:], instr.Op == ir.Extend, merged)
	case ir.Len:
		return withTerm(merged, m.sizeOf(args[0]))
	case ir.ElementAddr:
		return m.pointToEntry(args[0], m.constantOf(args[1]))
	case ir.FieldAddr:
		if c := args[0].exactly().cell; c != nil {
			return merged.withExact(func(e *exact) { e.cell = &cell{c.list, c.key, kube.Join(c.path, instr.Name)} })
		}
	case ir.Load:
		if element := m.loadCell(args[0]); element != nil {
			return asMapIf(instr.IsAPIMap, m.follow(element, instr.Refers))
		}
		if instr.Name == ir.Elements {
			return merged.withoutEntries()
		}
	case ir.Element:
		if all, index := args[0].exactly().entries, m.constantOf(args[1]); all != nil && index.IsConstant() {
			return m.follow(all.at(index), instr.Refers)
		}
		return withTerm(merged, m.resultOf("element", args, true))
	case ir.Key, ir.HasKey, ir.Lookup, ir.LookupStruct:
		return m.refineLookup(fr, instr, args, merged)
	}
	return merged
}

func (m *machine) pointToEntry(list *Value, index *term.Term) *Value {
	if len(list.places) != 1 || !index.IsConstant() {
		return list
	}
	return list.withExact(func(e *exact) { *e = exact{cell: &cell{list: list.places[0], key: index.Plus(e.offset)}} })
}

// cutList is args[0][args[1]:args[2]], where the last may be missing.
func (m *machine) cutList(args []*Value, merged *Value) *Value {
	if len(args[0].places) == 0 {
		part := withTerm(merged, m.resultOf("cut", args, true))
		part.truth, part.text = Opaque, "" // it is a text, or nil
		return part
	}
	end := m.sizeOf(args[0])
	if len(args) > 2 {
		end = m.constantOf(args[2])
	}
	start, isNumber := m.constantOf(args[1]).AsNumber()
	return merged.withExact(func(e *exact) {
		if isNumber {
			e.size, e.offset = end.Plus(-start), e.offset+start
		} else {
			*e = exact{size: term.Input().Length()}
		}
	})
}

// grow gives the result of an append its length and its entries.
func (m *machine) grow(list *Value, added []*Value, isSpread bool, merged *Value) *Value {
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
	p := merged.places[0]
	if content := m.content(p); content != nil {
		m.put(p, content.withoutEntries())
	}
	if isKnown {
		all := &entries{}
		for i, element := range slices.Concat(elements, added) {
			all.known = append(all.known, entry{term.Number(float64(i)), element})
		}
		m.putEntries(merged, all)
	}
	grown := merged.withExact(func(e *exact) { e.size = size })
	if grown.truth != NonZero {
		grown.term = size // it is nil if it is empty
	}
	return grown
}

// hit is the result of looking for a key. If value is nil, element is the term of what the map has there.
type hit struct {
	key, isThere, element *term.Term
	value                 *Value
}

func (m *machine) refineLookup(fr *frame, instr *ir.Instr, args []*Value, merged *Value) *Value {
	var at hit
	if instr.IsByKey {
		at = m.lookUp(m.entriesOf(args[0]), m.constantOf(args[1]))
	} else {
		at = m.nextEntry(fr, args[0])
	}
	switch {
	case instr.Op == ir.Key:
		return withTerm(merged, at.key)
	case instr.Op == ir.HasKey:
		return withTerm(merged, at.isThere)
	case at.isThere == term.Zero:
		return zero
	case at.value == nil:
		return withTerm(merged, at.element)
	}
	element := m.follow(at.value, instr.Refers).clone()
	element.derived = joinTaints(element.derived, merged.derived)
	return element
}

// lookUp finds a key. Keys that are not known to be equal count as different, but a symbol may pick any row of a small table.
func (m *machine) lookUp(all *entries, key *term.Term) hit {
	i := all.find(key)
	if i < 0 && !key.IsConstant() && len(all.known) <= maxRows {
		i = slices.IndexFunc(all.known, func(known entry) bool {
			return known.key.IsConstant() && m.decideTerm(term.Compare(key, known.key, term.Equal))
		})
	}
	switch {
	case i >= 0:
		return hit{isThere: term.Bool(all.known[i].value != nil), value: all.known[i].value}
	case all.rest != nil:
		isThere := all.rest.Has(key)
		return hit{isThere: isThere, element: isThere.Property("element")}
	case !key.IsConstant() && len(all.known) > maxRows:
		return hit{isThere: term.Input(), element: term.Input()}
	}
	return hit{isThere: term.Zero}
}

// nextEntry returns the entry of this turn of a loop over a map: first those that are known, and then the others.
func (m *machine) nextEntry(fr *frame, container *Value) hit {
	now := fr.turns[fr.block]
	if now == nil {
		now = &turn{} // its body never comes back
	}
	if now.ranged == nil {
		now.ranged = m.entriesOf(container)
	}
	known, rest := now.ranged.present(), now.ranged.rest
	switch {
	case now.number < len(known):
		return hit{key: known[now.number].key, isThere: term.One, value: known[now.number].value}
	case rest == nil:
		return hit{isThere: term.Zero}
	}
	index := term.Number(float64(now.number - len(known)))
	key := rest.Field("#key").Of(index)
	return hit{key: key, isThere: term.Compare(index, rest.Length(), term.Less), element: rest.Has(key).Property("element")}
}

// afterElementStore returns the entries that a map will have after a store or a deletion, or nil if the machine is not on a path.
func (m *machine) afterElementStore(store StoringElement) *entries {
	all := m.entriesOf(store.Map)
	switch {
	case all == nil:
		return nil
	case store.From != nil:
		return all.withAll(m.entriesOf(store.From))
	case store.Deletes && store.Key == zero:
		return &entries{rest: m.resultOf("prune", []*Value{store.Map}, true)}
	case store.Deletes:
		return all.with(m.constantOf(store.Key), nil)
	}
	key := m.constantOf(store.Key)
	all = all.with(key, store.Element)
	// Whoever chooses one key can give the map any other.
	if !key.IsConstant() && !key.IsUnmodelled() && all.rest == nil {
		all.rest = term.Input()
	}
	return all
}

// withAll returns the entries of a map into which another has been copied.
func (e *entries) withAll(other *entries) *entries {
	merged := &entries{known: e.known, rest: e.rest}
	if other.rest != nil && e.rest == nil {
		merged.rest = other.rest
	} else if other.rest != nil {
		merged.rest = term.Input()
	}
	for _, known := range other.present() {
		merged = merged.with(known.key, known.value)
	}
	return merged
}
