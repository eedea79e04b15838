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
	case knowledge.InsertKeys, knowledge.DeleteKeys, knowledge.HasKey, knowledge.CountKeys, knowledge.ListKeys,
		knowledge.SetCondition, knowledge.RemoveCondition, knowledge.FindCondition, knowledge.HasConditionStatus:
		return true
	}
	return slices.Contains([]knowledge.Op{knowledge.SetAtomic, knowledge.LoadAtomic, knowledge.CopyMap, knowledge.SetKey}, callee.Library.Op)
}

// storesTo reports whether an instruction itself may change what has a name. What a pointer leads to may be any variable,
// and the name of one starts with a small letter as a rule.
func storesTo(instr *ir.Instr, name string) bool {
	switch instr.Op {
	case ir.Store:
		return instr.Name == name || instr.Name == "" && mayBeVariable(name) || name == "" && mayBeVariable(instr.Name)
	case ir.MapStore, ir.MapCopy, ir.Delete:
		return name == ir.Elements
	case ir.Call:
		isSetter := instr.Callee.Library.Op == knowledge.SetField && instr.Callee.Library.Field == name
		// A library changes what it is given the address of, whatever its name.
		return isSetter || instr.Callee.Library.Op == knowledge.Change && mayBeVariable(name) || name == ir.Elements && isOnContainer(instr.Callee)
	}
	return false
}

func mayBeVariable(name string) bool { return name != ir.Elements && !token.IsExported(name) }

// skipsStore reports whether the side of a branch that was not taken may store to a name, before the sides meet.
func (a *attempt) skipsStore(b *branch, name string) bool {
	shape := b.frame.shape
	side := 1 - b.way
	if int(shape.failingSide[b.block]) == side && b.frame.parent == nil {
		return false // nothing comes after that
	}
	return shape.regionStores(b.block, side, name, func(instr *ir.Instr) bool { return a.mayStore(b.frame.fn, instr, name) })
}

// localFields is the name for the fields of all the structs that a function has in its own variables.
const localFields = "."

func (s *Searcher) mayStore(fn *program.Func, instr *ir.Instr, name string) bool {
	if name == localFields {
		return instr.Op == ir.Store && s.shapes.of(fn).isInVariable(instr.Args[0])
	}
	if storesTo(instr, name) {
		return true
	}
	storers := s.storersOf(name)
	switch callee := instr.Callee; {
	case instr.Op == ir.Closure:
		return storers[s.program.Own(instr.Name)]
	case callee == nil || instr.Op == ir.Implements || instr.Op == ir.MayImplement:
		return false
	case callee.Func != "":
		return storers[s.program.Own(callee.Func)]
	case callee.Dynamic || len(callee.Interface) > 0:
		return storers[fn] // the callee is among the functions that fn uses, if it is seen at all
	}
	return false
}

// storersOf returns the user's functions that may store to a name, themselves or through others.
func (s *Searcher) storersOf(name string) map[*program.Func]bool {
	if known, ok := s.storers.Load(name); ok {
		return known.(map[*program.Func]bool)
	}
	storers := s.program.LeadingTo(func(fn *program.Func) bool {
		for instr := range fn.Instrs() {
			if storesTo(instr, name) {
				return true
			}
		}
		return false
	})
	s.storers.Store(name, storers)
	return storers
}
