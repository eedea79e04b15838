package confirm

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

const (
	unreachable = math.MaxInt32
	none        = -1
)

// shape is what follows from one function's control flow. Its lists are by block.
type shape struct {
	fn *program.Func
	// failingSide is the side of a block's branch that only leads to an error or a panic, or none.
	failingSide []int8
	// weights holds what each adds to a distance.
	weights []int32
	// toExit counts the blocks up to a return, past no failing side.
	toExit []int32
	// meeting is the block at which the sides of a branch meet again, its post-dominator, or none.
	meeting []int32

	// dominator is the last block that lies on every way to a block.
	dominator []int
	// isInVariable is set for a register that has the address of one of the function's variables, or of a field in it.
	isInVariable []bool
	// headers holds the first block of each loop.
	headers []int

	distances sync.Map // by the offset of a position, a wish or the name of a type, to []int32
	// regions holds that of each side of a block's branch, once it is needed.
	regions [][2]atomic.Pointer[region]
}

// shapes holds that of each function.
type shapes struct{ known sync.Map }

func (s *shapes) of(fn *program.Func) *shape {
	if known, ok := s.known.Load(fn); ok {
		return known.(*shape)
	}
	made := &shape{fn: fn, regions: make([][2]atomic.Pointer[region], len(fn.Blocks))}
	for i, block := range fn.Blocks {
		made.weights = append(made.weights, weightOf(&block))
		if block.Header {
			made.headers = append(made.headers, i)
		}
	}
	made.findFailingSides()
	made.toExit = made.distancesFrom(func(block *ir.Block) bool { return last(block).Op == ir.Return }, true)
	made.findVariables()
	made.findMeetings()
	made.findDominators()
	known, _ := s.known.LoadOrStore(fn, made)
	return known.(*shape)
}

func last(block *ir.Block) *ir.Instr { return &block.Instrs[len(block.Instrs)-1] }

// loopsLeft returns the headers of the loops that an edge leaves.
func (s *shape) loopsLeft(from, to int) []int {
	var left []int
	for _, header := range s.headers {
		end := s.fn.Blocks[header].LoopEnd
		if header <= from && from <= end && (to < header || to > end) {
			left = append(left, header)
		}
	}
	return left
}

func (s *shape) findVariables() {
	s.isInVariable = make([]bool, s.fn.Regs)
	for instr := range s.fn.Instrs() {
		isField := instr.Op == ir.FieldAddr && instr.Args[0] >= 0 && s.isInVariable[instr.Args[0]]
		if instr.Op == ir.Alloc || isField {
			s.isInVariable[instr.Dst] = true
		}
	}
}

// sideWithError returns the side of a block's test of an error on which there is one.
func (s *shape) sideWithError(block int) int {
	instrs := s.fn.Blocks[block].Instrs
	for _, instr := range slices.Backward(instrs) {
		if instr.Defines() && instr.Dst == instrs[len(instrs)-1].Args[0] && (instr.Op == ir.Zero || instr.Op == ir.Differ) {
			return 1
		}
	}
	return 0
}

func (s *shape) findFailingSides() {
	blocks := s.fn.Blocks
	s.failingSide = make([]int8, len(blocks))
	// ends is set for a block that has one way in, and from which no way leads to a block that has another.
	// fails is set for one from which every way ends in a panic, or in the return of an error that is made there.
	ends, fails := make([]bool, len(blocks)), make([]bool, len(blocks))
	for i := len(blocks) - 1; i >= 0; i-- {
		block := &blocks[i]
		all := func(are []bool) bool {
			return !slices.ContainsFunc(block.Succs, func(next int) bool { return !are[next] })
		}
		ends[i] = s.endsAlone(i)
		fails[i] = s.makesFailure(block) || len(block.Succs) > 0 && all(fails)
		s.failingSide[i] = none
		switch {
		case len(block.Succs) < 2:
		case last(block).Op == ir.IfError && ends[block.Succs[s.sideWithError(i)]]:
			s.failingSide[i] = int8(s.sideWithError(i))
		case fails[block.Succs[0]] && !fails[block.Succs[1]]:
			s.failingSide[i] = 0
		case fails[block.Succs[1]] && !fails[block.Succs[0]]:
			s.failingSide[i] = 1
		}
	}
}

// endsAlone reports whether the blocks that follow one are few, and can only be reached through it.
func (s *shape) endsAlone(start int) bool {
	const most = 16
	region := []int{start}
	for i := 0; i < len(region) && len(region) <= most; i++ {
		for _, next := range s.fn.Blocks[region[i]].Succs {
			if !slices.Contains(region, next) {
				region = append(region, next)
			}
		}
	}
	isEnteredFromOutside := func(block int) bool {
		return slices.ContainsFunc(s.fn.Blocks[block].Preds, func(pred int) bool { return !slices.Contains(region, pred) })
	}
	return len(region) <= most && !slices.ContainsFunc(region[1:], isEnteredFromOutside)
}

// makesFailure reports whether a block panics, exits, or returns a sentinel or an error that it makes.
func (s *shape) makesFailure(block *ir.Block) bool {
	returnsError := last(block).Op == ir.Return && s.fn.ReturnsError
	return slices.ContainsFunc(block.Instrs, func(instr ir.Instr) bool {
		if instr.Op == ir.Copy && returnsError {
			isSentinel := instr.Args[0] < 0 && s.fn.Consts[^instr.Args[0]].Kind == ir.SentinelConst
			return isSentinel && slices.Contains(last(block).Args, instr.Dst)
		}
		if instr.Op != ir.Call {
			return instr.Op == ir.Stop
		}
		op := instr.Callee.Library.Op
		return op == knowledge.Exit || returnsError && isErrorMaker(op)
	})
}

// successors returns a block's, without a failing side.
func (s *shape) successors(block int) []int {
	all := s.fn.Blocks[block].Succs
	if failing := s.failingSide[block]; failing != none {
		return all[1-failing : 2-failing]
	}
	return all
}

// distancesFrom returns the fewest blocks from each to one that matches. It returns nil if none does, unless it avoids failing sides.
func (s *shape) distancesFrom(matches func(*ir.Block) bool, avoidsFailure bool) []int32 {
	distances := slices.Repeat([]int32{unreachable}, len(s.fn.Blocks))
	var queue []int
	for i := range s.fn.Blocks {
		if matches(&s.fn.Blocks[i]) {
			queue = append(queue, i)
			distances[i] = 0
			if avoidsFailure {
				distances[i] = s.weights[i] - 1 // a return may complain too
			}
		}
	}
	if queue == nil && !avoidsFailure {
		return nil
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, pred := range s.fn.Blocks[queue[0]].Preds {
			isAvoided := avoidsFailure && !slices.Contains(s.successors(pred), queue[0])
			if distance := distances[queue[0]] + s.weights[pred]; distance < distances[pred] && !isAvoided {
				distances[pred], queue = distance, append(queue, pred)
			}
		}
	}
	return distances
}

// complaintWeight makes a path go a long way round a block that may note a problem, as validation does with a list of them.
const complaintWeight = 16

func weightOf(block *ir.Block) int32 {
	mayComplain := func(instr ir.Instr) bool {
		return instr.Op == ir.Append || instr.Op == ir.Call && isErrorMaker(instr.Callee.Library.Op)
	}
	if slices.ContainsFunc(block.Instrs, mayComplain) {
		return complaintWeight
	}
	return 1
}

func isErrorMaker(op knowledge.Op) bool { return op == knowledge.NewError || op == knowledge.Errorf }

// isTarget reports whether an instruction is what a position stands for. A range over a map shares its own with what fills a list in it.
func isTarget(instr *ir.Instr, pos model.Pos) bool {
	if callee := instr.Callee; callee != nil && len(callee.Kept) > 0 && int(callee.Range.Offset) == pos.Offset {
		return true
	}
	isAt := instr.Pos.Line > 0 && int(instr.Pos.Offset) == pos.Offset
	return isAt && !slices.Contains([]ir.Opcode{ir.If, ir.IfError, ir.Key}, instr.Op)
}

// distancesTo returns the fewest blocks from each to a position, or nil if the function does not have that.
func (s *shape) distancesTo(pos model.Pos) []int32 {
	if pos.File != s.fn.File {
		return nil
	}
	if known, ok := s.distances.Load(pos.Offset); ok {
		return known.([]int32)
	}
	distances := s.distancesFrom(func(block *ir.Block) bool {
		for i := range block.Instrs {
			if isTarget(&block.Instrs[i], pos) {
				return true
			}
		}
		return false
	}, false)
	s.distances.Store(pos.Offset, distances)
	return distances
}

// findMeetings finds the post-dominators, by the method of Cooper, Harvey and Kennedy. A back edge counts as leaving its loop.
func (s *shape) findMeetings() {
	exit := int32(len(s.fn.Blocks))
	s.meeting = make([]int32, exit)
	for i := int(exit) - 1; i >= 0; i-- {
		meeting := int32(none)
		for _, next := range s.successors(i) {
			for _, onward := range s.forwardFrom(i, next) {
				meeting = s.meet(meeting, int32(onward))
			}
		}
		if meeting == none {
			meeting = exit
		}
		s.meeting[i] = meeting
	}
}

func (s *shape) findDominators() {
	s.dominator = make([]int, len(s.fn.Blocks))
	for i, block := range s.fn.Blocks {
		common := none
		for _, pred := range block.Preds {
			for pred < i && common != none && pred != common {
				if pred > common {
					pred = s.dominator[pred]
				} else {
					common = s.dominator[common]
				}
			}
			if pred < i {
				common = pred
			}
		}
		s.dominator[i] = max(common, 0)
	}
}

// forwardFrom returns the later blocks that an edge leads to.
func (s *shape) forwardFrom(block, next int) []int {
	if next > block {
		return []int{next}
	}
	return slices.DeleteFunc(slices.Clone(s.fn.Blocks[next].Exits), func(exit int) bool { return exit <= block })
}

func (s *shape) meet(a, b int32) int32 {
	for a != none && a != b {
		if a < b {
			a = s.meeting[a]
		} else {
			b = s.meeting[b]
		}
	}
	return b
}
