package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// Links is what set-up code decides for the reconcilers. The two never call each
// other, so what one stores in a field reaches the other through a slot: one
// record for that field in all instances.
type Links struct {
	// Slots is by "import/path.Type.Field", or by the name of a package-level variable.
	Slots    map[string]*Slot
	Managers []*model.Manager
	// Controllers holds those that run the root.
	Controllers []*model.Controller
	// HasUnseenWrapper is set if none is seen, and the root is given to a wrapper.
	HasUnseenWrapper bool
	// Uncached holds the types that bypass the cache of any client.
	Uncached []string
	// These are set if the binary makes no controller-runtime client with another identity, and none but its managers'.
	ClientsAreOwn, ClientsAreManagers bool
	// LacksMain is set if the host cannot see the set-up code. A reconciler's only client then counts as its manager's.
	LacksMain bool
}

// Slot lists what was seen stored in one field.
type Slot struct {
	flags flags
	marks []Mark
	// lacking holds the provenance that some value did not have.
	lacking flags
	// Funcs and Types are sorted.
	Funcs, Types []string
}

// Add notes one more value. isDead is set if no code leads to the store, so that an unknown value means nothing.
func (s *Slot) Add(v *Value, isDead bool) {
	if v.truth != Zero && (!isDead || v.is(anyClient)) {
		s.lacking |= provenance &^ v.flags
	}
	s.flags = (s.flags | v.flags&(anyClient|otherTypes|provenance)) &^ s.lacking
	if len(v.types) == 0 && v.truth != Zero {
		s.flags |= otherTypes
	}
	s.Funcs, s.Types = sortedUnion(s.Funcs, v.Funcs()), sortedUnion(s.Types, v.types)
	for _, mark := range v.marks {
		if mark.traits()&timeless != 0 {
			s.marks = union(s.marks, []Mark{mark})
		}
	}
}

// Clients names the kinds of client that the slot holds.
func (s *Slot) Clients() []string {
	var kinds []string
	for flag, name := range map[flags]string{cachedClient: "cached client", cacheReader: "cache", directClient: "uncached client"} {
		if s.flags&flag != 0 {
			kinds = append(kinds, name)
		}
	}
	slices.Sort(kinds)
	return kinds
}

// IsEmpty reports whether nothing is known of what the slot holds.
func (s *Slot) IsEmpty() bool {
	return s.flags&(anyClient|provenance) == 0 && len(s.marks)+len(s.Funcs)+len(s.Types) == 0
}

func sortedUnion(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// wired adds what the slot holds to v, if this run did not see it being stored.
func (m *machine) wired(name string, address, v *Value) *Value {
	slot := m.Links.Slots[name]
	if slot == nil || slot.IsEmpty() {
		return v
	}
	if content := m.contents(address); content != nil && !content.is(open) {
		return v
	}
	v = v.clone()
	v.flags |= slot.flags
	if len(v.types) == 0 && len(slot.Types) > 0 {
		v.flags |= wiredTypes
	}
	v.types, v.marks = union(v.types, slot.Types), union(v.marks, slot.marks)
	for _, id := range slot.Funcs {
		v.flags &^= open
		v.funcs = append(slices.Clip(v.funcs), &closure{id: id})
	}
	return v
}

// mattersToSetUp reports whether a callee can store a client, a function or an implementation.
func mattersToSetUp(c call, fn *program.Func) bool {
	return fn.Does&ir.Wires != 0 || c.GivesReconciler || len(fn.Blocks) <= smallBlocks || slices.ContainsFunc(c.args, func(arg *Value) bool {
		return arg.is(anyClient|ownIdentity) || len(arg.funcs)+len(arg.fields)+len(arg.marks) > 0
	})
}
