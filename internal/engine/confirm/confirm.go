// Package confirm looks for one path on which a candidate finding happens.
//
// An attempt runs the root from its start, on one path (steering.go). Where the path condition
// leaves a branch open, it takes a side that can still lead to the candidate's sites. If the attempt
// fails, its dependences (dependence.go) name the earlier choices that could be to blame, and each
// of those gives a new attempt with that choice made the other way. When no attempt is left, the
// candidate is refuted. The branches that a successful attempt rests on are its trace (trace.go).
package confirm

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// Goal is what a path has to have.
type Goal struct {
	// Sites are those to pass, each through its own calls, and in about this order. All are below one root.
	Sites    []*model.Site
	Premises []flow.Premise
	// Write is the one whose Conflict matters, or nil. If it Fails, the path goes on with that Conflict to the root's end.
	Write *model.Site
	Fails bool
}

// Verdict is the result of a search.
type Verdict struct {
	// Answer is Yes if a path was found, and No if there is none. Cause says why it is not Yes.
	Answer model.Answer
	Cause  string
	// Obstacle is where the attempt that got furthest was turned away, or nil.
	Obstacle *Step
	Trace    []Step
	Attempts int
	Steps    int
}

// Run runs the root on a course. It returns what the run has left, and a test of whether the finding has happened.
type Run func(*flow.Course) (trace *flow.Trace, happened func() bool)

// Budget bounds one search.
type Budget struct{ Attempts, Steps int }

// Searcher keeps what all searches in a program share. Its methods may be called at the same time.
type Searcher struct {
	program *program.Program
	shapes  shapes
	storers sync.Map // by name, to map[*program.Func]bool
}

// NewSearcher returns one for a program.
func NewSearcher(p *program.Program) *Searcher { return &Searcher{program: p} }

// plan is an attempt that is yet to be made.
type plan struct {
	// fixed holds the ways that it has to take. Any other choice is steered.
	fixed map[choiceID]int
	// progress is the most that the attempts which it comes from have made, and cost counts the less likely changes since that last grew.
	progress progress
	cost     int
	// pins and flip are what it adds to fixed. They are only copied in when the plan is due.
	pins []*branch
	flip *branch
	way  int
}

func (p *plan) choices() map[choiceID]int {
	fixed := maps.Clone(p.fixed)
	for _, b := range p.pins {
		fixed[b.id] = b.way
	}
	if p.flip != nil {
		fixed[p.flip.id] = p.way
	}
	return fixed
}

// maxGuesses is the most that a path may pass, each of which has to be shown not to matter.
const maxGuesses = 4

// search is the state of one.
type search struct {
	*Searcher
	root *program.Func
	goal Goal
	run  Run
	left Budget
}

// Search looks for a path through a root.
func (s *Searcher) Search(root *program.Func, goal Goal, budget Budget, run Run) Verdict {
	state := &search{Searcher: s, root: root, goal: goal, run: run, left: budget}
	verdict := state.from(map[choiceID]int{}, state.checkGuesses)
	verdict.Attempts, verdict.Steps = budget.Attempts-state.left.Attempts, budget.Steps-state.left.Steps
	return verdict
}

// from looks among the paths that make some choices. check may still find fault with one that has the finding.
func (s *search) from(fixed map[choiceID]int, check func(*attempt) *failure) Verdict {
	verdict := Verdict{Answer: model.No, Cause: "no path has all of it"}
	plans := []*plan{{fixed: fixed}}
	var furthest progress
	for len(plans) > 0 {
		if s.left.Attempts <= 0 || s.left.Steps <= 0 {
			verdict.Answer, verdict.Cause = model.Unknown, "no path that has all of it was found within the limit of the search"
			return verdict
		}
		due := takeBest(&plans)
		a := newAttempt(s.Searcher, s.root, s.goal, due.choices())
		trace, happened := s.run(&flow.Course{Guide: a.root, Premises: s.goal.Premises, Write: s.goal.Write, Fails: s.goal.Fails, MaxSteps: s.left.Steps})
		s.left = Budget{s.left.Attempts - 1, s.left.Steps - trace.Steps}
		a.isCut = a.isCut || trace.Cut != ""

		failure := a.judge(happened)
		if failure == nil {
			failure = check(a)
		}
		if failure == nil {
			return Verdict{Answer: model.Yes, Trace: a.trace()}
		}
		if failure.doubt != "" {
			verdict.Answer, verdict.Cause = model.Unknown, failure.doubt
		}
		if slices.Compare(a.progress(), furthest) > 0 {
			furthest, verdict.Obstacle = a.progress(), failure.obstacle
		}
		plans = append(plans, successors(due, a, failure.suspects)...)
	}
	return verdict
}

// checkGuesses returns nil if the finding also happens where each guess of an attempt is wrong.
func (s *search) checkGuesses(a *attempt) *failure {
	for i, guess := range a.guesses() {
		if guess.ways != 2 || i == maxGuesses {
			return a.restingOn(guess)
		}
		// The earlier choices stay, so that the path comes to the same guess with the same values.
		fixed := maps.Clone(a.fixed)
		fixed[guess.id] = 1 - guess.way
		for _, earlier := range a.branches[:guess.number] {
			if earlier.ways > 1 {
				fixed[earlier.id] = earlier.way
			}
		}
		if s.from(fixed, func(*attempt) *failure { return nil }).Answer != model.Yes {
			return a.restingOn(guess)
		}
	}
	return nil
}

// takeBest removes the plan that follows the most progress, and then the likeliest.
func takeBest(plans *[]*plan) *plan {
	best := slices.MinFunc(*plans, func(a, b *plan) int { return cmp.Or(slices.Compare(b.progress, a.progress), a.cost-b.cost) })
	*plans = slices.DeleteFunc(*plans, func(p *plan) bool { return p == best })
	return best
}

// rankCost is what a plan pays for each likelier suspect that it passes over. Each further change costs 1.
const rankCost = 4

// successors returns a plan for each other way of each suspect. Each keeps the suspects before
// it as they were, so that no two plans can take the same path.
func successors(from *plan, a *attempt, suspects []*branch) []*plan {
	// A change that is needed may well bring an earlier obstacle, so a setback only costs a little.
	progress, cost := from.progress, from.cost+1
	switch slices.Compare(a.progress(), from.progress) {
	case +1:
		progress, cost = a.progress(), 0
	case -1:
		cost++
	}
	var plans []*plan
	for i, suspect := range suspects {
		for way := range suspect.ways {
			if way != suspect.way {
				plans = append(plans, &plan{fixed: a.fixed, progress: progress, cost: cost + rankCost*i, pins: suspects[:i], flip: suspect, way: way})
			}
		}
	}
	return plans
}
