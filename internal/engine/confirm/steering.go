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
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// A loop ends the path after maxTurns if its header counts them, and after maxOpenTurns if it does not.
const (
	maxTurns     = 100
	maxOpenTurns = 6
	// maxChosenTurns is the most that a path gives a list of unknown length. Its items are all alike, so more would show little.
	maxChosenTurns = 2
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
	// isOpenLoop is set for a header whose condition the path has had to choose.
	isOpenLoop map[int]bool
	aims       []*aim
	// wish is nil unless the caller needs a certain result.
	wish *wish
	// calleeEnd holds the block at which its latest callee has returned, and then that callee's calleeEnd.
	calleeEnd progress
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
	f.registers, f.firstBranch = make([]*cause, fn.Regs), len(a.branches)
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
	callee.wish = f.wishFor()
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
	pos := aim.links[aim.depth].Pos
	if aim.distances == nil || !isTarget(f.instr, pos) {
		return false
	}
	// A statement may have several instructions, as a return does that sets named results. Only the last completes it.
	rest := f.fn.Blocks[f.block].Instrs[f.index:]
	return f.instr.Callee != nil || !slices.ContainsFunc(rest, func(later ir.Instr) bool { return isTarget(&later, pos) })
}

// Before implements flow.Guide.
func (f *frame) Before(instr *ir.Instr) {
	f.top, f.instr, f.index, f.events, f.chosen = f, instr, f.index+1, 0, nil
	f.gatherOperands()
	if f.goal.Fails && mayReact(instr) {
		f.reactions = both(f.control(), f.reactions)
	}
	for _, aim := range f.pending() {
		isDue := f.isAt(aim) && instr.Op != ir.Defer || instr.Op == ir.RunDefers && slices.Contains(f.deferred, aim)
		if isDue && aim.depth == len(aim.links)-1 {
			f.arrive(aim.waypoint)
		}
	}
}

// mayReact reports whether an instruction may bring another pass, other than by the root's results.
func mayReact(instr *ir.Instr) bool {
	if instr.Op != ir.Call {
		return instr.Op == ir.Send
	}
	op := instr.Callee.Library.Op
	if op == knowledge.Unknown {
		return instr.Callee.TakesError
	}
	return op == knowledge.Enqueue || op.Class() == knowledge.HelperCalls
}

func (f *frame) arrive(w *waypoint) {
	w.time, w.control, w.arguments = f.tick(), f.whyHere(), f.operands
	name, stores := nameStored(f.instr)
	w.isStore = f.instr.Op == ir.Store || stores && name == ir.Elements
	f.arrived = append(f.arrived, w)
}

// After implements flow.Guide.
func (f *frame) After() bool {
	f.top = f
	if f.instr.Op == ir.Return && f.parent == nil && f.goal.Fails {
		// A function with no results may end without a return statement.
		end := cmp.Or(f.instr.Pos, f.fn.Pos)
		f.ending = &waypoint{links: []*model.Site{f.fn.Site(end, nil)}, index: len(f.waypoints)}
		f.arrive(f.ending)
	}
	hasArrived := len(f.arrived) > 0
	f.spreadResult()
	for _, aim := range f.pending() {
		switch {
		case f.isAt(aim) && f.instr.Op == ir.Defer:
			aim.distances, f.deferred = nil, append(f.deferred, aim)
		case f.isAt(aim):
			f.noteBlame(f.whyNotCalled(), nil) // the call has not led there
		}
	}
	isLeftBehind := func(aim *aim) bool { return aim.distances != nil || slices.Contains(f.deferred, aim) }
	if f.instr.Op == ir.Return && slices.ContainsFunc(f.aims, isLeftBehind) {
		f.miss(f.whyHere(), nil)
	}
	// The last waypoint's instruction is over once no caller is still at one.
	if hasArrived && !f.goal.Fails && f.hasPassedAll() && !f.isBelowWaypoint() {
		f.isOver = true
	}
	return !f.isOver
}

// whyNotCalled returns what has decided which functions the current call has run. A library may run any that it is given.
func (f *frame) whyNotCalled() *cause {
	if f.isDirectCall() && f.returned != nil {
		return f.which
	}
	return f.operands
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
func (f *frame) miss(why *cause, at *branch) {
	f.noteBlame(why, at)
	f.aims = nil
	for caller := f.parent; caller != nil; caller = caller.parent {
		if caller.mayComeAgain() {
			return
		}
	}
	f.isOver = true
}

// noteBlame adds the cause of a miss at a branch, which may be nil. The first of those that have got furthest comes first.
func (f *frame) noteBlame(why *cause, at *branch) {
	var position progress
	for active := f; active != nil; active = active.parent {
		position = append(position, active.block)
	}
	position = append(position, f.countPassed())
	slices.Reverse(position)
	isFurthest := f.furthest == nil || position[0] > f.furthest[0] || position[0] == f.furthest[0] && len(position) > len(f.furthest)
	if isFurthest {
		f.furthest, f.obstacle, f.blame = position, at, slices.Insert(f.blame, 0, why)
		// A callee that has failed later has got past more of its own checks.
		f.failedAt = nil
		if at != nil && at.instr.Op == ir.IfError {
			f.failedAt = f.calleeEnd
		}
	} else {
		f.blame = append(f.blame, why)
	}
}

// mayComeAgain reports whether the frame is in a loop whose next turn may differ from this one, as those over a table or over states do.
func (f *frame) mayComeAgain() bool {
	return slices.ContainsFunc(f.shape.loopsLeft(f.block, none), func(header int) bool {
		return !f.fn.Blocks[header].Waits && f.fn.Does&ir.Dequeues == 0 && !f.isOpenLoop[header]
	})
}

// leadsToAims reports whether all the aims can be reached from a block.
func (f *frame) leadsToAims(block int) bool {
	return !slices.ContainsFunc(f.pending(), func(aim *aim) bool { return aim.distances != nil && aim.distances[block] == unreachable })
}

// Jump implements flow.Guide.
func (f *frame) Jump(target int) bool {
	taken := f.noteBranch(target)
	if !f.leadsToAims(target) {
		f.miss(both(f.whyLeft(taken), f.choicesInLoops(target)), taken)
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
		f.visits, f.turns, f.isOpenLoop = map[int]int{}, map[int]int{}, map[int]bool{}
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
	b.id, b.ways, b.way = f.nextID(), choice.Ways, choice.Usual
	switch {
	case f.instr.Op == ir.If || f.instr.Op == ir.IfError:
		f.chosen = b
		f.steer(b)
	case choice.Callees != nil:
		f.pickCallee(b, choice.Callees)
	}
	way, isGiven := f.fixed[b.id]
	if !isGiven {
		way, isGiven = f.hints[b.id]
	}
	if isGiven && way != b.way && way < b.ways && b.ways > 1 {
		b.way, f.unsteered[b.id] = way, way
	}
	// Working code passes its own checks of its own values.
	isPassedCheck := f.chosen == b && b.isRoutine()
	b.isGuess = choice.MayTestPremise || choice.IsUnmodelled && !isPassedCheck
	if !isPassedCheck {
		b.isEntangled = choice.IsEntangled
	}
	if f.chosen != b {
		f.operands = both(&cause{branch: b, isAlone: true}, f.operands)
	}
	if choice.Callees != nil {
		f.which = both(&cause{branch: b, isAlone: true}, f.which)
	}
	return b.way, term.Reason(b.number)
}

// steer picks the side of a branch: one that leads to the aims, then one that is no failure, then one that can give a wished value, and then the shorter.
func (f *frame) steer(b *branch) {
	block := &f.fn.Blocks[f.block]
	leads := [2]bool{f.leadsToAims(block.Succs[0]), f.leadsToAims(block.Succs[1])}
	if block.Header && f.isOpenLoop != nil {
		f.isOpenLoop[f.block] = true
	}
	mayEnd := block.Header && f.turns[f.block] > 0 && len(block.Exits) == 1
	switch {
	case mayEnd:
		b.way = slices.Index(block.Succs, block.Exits[0])
		if f.turns[f.block] >= maxChosenTurns {
			b.ways = 1
		}
	case leads[0] != leads[1]:
		b.way, b.ways = slices.Index(leads[:], true), 1
	case f.shape.failingSide[f.block] != none:
		b.way = 1 - int(f.shape.failingSide[f.block])
	case f.sideWithReceiver() != none:
		b.way = f.sideWithReceiver()
	case f.neededSide(f.block) != none:
		b.way = f.neededSide(f.block)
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
	if f.wish != nil {
		return f.shape.distancesToGrant(*f.wish)[block]
	}
	return f.shape.toExit[block]
}

// pickCallee picks the one that has the next link of an aim. No other can then lead there.
func (f *frame) pickCallee(b *branch, callees []*program.Func) {
	for _, aim := range f.pending() {
		next := aim.depth + 1
		if f.fn.File == "" {
			next = aim.depth // a wrapper has no link of its own
		} else if !f.isAt(aim) || next == len(aim.links) {
			continue
		}
		hasLink := func(fn *program.Func) bool { return f.hasLink(fn, aim.links[next].Pos) }
		if i := slices.IndexFunc(callees, hasLink); i >= 0 {
			b.way = i
			if !slices.ContainsFunc(callees[i+1:], hasLink) {
				b.ways = 1
			}
			return
		}
	}
	b.way = max(slices.IndexFunc(callees, f.makesReceiver), 0)
}

// hasLink reports whether a function, which may be nil, has a position, or is a wrapper around one that has.
func (s *Searcher) hasLink(fn *program.Func, pos model.Pos) bool {
	switch {
	case fn == nil:
		return false
	case fn.File == "":
		return slices.ContainsFunc(fn.Uses(), func(wrapped *program.Func) bool { return wrapped.File != "" && s.hasLink(wrapped, pos) })
	}
	return fn.File == pos.File && s.shapes.of(fn).distancesTo(pos) != nil
}
