package confirm

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// attempt is one run of the root.
type attempt struct {
	*search
	// fixed holds the ways that it has to take, and unsteered those that it has taken against its steering.
	fixed, unsteered map[choiceID]int
	root             *frame
	// top is the frame of the latest instruction.
	top *frame

	waypoints []*waypoint
	receivers []string
	// branches holds every branch and choice that it has passed, in order.
	branches []*branch
	memory   map[*value.Place]*stores
	clock    int

	// blame holds the causes of each miss. furthest is the position of the first of them, and obstacle is its branch.
	blame    []*cause
	furthest progress
	obstacle *branch
	// failedAt is the calleeEnd of the call whose error that branch tests, or nil.
	failedAt progress
	// isOver is set once the machine has been told to stop, and isCut if a limit did that.
	isOver, isCut bool
	// ending is the root's return, if it came to that.
	ending *waypoint
	// reactions is why it has made the calls that may deal with an error.
	reactions *cause
}

// waypoint is a site that the path has to pass.
type waypoint struct {
	// links holds the calls that lead to it, outermost first, and then the site.
	links []*model.Site
	// index is its position in the goal.
	index int
	// time is when it was passed, or 0.
	time int
	// control is why the path came there, arguments is what its instruction was given, and data adds the memory that it read.
	control, arguments, data *cause
	isStore                  bool
}

func (s *search) newAttempt(fixed map[choiceID]int) *attempt {
	a := &attempt{search: s, fixed: fixed, unsteered: map[choiceID]int{}, memory: map[*value.Place]*stores{}}
	a.root = a.newFrame(s.start, nil, nil)
	a.top = a.root
	for i, site := range s.goal.Sites {
		w := &waypoint{links: site.Path(), index: i}
		// An object that the root is given has no instruction that reads it.
		if site.Caller == nil && site.Offset == int(s.start.Pos.Offset) {
			w.time = a.tick()
		} else {
			a.root.aimAt(w, 0)
		}
		a.waypoints = append(a.waypoints, w)
	}
	a.receivers = receiversOf(a.waypoints)
	return a
}

func (a *attempt) tick() int {
	a.clock++
	return a.clock
}

// countPassed counts the waypoints before the first that has not been passed.
func (a *attempt) countPassed() int {
	if i := slices.IndexFunc(a.waypoints, func(w *waypoint) bool { return w.time == 0 }); i >= 0 {
		return i
	}
	return len(a.waypoints)
}

func (a *attempt) hasPassedAll() bool { return a.countPassed() == len(a.waypoints) }

// progress says how far an attempt has got: the number of waypoints passed, and then the block in each frame from the root down.
type progress []int

func (a *attempt) progress() progress {
	if a.hasPassedAll() || a.furthest == nil {
		return progress{a.countPassed()}
	}
	// It stands for less than any block of a callee that is on the way.
	return slices.Concat(a.furthest, progress{none}, a.failedAt)
}

// failure says why an attempt is not the path that is looked for.
type failure struct {
	// suspects holds the choices of which one would have to be made another way, likeliest first.
	suspects []*branch
	obstacle *Step
	// doubt is set if there may be a path that no such change leads to.
	doubt string
}

// judge returns nil if the attempt is a path on which the finding happens.
func (a *attempt) judge(happened func() bool) *failure {
	var f *failure
	switch {
	case !a.hasPassedAll():
		f = a.missed()
	case !happened():
		f = a.harmless()
	default:
		return nil
	}
	if a.isCut {
		f.doubt = "a path to it is longer than the analysis follows"
	}
	return f
}

// guesses returns those that a successful attempt may rest on.
func (a *attempt) guesses() []*branch {
	for _, b := range a.branches {
		b.isGuess = b.isGuess || b.isEntangled != nil && b.isEntangled()
	}
	if !slices.ContainsFunc(a.branches, func(b *branch) bool { return b.isGuess }) {
		return nil
	}
	var causes []*cause
	for _, w := range slices.Backward(a.landmarks()) {
		causes = append(causes, w.data, w.control)
	}
	return slices.DeleteFunc(a.slice(whole, causes...), func(b *branch) bool { return !b.isGuess })
}

// restingOn is the failure of an attempt whose finding needs a guess to be right.
func (a *attempt) restingOn(guess *branch) *failure {
	return &failure{
		suspects: a.slice(blameworthy, guess.condition, guess.control), obstacle: guess.step(),
		doubt: "it rests on a condition that the analysis does not work out, at " + guess.site().Short(),
	}
}

// landmarks returns the waypoints, and the root's return if the goal asks for that.
func (a *attempt) landmarks() []*waypoint {
	if a.ending == nil {
		return a.waypoints
	}
	return append(slices.Clip(a.waypoints), a.ending)
}

// missed is the failure of an attempt that has not come to all its waypoints.
func (a *attempt) missed() *failure {
	if !a.isOver && a.top.instr != nil && a.top.instr.Op != ir.Return {
		a.top.noteBlame(both(a.top.operands, a.top.whyHere()), nil) // it has panicked, or exited
	}
	// Code that the compiler has made has no position, and so a way through it is not steered.
	if len(a.blame) == 0 {
		return &failure{suspects: a.withOthers(nil)}
	}
	var others *cause
	for _, why := range a.blame[1:] {
		others = both(others, why)
	}
	f := &failure{suspects: a.slice(blameworthy, a.blame[0], weak(others))}
	if a.obstacle != nil {
		f.obstacle = a.obstacle.step()
	}
	return f
}

// withOthers returns some suspects, followed by all the other choices, latest first.
func (a *attempt) withOthers(suspects []*branch) []*branch {
	all := slices.Clip(suspects)
	for _, b := range slices.Backward(a.changeable(a.branches)) {
		if !slices.Contains(suspects, b) {
			all = append(all, b)
		}
	}
	return all
}

// harmless is the failure of an attempt that has come to all its waypoints, with no finding.
func (a *attempt) harmless() *failure {
	var causes []*cause
	if a.ending != nil {
		causes = append(causes, a.ending.data, a.ending.control, a.reactions)
	}
	for _, w := range slices.Backward(a.waypoints) {
		if a.ending != nil {
			causes = append(causes, w.arguments)
		} else {
			causes = append(causes, w.data)
		}
	}
	slice := a.slice(blameworthy, causes...)
	f := &failure{suspects: slice}
	for _, b := range a.slice(strong, causes...) {
		f.obstacle = cmp.Or(f.obstacle, b.step())
	}
	// A store is harmless for what it is given, and a Conflict for how the pass ends.
	// For anything else, the rule may have looked at any earlier event.
	if last := a.waypoints[len(a.waypoints)-1]; !last.isStore && a.ending == nil {
		f.suspects = a.withOthers(slice)
	}
	return f
}

// changeable returns the branches that another attempt may take another way.
func (a *attempt) changeable(branches []*branch) []*branch {
	return slices.DeleteFunc(slices.Clone(branches), func(b *branch) bool {
		_, isFixed := a.fixed[b.id]
		return isFixed || b.ways < 2
	})
}
