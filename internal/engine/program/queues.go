package program

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Handoff is a call by which a shared worker gives what its queue hands out to a function that it does not name.
type Handoff struct {
	// Slot is the field or the variable that holds the function, or its receiver. It is "" for a parameter.
	Slot string
	// Method is the key of an interface's method, and Interface holds all of those. Both are empty for a function value.
	Method    string
	Interface []ir.Signature
}

// Handoffs returns those of a function that takes items from a work queue. It returns none for one that does the work itself.
func (p *Program) Handoffs(worker *Func) []Handoff {
	search := &handoffSearch{Program: p, isSeen: map[*Func]bool{}}
	search.follow(worker, nil)
	return search.found
}

type handoffSearch struct {
	*Program
	isSeen map[*Func]bool
	found  []Handoff
}

// follow goes through a function, some of whose registers start with the item or with something made from it.
func (s *handoffSearch) follow(fn *Func, given []ir.Reg) {
	// Once an object has been read, the work has begun, and what is called then is one of its steps.
	if fn == nil || s.isSeen[fn] || fn.Effects&ir.Reads != 0 {
		return
	}
	s.isSeen[fn] = true
	items := &itemRegisters{has: map[ir.Reg]bool{}, made: map[ir.Reg]*ir.Instr{}}
	for _, r := range given {
		items.has[r] = true
	}
	for _, block := range fn.Blocks {
		for _, phi := range block.Phis {
			items.has[phi.Dst] = items.areIn(phi.Args)
		}
		for i := range block.Instrs {
			instr := &block.Instrs[i]
			items.pass(instr)
			if items.areIn(instr.Args) {
				s.visit(fn, instr, items)
			}
		}
	}
}

// visit looks at an instruction that is given the item.
func (s *handoffSearch) visit(fn *Func, instr *ir.Instr, items *itemRegisters) {
	// inPackage leaves out other modules, which a logger or a tracer would lead to.
	inPackage := func(id string) *Func {
		if fn.InDependency && PackageOf(id) == fn.Package {
			return s.Find(id)
		}
		return s.Own(id)
	}
	callee := instr.Callee
	switch {
	case instr.Op == ir.Closure && inPackage(instr.Name) != nil:
		literal := inPackage(instr.Name)
		s.follow(literal, items.positionsIn(instr.Args, literal.Params))
	case instr.Op != ir.Call || callee.Library.Op != knowledge.Unknown:
	case callee.Func != "":
		s.follow(inPackage(callee.Func), items.positionsIn(instr.Args, 0))
	case callee.Dynamic && items.madeBy(callee.Value).Op == ir.Closure:
		literal := inPackage(items.madeBy(callee.Value).Name)
		delete(s.isSeen, literal) // so far it was only followed for what it has captured
		s.follow(literal, items.positionsIn(instr.Args, 0))
	case !callee.Used:
		// A worker looks at how the work has ended. This is a hook.
	case callee.Dynamic:
		s.found = append(s.found, Handoff{Slot: items.madeBy(callee.Value).Slot})
	case !items.has[instr.Args[0]]:
		s.found = append(s.found, Handoff{Slot: items.madeBy(instr.Args[0]).Slot, Method: callee.Method, Interface: callee.Interface})
	}
}

// itemRegisters says which of a function's registers have the item, and which instruction has made each.
type itemRegisters struct {
	has  map[ir.Reg]bool
	made map[ir.Reg]*ir.Instr
}

func (r *itemRegisters) areIn(args []ir.Reg) bool {
	return slices.ContainsFunc(args, func(arg ir.Reg) bool { return r.has[arg] })
}

func (r *itemRegisters) madeBy(reg ir.Reg) ir.Instr {
	if instr := r.made[reg]; instr != nil {
		return *instr
	}
	return ir.Instr{}
}

// positionsIn returns the registers of a callee that get the item, given the first that the arguments go to.
func (r *itemRegisters) positionsIn(args []ir.Reg, first int) []ir.Reg {
	var positions []ir.Reg
	for i, arg := range args {
		if r.has[arg] {
			positions = append(positions, ir.Reg(first+i))
		}
	}
	return positions
}

// pass notes what an instruction does with the item.
func (r *itemRegisters) pass(instr *ir.Instr) {
	switch {
	case instr.Op == ir.Store && r.has[instr.Args[1]]:
		// A struct has it if one of its fields does.
		address := instr.Args[0]
		for r.madeBy(address).Op == ir.FieldAddr {
			address = r.made[address].Args[0]
		}
		r.has[address] = true
	case !instr.Defines():
	case instr.Op == ir.Call:
		op := instr.Callee.Library.Op
		// A context that carries the key for the log is given to everything.
		isDerived := op == knowledge.Pure && !instr.Callee.TakesContext && r.areIn(instr.Args)
		r.made[instr.Dst], r.has[instr.Dst] = instr, op == knowledge.Dequeue || isDerived
	default:
		r.made[instr.Dst], r.has[instr.Dst] = instr, r.areIn(instr.Args)
	}
}
