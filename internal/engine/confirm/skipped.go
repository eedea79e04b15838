package confirm

import (
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// A value also depends on the stores that the path has gone past. Those have not run, so they are found
// by name: that of a field or a variable, or one for the elements of all lists and maps.

// nameRead returns the name of what an instruction reads from a place. It reports false for what the
// path is given behind a pointer or in a container, since that can be chosen anyway.
func nameRead(instr *ir.Instr, p *value.Place) (string, bool) {
	_, isGiven := p.Unseen()
	isMade := p.Parent == nil && !isGiven
	switch instr.Op {
	case ir.Load:
		return instr.Name, isMade || instr.Name != "" && instr.Name != ir.Elements
	case ir.Lookup, ir.LookupStruct, ir.HasKey, ir.Len:
		return ir.Elements, isMade
	case ir.Call:
		if isOnContainer(instr.Callee) {
			return ir.Elements, isMade
		}
		return p.Step, isMade && !p.IsElements() || instr.Callee.Library.Op == knowledge.IsZero
	}
	return "", false
}

// isOnContainer reports whether a library call may read or change what a set or an atomic variable holds.
func isOnContainer(callee *ir.Callee) bool {
	switch knowledge.FormulaOf(program.PackageOf(callee.Func), callee.Name()) {
	case knowledge.InsertKeys, knowledge.DeleteKeys, knowledge.HasKey, knowledge.CountKeys, knowledge.ListKeys:
		return true
	}
	return slices.Contains([]knowledge.Op{knowledge.SetAtomic, knowledge.LoadAtomic, knowledge.CopyMap, knowledge.SetKey}, callee.Library.Op)
}

// nameStored returns the name of what an instruction itself may change. That is "" for any variable.
func nameStored(instr *ir.Instr) (_ string, stores bool) {
	switch instr.Op {
	case ir.Store:
		return instr.Name, true
	case ir.MapStore, ir.MapCopy, ir.Delete:
		return ir.Elements, true
	case ir.Call:
		switch library := instr.Callee.Library; library.Op {
		case knowledge.Unknown:
		case knowledge.SetField:
			return library.Field, true
		case knowledge.Change:
			return "", true // it is given an address
		default:
			return ir.Elements, isOnContainer(instr.Callee)
		}
	}
	return "", false
}

// mayAlias reports whether two names may be of one place. What a pointer leads to may be any variable,
// and the name of one starts with a small letter as a rule.
func mayAlias(a, b string) bool {
	mayBeVariable := func(name string) bool { return name != ir.Elements && !token.IsExported(name) }
	return a == b || a == "" && mayBeVariable(b) || b == "" && mayBeVariable(a)
}

const (
	// localFields is the name for the fields of all the structs that a function has in its own variables.
	localFields = "."
	// failures is the name for a function's results, which a check that fails gives their values.
	failures = "!"
)

// skipsStore reports whether the side of a branch that was not taken may store to a name, before the sides meet.
func (s *Searcher) skipsStore(b *branch, name string) bool {
	shape, side := b.frame.shape, 1-b.way
	if int(shape.failingSide[b.block]) == side && b.frame.parent == nil {
		return false // nothing comes after that
	}
	skipped := shape.regionOf(b.block, side, s.program)
	switch name {
	case localFields:
		return skipped.storesLocalField
	case failures:
		return skipped.hasCheck
	}
	if slices.ContainsFunc(skipped.names, func(stored string) bool { return mayAlias(stored, name) }) {
		return true
	}
	if len(skipped.callees) == 0 {
		return false
	}
	storers := s.storersOf(name)
	return slices.ContainsFunc(skipped.callees, func(callee *program.Func) bool { return storers[callee] })
}

// region is what one side of a branch does, up to where the sides meet.
type region struct {
	names            []string
	storesLocalField bool
	hasCheck         bool
	callees          []*program.Func
}

func (s *shape) regionOf(block, side int, p *program.Program) *region {
	known := &s.regions[block][side]
	if r := known.Load(); r != nil {
		return r
	}
	r := &region{}
	isSeen := map[int]bool{int(s.meeting[block]): true, block: true}
	for queue := []int{s.fn.Blocks[block].Succs[side]}; len(queue) > 0; queue = queue[1:] {
		if isSeen[queue[0]] {
			continue
		}
		isSeen[queue[0]] = true
		next := &s.fn.Blocks[queue[0]]
		r.hasCheck = r.hasCheck || s.failingSide[queue[0]] != none
		for i := range next.Instrs {
			r.add(s, &next.Instrs[i], p)
		}
		queue = append(queue, next.Succs...)
	}
	known.Store(r)
	return r
}

func (r *region) add(s *shape, instr *ir.Instr, p *program.Program) {
	if name, stores := nameStored(instr); stores && !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
	if instr.Op == ir.Store && instr.Args[0] >= 0 && s.isInVariable[instr.Args[0]] {
		r.storesLocalField = true
	}
	var callee *program.Func
	switch called := instr.Callee; {
	case instr.Op == ir.Closure:
		callee = p.Own(instr.Name)
	case called == nil || instr.Op == ir.Implements || instr.Op == ir.MayImplement:
	case called.Func != "":
		callee = p.Own(called.Func)
	case called.Dynamic || len(called.Interface) > 0:
		callee = s.fn // it is among the functions that this one uses, if it is seen at all
	}
	if callee != nil && !slices.Contains(r.callees, callee) {
		r.callees = append(r.callees, callee)
	}
}

// storersOf returns the user's functions that may store to a name, themselves or through others.
func (s *Searcher) storersOf(name string) map[*program.Func]bool {
	if known, ok := s.storers.Load(name); ok {
		return known.(map[*program.Func]bool)
	}
	direct := map[*program.Func]bool{}
	for stored, funcs := range s.directStorers() {
		if !mayAlias(stored, name) {
			continue
		}
		for _, fn := range funcs {
			direct[fn] = true
		}
	}
	storers := s.program.LeadingTo(func(fn *program.Func) bool { return direct[fn] })
	s.storers.Store(name, storers)
	return storers
}

// findDirectStorers returns the user's functions by the names that they store to themselves.
func (s *Searcher) findDirectStorers() map[string][]*program.Func {
	byName := map[string][]*program.Func{}
	for _, fn := range s.program.Funcs {
		for instr := range fn.Instrs() {
			name, stores := nameStored(instr)
			if known := byName[name]; stores && (len(known) == 0 || known[len(known)-1] != fn) {
				byName[name] = append(known, fn)
			}
		}
	}
	return byName
}
