package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// Links is what set-up code decides for the reconcilers. The two never call each
// other, so what one stores in a field reaches the other through a slot: one
// record for that field in all instances.
type Links struct {
	// Slots is by "import/path.Type.Field", or by the name of a package-level variable.
	Slots map[string]*Slot
	// OwnSlots takes the place of some of those, where the root's instances are told from others.
	OwnSlots map[string]*Slot
	Managers []*model.Manager
	// Controllers holds those that run the root.
	Controllers []*model.Controller
	// HasUnseenWrapper is set if none is seen, and the root is given to a wrapper.
	HasUnseenWrapper bool
	// WrapperMayRequeue is set if one of the user's own wrappers around it asks for passes itself.
	WrapperMayRequeue bool
	// Uncached holds the types that bypass the cache of any client.
	Uncached []string
	// LooselyUncached holds those in lists that were not seen to reach a manager. They may be of any client whose options are not all known.
	LooselyUncached []string
	// These are set if the binary makes no controller-runtime client with another identity, and none but its managers'.
	ClientsAreOwn, ClientsAreManagers bool
	// LacksMain is set if the host cannot see the set-up code. A reconciler's only client then counts as its manager's.
	LacksMain bool
}

// slot returns nil if nothing is known of what one holds.
func (l *Links) slot(name string) *Slot {
	if slot := cmp.Or(l.OwnSlots[name], l.Slots[name]); slot != nil && !slot.IsEmpty() {
		return slot
	}
	return nil
}

// Slot lists what was seen stored in one field.
type Slot struct {
	flags value.Flags
	marks []value.Mark
	// lacking holds the flags that some value did not have, of those that all must have.
	lacking value.Flags
	// Funcs and Types are sorted.
	Funcs, Types []string
}

// Add notes one more value. isDead is set if no code leads to the store, so that an unknown value means nothing.
func (s *Slot) Add(v *value.Value, isDead bool) {
	const onAll = value.Provenance | value.DryClient
	if v.Truth != value.Zero && (!isDead || v.Is(value.AnyClient)) {
		s.lacking |= onAll &^ v.Flags
	}
	s.flags = (s.flags | v.Flags&(value.AnyClient|value.OtherTypes|onAll)) &^ s.lacking
	if len(v.Types) == 0 && v.Truth != value.Zero {
		s.flags |= value.OtherTypes
	}
	s.Funcs, s.Types = sortedUnion(s.Funcs, v.FuncIDs()), sortedUnion(s.Types, v.Types)
	for _, mark := range v.Marks {
		if value.IsTimeless(mark) {
			s.marks = value.Union(s.marks, []value.Mark{mark})
		}
	}
}

// Clients names the kinds of client that the slot holds.
func (s *Slot) Clients() []string {
	var kinds []string
	for flag, name := range map[value.Flags]string{value.CachedClient: "cached client", value.CacheReader: "cache", value.DirectClient: "uncached client"} {
		if s.flags&flag != 0 {
			kinds = append(kinds, name)
		}
	}
	slices.Sort(kinds)
	return kinds
}

// IsEmpty reports whether nothing is known of what the slot holds.
func (s *Slot) IsEmpty() bool {
	return s.flags&(value.AnyClient|value.Provenance|value.DryClient) == 0 && len(s.marks)+len(s.Funcs)+len(s.Types) == 0
}

func sortedUnion(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// wired adds what the slot holds to v, if this run did not see it being stored.
func (m *machine) wired(name string, address, v *value.Value) *value.Value {
	if name == "" {
		return v
	}
	slot := m.Links.slot(name)
	if slot == nil {
		return v
	}
	if content := m.contents(address); content != nil && !content.Is(value.Open) {
		return v
	}
	return slot.addTo(v)
}

// addTo returns v as a value that may be any of those in the slot.
func (s *Slot) addTo(v *value.Value) *value.Value {
	v = v.Clone()
	v.Flags |= s.flags
	if len(v.Types) == 0 && len(s.Types) > 0 {
		v.Flags |= value.WiredTypes
	}
	v.Types, v.Marks = value.Union(v.Types, s.Types), value.Union(v.Marks, s.marks)
	for _, id := range s.Funcs {
		v.Flags &^= value.Open
		v.Funcs = append(slices.Clip(v.Funcs), &value.Closure{ID: id})
	}
	return v
}

// mattersToSetUp reports whether a callee can store a client, a function or an implementation.
func mattersToSetUp(c call, fn *program.Func) bool {
	return fn.Does&ir.Wires != 0 || c.GivesReconciler || len(fn.Blocks) <= smallBlocks || slices.ContainsFunc(c.args, func(arg *value.Value) bool {
		return arg.Is(value.AnyClient|value.OwnIdentity) || len(arg.Funcs)+len(arg.Fields)+len(arg.Marks) > 0
	})
}
