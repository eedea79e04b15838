package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// call is a call with its operands evaluated.
type call struct {
	*ir.Callee
	fr       *frame
	pos      ir.Pos
	function *value.Value // if Dynamic
	args     []*value.Value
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

func (c call) arg(i int) *value.Value {
	if i == knowledge.Last {
		i = max(len(c.args)-1, 0)
	}
	if i < len(c.args) {
		return c.args[i]
	}
	return value.ZeroConstant
}

func (c call) object() *value.Value { return c.arg(c.Library.Object) }

// ending returns the call's results, with last as the last one.
func (c call) ending(last *value.Value) []*value.Value {
	results := make([]*value.Value, c.Results)
	for i := range results {
		results[i] = last
		if i < c.Results-1 {
			results[i] = value.Unknown()
		}
	}
	return results
}

// starting returns the call's results, with first as the first one.
func (c call) starting(first *value.Value) []*value.Value {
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
func (c call) callback(function *value.Value, results int, via *adapter, args ...*value.Value) call {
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
func (m *machine) dispatch(c call) ([]*value.Value, bool) {
	targets := m.targets(c)
	switch {
	case len(targets) == 0 && c.Dynamic && c.function.Is(value.Iterator):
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
	// A loop's body runs once, but its turns go through a table of steps. So each may come after any of the earlier ones.
	areSteps := m.observing() && !m.SetUpOnly && c.fr.fn.Blocks[c.fr.block].InLoop
	for _, t := range targets {
		m.state = before
		results, ok := m.callTarget(c, t)
		if !ok {
			continue
		}
		returns = append(returns, path{state: m.state, values: results})
		if areSteps {
			before, _ = m.joinStates([]path{{state: before}, {state: m.state}})
		}
	}
	if len(returns) == 0 {
		return nil, false
	}
	return m.merge(returns), true
}

// passOver makes a call as one of an unknown function, because of a limit.
func (m *machine) passOver(c call, limit string) ([]*value.Value, bool) {
	if m.trial == nil || m.carriesConflict(c) {
		m.reach(limit)
	}
	for _, arg := range c.args {
		m.walk(arg, Near, func(v *value.Value, _ []string) bool {
			if o, ok := v.Live(); ok {
				m.perhapsHolds(fact.Claim{Kind: passedOver, Read: o.Read, Detail: limit})
			}
			return false
		})
	}
	c = c.as(knowledge.Call{})
	c.TakesClient = true // or may have one
	return m.library(c)
}

func (m *machine) callTarget(c call, t target) ([]*value.Value, bool) {
	fn := t.fn
	if fn == nil {
		c = c.as(t.Library)
		c.Dynamic = t.ID == ""
		if t.Library.Op != knowledge.Unknown {
			c.Func = t.ID
		}
		return m.library(c)
	}
	if m.trial != nil && fn.Does&ir.Writes != 0 {
		m.trial.WroteAgain = true
	}
	isBesideTrial := m.trial != nil && !m.isOnPath() && !m.mattersToTrial(c, fn, t.Bindings)
	if isBesideTrial || m.SetUpOnly && !mattersToSetUp(c, fn) || m.addsNothing(c, fn) {
		m.forgetResults(c)
		return c.ending(value.Unknown()), true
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
		list := m.appendTo(value.ZeroConstant, args[fixed:], false)
		if m.isOnPath() {
			list = m.grow(value.ZeroConstant, args[fixed:], false, list)
		}
		args = append(slices.Clone(args[:fixed]), list)
	}
	if t.receiver != nil {
		args = append([]*value.Value{t.receiver}, args[1:]...)
	}
	if m.observing() {
		m.emit(&Entering{c.at(), fn.ID, args})
	}
	return m.callFunc(c, fn, args, t.Bindings)
}

// forgetResults lets a call that is not run change the Results that it is given pointers to.
func (m *machine) forgetResults(c call) {
	for _, arg := range c.args {
		if arg.TypeName() == kube.ReconcilePackage+".Result" && len(arg.Places) == 1 {
			m.put(arg.Places[0], value.Unknown())
		}
	}
}

// enter runs a function's body for a call that is made at site.
func (m *machine) enter(c call, site *model.Site, fn *program.Func, args, bindings []*value.Value) ([]*value.Value, bool) {
	fr := m.newFrame(fn, args, bindings)
	fr.parent, fr.depth, fr.site, fr.via, fr.args = c.fr, c.fr.depth+1, site, c.via, c.args
	fr.callerDefers, m.defers = m.defers, nil
	if m.isOnPath() {
		fr.guide = c.fr.guide.Enter(fn, site)
	}
	results, ok := m.leave(fr, m.run(fr))
	if ok && len(results) != c.Results {
		results = c.ending(value.Unknown())
	}
	return results, ok
}

// isRecursive reports whether a call would only run again what an active one is running.
func isRecursive(c call, t target) bool {
	fn := t.fn
	for active := c.fr; active != nil; active = active.parent {
		// A function from a wired field has no bindings, and so stands for every instance.
		if active.fn == fn && (t.Bindings == nil || slices.Equal(active.regs[fn.Params:fn.Params+fn.Free], t.Bindings)) && !passesFunction(c.args, active.args) {
			return true
		}
	}
	return false
}

// passesFunction reports whether a call hands over another function than the
// active call did, as nested uses of one wrapper do.
func passesFunction(args, active []*value.Value) bool {
	for i, arg := range args {
		if i < len(active) && len(arg.Funcs) == 1 && len(active[i].Funcs) == 1 && arg.Funcs[0].ID != active[i].Funcs[0].ID {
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
	return !slices.ContainsFunc(c.args, func(arg *value.Value) bool {
		return len(arg.Funcs) > 0 || arg.Is(value.OwnIdentity) || m.walk(arg, Near, func(v *value.Value, _ []string) bool {
			return len(v.Origins) > 0 || m.Program.Workloads.Has(v.TypeName())
		})
	})
}

// newFrame binds what is known of the arguments, and makes up the rest.
func (m *machine) newFrame(fn *program.Func, args, bindings []*value.Value) *frame {
	fr := &frame{m: m, fn: fn, regs: make([]*value.Value, fn.Regs), consts: m.historyOf(fn).constants}
	m.trace.Steps += fn.Regs / 16
	copy(fr.regs[:fn.Params], args)
	copy(fr.regs[fn.Params:], bindings)
	for i, v := range fr.regs[:fn.Params+fn.Free] {
		switch {
		case v != nil:
		case i < fn.Params:
			fr.regs[i] = m.unseen(value.Unknown())
		default:
			fr.regs[i] = m.captured(fn, i-fn.Params)
		}
	}
	if m.observing() {
		m.trace.Visited[fn] = true
	}
	return fr
}

func (m *machine) constantsOf(fn *program.Func) []*value.Value {
	values := make([]*value.Value, len(fn.Consts))
	for i, c := range fn.Consts {
		if c.Kind != ir.GlobalConst {
			values[i] = constantValue(c)
			continue
		}
		if m.globals[c.Text] == nil {
			content := value.Unknown()
			if c.Text == kube.DryRunAll {
				content.Flags |= value.DryRun
			}
			content.Text = c.Text // enough to tell one finalizer's name from another's
			variable := m.newPlace(content)
			variable.Object.IsGlobal = true
			m.globals[c.Text] = value.PointerTo(variable)
		}
		values[i] = m.globals[c.Text]
	}
	return values
}

// leave merges a function's ways out, and reports whether there is any.
func (m *machine) leave(fr *frame, exits []path) ([]*value.Value, bool) {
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
