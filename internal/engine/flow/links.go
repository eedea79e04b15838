package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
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
	// Uncached holds the types that bypass the cache of any client.
	Uncached []string
}

// Slot lists what was seen stored in one field.
type Slot struct {
	flags flags
	marks []Mark
	// Funcs and Types are sorted.
	Funcs, Types []string
}

// Add notes one more value.
func (s *Slot) Add(v *Value) {
	s.flags |= v.flags & (anyClient | otherTypes)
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
	return s.flags&anyClient == 0 && len(s.marks)+len(s.Funcs)+len(s.Types) == 0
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
		return arg.is(anyClient) || len(arg.funcs)+len(arg.fields)+len(arg.marks) > 0
	})
}

// client returns the client that a call gives.
func (m *machine) client(c call) *Value {
	client := opaque()
	switch c.Library.Op {
	case knowledge.ManagerClient, knowledge.ManagerCache:
		for managed := range MarksOf[*Managed](c.arg(0)) {
			client = client.Marked(managed)
		}
		if c.Library.Op == knowledge.ManagerCache {
			return client.with(cacheReader)
		}
		return client.with(cachedClient)
	case knowledge.WithReader:
		return c.arg(0).with(withReader)
	case knowledge.DryRunClient:
		return c.arg(0).with(dryClient)
	case knowledge.SubResource:
		if c.arg(1).text == "status" {
			return c.arg(0)
		}
		return client.with(otherSubresource)
	case knowledge.NewClient:
		if options := c.arg(1); !options.is(open) && options.Child("Cache").truth != Zero {
			return client.with(cachedClient)
		}
	}
	return client.with(directClient)
}

// sourceOf decides where a controller-runtime client reads the named type from.
func (m *machine) sourceOf(c call, typeName string) knowledge.Source {
	client, source := c.arg(c.Library.Client), c.Library.Source
	if embedded := m.embeddedClient(client); embedded != nil && source == knowledge.UnknownSource {
		client, source = embedded, knowledge.Injected
	}
	switch {
	case source == knowledge.Uncached, client.is(directClient), c.Library.Helper && client.is(withReader):
		return knowledge.Uncached
	case source == knowledge.Cached, client.is(cacheReader):
		return knowledge.Cached
	case source != knowledge.Injected && !client.is(cachedClient):
		return knowledge.UnknownSource
	case slices.Contains(m.Links.Uncached, typeName):
		return knowledge.Uncached
	}
	var managers []*model.Manager
	for managed := range MarksOf[*Managed](client) {
		managers = append(managers, managed.Manager)
	}
	if managers == nil {
		managers = m.Links.Managers // it is the client of any of them
	}
	return agreedSource(managers, typeName)
}

// embeddedClient returns the client.Client in a reconciler that is itself used as a reader, or nil.
func (m *machine) embeddedClient(reader *Value) *Value {
	const statusKey = "Status()_"
	method, ok := m.Program.Method(reader.TypeName(), statusKey, false)
	if !ok || method.Func != "" || len(method.Via) != 1 {
		return nil
	}
	step := method.Via[0].Step
	return m.wired(reader.TypeName()+"."+step, addressOf(reader, step), m.embedded(reader, method))
}

// agreedSource returns where all the managers' clients read a type from.
func agreedSource(managers []*model.Manager, typeName string) knowledge.Source {
	sourceFor := func(manager *model.Manager) knowledge.Source {
		if slices.Contains(manager.Uncached, typeName) || kube.IsUnstructured(typeName) && !manager.CachesUnstructured {
			return knowledge.Uncached
		}
		return knowledge.Cached
	}
	if len(managers) == 0 {
		return sourceFor(&model.Manager{})
	}
	first := sourceFor(managers[0])
	if slices.ContainsFunc(managers, func(other *model.Manager) bool { return sourceFor(other) != first }) {
		return knowledge.UnknownSource
	}
	return first
}
