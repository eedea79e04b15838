package flow

import (
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Plan says what a trial assumes, and how far it runs.
type Plan struct {
	Extent Extent
	// RetryDepth is the one of another trial's Rounds whose loop a ThroughRetry trial follows.
	RetryDepth int
	// Succeeds is set if the write gives no error. Otherwise it gives a Conflict.
	Succeeds bool
	// IsOnPath makes the trial the rest of the run's one path.
	IsOnPath bool
	// Stale holds the versions that the server has refused, if the later writes that echo those are to meet a Conflict too.
	Stale []value.Origin
	// Aftermath, if not nil, is told what the pass saves after the write.
	Aftermath *Aftermath
}

// Trial runs the rest of the root on the assumption that one write failed with a Conflict, or that it
// succeeded, and records what the program then does. Its methods are only good while the write is being judged.
type Trial struct {
	Plan
	// Limit is one that it has reached, or "".
	Limit string

	// IsTested is set once the Conflict has been told apart, and IsGuessed if the answer was not certain, so that both branches ran.
	IsTested, IsGuessed bool
	TestedAt            *model.Site
	// IsLost is set if the error went where it cannot be followed. HasEscaped is set if an unknown function saw it, and may have acted on it.
	IsLost, HasEscaped bool
	// IsFailing is set if a function on the way up can only return another error.
	IsFailing bool
	// Holder is the outermost call that has the error as its result, and Wrappings holds those that wrap it.
	Holder    *model.Site
	Wrappings []*model.Site
	// Enqueued is where a key is put back on a work queue. IsForgotten is set if its count of failures is reset.
	Enqueued    *model.Site
	IsForgotten bool
	// These say that the helper package retries the pass, and that it has noted the Conflict.
	IsQuieted, IsNoted bool

	// WroteAgain is set once the program has gone on to another write. Echoes holds those that send a stale version.
	WroteAgain bool
	Echoes     []*model.Site
	// ReadAfterTest holds the types that are read once the Conflict has been told apart.
	ReadAfterTest []string
	// Redone holds the reads behind the same write, made again by way of another call.
	Redone []*model.Read

	// Rounds holds the depths of the frames whose call on the write's way came round again, innermost first.
	Rounds []int
	// Waiting holds those of them whose loop waits for a tick, and so is not going through items.
	Waiting []int
	// Retry is a library retry that took up the Conflict. IsPolled is set if such a loop goes on after it.
	Retry    *model.Site
	IsPolled bool
	// IsOverwritten is set if the attempt ends without the error.
	IsOverwritten bool
	// Again is the next attempt, or nil. MayBeRefreshed is set if an unknown call may have refreshed the object before that.
	Again          *Attempt
	MayBeRefreshed bool
	// HasUnknownPause is set if the program waits after the write for a time that is no constant.
	HasUnknownPause bool
	// Pause is how long it is seen to wait, and HasExited is set if some path ends the process.
	Pause     time.Duration
	HasExited bool
	// LastRead is the serial number of the last read before the write.
	LastRead int

	trialState
	m *machine
}

// trialState is what a trial only needs in order to run.
type trialState struct {
	write  *model.Site
	object *value.Value
	depth  int
	// known is what had been assumed at the write.
	known *assumption
	undo  []overwritten
	// resumed is the frame on the write's way that is being run to its end, and call is where that was.
	resumed *frame
	call    *ir.Instr
	// inLoop is set while some loop around the write has not been left.
	inLoop bool
	// hasConflict is set unless the write is assumed to have succeeded, or has no error.
	hasConflict bool
	// hasNextItem is set once a worker has gone on to another, so that what it does with its queue is about that one.
	hasNextItem bool
	// inMemory is set once the error, or text made from it, has been stored anywhere.
	inMemory bool
	// changed holds the reads whose objects have been changed since the write.
	changed []*model.Read
	// filled holds the lists and maps that have been given an element since the write.
	filled []*value.Place
	// counted is set once the helper package has counted the Conflict, and keptLoud once it has been told not to take it for one.
	counted, keptLoud bool
	// flattened is the text that a retry has been given in place of the Conflict.
	flattened  *flattened
	complaints []complaint
	exits      []path
	endings    []Ending
}

// Flattening returns where the error that a retry is given has lost its type, or nil, and the new errors that are made of its text.
func (t *Trial) Flattening() (at *model.Site, rewordings []*model.Site) {
	if t.flattened == nil {
		return nil, nil
	}
	return t.flattened.site, t.flattened.rewordings
}

type overwritten struct {
	register **value.Value
	old      *value.Value
}

// Attempt is the same write, made again.
type Attempt struct {
	Versions []value.Origin
	Object   *value.Value
	// IsAsRead is set if nothing in the object has been changed since it was read.
	IsAsRead bool
}

// Extent says how far a trial runs.
type Extent uint8

const (
	ThroughLoops Extent = iota // until it has left the loops around the write
	ThroughRoot
	// ThroughRetry ends with one of those loops, and steps into its next turn until the write comes again.
	ThroughRetry
	// ThroughDrop ends with the function that drops the error, and steps into every write.
	ThroughDrop
	// PastRetries goes through the root as if every retry had given up, and does not end at a test for a Conflict.
	PastRetries
	// PastPoll is PastRetries, but a poll ends with the Conflict, whatever its function has returned.
	PastPoll
)

func newConflict() *value.Value { return &value.Value{Truth: value.NonZero, Flags: value.Conflict} }

func (m *machine) noteFilled(container *value.Value) {
	if t := m.trial; t != nil {
		t.filled = append(t.filled, container.Places...)
	}
}

func (t *Trial) hasFilled(container *value.Value) bool {
	return !container.Is(value.CutList) && slices.ContainsFunc(container.Places, func(p *value.Place) bool { return slices.Contains(t.filled, p) })
}

// isOver reports whether a trial that has come up to a frame can learn nothing more.
func (t *Trial) isOver(fr *frame) bool {
	if t.Extent == ThroughRetry {
		return fr.depth < t.RetryDepth
	}
	return !t.inLoop && (t.IsGuessed && t.Extent < PastRetries || t.Extent == ThroughLoops)
}

// guess notes a test for a Conflict whose answer is not certain.
func (t *Trial) guess() { t.IsTested, t.IsGuessed = true, true }

// isRetrying reports whether the trial is on the way to the write's next attempt.
func (t *Trial) isRetrying() bool { return t.Extent == ThroughRetry && t.Again == nil }

// noteRound records that the frame at a depth makes its call again.
func (t *Trial) noteRound(depth int) {
	if !slices.Contains(t.Rounds, depth) {
		t.Rounds = append(t.Rounds, depth)
	}
}

// skipsRound notes a call on the write's way that a loop makes again, and reports whether it can be left out.
func (m *machine) skipsRound(c call, instr *ir.Instr) bool {
	t := m.trial
	if t == nil || t.resumed != c.fr || t.call != instr {
		return false
	}
	t.noteRound(c.fr.depth)
	if isInWaitingLoop(c.fr) {
		t.Waiting = append(t.Waiting, c.fr.depth)
	}
	return !t.IsOnPath && !t.isRetrying() && t.Extent != ThroughDrop && !m.carriesConflict(c)
}

func (m *machine) runTrial(t *Trial, c call, results []*value.Value) *Trial {
	if !t.IsOnPath {
		defer m.lookAside()()
	}
	before := m.state
	t.write, t.depth, t.object, t.known = c.site(), c.fr.depth, c.object(), m.known
	t.Holder, t.LastRead = t.write, m.reads
	t.hasConflict = len(results) > 0 && results[len(results)-1].Is(value.Conflict)
	m.trial = t
	m.unwind(c.fr, results)
	for _, o := range slices.Backward(t.undo) {
		*o.register = o.old
	}
	m.trial, m.state = nil, before
	return t
}

// unwind gives the write's frame its results, and runs that and each of its callers to the end.
func (m *machine) unwind(innermost *frame, results []*value.Value) {
	t := m.trial
	// resumptions holds the states in which the next frame goes on, if there is not just one.
	var resumptions []state
	for current := innermost; ; current = current.parent {
		fr := *current // the run itself still needs the frame's position
		t.resumed, t.call, t.inLoop = &fr, fr.instr(), innermostLoop(current) != nil
		if t.isOver(current) {
			return
		}
		// A deferred call has no register, and the remaining ones still have to run.
		switch fr.instr().Op {
		case ir.Call:
			m.deliver(&fr, results)
			fr.index++
		case ir.Go:
			fr.index++
		}
		if t.IsOnPath && !fr.guide.After() {
			return
		}
		exits := m.resume(&fr, resumptions)
		resumptions = m.resumptionsAfter(&fr, exits)
		if fr.parent == nil {
			t.exits = exits
			return
		}
		var goesOn bool
		results, goesOn = m.handUp(&fr, exits)
		if !goesOn {
			return
		}
	}
}

// handUp returns what the caller of a resumed frame gets. It reports false if the trial ends there.
func (m *machine) handUp(fr *frame, exits []path) (_ []*value.Value, goesOn bool) {
	t := m.trial
	results, ok := m.leave(fr, exits)
	if !ok {
		return nil, false
	}
	var fails, returnsConflict, isTerminal bool
	if fr.fn.ReturnsError {
		err := results[len(results)-1]
		fails, returnsConflict, isTerminal = err.Truth == value.NonZero, m.mentionsConflict(err), err.Is(value.Terminal)
	}
	// A test that only leads to the Conflict being returned has handled nothing.
	if fails && returnsConflict && !t.IsGuessed {
		t.IsTested = false
	}
	if t.hasConflict && !returnsConflict {
		m.historyOf(fr.fn).swallows = true
	}
	t.IsFailing = t.IsFailing || fails && !returnsConflict && !isTerminal

	if fr.via != nil && fr.via.finish == nil {
		t.IsLost = true
		return nil, false
	}
	if fr.via != nil {
		results = fr.via.finish(fr.parent, results)
		if results == nil || t.Retry != nil {
			return nil, false
		}
	}
	if !slices.ContainsFunc(results, m.mentionsConflict) {
		return results, t.Extent != ThroughDrop
	}
	t.Holder = fr.site
	return results, true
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
func (m *machine) joinGoroutine(*frame, []*value.Value) []*value.Value {
	if len(m.trial.Rounds) > 0 {
		return nil
	}
	return []*value.Value{}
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
func (m *machine) mattersToTrial(c call, fn *program.Func, bindings []*value.Value) bool {
	t := m.trial
	requests := fn.Does&(ir.Reads|ir.Writes) != 0
	isCheap := m.historyOf(fn).cost < cheapSteps
	isSmallAndPure := fn.Does&^(ir.TestsConflicts|ir.TestsRefusals|ir.TouchesPods|ir.Copies) == 0 && len(fn.Blocks) <= smallBlocks
	isFunction := func(arg *value.Value) bool { return len(arg.Funcs) > 0 }
	switch {
	case t.isRetrying() && (requests || isCheap || t.getsObject(c)):
		return true // it may refresh the object
	case t.inLoop && c.ReturnsBool && !requests && isCheap:
		return true // it may decide whether the loop goes on
	case t.Extent == ThroughDrop && requests:
		return true // it may make the write again
	case t.Aftermath != nil && m.mattersToAftermath(c, fn):
		return true
	case fn.Does&ir.Enqueues != 0, fn.ReturnsResult, fn.ReturnsStep:
		return true // it may bring another pass
	case fn.ReturnsError && c.TakesError:
		return true // it may pass an earlier error on
	case isSmallAndPure:
		return true // it may set a flag, or test one
	}
	return len(bindings) > 0 || slices.ContainsFunc(c.args, isFunction) || m.carriesConflict(c)
}

func (m *machine) carriesConflict(c call) bool {
	return m.trial != nil && slices.ContainsFunc(c.args, m.mentionsConflict)
}

// noteStored is told of each value that goes into memory.
func (m *machine) noteStored(v *value.Value) {
	if t := m.trial; t != nil && !t.inMemory {
		t.inMemory = m.walk(v, Own, func(v *value.Value, _ []string) bool { return v.Is(value.Conflict) || value.HasMark[*flattened](v) })
	}
}

// errorReach says how far from a value the error under trial can be.
func (m *machine) errorReach() Reach {
	if m.trial == nil || m.trial.inMemory {
		return Far
	}
	return Own
}

func (m *machine) holdsConflict(v *value.Value) bool {
	return m.walk(v, m.errorReach(), func(v *value.Value, _ []string) bool { return v.Is(value.Conflict) })
}

func (m *machine) conflictText(v *value.Value) (text *flattened) {
	m.walk(v, m.errorReach(), func(v *value.Value, _ []string) (found bool) {
		text, found = value.FirstMark[*flattened](v)
		return found
	})
	return text
}

func (m *machine) mentionsConflict(v *value.Value) bool {
	return m.walk(v, m.errorReach(), func(v *value.Value, _ []string) bool { return v.Is(value.Conflict) || value.HasMark[*flattened](v) })
}

func (m *machine) escape(values []*value.Value) {
	if m.trial != nil && slices.ContainsFunc(values, m.holdsConflict) {
		m.trial.HasEscaped = true
	}
}

func (m *machine) unknownInTrial(c call) {
	t := m.trial
	for _, arg := range c.args {
		// Through a pointer to the variable that has it, the callee may replace the error.
		held := m.contents(arg)
		if isHeld := held != nil && held.Is(value.Conflict); isHeld || arg.Is(value.Conflict) || m.aggregatesConflict(arg) {
			t.HasEscaped, t.IsLost = true, t.IsLost || c.Used || isHeld
		}
	}
	if t.Aftermath != nil && (c.TakesClient || c.TakesContext) {
		for _, arg := range c.args {
			m.noteLaterSave(c.as(knowledge.Call{}), arg)
		}
	}
	t.MayBeRefreshed = t.MayBeRefreshed || t.Again == nil && (c.Dynamic || t.getsObject(c))
}

// getsObject reports whether a call is handed the written object, or a part of it.
func (t *Trial) getsObject(c call) bool {
	return slices.ContainsFunc(c.args, func(arg *value.Value) bool {
		return len(arg.Places) > 0 && len(t.object.Places) > 0 && arg.Places[0].Object == t.object.Places[0].Object
	})
}

func (m *machine) noteAttempt(c call, versions []value.Origin) {
	t := m.trial
	t.WroteAgain = true
	if c.site().Pos != t.write.Pos {
		return
	}
	if c.Library.Op == knowledge.Patch {
		if patch, ok := value.FirstMark[*PatchBase](c.patch()); ok && m.contents(patch.Base) != nil {
			versions = value.VersionsOf(m.contents(patch.Base))
		}
	}
	if !c.site().IsSameWay(t.write) {
		for _, o := range versions {
			t.Redone = append(t.Redone, o.Read)
		}
	} else if t.Again == nil {
		content := m.contents(c.object())
		isChanged := func(o value.Origin) bool { return slices.Contains(t.changed, o.Read) }
		isAsRead := !content.HasFields() && !content.Is(value.HandedOut) && !slices.ContainsFunc(content.Origins, isChanged)
		t.Again = &Attempt{Versions: versions, Object: c.object(), IsAsRead: isAsRead}
	}
}
