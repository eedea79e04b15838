package confirm

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// maxBranches is the most that a trace shows. They are those nearest to the finding, in its dependences.
const maxBranches = 10

// Step is one of a goal's sites, or a branch.
type Step struct {
	Site *model.Site
	// Index is the position of the site in the goal, or one past its last for the root's return.
	Index int
	// Length is that of a branch's condition in the source, and 0 for any other step. Holds says whether that is true.
	Length int
	Holds  bool
}

// isQuotable reports whether the branch has a condition in the user's source.
func (b *branch) isQuotable() bool { return b.isInstruction() && b.instr.Index > 0 }

func (b *branch) step() *Step {
	if !b.isQuotable() {
		return nil
	}
	return &Step{Site: b.site(), Length: int(b.instr.Index), Holds: b.way == 0}
}

// isRoutine reports whether the branch only checks that a step has not failed.
func (b *branch) isRoutine() bool {
	shape := b.frame.shape
	if failing := shape.failingSide[b.block]; failing != none {
		return int(failing) != b.way
	}
	return b.instr.Op == ir.IfError && b.way != shape.sideWithError(b.block)
}

// trace returns the waypoints and the branches that they rest on, in the order of the path.
func (a *attempt) trace() []Step {
	type timed struct {
		Step
		time int
	}
	var steps []timed
	var causes []*cause
	for _, w := range slices.Backward(a.landmarks()) {
		steps = append(steps, timed{Step{Site: w.links[len(w.links)-1], Index: w.index}, w.time})
		causes = append(causes, w.control)
		// What a request is given depends on every earlier change, and few of those are about the finding.
		if w.isStore || w == a.ending {
			causes = append(causes, w.data)
		}
	}
	shown := 0
	for _, b := range a.slice(strong, causes...) {
		isRepeated := slices.ContainsFunc(steps, func(s timed) bool { return s.Length > 0 && s.Site.Pos == b.site().Pos && s.Holds == (b.way == 0) })
		if shown < maxBranches && b.isQuotable() && !b.isRoutine() && !isRepeated {
			steps, shown = append(steps, timed{*b.step(), b.time}), shown+1
		}
	}
	slices.SortStableFunc(steps, func(x, y timed) int { return x.time - y.time })
	trace := make([]Step, len(steps))
	for i, s := range steps {
		trace[i] = s.Step
	}
	return trace
}
