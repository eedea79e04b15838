package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// machine runs one root, stepping into each call. It takes every branch that it
// cannot rule out, merges paths where they meet, and runs a loop's body once.
type machine struct {
	*Program
	state
	out  *model.Model
	root *model.Root

	objects int
	reads   int
	steps   int
	clock   int32
	cut     bool

	constants map[*ir.Func][]*value
	// spent counts the steps taken in each function and below it.
	spent    map[*ir.Func]int
	looked   map[loopedWrite]bool
	globals  map[string]*value
	assigned []assignedMap
	// refreshes holds the writes of each read's object.
	refreshes   map[*model.Read][]*model.Site
	comparisons []*model.Comparison
	// mutating collects the changes made during a mutate function.
	mutating *mutation
	trial    *trial
	filling  *filling
	orders   []*unordered
	// ambiguous counts the active calls that had several possible callees.
	ambiguous int
	// takesNotes is set once the pass collects the Conflicts that Note is given.
	takesNotes bool
	// wiring is set while set-up code runs only to fill in the slots.
	wiring bool
}

// frame is one activation of a function.
type frame struct {
	fn     *ir.Func
	regs   []*value
	consts []*value
	parent *frame
	depth  int
	// block and index locate the instruction being run.
	block, index int
	site         *model.Site // of the call
	args         []*value
	// callerDefers are those of the parent at the time of the call.
	callerDefers *deferred
	via          *adapter
}

// adapter stands for library code between a caller and the function it passed.
type adapter struct {
	// finish turns the function's results into those of the library call. It is
	// nil if the library does something unknown with them.
	finish  func(caller *frame, results []*value) []*value
	repeats bool
	// detached is set for a go statement.
	detached bool
}

// path is one way of reaching a block, or of leaving a function.
type path struct {
	state
	values []*value // for the block's phis, or the results
	target int
	// order is the position in the schedule: a back edge waits for its loop's end.
	order int
	site  *model.Site // of a return from the root
}

func (fr *frame) instr() *ir.Instr { return &fr.fn.Blocks[fr.block].Instrs[fr.index] }

// here returns the site of the instruction being run.
func (fr *frame) here() *model.Site { return fr.siteAt(fr.instr().Pos) }

func (fr *frame) siteAt(pos ir.Pos) *model.Site {
	if pos.Line == 0 {
		if fr.site != nil {
			return fr.site
		}
		pos = fr.fn.Pos
	}
	return &model.Site{
		Pos:     model.Pos{File: fr.fn.File, Offset: int(pos.Offset), Line: int(pos.Line), Column: int(pos.Column)},
		Package: fr.fn.Package, Func: fr.fn.Name, Caller: fr.site,
	}
}

func (fr *frame) get(r ir.Reg) *value {
	if r < 0 {
		return fr.consts[^r]
	}
	if v := fr.regs[r]; v != nil {
		return v
	}
	return opaque()
}

func (fr *frame) all(regs []ir.Reg) []*value {
	values := make([]*value, len(regs))
	for i, r := range regs {
		values[i] = fr.get(r)
	}
	return values
}

func (m *machine) set(fr *frame, r ir.Reg, v *value) {
	if m.trial != nil && fr.depth <= m.trial.depth {
		m.trial.undo = append(m.trial.undo, overwritten{&fr.regs[r], fr.regs[r]})
	}
	fr.regs[r] = v
}

// observing reports whether what happens now goes into the model.
func (m *machine) observing() bool { return m.trial == nil && !m.wiring }

func (m *machine) tick() int32 {
	m.clock++
	return m.clock
}

func (m *machine) stop(limit string) {
	if !m.cut && !m.wiring {
		m.out.Cuts = append(m.out.Cuts, model.Cut{Root: m.root, Limit: limit})
	}
	m.cut = true
}

func (m *machine) exhausted() bool {
	if m.steps > maxSteps {
		m.stop(stepLimit)
		return true
	}
	return false
}

// run executes fr from its current instruction, and returns its ways out.
func (m *machine) run(fr *frame) []path {
	var exits, pending []path
	var entered []int // loop headers
	for live := true; !m.exhausted(); {
		if live {
			m.block(fr, &pending, &exits)
		}
		if len(pending) == 0 {
			return exits
		}
		arrivals := takeNext(&pending)
		target := arrivals[0].target
		block := &fr.fn.Blocks[target]
		isBack := arrivals[0].order%2 == 1
		values := m.merge(arrivals)
		fr.block, fr.index = target, 0
		live = !isBack || !slices.Contains(entered, target)
		for i, phi := range block.Phis {
			v := values[i]
			if !live {
				v = join(fr.regs[phi.Dst], v)
			} else if block.Header && !isBack {
				v = v.clone() // later turns bring other values
				v.truth, v.test, v.text = isOpaque, nil, ""
			}
			m.set(fr, phi.Dst, v)
		}
		if !live {
			for _, exit := range block.Exits {
				m.jump(fr, exit, &pending)
			}
		} else if block.Header {
			entered = append(slices.DeleteFunc(entered, func(h int) bool { return fr.fn.Blocks[h].LoopEnd < target }), target)
		}
	}
	return nil
}

// takeNext removes and returns the paths to the block that is due.
func takeNext(pending *[]path) []path {
	next := (*pending)[0]
	for _, p := range *pending {
		if p.order < next.order || p.order == next.order && p.target > next.target {
			next = p
		}
	}
	var due []path
	*pending = slices.DeleteFunc(*pending, func(p path) bool {
		if p.order != next.order || p.target != next.target {
			return false
		}
		due = append(due, p)
		return true
	})
	return due
}

func (m *machine) block(fr *frame, pending, exits *[]path) {
	block := &fr.fn.Blocks[fr.block]
	for ; fr.index < len(block.Instrs); fr.index++ {
		m.steps++
		switch instr := &block.Instrs[fr.index]; instr.Op {
		case ir.Jump:
			m.jump(fr, block.Succs[0], pending)
		case ir.If:
			m.steps += len(*pending)
			m.branch(fr, instr, pending)
		case ir.Return:
			*exits = append(*exits, m.exit(fr, instr))
		default:
			if !m.execute(fr, instr) {
				return
			}
		}
	}
}

func (m *machine) branch(fr *frame, instr *ir.Instr, pending *[]path) {
	condition, before := fr.get(instr.Args[0]), m.state
	known := m.truthOf(condition)
	for i, target := range fr.fn.Blocks[fr.block].Succs {
		if taken := i == 0; known != definite(!taken).truth {
			if known != definite(taken).truth {
				m.assume(condition, taken, instr.Flag)
			}
			m.jump(fr, target, pending)
			m.state = before
		}
	}
}

func (m *machine) jump(fr *frame, target int, pending *[]path) {
	block := &fr.fn.Blocks[target]
	p := path{state: m.state, target: target, order: 2 * target}
	if target <= fr.block {
		if !block.Header {
			return // a goto into the middle of a loop
		}
		p.order = 2*block.LoopEnd + 1
	}
	if len(block.Phis) > 0 {
		edge := slices.Index(block.Preds, fr.block)
		for _, phi := range block.Phis {
			p.values = append(p.values, m.settled(fr.get(phi.Args[edge])))
		}
	}
	*pending = append(*pending, p)
}

func (m *machine) exit(fr *frame, instr *ir.Instr) path {
	p := path{state: m.state, values: fr.all(instr.Args)}
	for i, v := range p.values {
		p.values[i] = m.settled(v)
	}
	if fr.fn.ReturnsResult {
		p.values[0] = m.settledResult(p.values[0])
		if m.observing() {
			m.pairResult(fr, p.values)
		}
	}
	if fr.parent == nil {
		p.site = fr.here()
	}
	return p
}

// merge makes the state that of all the paths together, and returns their values.
func (m *machine) merge(paths []path) []*value {
	m.state = paths[0].state
	if len(paths) == 1 {
		return paths[0].values
	}
	for _, p := range paths[1:] {
		m.steps += 4
		m.heap = joinHeaps(m.heap, p.heap)
		m.known = commonAssumptions(m.known, p.known)
		m.always = intersect(m.always, p.always)
		m.sometimes = union(m.sometimes, p.sometimes, maxMarks)
		if p.defers.len() > m.defers.len() {
			m.defers = p.defers
		}
	}
	results := make([]*value, len(paths[0].values))
	if len(results) == 0 {
		return nil
	}
	origins := &choice{results: results}
	for _, p := range paths {
		origins.paths = append(origins.paths, choicePath{p.values, p.always, p.sometimes, p.known})
	}
	for i := range results {
		for _, p := range paths {
			results[i] = join(results[i], p.values[i])
		}
		if results[i] != paths[0].values[i] && len(paths) <= maxChoicePaths {
			results[i].test = &test{choice: origins, index: i}
		}
	}
	return results
}
