package program

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// connect finds which of the functions use which, and spreads what follows from that.
func (p *Program) connect(x *index, funcs []*Func) {
	for _, fn := range funcs {
		p.findUses(x, fn)
	}
	spread(funcs, func(fn *Func) []*Func { return fn.users }, func(from, to *Func) bool {
		before := to.Does
		to.Does |= from.Does
		return to.Does != before
	})
	for _, fn := range funcs {
		fn.Exposed = fn.Exported && fn.Role == model.Library
	}
	spread(funcs, func(fn *Func) []*Func { return fn.uses }, func(from, to *Func) bool {
		changes := from.Exposed && !to.Exposed && to.Role != model.Reconcile
		to.Exposed = to.Exposed || changes
		return changes
	})
}

func (p *Program) findUses(x *index, fn *Func) {
	use := func(id string, isCall bool) {
		used := x.funcs[id]
		if used == nil || used == fn {
			return
		}
		if last := len(used.users) - 1; last < 0 || used.users[last] != fn {
			used.users, fn.uses = append(used.users, fn), append(fn.uses, used)
		}
		// A wrapper for a method value has no file, and its call is a mention.
		if isCall && fn.File != "" {
			used.Called, used.CalledNearby = true, used.CalledNearby || used.Package == fn.Package
		}
	}
	for _, c := range fn.Consts {
		if c.Kind == ir.FuncConst {
			use(c.Text, false)
		}
	}
	for instr := range fn.Instrs() {
		switch {
		case instr.Op == ir.Closure:
			// A literal is first run where it stands, with what it captures.
			use(instr.Name, true)
		case instr.Callee == nil:
		case instr.Callee.Method == "":
			use(instr.Callee.Func, true)
		default:
			for _, typeName := range p.Implementers(instr.Callee.Interface, fn.Package) {
				use(p.methods[typeName][instr.Callee.Method].Func, false)
			}
		}
	}
}

// spread passes something from each function to its neighbours, until that changes none.
func spread(funcs []*Func, neighbours func(*Func) []*Func, pass func(from, to *Func) (changed bool)) {
	for work := slices.Clone(funcs); len(work) > 0; {
		from := work[len(work)-1]
		work = work[:len(work)-1]
		for _, to := range neighbours(from) {
			if pass(from, to) {
				work = append(work, to)
			}
		}
	}
}
