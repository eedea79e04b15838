package confirm

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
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
}

type skippedStores struct {
	name     string
	from, to int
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
	// entry is why the function was called, and open holds the branches whose sides have not met again.
	entry *cause
	open  []openBranch
	// checks holds the branches that have a failing side, and have not taken it.
	checks *cause
	// arrived holds the waypoints at the current instruction, and deferred the aims whose defer statement has run.
	arrived  []*waypoint
	deferred []*aim
}

type openBranch struct {
	*cause
	// until is the block at which its sides meet.
	until int32
}

// stores holds the causes of what is in a place.
type stores struct {
	// own is for the latest store to the place itself, made when there were so many branches. below is for those to its parts.
	own, below *cause
	since      int
}

func (f *frame) control() *cause {
	if len(f.open) == 0 {
		return f.entry
	}
	return f.open[len(f.open)-1].cause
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

func (f *frame) causeOf(r ir.Reg) *cause {
	if r < 0 {
		return nil
	}
	return f.registers[r]
}

func (f *frame) gatherOperands() {
	f.operands, f.returned = nil, nil
	for _, arg := range f.instr.Args {
		f.operands = both(f.operands, f.causeOf(arg))
	}
	if callee := f.instr.Callee; callee != nil && callee.Dynamic {
		f.operands = both(f.operands, f.causeOf(callee.Value))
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
		callee.entry = both(callee.entry, f.operands)
	}
}

// spreadResult gives what the current instruction has made its causes.
func (f *frame) spreadResult() {
	for _, w := range f.arrived {
		w.data = f.operands
	}
	f.arrived = nil
	switch instr := f.instr; {
	case instr.Op == ir.Return && f.parent != nil:
		f.parent.returned = make([]*cause, len(instr.Args))
		for i, result := range instr.Args {
			f.parent.returned[i] = both(both(f.causeOf(result), f.control()), weak(f.checks))
		}
	case f.returned != nil && f.isDirectCall() && len(f.returned) == instr.Callee.Results:
		f.takeResults()
	case instr.Defines():
		for _, result := range f.returned {
			f.operands = both(f.operands, result)
		}
		f.registers[instr.Dst] = f.operands
	}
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
	// Most functions check an error at each step. Only their results depend on that, or all would depend on all.
	if failing := f.shape.failingSide[f.block]; failing != none && int(failing) != b.way {
		f.checks = both(b.asCause(), f.checks)
	} else {
		f.open = append(f.open, openBranch{b.asCause(), f.shape.meeting[f.block]})
	}
	return b
}

// enterBlock gives a block's phis their causes, and closes the branches whose sides meet there.
func (f *frame) enterBlock(target int) {
	if block := &f.fn.Blocks[target]; len(block.Phis) > 0 {
		edge, causes := slices.Index(block.Preds, f.block), make([]*cause, len(block.Phis))
		for i, phi := range block.Phis {
			causes[i] = both(f.causeOf(phi.Args[edge]), f.control())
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
func (f *frame) Reads(p *flow.Place) {
	since := 0
	if known := f.memory[p]; known != nil {
		f.operands = both(f.operands, known.below)
	}
	for around := p; around != nil; around = around.Parent() {
		if known := f.memory[around]; known != nil && known.own != nil {
			f.operands, since = both(known.own, f.operands), max(since, known.since)
		}
	}
	if name, ok := nameRead(f.instr); ok && since < len(f.branches) {
		f.operands = both(f.operands, &cause{skipped: &skippedStores{name, since, len(f.branches)}})
	}
}

// Writes implements flow.Guide.
func (f *frame) Writes(p *flow.Place) {
	why := both(f.operands, f.control())
	known := f.storesAt(p)
	// One place may stand for all the elements of a list or a map.
	if p.IsElements() || f.instr.Op != ir.Store {
		why = both(why, known.own)
	} else {
		known.since = len(f.branches)
	}
	known.own = why
	for around := p.Parent(); around != nil; around = around.Parent() {
		f.storesAt(around).below = both(why, f.storesAt(around).below)
	}
}

func (f *frame) storesAt(p *flow.Place) *stores {
	if f.memory[p] == nil {
		f.memory[p] = &stores{}
	}
	return f.memory[p]
}

// Uses implements flow.Guide.
func (f *frame) Uses(reason term.Reason) {
	if latest := f.operands; latest == nil || latest.left == nil || latest.left.branch != f.branches[reason] {
		f.operands = both(f.branches[reason].asCause(), f.operands)
	}
}

// slice returns the branches in some causes, nearest first.
func (a *attempt) slice(causes ...*cause) []*branch {
	var found []*branch
	isFound, isSeen := make([]bool, len(a.branches)), map[*cause]bool{}
	// A round takes all that is one branch further away. What is weak waits until nothing else is left.
	var next, last []*cause
	add := func(b *branch) {
		if !isFound[b.number] {
			isFound[b.number], found = true, append(found, b)
			next = append(next, b.condition, b.control)
		}
	}
	var visit func(*cause)
	visit = func(c *cause) {
		if c == nil || isSeen[c] {
			return
		}
		isSeen[c] = true
		switch {
		case c.branch != nil:
			add(c.branch)
		case c.isWeak:
			last = append(last, c.left)
		case c.skipped != nil:
			for _, b := range slices.Backward(a.branches[c.skipped.from:c.skipped.to]) {
				if !isFound[b.number] && b.isInstruction() && a.skipsStore(b, c.skipped.name) {
					add(b)
				}
			}
		default:
			visit(c.left)
			visit(c.right)
		}
	}
	for round := causes; len(round) > 0; {
		for _, c := range round {
			visit(c)
		}
		round, next = next, nil
		if len(round) == 0 {
			round, last = last, nil
		}
	}
	return found
}
