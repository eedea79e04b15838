package confirm

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// A call that is beside the way to the waypoints can still bar it, as "if r.isDone() { return }" does. So a callee
// is told which result its caller is about to branch on, and steers to a return that can give it. That only saves attempts.

// wish is a result that a frame should give.
type wish struct {
	index   int
	nonZero bool
}

// wishFor returns what the frame would like from its current call, or nil.
func (f *frame) wishFor() *wish {
	if !f.isDirectCall() || f.instr.Callee.Results == 0 {
		return nil
	}
	// tested holds the registers that stand for a result. nonZero is false for one that stands for its opposite.
	tested := map[ir.Reg]wish{f.instr.Dst: {0, true}}
	for block, start := f.block, f.index; ; start = 0 {
		instrs := f.fn.Blocks[block].Instrs
		for i := start; i < len(instrs)-1; i++ {
			follow(&instrs[i], tested)
		}
		end := &instrs[len(instrs)-1]
		if end.Op == ir.Return {
			return f.wishToPassOn(end, tested)
		}
		if len(end.Args) == 0 {
			return nil
		}
		side, failing := f.neededSide(block), f.shape.failingSide[block]
		if result, ok := tested[end.Args[0]]; ok && failing == none && side != none {
			return &wish{result.index, result.nonZero == (side == 0)}
		}
		// The test of the call's error often comes first.
		if failing == none || f.fn.Blocks[block].Succs[1-failing] <= block {
			return nil
		}
		block = f.fn.Blocks[block].Succs[1-failing]
	}
}

// follow adds the result of an instruction to the registers that stand for a call's.
func follow(instr *ir.Instr, tested map[ir.Reg]wish) {
	if len(instr.Args) == 0 {
		return
	}
	from, ok := tested[instr.Args[0]]
	switch {
	case !ok:
	case instr.Op == ir.Extract:
		tested[instr.Dst] = wish{int(instr.Index), true}
	case instr.Op == ir.Zero:
		tested[instr.Dst] = wish{from.index, !from.nonZero}
	case instr.Op == ir.NonZero || instr.Op == ir.Copy:
		tested[instr.Dst] = from
	}
}

func (f *frame) wishToPassOn(end *ir.Instr, tested map[ir.Reg]wish) *wish {
	if f.wish == nil || f.wish.index >= len(end.Args) {
		return nil
	}
	if result, ok := tested[end.Args[f.wish.index]]; ok {
		return &wish{result.index, result.nonZero == f.wish.nonZero}
	}
	return nil
}

// neededSide returns the only side of a block's branch that leads to the aims, or else to the wished result. It may return none.
func (f *frame) neededSide(block int) int {
	successors := f.fn.Blocks[block].Succs
	leads := [2]bool{f.leadsToAims(successors[0]), f.leadsToAims(successors[1])}
	if leads[0] == leads[1] && f.wish != nil {
		leads = [2]bool{f.shape.mayGrant(block, successors[0], *f.wish), f.shape.mayGrant(block, successors[1], *f.wish)}
	}
	if leads[0] == leads[1] {
		return none
	}
	return slices.Index(leads[:], true)
}

// mayGrant reports whether an edge can lead to a return that grants a wish.
func (s *shape) mayGrant(from, to int, w wish) bool {
	return s.distancesToGrant(w)[to] != unreachable && !s.refuses(&s.fn.Blocks[to], from, w)
}

func (s *shape) distancesToGrant(w wish) []int32 {
	if known, ok := s.distances.Load(w); ok {
		return known.([]int32)
	}
	distances := s.distancesFrom(func(block *ir.Block) bool { return last(block).Op == ir.Return && !s.refuses(block, none, w) }, true)
	s.distances.Store(w, distances)
	return distances
}

// refuses reports whether a block returns the opposite constant, when it is entered from another, which may be none.
func (s *shape) refuses(block *ir.Block, from int, w wish) bool {
	end := last(block)
	if end.Op != ir.Return || w.index >= len(end.Args) {
		return false
	}
	result := end.Args[w.index]
	for _, phi := range block.Phis {
		if phi.Dst == result && from != none {
			result = phi.Args[slices.Index(block.Preds, from)]
		}
	}
	return result < 0 && (s.fn.Consts[^result].Kind != ir.ZeroConst) != w.nonZero
}

// receiversOf returns the types whose methods lead to the waypoints.
func receiversOf(waypoints []*waypoint) []string {
	var types []string
	for _, w := range waypoints {
		for _, link := range w.links {
			if names := strings.Split(link.Func, "."); len(names) == 3 && !slices.Contains(types, link.Package+"."+names[1]) {
				types = append(types, link.Package+"."+names[1])
			}
		}
	}
	return types
}

// sideWithReceiver returns the only side of the current branch on which a factory makes one of those, or none.
func (f *frame) sideWithReceiver() int {
	successors := f.fn.Blocks[f.block].Succs
	for _, typeName := range f.receivers {
		distances := f.shape.distancesToBox(typeName)
		if distances == nil {
			continue
		}
		if leads := [2]bool{distances[successors[0]] != unreachable, distances[successors[1]] != unreachable}; leads[0] != leads[1] {
			return slices.Index(leads[:], true)
		}
	}
	return none
}

// makesReceiver reports whether a function, which may be nil, is a factory of one of those.
func (a *attempt) makesReceiver(fn *program.Func) bool {
	return fn != nil && slices.ContainsFunc(a.receivers, func(typeName string) bool { return a.shapes.of(fn).distancesToBox(typeName) != nil })
}

// distancesToBox returns the fewest blocks from each to where a function that returns a value puts a type into an interface, or nil.
func (s *shape) distancesToBox(typeName string) []int32 {
	if !s.fn.ReturnsValue || s.fn.Role != model.Library {
		return nil
	}
	if known, ok := s.distances.Load(typeName); ok {
		return known.([]int32)
	}
	isBox := func(instr ir.Instr) bool { return instr.Op == ir.Box && instr.Name == typeName }
	distances := s.distancesFrom(func(block *ir.Block) bool { return slices.ContainsFunc(block.Instrs, isBox) }, false)
	s.distances.Store(typeName, distances)
	return distances
}
