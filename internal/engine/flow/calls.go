package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// call is a call with its operands evaluated.
type call struct {
	*ir.Callee
	fr       *frame
	pos      ir.Pos
	function *Value // if Dynamic
	args     []*Value
	via      *adapter
	// isAmbiguous is set if it has several possible callees.
	isAmbiguous bool
}

func (c call) at() Point { return c.fr.at(c.pos) }

func (c call) site() *model.Site {
	site := c.at().Site()
	if c.isAmbiguous && c.pos.Line > 0 {
		site.Ambiguous = true
	}
	return site
}

func (c call) arg(i int) *Value {
	if i == knowledge.Last {
		i = max(len(c.args)-1, 0)
	}
	if i < len(c.args) {
		return c.args[i]
	}
	return zero
}

func (c call) object() *Value { return c.arg(c.Library.Object) }

// ending returns the call's results, with last as the last one.
func (c call) ending(last *Value) []*Value {
	results := make([]*Value, c.Results)
	for i := range results {
		if results[i] = last; i < c.Results-1 {
			results[i] = opaque()
		}
	}
	return results
}

// starting returns the call's results, with first as the first one.
func (c call) starting(first *Value) []*Value {
	results := c.ending(first)
	slices.Reverse(results)
	return results
}

// as returns the call as one that a table row describes.
func (c call) as(library knowledge.Call) call {
	callee := *c.Callee
	callee.Library = library
	c.Callee = &callee
	return c
}

// callback returns the call that a library function makes of one passed to it.
func (c call) callback(function *Value, results int, via *adapter, args ...*Value) call {
	return call{Callee: &ir.Callee{Dynamic: true, Results: results}, fr: c.fr, pos: c.pos, function: function, args: args, via: via}
}

func (m *machine) prepare(fr *frame, instr *ir.Instr) call {
	c := call{Callee: instr.Callee, fr: fr, pos: instr.Pos, args: fr.all(instr.Args)}
	if c.Dynamic {
		c.function = fr.get(c.Value)
	}
	return c
}

// dispatch makes a call, and reports whether it returns.
func (m *machine) dispatch(c call) ([]*Value, bool) {
	targets := m.targets(c)
	switch {
	case len(targets) == 0 && c.Dynamic && c.function.is(iterator):
		return m.iterate(c), true
	case len(targets) == 0:
		return m.library(c)
	case len(targets) == 1:
		return m.callTarget(c, targets[0])
	case len(targets) > maxCallees:
		return m.passOver(c, calleeLimit)
	}
	c.isAmbiguous = true
	if m.isOnPath() {
		chosen, ok := m.chooseTarget(c, targets)
		if !ok {
			return nil, false
		}
		return m.callTarget(c, chosen)
	}
	var returns []path
	before := m.state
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

// passOver makes a call as one of an unknown function, because of a limit.
func (m *machine) passOver(c call, limit string) ([]*Value, bool) {
	if m.trial == nil || m.carriesConflict(c) {
		m.reach(limit)
	}
	for _, arg := range c.args {
		m.walk(arg, Near, func(v *Value, _ []string) bool {
			if o, ok := v.Live(); ok {
				m.perhapsHolds(claim{kind: passedOver, read: o.Read, detail: limit})
			}
			return false
		})
	}
	c = c.as(knowledge.Call{})
	c.TakesClient = true // or may have one
	return m.library(c)
}

func (m *machine) callTarget(c call, t target) ([]*Value, bool) {
	fn := t.fn
	if fn == nil {
		c = c.as(t.library)
		c.Dynamic = t.id == ""
		if t.library.Op != knowledge.Unknown {
			c.Func = t.id
		}
		return m.library(c)
	}
	if m.trial != nil && fn.Does&ir.Writes != 0 {
		m.trial.WroteAgain = true
	}
	isBesideTrial := m.trial != nil && !m.isOnPath() && !m.mattersToTrial(c, fn, t.bindings)
	if isBesideTrial || m.SetUpOnly && !mattersToSetUp(c, fn) || m.addsNothing(c, fn) {
		m.forgetResults(c)
		return c.ending(opaque()), true
	}
	if m.historyOf(fn).active > 0 && isRecursive(c, t) {
		return m.library(c.as(knowledge.Call{}))
	}
	if m.historyOf(fn).active == maxActive {
		return m.passOver(c, activeLimit)
	}
	if c.fr.depth == maxDepth {
		m.cut(depthLimit)
		return m.passOver(c, depthLimit)
	}
	args := c.args
	if c.Spread > 0 {
		fixed := len(args) - c.Spread
		list := m.appendTo(zero, args[fixed:], false)
		if m.isOnPath() {
			list = m.grow(zero, args[fixed:], false, list)
		}
		args = append(slices.Clone(args[:fixed]), list)
	}
	if t.receiver != nil {
		args = append([]*Value{t.receiver}, args[1:]...)
	}
	if m.observing() {
		m.emit(&Entering{c.at(), fn.ID, args})
	}
	return m.callFunc(c, fn, args, t.bindings)
}

// forgetResults lets a call that is not run change the Results that it is given pointers to.
func (m *machine) forgetResults(c call) {
	for _, arg := range c.args {
		if arg.TypeName() == kube.ReconcilePackage+".Result" && len(arg.places) == 1 {
			m.put(arg.places[0], opaque())
		}
	}
}

// enter runs a function's body for a call that is made at site.
func (m *machine) enter(c call, site *model.Site, fn *program.Func, args, bindings []*Value) ([]*Value, bool) {
	fr := m.newFrame(fn, args, bindings)
	fr.parent, fr.depth, fr.site, fr.via, fr.args = c.fr, c.fr.depth+1, site, c.via, c.args
	fr.callerDefers, m.defers = m.defers, nil
	if m.isOnPath() {
		fr.guide = c.fr.guide.Enter(fn, site)
	}
	results, ok := m.leave(fr, m.run(fr))
	if ok && len(results) != c.Results {
		results = c.ending(opaque())
	}
	return results, ok
}

// isRecursive reports whether a call would only run again what an active one is running.
func isRecursive(c call, t target) bool {
	fn := t.fn
	for active := c.fr; active != nil; active = active.parent {
		// A function from a wired field has no bindings, and so stands for every instance.
		if active.fn == fn && (t.bindings == nil || slices.Equal(active.regs[fn.Params:fn.Params+fn.Free], t.bindings)) && !passesFunction(c.args, active.args) {
			return true
		}
	}
	return false
}

// passesFunction reports whether a call hands over another function than the
// active call did, as nested uses of one wrapper do.
func passesFunction(args, active []*Value) bool {
	for i, arg := range args {
		if i < len(active) && len(arg.funcs) == 1 && len(active[i].funcs) == 1 && arg.funcs[0].id != active[i].funcs[0].id {
			return true
		}
	}
	return false
}

// addsNothing reports whether fn is run as a root of its own, and a call from code
// such as main would only repeat that: nothing goes in, and nothing comes out.
func (m *machine) addsNothing(c call, fn *program.Func) bool {
	root := m.trace.Root
	if root.Role != model.Library || m.SetUpOnly || fn.InDependency || fn.File == "" || fn.Does&ir.Reads == 0 || fn.TakesObject || fn.Free > 0 {
		return false
	}
	if fn.Role != model.Library {
		return true
	}
	// A caller nearby may try it again after an error.
	if fn.ReturnsValue || fn.ReturnsError && fn.Package == root.Site.Package {
		return false
	}
	return !slices.ContainsFunc(c.args, func(arg *Value) bool {
		return len(arg.funcs) > 0 || arg.is(ownIdentity) || m.walk(arg, Near, func(v *Value, _ []string) bool { return len(v.origins) > 0 || kube.IsWorkload(v.TypeName()) })
	})
}

// newFrame binds what is known of the arguments, and makes up the rest.
func (m *machine) newFrame(fn *program.Func, args, bindings []*Value) *frame {
	fr := &frame{m: m, fn: fn, regs: make([]*Value, fn.Regs), consts: m.historyOf(fn).constants}
	m.trace.Steps += fn.Regs / 16
	copy(fr.regs[:fn.Params], args)
	copy(fr.regs[fn.Params:], bindings)
	for i, v := range fr.regs[:fn.Params+fn.Free] {
		if v == nil {
			fr.regs[i] = m.unseen(opaque())
		}
	}
	if m.observing() {
		m.trace.Visited[fn] = true
	}
	return fr
}

func (m *machine) constantsOf(fn *program.Func) []*Value {
	values := make([]*Value, len(fn.Consts))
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
			variable := m.newPlace(content)
			variable.object.isGlobal = true
			m.globals[c.Text] = pointerTo(variable)
		}
		values[i] = m.globals[c.Text]
	}
	return values
}

// leave merges a function's ways out, and reports whether there is any.
func (m *machine) leave(fr *frame, exits []path) ([]*Value, bool) {
	if len(exits) == 0 {
		return nil, false
	}
	results := m.merge(exits)
	m.defers = fr.callerDefers
	return results, true
}

// perhaps runs something that may also not happen. On one path it does, unless it never returns.
func (m *machine) perhaps(run func() bool) {
	paths := []path{{state: m.state}}
	if run() {
		paths = append(paths, path{state: m.state})
	}
	if m.isOnPath() {
		paths = paths[len(paths)-1:]
	}
	m.merge(paths)
}
