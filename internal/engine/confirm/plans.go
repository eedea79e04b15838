package confirm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// This file decides which attempt comes next. Its numbers only change how soon a path is found.
const (
	// changeCost is what a plan pays for each change since the last progress, and rankCost for each likelier suspect that it passes over.
	changeCost = 1
	rankCost   = 3
	// A change that is needed may well bring an earlier obstacle, so what follows a setback only pays a little.
	setbackCost = 4
	// All plans that force the same edge pay these, each time that it has brought a setback, or nothing new.
	harmfulCost = 12
	idleCost    = 8
)

// plan is an attempt that is yet to be made.
type plan struct {
	// fixed holds the ways that it has to take. Any other choice is steered.
	fixed map[choiceID]int
	// progress is the most that the attempts which it comes from have made, and cost what it has paid since that last grew.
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

// edge is one way of a choice in the code, whichever activation makes it.
type edge struct {
	instr *ir.Instr
	way   int
}

func (p *plan) forcedEdge() edge {
	if p.flip == nil {
		return edge{}
	}
	return edge{p.flip.instr, p.way}
}

// record is what the attempts of one search have shown.
type record struct {
	// covered holds the edges that they have taken, and wasted what forcing each has cost.
	covered map[edge]bool
	wasted  map[edge]int
}

func newRecord() *record { return &record{covered: map[edge]bool{}, wasted: map[edge]int{}} }

// cover reports whether an attempt has taken an edge that no earlier one has.
func (r *record) cover(a *attempt) bool {
	before := len(r.covered)
	for _, b := range a.branches {
		r.covered[edge{b.instr, b.way}] = true
	}
	return len(r.covered) > before
}

// takeBest removes the plan that follows the most progress, and then the cheapest.
func (r *record) takeBest(plans *[]*plan) *plan {
	cost := func(p *plan) int { return p.cost + r.wasted[p.forcedEdge()] }
	best := slices.MinFunc(*plans, func(a, b *plan) int {
		if further := slices.Compare(b.progress, a.progress); further != 0 {
			return further
		}
		return cmp.Compare(cost(a), cost(b))
	})
	*plans = slices.DeleteFunc(*plans, func(p *plan) bool { return p == best })
	return best
}

// successors returns a plan for each other way of each suspect of a failed attempt. Each keeps
// the suspects before it as they were, so that no two plans can take the same path.
func (r *record) successors(from *plan, a *attempt, suspects []*branch) []*plan {
	progress, cost := from.progress, from.cost
	isNew := r.cover(a)
	switch compared := slices.Compare(a.progress(), from.progress); {
	case compared > 0:
		progress, cost = a.progress(), 0
	case compared < 0:
		cost += changeCost + setbackCost
		r.wasted[from.forcedEdge()] += harmfulCost
	case isNew:
		cost += changeCost
	default:
		cost += changeCost
		r.wasted[from.forcedEdge()] += idleCost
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
