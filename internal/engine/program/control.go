package program

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// Deciders returns the blocks whose branch can keep a run of the function from one of its blocks, nearest first.
// A branch whose sides meet again before that is not among them.
func (fn *Func) Deciders(block int) []int {
	found := []int{block}
	for i := 0; i < len(found); i++ {
		avoids := fn.avoiding(found[i])
		for b, candidate := range fn.Blocks {
			decides := len(candidate.Succs) == 2 && avoids[candidate.Succs[0]] != avoids[candidate.Succs[1]]
			if decides && !slices.Contains(found, b) {
				found = append(found, b)
			}
		}
	}
	return found[1:]
}

// avoiding says of each block whether the function can end from there without passing a given one.
func (fn *Func) avoiding(target int) []bool {
	avoids := make([]bool, len(fn.Blocks))
	var work []int
	for b, block := range fn.Blocks {
		if len(block.Succs) == 0 && b != target {
			avoids[b], work = true, append(work, b)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, before := range fn.Blocks[work[0]].Preds {
			if before != target && !avoids[before] {
				avoids[before], work = true, append(work, before)
			}
		}
	}
	return avoids
}

// Definitions returns the instruction that gives each register its value. It is nil for a parameter and for a phi.
func (fn *Func) Definitions() []*ir.Instr {
	made := make([]*ir.Instr, fn.Regs)
	for instr := range fn.Instrs() {
		if instr.Defines() {
			made[instr.Dst] = instr
		}
	}
	return made
}
