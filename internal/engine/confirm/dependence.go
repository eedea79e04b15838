package confirm

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// This file keeps a dynamic slice: for each value, the branches that could have made it another. Those are the branches
// that led to its instruction, those that its operands depend on, and for a load those whose other side has a store of that name.

// branch is a branch or a choice that an attempt has passed.
type branch struct {
	id choiceID
	// number is its position among the attempt's, and time is when it was passed.
	number, time int
	// way is the one taken. There are no other ways if the path condition or the goal has decided it.
	way, ways int
	isGuess   bool
	// isEntangled is that of its flow.Choice, or nil.
	isEntangled func() bool
	// condition is what its operand depends on, and control is why the path came to it.
	condition, control *cause

	frame *frame
	block int
	instr *ir.Instr
}

func (b *branch) isInstruction() bool { return b.instr.Op == ir.If || b.instr.Op == ir.IfError }

func (b *branch) site() *model.Site {
	if b.instr.Pos.Line == 0 {
		return b.frame.fn.Site(b.frame.fn.Pos, b.frame.site)
	}
	return b.frame.fn.Site(b.instr.Pos, b.frame.site)
}

// cause is a set of branches, as a graph that shares its parts. nil is the empty set.
type cause struct {
	branch      *branch
	left, right *cause
	// skipped stands for the branches in a span of time whose other side has a store of a name.
	skipped *skippedStores
	// isWeak is set if left is less likely to matter.
	isWeak bool
	// isNeeded is set if the path has to take this side of the branch, so that why it could is not to blame for what follows.
	isNeeded bool
	// isAlone is set if it does not matter why the path came to the branch.
	isAlone bool
	// hasDecided is set if what the path condition keeps of the branch has decided a later one.
	hasDecided bool
}

type skippedStores struct {
	name     string
	from, to int
	// frame, if not nil, is the only one whose branches count.
	frame *frame
}

func both(a, b *cause) *cause {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	}
	return &cause{left: a, right: b}
}

func weak(c *cause) *cause {
	if c == nil {
		return nil
	}
	return &cause{left: c, isWeak: true}
}

func (b *branch) asCause() *cause { return &cause{branch: b} }

// dependences is a frame's part of the slice.
type dependences struct {
	registers []*cause
	// results holds those of each call that has several, by its register, and returned those of the latest callee.
	results  map[ir.Reg][]*cause
	returned []*cause
	// operands is what the current instruction has used so far.
	operands *cause
	// which is the part of that which decides the function that it calls.
	which *cause
	// used is the part that holds the earlier choices which have decided something, of which lastUsed is the latest.
	used     *cause
	lastUsed *branch
	// entry is why the function was called, and open holds the branches whose sides have not met again.
	entry *cause
	open  []openBranch
	// callee is the part of entry that has decided which function was called.
	callee *cause
	// checks holds the branches that have a failing side, and have not taken it.
	checks *cause
	// firstBranch is the number of branches there were when the frame began.
	firstBranch int
	// arrived holds the waypoints at the current instruction, and deferred the aims whose defer statement has run.
	arrived  []*waypoint
	deferred []*aim
}

type openBranch struct {
	*cause
	// until is the block at which its sides meet.
	until int32
}

// manyParts is the number of changes past which any one of them is unlikely to matter to what reads the whole.
const manyParts = 2

// stores holds the causes of what is in a place.
type stores struct {
	// own is for the latest store to the place itself, made when there were so many branches. below is for those to its parts.
	own, below *cause
	since      int
	// isCopy is set if that store was an assignment.
	isCopy bool
	// parts counts the causes in below.
	parts int
	// made is the number of branches there were when a whole object was made.
	made int
}

func (f *frame) control() *cause {
	if len(f.open) == 0 {
		return f.entry
	}
	return f.open[len(f.open)-1].cause
}

// branchesSince returns the frame's open branches that a test accepts, up to the latest that it does not.
func (f *frame) branchesSince(isLater func(*branch) bool) (all *cause, isWhole bool) {
	for _, open := range slices.Backward(f.open) {
		if !isLater(open.branch) {
			return all, false
		}
		all = both(all, &cause{branch: open.branch, isNeeded: open.isNeeded, isAlone: true})
	}
	return all, true
}

// whyStored returns the branches that have led to the current instruction since the object with a place was made.
func (f *frame) whyStored(p *value.Place) *cause {
	made := 0
	if known := f.memory[p.Whole()]; known != nil {
		made = known.made
	}
	var why *cause
	for active, isWhole := f, true; active != nil && isWhole; active = active.parent {
		var own *cause
		own, isWhole = active.branchesSince(func(b *branch) bool { return b.number >= made })
		why = both(why, own)
		if isWhole {
			why = both(why, active.callee)
		}
	}
	return why
}

// whyHere returns all that has led to the current instruction.
func (f *frame) whyHere() *cause {
	why := f.control()
	for active := f; active != nil; active = active.parent {
		why = both(why, weak(active.checks))
	}
	return why
}

// whyLeft returns why the frame has left its block as it has. taken is nil for a jump.
func (f *frame) whyLeft(taken *branch) *cause {
	if taken == nil {
		return f.control()
	}
	return taken.asCause()
}

// choicesInLoops returns the frame's branches in the loops that it leaves for a block. Any of them may have gone past an aim.
func (f *frame) choicesInLoops(target int) *cause {
	var all *cause
	for _, header := range f.shape.loopsLeft(f.block, target) {
		for _, b := range f.branches[f.firstBranch:] {
			if b.frame == f && header < b.block && b.block <= f.fn.Blocks[header].LoopEnd {
				all = both(all, &cause{branch: b, isAlone: true})
			}
		}
	}
	return all
}

func (f *frame) causeOf(r ir.Reg) *cause {
	if r < 0 {
		return nil
	}
	return f.registers[r]
}

func (f *frame) gatherOperands() {
	f.operands, f.which, f.used, f.lastUsed, f.returned = nil, nil, nil, nil, nil
	for _, arg := range f.instr.Args {
		f.operands = both(f.operands, f.causeOf(arg))
	}
	if callee := f.instr.Callee; callee != nil && callee.Dynamic {
		f.which = f.causeOf(callee.Value)
		f.operands = both(f.operands, f.which)
	} else if callee != nil && callee.Method != "" {
		f.which = f.causeOf(f.instr.Args[0])
	}
	if f.instr.Op == ir.Field {
		f.operands = both(f.operands, weak(&cause{skipped: &skippedStores{name: f.instr.Name, to: len(f.branches)}}))
	}
	if f.instr.Op != ir.Extract {
		return
	}
	if results := f.results[f.instr.Args[0]]; int(f.instr.Index) < len(results) {
		f.operands = results[f.instr.Index]
	}
}

// isDirectCall reports whether the current instruction calls a function's body itself, and not through a library.
func (f *frame) isDirectCall() bool {
	return f.instr.Op == ir.Call && f.instr.Callee.Library.Op == knowledge.Unknown
}

func (f *frame) passArguments(callee *frame) {
	callee.entry = f.control()
	for i := range callee.fn.Params + callee.fn.Free {
		callee.registers[i] = f.operands
	}
	if f.isDirectCall() && len(f.instr.Args) == callee.fn.Params && f.instr.Callee.Spread == 0 {
		for i, arg := range f.instr.Args {
			callee.registers[i] = f.causeOf(arg)
		}
	}
	// Which function runs may depend on a value too.
	if called := f.instr.Callee; called == nil || called.Func == "" {
		callee.callee = f.which
		callee.entry = both(callee.entry, f.which)
	}
}

// spreadResult gives what the current instruction has made its causes.
func (f *frame) spreadResult() {
	for _, w := range f.arrived {
		w.data = f.operands
		if w.isStore && f.instr.Op != ir.Call {
			w.data = f.causeOf(f.instr.Args[0]) // what is stored makes no difference to where
		}
	}
	f.arrived = nil
	switch instr := f.instr; {
	case instr.Op == ir.Return && f.parent != nil:
		f.parent.calleeEnd = append(progress{f.block}, f.calleeEnd...)
		f.parent.returned = make([]*cause, len(instr.Args))
		why, _ := f.branchesSince(func(*branch) bool { return true })
		why = both(why, weak(both(f.callee, both(f.checks, f.skippedChecks()))))
		for i, result := range instr.Args {
			f.parent.returned[i] = both(why, both(f.used, f.causeOf(result)))
		}
	case f.returned != nil && f.isDirectCall() && len(f.returned) == instr.Callee.Results:
		f.takeResults()
	case instr.Defines():
		all := f.inputs()
		// What a copy holds is kept with its place. A pointer to it is one whatever that is.
		if instr.Op == ir.Call && instr.Callee.Library.Op == knowledge.DeepCopy {
			all = both(f.causeOf(instr.Args[0]), weak(all))
		}
		for _, result := range f.returned {
			all = both(all, result)
		}
		f.registers[instr.Dst] = all
	}
}

// skippedChecks returns the branches by which the frame has gone round a check, as "a && b" does where a is false.
func (f *frame) skippedChecks() *cause {
	return &cause{skipped: &skippedStores{name: failures, from: f.firstBranch, to: len(f.branches), frame: f}}
}

// inputs returns what the effects of the current instruction depend on. The server's answer is an input, whatever it is asked.
func (f *frame) inputs() *cause {
	if f.instr.Op == ir.Call && isRequest(f.instr.Callee.Library) {
		return nil
	}
	// A new error is one whatever its message says, and a closure is the same function whatever it has captured.
	if f.instr.Op == ir.Closure || f.instr.Op == ir.Call && isErrorMaker(f.instr.Callee.Library.Op) {
		return weak(f.operands)
	}
	return f.operands
}

func isRequest(call knowledge.Call) bool {
	return call.Op.Class() == knowledge.Requests && !slices.Contains([]knowledge.Op{knowledge.MergeFrom, knowledge.NewPatcher, knowledge.Upsert}, call.Op)
}

func (f *frame) takeResults() {
	var all *cause
	for _, result := range f.returned {
		all = both(all, result)
	}
	if len(f.returned) > 1 && f.results == nil {
		f.results = map[ir.Reg][]*cause{}
	}
	if len(f.returned) > 1 {
		f.results[f.instr.Dst] = f.returned
	}
	f.registers[f.instr.Dst] = all
}

func (f *frame) newBranch() *branch {
	b := &branch{number: len(f.branches), time: f.tick(), condition: f.operands, control: f.control(), frame: f, block: f.block, instr: f.instr}
	f.branches = append(f.branches, b)
	return b
}

// noteBranch returns the branch by which the frame goes to a block, or nil for a jump.
func (f *frame) noteBranch(target int) *branch {
	successors := f.fn.Blocks[f.block].Succs
	if len(successors) < 2 {
		return nil
	}
	b := f.chosen
	if b == nil {
		b = f.newBranch()
		b.way = slices.Index(successors, target)
	}
	// What a loop carries from turn to turn depends on how many turns there were.
	for _, header := range f.shape.loopsLeft(f.block, target) {
		for _, phi := range f.fn.Blocks[header].Phis {
			f.registers[phi.Dst] = both(&cause{branch: b, isAlone: true}, f.registers[phi.Dst])
		}
	}
	// Most functions check an error at each step. Only their results depend on that, or all would depend on all.
	taken := &cause{branch: b, isNeeded: !f.leadsToAims(successors[1-b.way])}
	if failing := f.shape.failingSide[f.block]; failing != none && int(failing) != b.way {
		taken.isAlone = true
		f.checks = both(taken, f.checks)
	} else {
		f.open = append(f.open, openBranch{taken, f.shape.meeting[f.block]})
	}
	return b
}

// enterBlock gives a block's phis their causes, and closes the branches whose sides meet there.
func (f *frame) enterBlock(target int) {
	if block := &f.fn.Blocks[target]; len(block.Phis) > 0 {
		edge, causes := slices.Index(block.Preds, f.block), make([]*cause, len(block.Phis))
		why, _ := f.branchesSince(func(b *branch) bool { return b.block >= f.shape.dominator[target] })
		for i, phi := range block.Phis {
			causes[i] = both(why, both(f.used, f.causeOf(phi.Args[edge])))
		}
		for i, phi := range block.Phis {
			f.registers[phi.Dst] = causes[i]
		}
	}
	for len(f.open) > 0 && int(f.open[len(f.open)-1].until) == target {
		f.open = f.open[:len(f.open)-1]
	}
}

// Reads implements flow.Guide.
func (f *frame) Reads(p *value.Place) {
	since := 0
	if known := f.memory[p]; known != nil && known.parts > manyParts {
		f.operands = both(f.operands, weak(known.below))
	} else if known != nil {
		f.operands = both(f.operands, known.below)
	}
	for around := p; around != nil; around = around.Parent {
		if known := f.memory[around]; known != nil {
			f.operands = both(known.own, f.operands)
			// A whole that is copied in brings along what has not been stored in its parts.
			if around == p || !known.isCopy {
				since = max(since, known.since)
			}
		}
	}
	if name, ok := nameRead(f.instr, p); ok && since < len(f.branches) {
		f.operands = both(f.operands, &cause{skipped: &skippedStores{name: name, from: since, to: len(f.branches)}})
		// A whole struct also has what is stored in its fields.
		if f.instr.Op == ir.Load && !f.instr.Refers && p.Parent == nil {
			f.operands = both(f.operands, weak(&cause{skipped: &skippedStores{name: localFields, from: since, to: len(f.branches)}}))
		}
	}
}

// Writes implements flow.Guide.
func (f *frame) Writes(p *value.Place) {
	known := f.storesAt(p)
	if op := f.instr.Op; op == ir.Alloc || op == ir.MakeList || op == ir.MakeMap || op == ir.Append || op == ir.Extend {
		known.made = len(f.branches)
	}
	why := both(f.inputs(), f.whyStored(p))
	// One place may stand for all the elements of a list or a map, and a library may change only a part.
	if replaces(f.instr, p) {
		known.since, known.below, known.isCopy = len(f.branches), nil, f.instr.Op == ir.Store
	} else {
		why = both(why, known.own)
	}
	known.own = why
	for around := p.Parent; around != nil; around = around.Parent {
		whole := f.storesAt(around)
		whole.below = both(why, whole.below)
		if why != nil {
			whole.parts++
		}
	}
}

func replaces(instr *ir.Instr, p *value.Place) bool {
	switch instr.Op {
	case ir.Alloc, ir.MakeList, ir.MakeMap, ir.Append, ir.Extend:
		return true
	case ir.Call:
		return instr.Callee.Library.Reads()
	}
	return instr.Op == ir.Store && !p.IsElements()
}

func (f *frame) storesAt(p *value.Place) *stores {
	if f.memory[p] == nil {
		f.memory[p] = &stores{}
	}
	return f.memory[p]
}

// Uses implements flow.Guide.
func (f *frame) Uses(reason term.Reason) {
	if b := f.branches[reason]; b != f.lastUsed {
		decider := &cause{branch: b, hasDecided: true}
		f.lastUsed, f.used = b, both(decider, f.used)
		f.operands, f.which = both(decider, f.operands), both(decider, f.which)
	}
}

// breadth says which dependences a slice follows.
type breadth uint8

const (
	// whole follows all of them.
	whole breadth = iota
	// strong leaves out the checks that steps have not failed.
	strong
	// blameworthy leaves out why the path could take a side that it has to take.
	blameworthy
)

// slice returns the branches in some causes, nearest first. Of the blameworthy ones it only returns those that can be changed.
func (a *attempt) slice(breadth breadth, causes ...*cause) []*branch {
	s := slicer{attempt: a, breadth: breadth, isFound: make([]bool, len(a.branches)), hasDecided: make([]bool, len(a.branches)), isSeen: map[*cause]bool{}, next: causes}
	for len(s.next)+len(s.weak) > 0 {
		// A round takes all that is one branch further away. What is weak waits until nothing else is left.
		round := s.next
		if len(round) == 0 {
			s.sortLatest()
			round, s.weak = s.weak, nil
		}
		s.next = nil
		for _, c := range round {
			s.visit(c)
		}
	}
	s.sortLatest()
	return s.found
}

// sortLatest orders the branches found since it last did. The culprit is most often either the nearest or the latest, so those take turns.
func (s *slicer) sortLatest() {
	if s.breadth != blameworthy {
		return
	}
	nearest := s.changeable(s.found[s.sorted:])
	deciders := slices.DeleteFunc(slices.Clone(nearest), func(b *branch) bool { return !s.hasDecided[b.number] })
	latest := slices.SortedFunc(slices.Values(nearest), func(a, b *branch) int { return b.number - a.number })
	isPlaced := map[*branch]bool{}
	s.found = s.found[:s.sorted]
	for i := range nearest {
		turn := []*branch{nearest[i], latest[i]}
		if i < len(deciders) {
			turn = []*branch{nearest[i], deciders[i], latest[i]}
		}
		for _, b := range turn {
			if !isPlaced[b] {
				isPlaced[b], s.found = true, append(s.found, b)
			}
		}
	}
	s.sorted = len(s.found)
}

type slicer struct {
	*attempt
	breadth             breadth
	found               []*branch
	isFound, hasDecided []bool
	isSeen              map[*cause]bool
	next, weak          []*cause
	// sorted counts the branches found that are in their final order.
	sorted int
}

func (s *slicer) add(c cause) {
	b := c.branch
	s.hasDecided[b.number] = s.hasDecided[b.number] || c.hasDecided
	if !c.isNeeded || s.breadth != blameworthy {
		s.next = append(s.next, b.condition)
	}
	if !c.isAlone {
		s.next = append(s.next, b.control)
	}
	if !s.isFound[b.number] {
		s.isFound[b.number], s.found = true, append(s.found, b)
	}
}

func (s *slicer) visit(c *cause) {
	if c == nil || s.isSeen[c] {
		return
	}
	s.isSeen[c] = true
	switch {
	case c.branch != nil:
		s.add(*c)
	case c.isWeak && s.breadth == strong:
	case c.isWeak:
		s.weak = append(s.weak, c.left)
	case c.skipped != nil && c.skipped.name == failures && s.breadth != blameworthy:
		// Working code passes its own checks, so a path does not rest on having gone round one.
	case c.skipped != nil:
		for _, b := range slices.Backward(s.branches[c.skipped.from:c.skipped.to]) {
			isOfFrame := c.skipped.frame == nil || c.skipped.frame == b.frame
			if isOfFrame && !s.isFound[b.number] && b.isInstruction() && s.skipsStore(b, c.skipped.name) {
				s.add(cause{branch: b, isAlone: true})
			}
		}
	default:
		s.visit(c.left)
		s.visit(c.right)
	}
}
