package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// call is a call with its operands evaluated.
type call struct {
	*ir.Callee
	fr       *frame
	pos      ir.Pos
	function *value // if Dynamic
	args     []*value
	via      *adapter
}

func (c call) site() *model.Site { return c.fr.siteAt(c.pos) }

func (c call) arg(i int) *value {
	if i < len(c.args) {
		return c.args[i]
	}
	return zero
}

func (c call) object() *value { return c.arg(c.Library.Object) }

// ending returns the call's results, with last as the last one.
func (c call) ending(last *value) []*value {
	results := make([]*value, c.Results)
	for i := range results {
		results[i] = opaque()
	}
	if c.Results > 0 {
		results[c.Results-1] = last
	}
	return results
}

func (m *machine) prepare(fr *frame, instr *ir.Instr) call {
	c := call{Callee: instr.Callee, fr: fr, pos: instr.Pos, args: fr.all(instr.Args)}
	for i, arg := range c.args {
		c.args[i] = m.narrowed(arg)
	}
	if c.Dynamic {
		c.function = fr.get(c.Value)
	}
	return c
}

// callback returns the call that a library function makes of one passed to it.
func (c call) callback(function *value, results int, via *adapter, args ...*value) call {
	return call{Callee: &ir.Callee{Dynamic: true, Results: results}, fr: c.fr, pos: c.pos, function: function, args: args, via: via}
}

// target is one possible callee.
type target struct {
	closure
	receiver *value // replaces the first argument
}

// dispatch makes a call, and reports whether it returns.
func (m *machine) dispatch(c call) ([]*value, bool) {
	targets := m.targets(c)
	if len(targets) == 0 {
		return m.library(c)
	}
	if len(targets) == 1 {
		return m.callTarget(c, targets[0])
	}
	var returns []path
	before := m.state
	m.ambiguous++
	defer func() { m.ambiguous-- }()
	for _, t := range targets {
		m.state = before
		if results, ok := m.callTarget(c, t); ok {
			returns = append(returns, path{state: m.state, values: results})
		}
	}
	if len(returns) == 0 {
		return nil, false
	}
	return m.merge(returns), true
}

func (m *machine) targets(c call) []target {
	switch {
	case c.Dynamic:
		targets := make([]target, len(c.function.funcs))
		for i, f := range c.function.funcs {
			targets[i].closure = *f
		}
		if c.function.is(open) && len(targets) > 0 {
			targets = append(targets, target{}) // or one that was not seen
		}
		return targets
	case c.Method != "":
		return m.implementations(c.Callee, c.arg(0), maxEmbedding)
	case c.Library.Op <= kube.Pure && m.funcs[c.Func] != nil:
		return []target{{closure: closure{id: c.Func}}}
	}
	return nil
}

const (
	maxEmbedding       = 3
	maxImplementations = 24
)

// implementations resolves an interface call by the receiver's known types, or
// else by the project's types that have the interface's methods.
func (m *machine) implementations(callee *ir.Callee, receiver *value, depth int) []target {
	if callee.Library.Op == kube.DeepCopy {
		return nil
	}
	candidates := receiver.types
	if len(candidates) == 0 && callee.Library.Op == kube.Unknown && depth == maxEmbedding {
		if candidates = m.implementers(callee); len(candidates) > maxImplementations {
			return nil
		}
	}
	var targets []target
	for _, typeName := range candidates {
		method, ok := m.methods[typeMethod{typeName, callee.Method}]
		if !ok {
			continue
		}
		self := receiver
		for _, embedded := range method.Via {
			switch {
			case len(self.places) == 0:
				self = m.follow(self.child(embedded.Step), embedded.Refers)
			case embedded.Refers:
				self = m.loadAll(self, embedded.Step, true)
			default:
				self = addressOf(self, embedded.Step)
			}
		}
		if method.Func == "" && depth > 0 {
			targets = append(targets, m.implementations(callee, self, depth-1)...)
		} else if m.funcs[method.Func] != nil {
			if method.ByValue && len(self.places) > 0 {
				self = m.loadAll(self, "", false)
			}
			targets = append(targets, target{closure{id: method.Func}, self})
		}
	}
	return targets
}

func (m *machine) callTarget(c call, t target) ([]*value, bool) {
	fn := m.funcs[t.id]
	if fn == nil || t.library.Op > kube.Pure {
		callee := *c.Callee
		callee.Library, callee.Dynamic = t.library, t.id == ""
		c.Callee = &callee
		return m.library(c)
	}
	if m.trial != nil && !m.mattersToTrial(c, fn, t.bindings) || m.wiring && !mattersToWiring(c, fn) || m.addsNothing(c, fn) {
		return c.ending(opaque()), true
	}
	if fn.Effects&(ir.Writes|ir.Enqueues) == 0 && m.spent[fn] > allowance && !m.carriesConflict(c) {
		return m.unknown(c), true
	}
	for active := c.fr; active != nil; active = active.parent {
		if active.fn == fn && (fn.Free == 0 || slices.Equal(active.regs[fn.Params:fn.Params+fn.Free], t.bindings)) && !passesFunction(c.args, active.args) {
			return m.unknown(c), true // recursion
		}
	}
	if c.fr.depth == maxDepth {
		m.stop(depthLimit)
		return m.unknown(c), true
	}
	args := c.args
	if c.Spread > 0 {
		fixed := len(args) - c.Spread
		args = append(slices.Clone(args[:fixed]), m.appendTo(zero, args[fixed:], false))
	}
	fr := m.newFrame(fn, args, t.bindings)
	if t.receiver != nil {
		fr.regs[0] = t.receiver
	}
	fr.parent, fr.depth, fr.site, fr.via = c.fr, c.fr.depth+1, c.site(), c.via
	fr.args = c.args
	fr.callerDefers, m.defers = m.defers, nil
	before := m.steps
	results, ok := m.leave(fr, m.run(fr))
	m.spent[fn] += m.steps - before
	if ok && len(results) != c.Results {
		results = c.ending(opaque())
	}
	return results, ok
}

// addsNothing reports whether fn has been run by itself, and a call from code such
// as main would only repeat that: nothing goes in, and nothing comes out.
func (m *machine) addsNothing(c call, fn *ir.Func) bool {
	if m.root.Role != model.Library || m.wiring || fn.Effects&ir.Reads == 0 || fn.ReturnsValue || fn.TakesObject || fn.Free > 0 {
		return false
	}
	if fn.Package == m.root.Site.Package {
		return fn.Role == model.Worker
	}
	return !slices.ContainsFunc(c.args, func(arg *value) bool {
		return m.walk(arg, 1, func(v *value, _ []string) bool {
			return len(v.funcs)+len(v.origins) > 0 || kube.IsWorkload(v.typeName())
		})
	})
}

// passesFunction reports whether a call hands over another function than the
// active call did, as nested uses of one wrapper do.
func passesFunction(args, active []*value) bool {
	for i, arg := range args {
		if i < len(active) && len(arg.funcs) == 1 && len(active[i].funcs) == 1 && arg.funcs[0].id != active[i].funcs[0].id {
			return true
		}
	}
	return false
}

// newFrame binds what is known of the arguments, and makes up the rest.
func (m *machine) newFrame(fn *ir.Func, args, bindings []*value) *frame {
	fr := &frame{fn: fn, regs: make([]*value, fn.Regs), consts: m.constantsOf(fn)}
	m.steps += fn.Regs / 16
	copy(fr.regs[:fn.Params], args)
	copy(fr.regs[fn.Params:], bindings)
	for i, v := range fr.regs[:fn.Params+fn.Free] {
		if v == nil {
			fr.regs[i] = m.unseen(opaque())
		}
	}
	if m.observing() {
		m.visited[fn] = true
	}
	return fr
}

func (m *machine) constantsOf(fn *ir.Func) []*value {
	values, ok := m.constants[fn]
	if ok {
		return values
	}
	values = make([]*value, len(fn.Consts))
	for i, c := range fn.Consts {
		if c.Kind != ir.GlobalConst {
			values[i] = constantValue(c)
			continue
		}
		if m.globals[c.Text] == nil {
			content := opaque()
			if c.Text == kube.DryRunAll {
				content.flags |= dryRun
			}
			content.text = c.Text // enough to tell one finalizer's name from another's
			m.globals[c.Text] = pointerTo(m.newPlace(content))
		}
		values[i] = m.globals[c.Text]
	}
	m.constants[fn] = values
	return values
}

// leave merges a function's ways out, and reports whether there is any.
func (m *machine) leave(fr *frame, exits []path) ([]*value, bool) {
	if len(exits) == 0 {
		return nil, false
	}
	results := m.merge(exits)
	m.defers = fr.callerDefers
	return results, true
}

// perhaps runs something that may also not happen.
func (m *machine) perhaps(run func() bool) {
	paths := []path{{state: m.state}}
	if run() {
		paths = append(paths, path{state: m.state})
	}
	m.merge(paths)
}
