// Package flow follows objects from reads to writes, and errors from writes to
// their fate, by running function summaries on abstract values.
package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// The limits for one root. Reaching either is recorded in the model.
const (
	maxSteps   = 3_000_000
	stepLimit  = "the limit of 3 million steps"
	maxDepth   = 100
	depthLimit = "the limit of 100 nested calls"
)

// allowance is the number of steps after which a function that never writes to
// the cluster, having been seen, counts as unknown at its further calls.
const allowance = 30_000

type typeMethod struct{ typeName, key string }

// Program is one package together with the summaries of its imports.
type Program struct {
	own      *ir.Package
	funcs    map[string]*ir.Func
	methods  map[typeMethod]ir.Method
	declares map[string][]string // method key to the types that have it
	slots    map[string]ir.Slot
	ownSlots map[string]bool
	uncached map[string]bool
	visited  map[*ir.Func]bool
	fitting  map[*ir.Callee][]string
}

// Analyze returns the model of own, and completes its summaries with what its
// set-up code wires. uncached lists further types that bypass the cache.
func Analyze(own *ir.Package, imports []*ir.Package, uncached []string) *model.Model {
	p := &Program{
		own: own, funcs: map[string]*ir.Func{}, methods: map[typeMethod]ir.Method{}, declares: map[string][]string{},
		slots: map[string]ir.Slot{}, ownSlots: map[string]bool{}, uncached: map[string]bool{},
		visited: map[*ir.Func]bool{}, fitting: map[*ir.Callee][]string{},
	}
	visible := append(slices.Clip(imports), own)
	for _, pkg := range visible {
		p.add(pkg)
	}
	called := p.propagateEffects()
	out := &model.Model{}
	for _, fn := range own.Funcs {
		if fn.Effects&ir.Wires != 0 && !called[fn] && fn.Role == model.Library && fn.File != "" {
			p.runRoot(fn, out, true)
		}
	}
	p.exportSlots()
	for _, pkg := range visible {
		uncached = slices.Concat(uncached, pkg.UncachedTypes)
	}
	for _, typeName := range uncached {
		p.uncached[typeName] = true
	}
	out.UncachedTypes = own.UncachedTypes

	for _, fn := range p.roots(called) {
		if !p.visited[fn] || fn.Role == model.Reconcile && !called[fn] || fn.Role == model.WatchHandler {
			p.runRoot(fn, out, false)
		}
	}
	return out
}

func (p *Program) add(pkg *ir.Package) {
	for _, fn := range pkg.Funcs {
		p.funcs[fn.ID] = fn
	}
	for _, t := range pkg.Types {
		for _, method := range t.Methods {
			p.methods[typeMethod{t.Name, method.Key}] = method
			p.declares[method.Key] = append(p.declares[method.Key], t.Name)
		}
	}
	for _, slot := range pkg.Slots {
		p.addSlot(slot)
	}
}

// implementers returns the visible types that have all of an interface's methods.
func (p *Program) implementers(callee *ir.Callee) []string {
	found, ok := p.fitting[callee]
	if ok || len(callee.Interface) == 0 {
		return found
	}
	for _, typeName := range p.declares[callee.Method] {
		lacks := func(key string) bool { _, ok := p.methods[typeMethod{typeName, key}]; return !ok }
		if !slices.ContainsFunc(callee.Interface, lacks) {
			if found = append(found, typeName); len(found) > maxImplementations {
				break
			}
		}
	}
	p.fitting[callee] = found
	return found
}

// roots orders the functions worth running, so that each is first seen from the
// outermost caller that the package has.
func (p *Program) roots(called map[*ir.Func]bool) []*ir.Func {
	rank := func(fn *ir.Func) int {
		order := 0
		switch fn.Role {
		case model.KeyHandler:
			order = 2
		case model.Library:
			order = 4
		}
		if called[fn] {
			order++
		}
		return order
	}
	roots := slices.DeleteFunc(slices.Clone(p.own.Funcs), func(fn *ir.Func) bool {
		return fn.File == "" || fn.Role == model.Library && fn.Effects&(ir.Reads|ir.Writes|ir.OrdersByMap) == 0
	})
	slices.SortStableFunc(roots, func(a, b *ir.Func) int { return cmp.Compare(rank(a), rank(b)) })
	return roots
}

func (p *Program) runRoot(fn *ir.Func, out *model.Model, wiring bool) {
	m := &machine{
		Program: p, out: out, wiring: wiring,
		constants: map[*ir.Func][]*value{}, globals: map[string]*value{},
		spent: map[*ir.Func]int{}, looked: map[loopedWrite]bool{}, refreshes: map[*model.Read][]*model.Site{},
	}
	fr := m.newFrame(fn, nil, nil)
	m.root = &model.Root{Site: fr.siteAt(fn.Pos), Role: fn.Role, TakesObject: fn.TakesObject && fn.Role == model.Library}
	watched := func() *value {
		return m.pointerToLive(m.newRead(m.root.Site, kube.Call{}, kube.Informer, ""))
	}
	for _, i := range fn.Watched {
		fr.regs[i] = watched()
	}
	for _, i := range fn.Events {
		for _, name := range kube.EventFields {
			fr.regs[i] = fr.regs[i].withChild(name, watched())
		}
	}
	for _, exit := range m.run(fr) {
		if m.state = exit.state; m.observing() {
			m.observeExit(exit)
		}
	}
}
