package program

import "github.com/reconcilelint/reconcilelint/internal/engine/ir"

// Control says which branches of a function decide which of its blocks.
type Control struct {
	fn *Func
	// nearest holds the branches that decide a block directly. Each costs a walk of the function, so it is kept.
	nearest map[int][]int
}

// Control returns one for the use of a single goroutine.
func (fn *Func) Control() *Control { return &Control{fn, map[int][]int{}} }

// Deciders returns the blocks whose branch can keep a run of the function from one of its blocks, nearest first.
// A branch whose sides meet again before that is not among them.
func (c *Control) Deciders(block int) []int {
	found := []int{block}
	isFound := make([]bool, len(c.fn.Blocks))
	isFound[block] = true
	for i := 0; i < len(found); i++ {
		for _, b := range c.nearestOf(found[i]) {
			if !isFound[b] {
				isFound[b], found = true, append(found, b)
			}
		}
	}
	return found[1:]
}

func (c *Control) nearestOf(block int) []int {
	nearest, isKnown := c.nearest[block]
	if isKnown {
		return nearest
	}
	avoids := c.fn.avoiding(block)
	for b := range c.fn.Blocks {
		if sides := c.fn.Blocks[b].Succs; len(sides) == 2 && avoids[sides[0]] != avoids[sides[1]] {
			nearest = append(nearest, b)
		}
	}
	c.nearest[block] = nearest
	return nearest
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
