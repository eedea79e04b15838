package confirm

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// attempt is one run of the root.
type attempt struct {
	*Searcher
	goal  Goal
	fixed map[choiceID]int
	root  *frame
	// top is the frame of the latest instruction.
	top *frame

	waypoints []*waypoint
	// branches holds every branch and choice that it has passed, in order.
	branches []*branch
	memory   map[*flow.Place]*stores
	clock    int

	// passed counts the branches on the way to the waypoints, until one was first missed.
	passed int
	// blame holds the causes of each miss, and obstacle is the first branch that led to one.
	blame    []*cause
	obstacle *branch
	// isOver is set once the machine has been told to stop, and isCut if a limit did that.
	isOver, isCut bool
	// ending is the root's return, if it came to that.
	ending *waypoint
}

// waypoint is a site that the path has to pass.
type waypoint struct {
	// links holds the calls that lead to it, outermost first, and then the site.
	links []*model.Site
	// index is its position in the goal.
	index int
	// time is when it was passed, or 0.
	time int
	// control is why the path came there, and data is what its instruction used.
	control, data *cause
	isStore       bool
}

func newAttempt(s *Searcher, root *program.Func, goal Goal, fixed map[choiceID]int) *attempt {
	a := &attempt{Searcher: s, goal: goal, fixed: fixed, memory: map[*flow.Place]*stores{}}
	a.root = a.newFrame(root, nil, nil)
	a.top = a.root
	for i, site := range goal.Sites {
		w := &waypoint{links: site.Path(), index: i}
		// An object that the root is given has no instruction that reads it.
		if site.Caller == nil && site.Offset == int(root.Pos.Offset) {
			w.time = a.tick()
		} else {
			a.root.aimAt(w, 0)
		}
		a.waypoints = append(a.waypoints, w)
	}
	return a
}

func (a *attempt) tick() int {
	a.clock++
	return a.clock
}

func (a *attempt) hasPassedAll() bool {
	return !slices.ContainsFunc(a.waypoints, func(w *waypoint) bool { return w.time == 0 })
}

// progress says how far the attempt has got.
func (a *attempt) progress() int {
	const perWaypoint = 1 << 16
	progress := a.passed
	for _, w := range a.waypoints {
		if w.time > 0 {
			progress += perWaypoint
		}
	}
	return progress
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
	if !a.hasPassedAll() {
		return a.missed()
	}
	var rested []*cause
	for _, w := range slices.Backward(a.landmarks()) {
		rested = append(rested, w.data, w.control)
	}
	slice := a.slice(rested...)
	if !happened() {
		return a.harmless(slice)
	}
	if i := slices.IndexFunc(slice, func(b *branch) bool { return b.isGuess }); i >= 0 {
		guess := slice[i]
		return &failure{
			suspects: a.changeable(a.slice(guess.condition, guess.control)), obstacle: guess.step(),
			doubt: "it rests on a condition that the analysis does not work out, at " + guess.site().Short(),
		}
	}
	return nil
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
	f := &failure{}
	if !a.isOver {
		a.blame = append(a.blame, a.top.whyHere()) // it has panicked, or exited
		a.isCut = a.isCut || a.top.instr == nil || !mayEndPath(a.top.instr.Op)
	}
	if a.isCut {
		f.doubt = "a path to it is longer than the analysis follows"
	}
	if a.obstacle != nil {
		f.obstacle = a.obstacle.step()
	}
	slices.Reverse(a.blame)
	f.suspects = a.changeable(a.slice(a.blame...))
	return f
}

func mayEndPath(op ir.Opcode) bool {
	return op == ir.Stop || op == ir.Load || op == ir.Call || op == ir.Return
}

// harmless is the failure of an attempt that has come to all its waypoints, with no finding.
func (a *attempt) harmless(slice []*branch) *failure {
	f := &failure{suspects: a.changeable(slice)}
	if i := slices.IndexFunc(slice, (*branch).isQuotable); i >= 0 {
		f.obstacle = slice[i].step()
	}
	// A store is harmless for what it is given. For anything else, the rule may have looked at any earlier event.
	if last := a.waypoints[len(a.waypoints)-1]; last.isStore {
		return f
	}
	for _, b := range slices.Backward(a.changeable(a.branches)) {
		if !slices.Contains(slice, b) {
			f.suspects = append(f.suspects, b)
		}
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
