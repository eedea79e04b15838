// Package confirm looks for one path on which a candidate finding happens.
//
// An attempt runs the root from its start, on one path (steering.go). Where the path condition
// leaves a branch open, it takes a side that can still lead to the candidate's sites. If the attempt
// fails, its dependences (dependence.go) name the earlier choices that could be to blame, and each
// of those gives a new attempt with that choice made the other way. When no attempt is left, the
// candidate is refuted. The branches that a successful attempt rests on are its trace (trace.go).
package confirm

import (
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
	// Leads are those of the root. Searches that share them have to run one after another.
	Leads *Leads
}

// Verdict is the result of a search.
type Verdict struct {
	// Answer is Yes if a path was found, and No if there is none. Cause says why it is not Yes.
	Answer model.Answer
	Cause  string
	// Obstacle is where the attempt that got furthest was turned away, or nil.
	Obstacle *Step
	Trace    []Step
	Steps    int
}

// Run runs the root on a course. It returns what the run has left, and a test of whether the finding has happened.
type Run func(*flow.Course) (trace *flow.Trace, happened func() bool)

// Budget bounds one search.
type Budget struct {
	// Steps is the most that all its attempts may take.
	Steps int
	// Patience is the most attempts in a row that may get no further. A search for
	// a path that is not there soon stalls, and one for a long path does not.
	Patience int
}

// LeastPatience is for an obstacle that has already worn out a search.
const LeastPatience = 3

// Searcher keeps what all searches in a program share. Its methods may be called at the same time.
type Searcher struct {
	program       *program.Program
	shapes        shapes
	storers       sync.Map // by name, to map[*program.Func]bool
	directStorers func() map[string][]*program.Func
}

// NewSearcher returns one for a program.
func NewSearcher(p *program.Program) *Searcher {
	s := &Searcher{program: p}
	s.directStorers = sync.OnceValue(s.findDirectStorers)
	return s
}

// maxGuesses is the most that a path may pass, each of which has to be shown not to matter.
const maxGuesses = 4

// search is the state of one.
type search struct {
	*Searcher
	start *program.Func
	goal  Goal
	run   Run
	// left is what remains of the budget.
	left Budget
	// hints holds the ways to take where no plan says otherwise, and best is the attempt that has got furthest.
	hints map[choiceID]int
	best  *attempt
	// record is shared with the searches that check its guesses.
	record *record
}

// Search looks for a path through a root.
func (s *Searcher) Search(root *program.Func, goal Goal, budget Budget, run Run) Verdict {
	state := &search{Searcher: s, start: root, goal: goal, run: run, left: budget, record: newRecord()}
	state.hints = goal.Leads.nearest(goal)
	verdict := state.from(map[choiceID]int{}, state.checkGuesses)
	goal.Leads.add(state.best)
	if verdict.Answer == model.Unknown {
		goal.Leads.giveUpAt(state.best)
	}
	verdict.Steps = budget.Steps - state.left.Steps
	return verdict
}

// from looks among the paths that make some choices. check may still find fault with one that has the finding.
func (s *search) from(fixed map[choiceID]int, check func(*attempt) *failure) Verdict {
	verdict := Verdict{Answer: model.No, Cause: "no path has all of it"}
	plans := []*plan{{fixed: fixed}}
	var furthest progress
	for stalled := 0; len(plans) > 0; stalled++ {
		if stalled >= s.patience() || s.left.Steps <= 0 {
			verdict.Answer, verdict.Cause = model.Unknown, "no path that has all of it was found within the limit of the search"
			return verdict
		}
		due := s.record.takeBest(&plans)
		a := s.newAttempt(due.choices())
		trace, happened := s.run(&flow.Course{Guide: a.root, Premises: s.goal.Premises, Write: s.goal.Write, Fails: s.goal.Fails, MaxSteps: s.left.Steps})
		s.left.Steps -= trace.Steps
		a.isCut = a.isCut || trace.Cut != ""

		failure := a.judge(happened)
		if failure == nil {
			failure = check(a)
		}
		if failure == nil {
			s.best = a
			return Verdict{Answer: model.Yes, Trace: a.trace()}
		}
		if failure.doubt != "" {
			verdict.Answer, verdict.Cause = model.Unknown, failure.doubt
		}
		if slices.Compare(a.progress(), furthest) > 0 {
			furthest, verdict.Obstacle, stalled = a.progress(), failure.obstacle, 0
			s.best = a
		}
		plans = append(plans, s.record.successors(due, a, failure.suspects)...)
	}
	return verdict
}

// patience returns how many attempts in a row may get no further than the best.
func (s *search) patience() int {
	if s.goal.Leads.hasGivenUpAt(s.best) {
		return min(s.left.Patience, LeastPatience)
	}
	return s.left.Patience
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
		best := s.best
		opposite := s.from(fixed, func(*attempt) *failure { return nil })
		s.best = best
		if opposite.Answer != model.Yes {
			return a.restingOn(guess)
		}
	}
	return nil
}
