package flow

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Set-up code and Reconcile never call each other, so what one stores in a field
// reaches the other through a slot: one record for that field in all instances.

func (m *machine) wire(name string, v *value) {
	if kube.ListsUncachedTypes(name) {
		if listed := m.contents(v); listed != nil {
			m.own.UncachedTypes = sortedUnion(m.own.UncachedTypes, listed.types)
		}
		return
	}
	seen := ir.Slot{Name: name, Cached: v.is(cachedClient), Cache: v.is(cacheReader), Direct: v.is(directClient), Types: v.types}
	for _, f := range v.funcs {
		seen.Funcs = append(seen.Funcs, f.id)
	}
	if seen.Cached || seen.Cache || seen.Direct || len(seen.Funcs)+len(seen.Types) > 0 {
		m.addSlot(seen)
		m.ownSlots[name] = true
	}
}

// mattersToWiring reports whether a callee can store a client or a function.
func mattersToWiring(c call, fn *ir.Func) bool {
	return fn.Effects&ir.Wires != 0 || len(fn.Blocks) <= smallFunction || slices.ContainsFunc(c.args, func(arg *value) bool {
		return arg.is(cachedClient|cacheReader|directClient) || len(arg.funcs) > 0 || len(arg.fields) > 0
	})
}

func (p *Program) addSlot(seen ir.Slot) {
	slot := p.slots[seen.Name]
	p.slots[seen.Name] = ir.Slot{
		Name: seen.Name, Cached: slot.Cached || seen.Cached, Cache: slot.Cache || seen.Cache, Direct: slot.Direct || seen.Direct,
		Funcs: sortedUnion(slot.Funcs, seen.Funcs), Types: sortedUnion(slot.Types, seen.Types),
	}
}

func (p *Program) exportSlots() {
	for _, name := range slices.Sorted(maps.Keys(p.ownSlots)) {
		p.own.Slots = append(p.own.Slots, p.slots[name])
	}
}

func sortedUnion(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// wired adds what the slot holds to v, if this run did not see it being stored.
func (m *machine) wired(name string, address, v *value) *value {
	slot, ok := m.slots[name]
	if !ok {
		return v
	}
	if content := m.contents(address); content != nil && !content.is(open) {
		return v
	}
	v = v.clone()
	if slot.Cached {
		v.flags |= cachedClient
	}
	if slot.Cache {
		v.flags |= cacheReader
	}
	if slot.Direct {
		v.flags |= directClient
	}
	v.types = union(v.types, slot.Types, maxSet)
	for _, id := range slot.Funcs[:min(len(slot.Funcs), maxSet)] {
		v.flags &^= open
		v.funcs = append(slices.Clip(v.funcs), &closure{id: id})
	}
	return v
}
