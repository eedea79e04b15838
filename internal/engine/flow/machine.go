package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// machine runs one root, stepping into each call. It takes every branch that it
// cannot rule out, merges paths where they meet, and runs a loop's body once.
type machine struct {
	Options
	state
	*value.Joiner
	trace     *Trace
	observers []Observer
	rootFunc  *program.Func
	top       *frame

	objects, reads int
	clock          value.Time
	facts          fact.Table
	history        map[*program.Func]*history
	reached        map[reachedAt]bool
	markIDs        map[value.Mark]int
	globals        map[string]*value.Value
	// setGlobals holds the package-level variables that have been stored to.
	setGlobals []*value.Place
	// latest holds the last read of each type.
	latest map[string]*model.Read
	// written holds the writes of each read's object.
	written map[*model.Read][]*model.Site

	trial      *Trial
	repetition *Repetition
	// takesNotes is set once the pass collects the Conflicts that Note is given.
	takesNotes bool
	// hasSpread is set once a value has a mark that spreads.
	hasSpread bool
	// unstarted holds the calls of closures that set something up.
	unstarted []call

	tally
	onePath
}

// onePath is what a run keeps if it has a Course.
type onePath struct {
	condition *term.Condition
	// reason is that of the assumption being made.
	reason term.Reason
	// functions and identities hold the symbols that results are made from.
	functions  map[computation]*term.Term
	identities map[*value.Value]*term.Term
	// conditions holds the entries of each list of status conditions that the path has changed.
	conditions map[*term.Term]*value.Entries
	effects    map[*Change]*effect
	// primaryNames holds the name that the primary was read by, and the one in it.
	primaryNames []*value.Value
	// absent is the read that has found nothing because a premise says so, or nil.
	absent *model.Read
	// empty points to its object, and hasPanicked is set once the path has followed a nil since.
	empty       *value.Value
	hasPanicked bool
	// isLookingAside is set during a trial that merges paths, and hasEnded once the course's write has been made.
	isLookingAside, hasEnded bool
}

// tally counts things whose occurrence within a call decides how its result may be reused.
type tally struct {
	// unresolved counts the calls of function values and methods that could not be seen.
	unresolved int
	// trials counts the writes whose Conflict was followed.
	trials int
	// skipped counts the steps that reuse has saved.
	skipped float64
}

// frame is one activation of a function.
type frame struct {
	m      *machine
	fn     *program.Func
	regs   []*value.Value
	consts []*value.Value
	parent *frame
	depth  int
	// block and index locate the instruction being run.
	block, index int
	site         *model.Site // of the call
	args         []*value.Value
	// callerDefers are those of the parent at the time of the call.
	callerDefers *deferred
	via          *adapter
	// guide and turns, which is by a loop's header, are for one path.
	guide Guide
	turns map[int]*turn
}

// adapter stands for library code between a caller and the function it passed.
type adapter struct {
	// finish turns the function's results into those of the library call. It is
	// nil if the library does something unknown with them.
	finish  func(caller *frame, results []*value.Value) []*value.Value
	repeats bool
	// detached is set for a go statement, and isOptional if the library may not call the function at all.
	detached, isOptional bool
}

// path is one way of reaching a block, or of leaving a function.
type path struct {
	state
	values []*value.Value // for the block's phis, or the results
	site   *model.Site    // of a return from the root
}

// instr returns the instruction being run.
func (fr *frame) instr() *ir.Instr {
	instrs := fr.fn.Blocks[fr.block].Instrs
	return &instrs[min(fr.index, len(instrs)-1)]
}

func (fr *frame) here() Point { return fr.at(fr.instr().Pos) }

func (fr *frame) at(pos ir.Pos) Point { return Point{fr.m, fr, pos} }

func (fr *frame) get(r ir.Reg) *value.Value {
	if r < 0 {
		return fr.consts[^r]
	}
	if v := fr.regs[r]; v != nil {
		return v
	}
	return value.Unknown()
}

func (fr *frame) all(regs []ir.Reg) []*value.Value {
	values := make([]*value.Value, len(regs))
	for i, r := range regs {
		values[i] = fr.get(r)
	}
	return values
}

func (m *machine) set(fr *frame, r ir.Reg, v *value.Value) {
	if m.trial != nil && fr.depth <= m.trial.depth {
		m.trial.undo = append(m.trial.undo, overwritten{&fr.regs[r], fr.regs[r]})
	}
	fr.regs[r] = v
	if m.isOnPath() {
		m.termOf(v)
		m.applyPremises(v)
	}
}

// run executes fr from its current instruction, and returns its ways out.
func (m *machine) run(fr *frame) []path {
	outer := m.top
	m.top = fr
	defer func() { m.top = outer }()
	if m.isOnPath() {
		return m.runPath(fr)
	}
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
				v = m.Join(fr.regs[phi.Dst], v)
			} else if block.Header && !due.isBack() {
				v = v.Clone() // later turns bring other values
				v.ForgetTruth()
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
		instr, isOnPath := &block.Instrs[fr.index], m.isOnPath()
		if isOnPath {
			fr.guide.Before(instr)
		}
		switch instr.Op {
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
		if isOnPath && (m.hasEnded || !fr.guide.After()) {
			*exits = nil
			return
		}
	}
}

func (m *machine) branch(fr *frame, instr *ir.Instr, pending *schedule) {
	if m.isOnPath() {
		m.branchOnPath(fr, instr, pending)
		return
	}
	condition, before := fr.get(instr.Args[0]), m.state
	known := m.truthOfCondition(condition)
	for i, target := range fr.fn.Blocks[fr.block].Succs {
		taken := i == 0
		if known == value.TruthIf(!taken) {
			continue
		}
		if known != value.TruthIf(taken) {
			m.takeSide(fr.here(), condition, taken, instr.Op == ir.IfError)
		}
		m.jump(fr, target, pending)
		m.state = before
	}
}

// takeSide assumes that a condition holds, or that it does not, and tells the observers.
func (m *machine) takeSide(at Point, condition *value.Value, holds, isOfError bool) {
	before := m.state
	m.assume(condition, holds, isOfError)
	switch {
	case !m.observing():
	case isOfError:
		m.announceFailures(at, before)
	default:
		m.emit(&Branching{at, condition})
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
		p.values = make([]*value.Value, len(block.Phis))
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
	p := path{state: m.state, values: values}
	if fr.parent == nil {
		p.site = fr.here().Site()
	}
	return p
}

// settledFields builds in what the branches taken say about a struct's fields.
func (m *machine) settledFields(v *value.Value) *value.Value {
	for step, field := range v.SetFields() {
		if m.truthOf(field) != field.Truth {
			v = v.WithChild(step, m.settled(field))
		}
	}
	return v
}

func constantValue(c ir.Const) *value.Value {
	switch c.Kind {
	case ir.ZeroConst:
		return value.ZeroConstant
	case ir.FuncConst:
		return &value.Value{Truth: value.NonZero, Funcs: []*value.Closure{{ID: c.Text, Library: c.Library}}}
	case ir.NumberConst:
		return &value.Value{Truth: value.NonZero, Term: term.Number(c.Number)}
	case ir.SentinelConst:
		return &value.Value{Truth: value.NonZero, Term: term.Sentinel(c.Text)}
	default:
		return &value.Value{Truth: value.NonZero, Text: c.Text, Term: term.Text(c.Text)}
	}
}
