package program

import (
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// FuncsOf returns the functions of a package, in no order, and summarises it if it is another module's.
// It returns none if the package cannot be read.
func (p *Program) FuncsOf(path string) []*Func {
	own := slices.DeleteFunc(slices.Clone(p.Funcs), func(fn *Func) bool { return fn.Package != path })
	if len(own) > 0 {
		return own
	}
	return slices.Collect(maps.Values(p.open(path + ".").funcs))
}

// Opened returns the functions of the other modules' packages that have been asked for so far.
func (p *Program) Opened() []*Func {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.openedFuncs)
}

// Reach returns the function and all of the user's that it calls or mentions, however indirectly.
func (fn *Func) Reach() []*Func {
	found, seen := []*Func{fn}, map[*Func]bool{fn: true}
	for i := 0; i < len(found); i++ {
		for _, used := range found[i].uses {
			if !seen[used] {
				seen[used] = true
				found = append(found, used)
			}
		}
	}
	return found
}

// IsAssigned reports whether the user's code assigns to a package-level variable, other than while its package is initialised.
func (p *Program) IsAssigned(variable string) bool { return p.assigned()[variable] }

func (p *Program) findAssigned() map[string]bool {
	assigned := map[string]bool{}
	for _, fn := range p.Funcs {
		for instr := range fn.Instrs() {
			if instr.Op == ir.Store && instr.Args[0] < 0 && !strings.HasSuffix(fn.ID, ".init") {
				assigned[fn.Consts[^instr.Args[0]].Text] = true
			}
		}
	}
	return assigned
}
