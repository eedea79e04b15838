package flow

import "github.com/reconcilelint/reconcilelint/internal/engine/ir"

// propagateEffects gives each of the package's functions the effects of those
// that it calls or mentions, and returns the ones that it calls by name.
func (p *Program) propagateEffects() (called map[*ir.Func]bool) {
	called = map[*ir.Func]bool{}
	users := map[*ir.Func][]*ir.Func{}
	var work []*ir.Func
	for _, fn := range p.own.Funcs {
		use := func(id string, isCall bool) {
			used := p.funcs[id]
			if used == nil || used == fn {
				return
			}
			if users[used] == nil {
				work = append(work, used)
			}
			users[used] = append(users[used], fn)
			// A wrapper for a method value has no file, and its call is a mention.
			called[used] = called[used] || isCall && fn.File != ""
		}
		for _, c := range fn.Consts {
			if c.Kind == ir.FuncConst {
				use(c.Text, false)
			}
		}
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				switch {
				case instr.Op == ir.Closure:
					// A literal is first run where it stands, with what it captures.
					use(instr.Name, true)
				case instr.Callee != nil:
					use(instr.Callee.Func, true)
					for _, typeName := range p.implementers(instr.Callee) {
						use(p.methods[typeMethod{typeName, instr.Callee.Method}].Func, false)
					}
				}
			}
		}
	}
	for len(work) > 0 {
		used := work[len(work)-1]
		work = work[:len(work)-1]
		for _, user := range users[used] {
			if user.Effects|used.Effects != user.Effects {
				user.Effects |= used.Effects
				work = append(work, user)
			}
		}
	}
	return called
}
