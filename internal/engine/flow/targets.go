package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// target is one possible callee.
type target struct {
	value.Closure
	// fn is nil if the call is a library's.
	fn       *program.Func
	receiver *value.Value // replaces the first argument
	// typeName is that of the value behind an interface.
	typeName string
}

// identity tells the target from the others of its call.
func (t target) identity() string { return cmp.Or(t.typeName, t.ID, "unseen") }

// targets returns what a call may run. It returns none for a library call.
func (m *machine) targets(c call) []target {
	switch {
	case c.Dynamic:
		targets := make([]target, len(c.function.Funcs))
		for i, f := range c.function.Funcs {
			targets[i] = target{Closure: *f, fn: m.body(c, f.ID, f.Library)}
		}
		if c.function.Is(value.Open|value.Blurred) && len(targets) > 0 {
			targets = append(targets, target{}) // or one that was not seen
		}
		return targets
	case c.Method != "":
		return m.implementations(c, c.arg(0), nil)
	}
	if fn := m.body(c, c.Func, c.Library); fn != nil {
		return []target{{fn: fn}}
	}
	return nil
}

// body returns the function to run for a call, or nil to go by its row.
func (m *machine) body(c call, id string, library knowledge.Call) *program.Func {
	if !library.DefersToBody() {
		return nil
	}
	if fn := m.Program.Own(id); fn != nil || library.Op != knowledge.Unknown || !m.followsIntoDependency(c) {
		return fn
	}
	return m.Program.Find(id)
}

// followsIntoDependency reports whether another module's function is worth reading for a call.
func (m *machine) followsIntoDependency(c call) bool {
	isTracked := func(v *value.Value, _ []string) bool {
		return len(v.Origins)+len(v.Funcs) > 0 || v.Is(value.Conflict|value.AnyClient) || value.HasMark[*flattened](v) || m.Program.Workloads.Has(v.TypeName())
	}
	if !m.Program.ReadsDependencies() {
		return false
	}
	// A closure that a dependency has made may have captured such a value.
	return c.TakesClient || c.Dynamic || c.GivesReconciler || c.MakesError || slices.ContainsFunc(c.args, func(arg *value.Value) bool { return m.walk(arg, Near, isTracked) })
}

// implementations resolves an interface call by the receiver's known types, or else by the
// project's types that have the interface's methods. within holds the types that embed the receiver.
func (m *machine) implementations(c call, receiver *value.Value, within []string) []target {
	op := c.Library.Op
	// A wrapper that set-up code puts around a client may change what a read gives, but a write stays a write.
	if op == knowledge.DeepCopy || op == knowledge.GetInformer || receiver.Is(value.WiredTypes) && op != knowledge.Unknown && !c.Library.Reads() {
		return nil
	}
	candidates := receiver.Types
	if op == knowledge.Unknown && within == nil && (len(candidates) == 0 || receiver.Is(value.OtherTypes|value.Blurred)) {
		candidates = value.Union(candidates, m.Program.Implementers(c.Interface, c.fr.fn.Package))
	}
	var targets []target
	for _, typeName := range candidates {
		method, ok := m.Program.Method(typeName, c.Method, false)
		if !ok && op == knowledge.Unknown && m.followsIntoDependency(c) {
			method, ok = m.Program.Method(typeName, c.Method, true)
		}
		if !ok || slices.Contains(within, typeName) {
			continue
		}
		self := m.embedded(receiver, method)
		if method.Func == "" {
			targets = append(targets, m.implementations(c, self, append(slices.Clip(within), typeName))...)
		} else if fn := m.methodBody(c, method.Func); fn != nil {
			if method.ByValue && len(self.Places) > 0 {
				self = m.loadAll(self, "", false)
			}
			targets = append(targets, target{fn: fn, receiver: self, typeName: typeName})
		}
	}
	return targets
}

func (m *machine) methodBody(c call, id string) *program.Func {
	if fn := m.Program.Own(id); fn != nil {
		return fn
	}
	return m.body(c, id, c.Library)
}

// embedded returns the part of a receiver that a promoted method is called on.
func (m *machine) embedded(self *value.Value, method ir.Method) *value.Value {
	for _, field := range method.Via {
		switch {
		case len(self.Places) == 0:
			self = m.follow(self.Child(field.Step), field.Refers)
		case field.Refers:
			self = m.loadAll(self, field.Step, true)
		default:
			self = addressOf(self, field.Step)
		}
	}
	return self
}
