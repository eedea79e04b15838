package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// machine runs one root, stepping into each call. It takes every branch that it
// cannot rule out, merges paths where they meet, and runs a loop's body once.
type machine struct {
	Options
	state
	trace     *Trace
	observers []Observer
	rootFunc  *program.Func
	top       *frame

	objects, reads int
	clock          Time
	facts          map[claim]*fact
	history        map[*program.Func]*history
	reached        map[reachedAt]bool
	looked         map[loopedWrite]*model.Write
	markIDs        map[Mark]int
	globals        map[string]*Value
	// setGlobals holds the package-level variables that have been stored to.
	setGlobals []*Place
	// latest holds the last read of each type.
	latest map[string]*model.Read
	// written holds the writes of each read's object.
	written map[*model.Read][]*model.Site

	trial      *trial
	repetition *Repetition
	// deciding holds, during a merge, the taints for the guards that it loses.
	deciding []Origin
	// merging stands for the merge that is under way, if any.
	merging *meeting
	// ambiguous counts the active calls that had several possible callees.
	ambiguous int
	// takesNotes is set once the pass collects the Conflicts that Note is given.
	takesNotes bool

	tally
}

// tally counts things whose occurrence within a call decides how its result may be reused.
type tally struct {
	// unresolved counts the calls of function values and methods that could not be seen.
	unresolved int
	// splitsUsed counts the answers that rest on earlier branches, which are no part of a situation.
	splitsUsed int
	// trials counts the writes whose Conflict was followed.
	trials int
	// skipped counts the steps that reuse has saved.
	skipped float64
}

// frame is one activation of a function.
type frame struct {
	m      *machine
	fn     *program.Func
	regs   []*Value
	consts []*Value
	parent *frame
	depth  int
	// block and index locate the instruction being run.
	block, index int
	site         *model.Site // of the call
	args         []*Value
	// callerDefers are those of the parent at the time of the call.
	callerDefers *deferred
	via          *adapter
}

// adapter stands for library code between a caller and the function it passed.
type adapter struct {
	// finish turns the function's results into those of the library call. It is
	// nil if the library does something unknown with them.
	finish  func(caller *frame, results []*Value) []*Value
	repeats bool
	// detached is set for a go statement.
	detached bool
}

// path is one way of reaching a block, or of leaving a function.
type path struct {
	state
	values []*Value    // for the block's phis, or the results
	site   *model.Site // of a return from the root
	exit   *ir.Instr   // any return
	// returnsError is set if the last of its values is an error.
	returnsError bool
}

// instr returns the instruction being run.
func (fr *frame) instr() *ir.Instr {
	instrs := fr.fn.Blocks[fr.block].Instrs
	return &instrs[min(fr.index, len(instrs)-1)]
}

func (fr *frame) here() Point { return fr.at(fr.instr().Pos) }

func (fr *frame) at(pos ir.Pos) Point { return Point{fr.m, fr, pos} }

func (fr *frame) get(r ir.Reg) *Value {
	if r < 0 {
		return fr.consts[^r]
	}
	if v := fr.regs[r]; v != nil {
		return v
	}
	return opaque()
}

func (fr *frame) all(regs []ir.Reg) []*Value {
	values := make([]*Value, len(regs))
	for i, r := range regs {
		values[i] = fr.get(r)
	}
	return values
}

func (m *machine) set(fr *frame, r ir.Reg, v *Value) {
	if m.trial != nil && fr.depth <= m.trial.depth {
		m.trial.undo = append(m.trial.undo, overwritten{&fr.regs[r], fr.regs[r]})
	}
	fr.regs[r] = v
}

// run executes fr from its current instruction, and returns its ways out.
func (m *machine) run(fr *frame) []path {
	outer := m.top
	m.top = fr
	defer func() { m.top = outer }()
	var exits []path
	var pending schedule
	var entered []int // loop headers
	for live := true; !m.exhausted(); {
		if live {
			m.block(fr, &pending, &exits)
		}
		if len(pending) == 0 {
			return exits
		}
		due := pending.next()
		block := &fr.fn.Blocks[due.target]
		fr.block, fr.index = due.target, 0
		if m.returnsApart(fr, due.paths, &exits) {
			live = false
			continue
		}
		values := m.merge(due.paths)
		live = !due.isBack() || !slices.Contains(entered, due.target)
		for i, phi := range block.Phis {
			v := values[i]
			if !live {
				v = m.join(fr.regs[phi.Dst], v)
			} else if block.Header && !due.isBack() {
				v = v.clone() // later turns bring other values
				v.forgetTruth()
			}
			m.set(fr, phi.Dst, v)
		}
		if !live {
			for _, exit := range block.Exits {
				m.jump(fr, exit, &pending)
			}
		} else if block.Header {
			entered = append(slices.DeleteFunc(entered, func(h int) bool { return fr.fn.Blocks[h].LoopEnd < due.target }), due.target)
		}
	}
	return nil
}

func (m *machine) block(fr *frame, pending *schedule, exits *[]path) {
	block := &fr.fn.Blocks[fr.block]
	for ; fr.index < len(block.Instrs); fr.index++ {
		m.trace.Steps++
		switch instr := &block.Instrs[fr.index]; instr.Op {
		case ir.Jump:
			m.jump(fr, block.Succs[0], pending)
		case ir.If, ir.IfError:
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

func (m *machine) branch(fr *frame, instr *ir.Instr, pending *schedule) {
	condition, before := fr.get(instr.Args[0]), m.state
	known, routine := m.truthOfCondition(condition), instr.Op == ir.IfError
	if m.trial != nil && !known.isDefinite() && m.mentionsConflict(testedBy(condition)) {
		m.trial.undecided = true
	}
	for i, target := range fr.fn.Blocks[fr.block].Succs {
		taken := i == 0
		if known == truthIf(!taken) {
			continue
		}
		if known != truthIf(taken) {
			if m.assume(condition, taken, routine); !routine && m.observing() {
				m.emit(&Branching{fr.here(), condition})
			} else if m.observing() {
				m.announceFailures(fr.here(), before)
			}
		}
		m.jump(fr, target, pending)
		m.state = before
	}
}

func (m *machine) jump(fr *frame, target int, pending *schedule) {
	block := &fr.fn.Blocks[target]
	order := 2 * target
	if target <= fr.block {
		if !block.Header {
			return // a goto into the middle of a loop
		}
		order = 2*block.LoopEnd + 1
	}
	p := path{state: m.state}
	if len(block.Phis) > 0 {
		edge := slices.Index(block.Preds, fr.block)
		p.values = make([]*Value, len(block.Phis))
		for i, phi := range block.Phis {
			p.values[i] = m.settled(fr.get(phi.Args[edge]))
		}
	}
	pending.add(order, target, p)
}

func (m *machine) exit(fr *frame, instr *ir.Instr) path {
	values := fr.all(instr.Args)
	for i, v := range values {
		values[i] = m.settled(v)
	}
	if fr.fn.ReturnsResult {
		values[0] = m.settledFields(values[0])
	}
	if isResult := fr.fn.ReturnsResult || fr.fn.ReturnsStep; m.observing() && (isResult || fr.parent == nil) {
		m.emit(&Returning{Point: fr.here(), Values: values, FromRoot: fr.parent == nil, IsResult: isResult}, values...)
	}
	p := path{state: m.state, values: values, exit: instr, returnsError: fr.fn.ReturnsError}
	if fr.parent == nil {
		p.site = fr.here().Site()
	}
	return p
}

// settledFields builds in what the branches taken say about a struct's fields.
func (m *machine) settledFields(v *Value) *Value {
	for step, field := range v.Fields() {
		if m.truthOf(field) != field.truth {
			v = v.withChild(step, m.settled(field))
		}
	}
	return v
}
