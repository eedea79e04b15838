package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// trial runs the rest of the root on the assumption that one write failed with a
// Conflict, or that it succeeded, and records what the program then does.
type trial struct {
	write  *model.Site
	extent extent
	depth  int
	reads  int // the serial number of the last read before the write
	undo   []overwritten
	// resumed is the frame on the write's way that is being run to its end, and call is where that was.
	resumed *frame
	call    *ir.Instr
	// inLoop is set while some loop around the write has not been left.
	inLoop bool
	// rounds holds the depths of the frames whose call on the write's way came round again, innermost first.
	rounds []int
	// waiting holds those of them whose loop waits for a tick, and so is not going through items.
	waiting []int
	// retryDepth is that of the frame whose loop a throughRetry trial follows.
	retryDepth int

	// hasConflict is set unless the write is assumed to have succeeded.
	hasConflict bool
	// wroteAgain is set once the program has gone on to another write.
	wroteAgain bool
	// inMemory is set once the error, or text made from it, has been stored anywhere.
	inMemory bool
	// filled holds the lists and maps that have been given an element since the write.
	filled []*Place
	// limit is one that the trial has reached, or "".
	limit string

	// isOnPath is set if the trial is the rest of one path.
	isOnPath bool
	// known is what had been assumed at the write.
	known *assumption
	// stale holds the versions that the server has refused, if the later writes that echo those are to meet a Conflict too.
	stale  []Origin
	echoes []*model.Site
	// aftermath is set for a trial that looks closely at what the pass does after the Conflict.
	aftermath *aftermath

	// tested is set once the Conflict has been told apart, and guessed if the answer was not certain, so that both branches ran.
	tested, guessed bool
	testedAt        *model.Site
	lost            bool // the error went where it cannot be followed
	escaped         bool // an unknown function saw the error, and may have acted on it
	enqueued        *model.Site
	forgotten       bool
	// These say that the helper package retries the pass, has noted the Conflict, and has counted it.
	quieted, noted, counted bool
	// keptLoud is set once the helper package has been told not to take it for one.
	keptLoud bool
	// failing is set if a function on the way up can only return another error.
	failing    bool
	complaints []complaint
	wrappings  []*model.Site
	holder     *model.Site

	retry       *model.Site // a library retry that took up the Conflict
	polled      bool
	flattened   *flattened
	overwritten bool
	// mayBeRefreshed is set if an unknown call may have refreshed the object.
	mayBeRefreshed bool
	object         *Value
	again          *attempt
	// readAfterTest holds the types that are read once the Conflict has been told apart.
	readAfterTest []string
	// redone holds the reads behind the same write, made again by way of another call.
	redone []*model.Read
	exits  []path
}

type overwritten struct {
	register **Value
	old      *Value
}

// attempt is the same write, made again.
type attempt struct {
	versions []Origin
	object   *Value
	// isAsRead is set if nothing in the object has been changed since it was read.
	isAsRead bool
}

// extent says how far a trial runs.
type extent uint8

const (
	throughLoops extent = iota // until it has left the loops around the write
	throughRoot
	// throughRetry ends with one of those loops, and steps into its next turn until the write comes again.
	throughRetry
	// throughDrop ends with the function that drops the error, and steps into every write.
	throughDrop
	// pastRetries goes through the root as if every retry had given up, and does not end at a test for a Conflict.
	pastRetries
	// pastPoll is pastRetries, but a poll ends with the Conflict, whatever its function has returned.
	pastPoll
)

func newConflict() *Value { return &Value{truth: NonZero, flags: conflict} }

// try runs a trial in which the write gives err, and then restores the state.
func (m *machine) try(c call, err *Value, extent extent) *trial {
	return m.runTrial(&trial{extent: extent}, c, c.ending(err))
}

func (m *machine) noteFilled(container *Value) {
	if t := m.trial; t != nil {
		t.filled = append(t.filled, container.places...)
	}
}

func (t *trial) hasFilled(container *Value) bool {
	return !container.is(cutList) && slices.ContainsFunc(container.places, func(p *Place) bool { return slices.Contains(t.filled, p) })
}

// isOver reports whether a trial that has come up to a frame can learn nothing more.
func (t *trial) isOver(fr *frame) bool {
	if t.extent == throughRetry {
		return fr.depth < t.retryDepth
	}
	return !t.inLoop && (t.guessed && t.extent < pastRetries || t.extent == throughLoops)
}

// guess notes a test for a Conflict whose answer is not certain.
func (t *trial) guess() { t.tested, t.guessed = true, true }

// isRetrying reports whether the trial is on the way to the write's next attempt.
func (t *trial) isRetrying() bool { return t.extent == throughRetry && t.again == nil }

// noteRound records that the frame at a depth makes its call again.
func (t *trial) noteRound(depth int) {
	if !slices.Contains(t.rounds, depth) {
		t.rounds = append(t.rounds, depth)
	}
}

// skipsRound notes a call on the write's way that a loop makes again, and reports whether it can be left out.
func (m *machine) skipsRound(c call, instr *ir.Instr) bool {
	t := m.trial
	if t == nil || t.resumed != c.fr || t.call != instr {
		return false
	}
	if t.noteRound(c.fr.depth); isInWaitingLoop(c.fr) {
		t.waiting = append(t.waiting, c.fr.depth)
	}
	return !t.isOnPath && !t.isRetrying() && t.extent != throughDrop && !m.carriesConflict(c)
}

func (m *machine) runTrial(t *trial, c call, results []*Value) *trial {
	if !t.isOnPath {
		defer m.lookAside()()
	}
	before := m.state
	t.write, t.holder, t.depth, t.reads, t.object = c.site(), c.site(), c.fr.depth, m.reads, c.object()
	m.trial, t.known = t, m.known
	// resumptions holds the states in which the next frame goes on, if there is not just one.
	var resumptions []state
	t.hasConflict = len(results) > 0 && results[len(results)-1].is(conflict)
	for current := c.fr; ; current = current.parent {
		fr := *current
		if t.resumed, t.call, t.inLoop = &fr, fr.instr(), innermostLoop(current) != nil; t.isOver(current) {
			break
		}
		// A deferred call has no register, and the remaining ones still have to run.
		switch fr.instr().Op {
		case ir.Call:
			m.deliver(&fr, results)
			fr.index++
		case ir.Go:
			fr.index++
		}
		if t.isOnPath && !fr.guide.After() {
			break
		}
		exits := m.resume(&fr, resumptions)
		resumptions = m.resumptionsAfter(&fr, exits)
		if fr.parent == nil {
			t.exits = exits
			break
		}
		var ok bool
		if results, ok = m.leave(&fr, exits); !ok {
			break
		}
		// A test that only leads to the Conflict being returned has handled nothing.
		if last := len(results) - 1; fr.fn.ReturnsError && !t.guessed && results[last].truth == NonZero && m.mentionsConflict(results[last]) {
			t.tested = false
		}
		if t.hasConflict && (!fr.fn.ReturnsError || !m.mentionsConflict(results[len(results)-1])) {
			m.historyOf(fr.fn).swallows = true
		}
		t.failing = t.failing || fr.fn.ReturnsError && results[len(results)-1].truth == NonZero && !m.mentionsConflict(results[len(results)-1])
		if fr.via != nil {
			if fr.via.finish == nil {
				t.lost = true
				break
			}
			if results = fr.via.finish(fr.parent, results); results == nil || t.retry != nil {
				break
			}
		}
		if slices.ContainsFunc(results, m.mentionsConflict) {
			t.holder = fr.site
		} else if t.extent == throughDrop {
			break
		}
	}
	for _, o := range slices.Backward(t.undo) {
		*o.register = o.old
	}
	m.trial, m.state = nil, before
	return t
}

// resumptionsAfter keeps the ways out of a deferred call apart. Each may set both the error and the
// Result of its caller, and a merge would no longer show that one or the other is always set.
func (m *machine) resumptionsAfter(fr *frame, exits []path) []state {
	if !fr.isDeferred() || len(exits) < 2 || len(exits) > maxResumptions {
		return nil
	}
	var states []state
	for _, exit := range exits {
		exit.defers = fr.callerDefers
		states = append(states, exit.state)
	}
	return states
}

func (fr *frame) isDeferred() bool { return fr.parent != nil && fr.parent.instr().Op == ir.RunDefers }

// returnsApart runs a block that ends such a deferred call once for each path to it, and reports whether it has.
func (m *machine) returnsApart(fr *frame, paths []path, exits *[]path) bool {
	block := &fr.fn.Blocks[fr.block]
	isResumed := m.trial != nil && m.trial.resumed == fr && fr.isDeferred()
	if !isResumed || len(block.Succs)+len(block.Phis) > 0 || len(paths) > maxResumptions {
		return false
	}
	for _, p := range paths {
		m.state, fr.index = p.state, 0
		m.block(fr, nil, exits)
	}
	return true
}

// resume runs the rest of a frame from each of the states, or from the present one if there are none.
func (m *machine) resume(fr *frame, states []state) []path {
	if len(states) == 0 {
		return m.run(fr)
	}
	var exits []path
	block, index := fr.block, fr.index
	for _, s := range states {
		m.state, fr.block, fr.index = s, block, index
		exits = append(exits, m.run(fr)...)
	}
	return exits
}

// joinGoroutine goes on as if a goroutine had ended at once, unless it repeats the write by itself.
func (m *machine) joinGoroutine(*frame, []*Value) []*Value {
	if len(m.trial.rounds) > 0 {
		return nil
	}
	return []*Value{}
}

// isInWaitingLoop reports whether a frame's call is in a loop that starts each turn with a select, and that its result can end.
// A work queue's loop and a periodic task go on after a success.
func isInWaitingLoop(fr *frame) bool {
	blocks := fr.fn.Blocks
	if fr.fn.Does&ir.Dequeues != 0 || !slices.ContainsFunc(blocks[fr.block].Succs, func(next int) bool { return !blocks[next].InLoop }) {
		return false
	}
	for _, block := range slices.Backward(blocks[:fr.block+1]) {
		if block.Header && block.LoopEnd >= fr.block {
			return block.Waits && (fr.parent != nil || fr.fn.Role == model.Reconcile)
		}
	}
	return false
}

// innermostLoop returns the nearest frame that is in a loop or is a retry's attempt.
func innermostLoop(fr *frame) *frame {
	for ; fr != nil; fr = fr.parent {
		if fr.fn.Blocks[fr.block].InLoop || fr.via != nil && fr.via.repeats {
			return fr
		}
	}
	return nil
}

// mattersToTrial reports whether a callee can affect what becomes of the error.
func (m *machine) mattersToTrial(c call, fn *program.Func, bindings []*Value) bool {
	t := m.trial
	requests, isCheap := fn.Does&(ir.Reads|ir.Writes) != 0, m.historyOf(fn).cost < cheapSteps
	return t.isRetrying() && (requests || t.getsObject(c) || isCheap) ||
		t.inLoop && c.ReturnsBool && !requests && isCheap || // it may decide whether the loop goes on
		t.extent == throughDrop && requests ||
		t.aftermath != nil && m.mattersToAftermath(c, fn) ||
		fn.Does&ir.Enqueues != 0 || fn.ReturnsResult || fn.ReturnsStep || len(bindings) > 0 ||
		fn.ReturnsValue && fn.Does&^(ir.TestsConflicts|ir.TouchesPods|ir.Copies) == 0 && len(fn.Blocks) <= smallBlocks ||
		fn.ReturnsError && c.TakesError || // it may pass an earlier error on
		slices.ContainsFunc(c.args, func(arg *Value) bool { return len(arg.funcs) > 0 }) || m.carriesConflict(c)
}

func (m *machine) carriesConflict(c call) bool {
	return m.trial != nil && slices.ContainsFunc(c.args, m.mentionsConflict)
}

// noteStored is told of each value that goes into memory.
func (m *machine) noteStored(v *Value) {
	if t := m.trial; t != nil && !t.inMemory {
		t.inMemory = m.walk(v, Own, func(v *Value, _ []string) bool { return v.is(conflict) || HasMark[*flattened](v) })
	}
}

// errorReach says how far from a value the error under trial can be.
func (m *machine) errorReach() Reach {
	if m.trial == nil || m.trial.inMemory {
		return Far
	}
	return Own
}

func (m *machine) holdsConflict(v *Value) bool {
	return m.walk(v, m.errorReach(), func(v *Value, _ []string) bool { return v.is(conflict) })
}

func (m *machine) conflictText(v *Value) (text *flattened) {
	m.walk(v, m.errorReach(), func(v *Value, _ []string) (found bool) {
		text, found = FirstMark[*flattened](v)
		return found
	})
	return text
}

func (m *machine) mentionsConflict(v *Value) bool {
	return m.walk(v, m.errorReach(), func(v *Value, _ []string) bool { return v.is(conflict) || HasMark[*flattened](v) })
}

func (m *machine) escape(values []*Value) {
	if m.trial != nil && slices.ContainsFunc(values, m.holdsConflict) {
		m.trial.escaped = true
	}
}

func (m *machine) unknownInTrial(c call) {
	t := m.trial
	for _, arg := range c.args {
		// Through a pointer to the variable that has it, the callee may replace the error.
		held := m.contents(arg)
		if isHeld := held != nil && held.is(conflict); isHeld || arg.is(conflict) || m.aggregatesConflict(arg) {
			t.escaped, t.lost = true, t.lost || c.Used || isHeld
		}
	}
	if t.aftermath != nil && (c.TakesClient || c.TakesContext) {
		for _, arg := range c.args {
			m.noteLaterSave(c, arg, func(string) bool { return true })
		}
	}
	t.mayBeRefreshed = t.mayBeRefreshed || t.again == nil && (c.Dynamic || t.getsObject(c))
}

// getsObject reports whether a call is handed the written object, or a part of it.
func (t *trial) getsObject(c call) bool {
	return slices.ContainsFunc(c.args, func(arg *Value) bool {
		return len(arg.places) > 0 && len(t.object.places) > 0 && arg.places[0].object == t.object.places[0].object
	})
}

func (m *machine) noteAttempt(c call, versions []Origin) {
	t := m.trial
	if t.wroteAgain = true; c.site().Pos != t.write.Pos {
		return
	}
	if c.Library.Op == knowledge.Patch {
		if patch, ok := FirstMark[*PatchBase](c.patch()); ok && m.contents(patch.Base) != nil {
			versions = versionsOf(m.contents(patch.Base))
		}
	}
	if !c.site().IsSameWay(t.write) {
		for _, o := range versions {
			t.redone = append(t.redone, o.Read)
		}
	} else if t.again == nil {
		content := m.contents(c.object())
		t.again = &attempt{versions: versions, object: c.object(), isAsRead: !content.HasFields() && !content.is(handedOut)}
	}
}
