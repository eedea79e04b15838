package confirm

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
)

// A loop ends the path after maxTurns if its header counts them, and after maxOpenTurns if it does not.
const (
	maxTurns     = 100
	maxOpenTurns = 6
)

// frame is the flow.Guide of one activation.
type frame struct {
	*attempt
	dependences
	fn     *program.Func
	shape  *shape
	parent *frame
	site   *model.Site
	// id tells it from the other activations, and is the same in each attempt.
	id uint64

	block int
	instr *ir.Instr
	// index counts the instructions of the block so far, and events the calls and choices of the instruction.
	index, events int
	// visits counts how often each block in a loop has been entered, and turns those of each loop since it began.
	visits, turns map[int]int
	aims          []*aim
	// chosen is the choice that the current branch instruction has made, or nil.
	chosen *branch
}

// aim is a waypoint that lies in a frame, or below one of its calls.
type aim struct {
	*waypoint
	// depth is the position among the links of the one that is due here.
	depth int
	// distances holds the blocks to go from each, if the function has that link and it is still ahead.
	distances []int32
}

// choiceID identifies a choice across attempts.
type choiceID struct {
	frame                      uint64
	block, visit, index, event int
}

var idSeed = maphash.MakeSeed()

func (a *attempt) newFrame(fn *program.Func, parent *frame, site *model.Site) *frame {
	f := &frame{attempt: a, fn: fn, shape: a.shapes.of(fn), parent: parent, site: site}
	f.registers = make([]*cause, fn.Regs)
	return f
}

func (f *frame) nextID() choiceID {
	f.events++
	return choiceID{f.id, f.block, f.visits[f.block], f.index, f.events}
}

func (f *frame) aimAt(w *waypoint, depth int) {
	f.aims = append(f.aims, &aim{waypoint: w, depth: depth, distances: f.shape.distancesTo(w.links[depth].Pos)})
}

// Enter implements flow.Guide.
func (f *frame) Enter(fn *program.Func, site *model.Site) flow.Guide {
	callee := f.newFrame(fn, f, site)
	callee.id = maphash.Comparable(idSeed, f.nextID())
	for _, aim := range f.pending() {
		switch {
		case site == f.site: // f only wraps a method, and has no positions of its own
			callee.aimAt(aim.waypoint, aim.depth)
		case aim.depth+1 < len(aim.links) && aim.links[aim.depth].Pos == site.Pos:
			callee.aimAt(aim.waypoint, aim.depth+1)
		}
	}
	f.passArguments(callee)
	return callee
}

// pending returns the frame's aims that have not been passed.
func (f *frame) pending() []*aim {
	f.aims = slices.DeleteFunc(f.aims, func(aim *aim) bool { return aim.time > 0 })
	return f.aims
}

// isAt reports whether the current instruction is the aim's link in this frame.
func (f *frame) isAt(aim *aim) bool {
	return aim.distances != nil && f.shape.isTarget(f.instr, aim.links[aim.depth].Pos)
}

// Before implements flow.Guide.
func (f *frame) Before(instr *ir.Instr) {
	f.top, f.instr, f.index, f.events, f.chosen = f, instr, f.index+1, 0, nil
	f.gatherOperands()
	for _, aim := range f.pending() {
		isDue := f.isAt(aim) && instr.Op != ir.Defer || instr.Op == ir.RunDefers && slices.Contains(f.deferred, aim)
		if isDue && aim.depth == len(aim.links)-1 {
			f.arrive(aim.waypoint)
		}
	}
}

func (f *frame) arrive(w *waypoint) {
	w.time, w.control = f.tick(), f.whyHere()
	w.isStore = f.instr.Op == ir.Store || f.instr.Op == ir.MapStore
	f.arrived = append(f.arrived, w)
}

// After implements flow.Guide.
func (f *frame) After() bool {
	f.top = f
	if f.instr.Op == ir.Return && f.parent == nil && f.goal.Fails {
		f.ending = &waypoint{links: []*model.Site{f.fn.Site(f.instr.Pos, nil)}, index: len(f.waypoints)}
		f.arrive(f.ending)
	}
	hasArrived := len(f.arrived) > 0
	f.spreadResult()
	for _, aim := range f.pending() {
		switch {
		case f.isAt(aim) && f.instr.Op == ir.Defer:
			aim.distances, f.deferred = nil, append(f.deferred, aim)
		case f.isAt(aim):
			f.blame = append(f.blame, f.operands) // the call has not led there
		}
	}
	isLeftBehind := func(aim *aim) bool { return aim.distances != nil || slices.Contains(f.deferred, aim) }
	if f.instr.Op == ir.Return && slices.ContainsFunc(f.aims, isLeftBehind) {
		f.miss(f.whyHere())
	}
	// The last waypoint's instruction is over once no caller is still at one.
	if hasArrived && !f.goal.Fails && f.hasPassedAll() && !f.isBelowWaypoint() {
		f.isOver = true
	}
	return !f.isOver
}

func (f *frame) isBelowWaypoint() bool {
	for caller := f.parent; caller != nil; caller = caller.parent {
		if len(caller.arrived) > 0 {
			return true
		}
	}
	return false
}

// miss notes that the frame can no longer come to one of its aims. That ends the attempt, unless a loop may make the call again.
func (f *frame) miss(why *cause) {
	f.blame, f.aims = append(f.blame, why), nil
	for caller := f.parent; caller != nil; caller = caller.parent {
		if caller.fn.Blocks[caller.block].InLoop {
			return
		}
	}
	f.isOver = true
}

// leadsToAims reports whether all the aims can be reached from a block.
func (f *frame) leadsToAims(block int) bool {
	return !slices.ContainsFunc(f.pending(), func(aim *aim) bool { return aim.distances != nil && aim.distances[block] == unreachable })
}

func (f *frame) isSteered() bool {
	return slices.ContainsFunc(f.pending(), func(aim *aim) bool { return aim.distances != nil })
}

// Jump implements flow.Guide.
func (f *frame) Jump(target int) bool {
	taken := f.noteBranch(target)
	if taken != nil && f.isSteered() && f.obstacle == nil {
		f.passed++
	}
	if !f.leadsToAims(target) {
		f.obstacle = cmp.Or(f.obstacle, taken)
		f.miss(f.whyLeft(taken))
	}
	f.enterBlock(target)
	if f.fn.Blocks[target].InLoop && !f.countTurn(target) {
		f.blame, f.isCut = append(f.blame, f.whyHere()), true
		return false
	}
	f.block, f.index = target, 0
	return !f.isOver
}

// countTurn reports false if a loop has had too many.
func (f *frame) countTurn(target int) bool {
	if f.visits == nil {
		f.visits, f.turns = map[int]int{}, map[int]int{}
	}
	f.visits[target]++
	block := &f.fn.Blocks[target]
	switch {
	case !block.Header:
		return true
	case target > f.block:
		f.turns[target] = 0
		return true
	}
	f.turns[target]++
	isCounted := len(block.Exits) > 0 && !block.Waits && block.Instrs[len(block.Instrs)-1].Op == ir.If
	return f.turns[target] < maxOpenTurns || isCounted && f.turns[target] < maxTurns
}

// Choose implements flow.Guide.
func (f *frame) Choose(choice flow.Choice) (int, term.Reason) {
	b := f.newBranch()
	b.id, b.isGuess, b.ways, b.way = f.nextID(), choice.IsGuess, choice.Ways, choice.Usual
	switch {
	case f.instr.Op == ir.If || f.instr.Op == ir.IfError:
		f.chosen = b
		f.steer(b)
	case choice.Callees != nil:
		f.pickCallee(b, choice.Callees)
	}
	if way, ok := f.fixed[b.id]; ok && way < b.ways {
		b.way = way
	}
	if f.chosen != b {
		f.operands = both(f.operands, b.asCause())
	}
	return b.way, term.Reason(b.number)
}

// steer picks the side of a branch: one that leads to the aims, then one that is no failure, and then the shorter.
func (f *frame) steer(b *branch) {
	block := &f.fn.Blocks[f.block]
	leads := [2]bool{f.leadsToAims(block.Succs[0]), f.leadsToAims(block.Succs[1])}
	// A loop that may end has at most one turn, since one place stands for all the items that it goes through.
	mustEnd := block.Header && f.turns[f.block] > 0 && len(block.Exits) == 1
	switch {
	case mustEnd:
		b.way, b.ways = slices.Index(block.Succs, block.Exits[0]), 1
	case leads[0] != leads[1]:
		b.way, b.ways = slices.Index(leads[:], true), 1
	case f.shape.failingSide[f.block] != none:
		b.way = 1 - int(f.shape.failingSide[f.block])
	case f.instr.Op == ir.IfError:
		b.way = 1 - f.shape.sideWithError(f.block)
	case f.distanceFrom(block.Succs[0]) < f.distanceFrom(block.Succs[1]):
		b.way = 0
	}
}

func (f *frame) distanceFrom(block int) int32 {
	for _, aim := range f.pending() {
		if aim.distances != nil {
			return aim.distances[block]
		}
	}
	return f.shape.toExit[block]
}

// pickCallee picks the one that has the next link of an aim.
func (f *frame) pickCallee(b *branch, callees []*program.Func) {
	for _, aim := range f.pending() {
		if !f.isAt(aim) || aim.depth+1 == len(aim.links) {
			continue
		}
		hasLink := func(fn *program.Func) bool {
			if fn != nil && fn.File == "" {
				fn = f.program.Own(program.WithoutWrapper(fn.ID))
			}
			return fn != nil && f.shapes.of(fn).distancesTo(aim.links[aim.depth+1].Pos) != nil
		}
		if i := slices.IndexFunc(callees, hasLink); i >= 0 {
			b.way = i
			return
		}
	}
}
