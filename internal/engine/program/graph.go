package program

import (
	"slices"
	"strings"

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
		if fn.Role == model.Library && fn.Does&ir.Dequeues != 0 && x.startsWorker(fn) {
			fn.Role = model.Worker
		}
		fn.Exposed = fn.Exported && fn.Role == model.Library
	}
	spread(funcs, func(fn *Func) []*Func { return fn.uses }, func(from, to *Func) bool {
		changes := from.Exposed && !to.Exposed && to.Role != model.Reconcile
		to.Exposed = to.Exposed || changes
		return changes
	})
}

// usage is how one function uses another.
type usage uint8

const (
	asCall usage = iota
	asValue
	throughInterface
)

func (p *Program) findUses(x *index, fn *Func) {
	use := func(id string, how usage) {
		used := x.funcs[id]
		if used == nil || used == fn {
			return
		}
		used.isNamed = used.isNamed || how != throughInterface
		if last := len(used.users) - 1; last < 0 || used.users[last] != fn {
			used.users, fn.uses = append(used.users, fn), append(fn.uses, used)
		}
		// A wrapper for a method value has no file, and its call is a mention.
		if how == asCall && fn.File != "" {
			used.Called, used.CalledNearby = true, used.CalledNearby || used.Package == fn.Package
		}
	}
	for _, c := range fn.Consts {
		if c.Kind == ir.FuncConst {
			use(c.Text, asValue)
		}
	}
	for instr := range fn.Instrs() {
		switch {
		case instr.Op == ir.Closure:
			// A literal is first run where it stands, with what it captures.
			use(instr.Name, asCall)
		case instr.Callee == nil:
		case instr.Callee.Method == "":
			use(instr.Callee.Func, asCall)
		default:
			for _, typeName := range p.Implementers(instr.Callee.Interface, fn.Package) {
				use(p.methods[typeName][instr.Callee.Method].Func, throughInterface)
			}
		}
	}
}

// startsWorker reports whether fn hands a shared worker a handler whose signature does not show it to be one.
func (x *index) startsWorker(fn *Func) bool {
	closures := map[ir.Reg]string{}
	isHandler := func(arg ir.Reg) bool {
		id := closures[arg]
		if arg < 0 && fn.Consts[^arg].Kind == ir.FuncConst {
			id = fn.Consts[^arg].Text
		}
		handler := x.funcs[WithoutWrapper(id)]
		return handler != nil && handler.Role == model.Library && handler.ReturnsError && handler.Does&ir.Writes != 0
	}
	for instr := range fn.Instrs() {
		if instr.Op == ir.Closure {
			closures[instr.Dst] = instr.Name
		} else if instr.Op == ir.Call && slices.ContainsFunc(instr.Args, isHandler) {
			if worker := x.funcs[instr.Callee.Func]; worker != nil && worker.Does&ir.Dequeues != 0 {
				return true
			}
		}
	}
	return false
}

// WithoutWrapper returns the ID of the method behind that of a method value.
func WithoutWrapper(id string) string { return strings.TrimSuffix(id, "$bound") }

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

// LeadingTo returns the user's functions that match, and those that use one of them, however indirectly.
func (p *Program) LeadingTo(matches func(*Func) bool) map[*Func]bool {
	leading := map[*Func]bool{}
	var matching []*Func
	for _, fn := range p.Funcs {
		if matches(fn) {
			leading[fn], matching = true, append(matching, fn)
		}
	}
	spread(matching, func(fn *Func) []*Func { return fn.users }, func(_, to *Func) bool {
		isNew := !leading[to]
		leading[to] = true
		return isNew
	})
	return leading
}
