package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Decider is a branch that can keep the run from a point, in that function or in a caller. Unlike
// a guard it need not lie on every path there: both halves of "a || b" are deciders.
type Decider struct {
	Site *model.Site
	// Inputs holds what its condition is computed from, constants apart, and Calls the functions that do that.
	Inputs []*value.Value
	Calls  []*ir.Callee
	// Constants holds the others.
	Constants []*value.Value
	// IsFollowed is set if nothing but those decides it, as far as each input shows its own origin.
	IsFollowed bool
	// IsOfError is set for a test of an error.
	IsOfError bool
	// IsLoop is set for the test of whether a loop has another turn, and IsOrdering if it asks which of two is greater.
	IsLoop, IsOrdering bool

	// condition is nil for a call that may not be made.
	condition *value.Value
}

// LooksAt reports whether its condition is computed from a live part that matches.
func (d Decider) LooksAt(matches func(value.Origin) bool) bool {
	return slices.ContainsFunc(d.Inputs, func(input *value.Value) bool {
		return slices.ContainsFunc(input.Origins, matches) || slices.ContainsFunc(input.Derived, matches)
	})
}

// Deciders returns those of this point, nearest first.
func (at Point) Deciders() []Decider {
	var all []Decider
	for fr := at.fr; fr != nil; fr = fr.parent {
		for _, block := range at.m.decidersOf(fr.fn, fr.block) {
			if decider, isOpen := at.m.deciderAt(fr, &fr.fn.Blocks[block]); isOpen {
				all = append(all, decider)
			}
		}
		mayBeSkipped := fr.via != nil && (fr.via.finish == nil || fr.via.isOptional) || fr.site != nil && fr.site.Ambiguous
		if mayBeSkipped {
			all = append(all, Decider{Site: fr.site})
		}
	}
	return all
}

func (m *machine) decidersOf(fn *program.Func, block int) []int {
	h := m.historyOf(fn)
	if h.control == nil {
		h.control, h.definitions = fn.Control(), fn.Definitions()
	}
	return h.control.Deciders(block)
}

// deciderAt describes the branch that ends a block. It reports false if that has not been run, or can only go one way.
func (m *machine) deciderAt(fr *frame, block *ir.Block) (Decider, bool) {
	branch := &block.Instrs[len(block.Instrs)-1]
	tested := branch.Args[0]
	if tested < 0 || fr.regs[tested] == nil || fr.regs[tested].Truth.IsDefinite() && !m.isOnPath() {
		return Decider{}, false
	}
	d := Decider{
		Site: fr.at(branch.Pos).Site(), condition: fr.regs[tested], IsFollowed: true,
		IsOfError: branch.Op == ir.IfError, IsLoop: block.Header,
	}
	m.addInputs(&d, fr, tested)
	return d, true
}

// addInputs goes back from a register, through the instructions that only compute.
func (m *machine) addInputs(d *Decider, fr *frame, r ir.Reg) {
	if r < 0 || m.historyOf(fr.fn).definitions[r] == nil {
		d.addInput(fr.get(r))
		return
	}
	instr := m.historyOf(fr.fn).definitions[r]
	operands := instr.Args
	switch instr.Op {
	case ir.Zero, ir.NonZero, ir.Equal, ir.Differ, ir.Len, ir.TextLen, ir.Copy, ir.Box, ir.Arithmetic, ir.Concat, ir.Lookup, ir.HasKey, ir.Extract, ir.Tuple:
	case ir.Compare:
		d.IsOrdering = true
	case ir.Call:
		d.Calls = append(d.Calls, instr.Callee)
		operands = d.addCall(instr, fr.get(r))
	default:
		d.addInput(fr.get(r))
		return
	}
	// An observer's mark on an answer stands for that answer.
	if v := fr.get(r); len(v.Marks) > 0 && !slices.Contains(d.Inputs, v) {
		d.Inputs = append(d.Inputs, v)
	}
	for _, operand := range operands {
		m.addInputs(d, fr, operand)
	}
}

// addCall returns the arguments to go on with.
func (d *Decider) addCall(instr *ir.Instr, result *value.Value) []ir.Reg {
	switch library := instr.Callee.Library; {
	case library.Op.Class() == knowledge.Errors || library.Op.Class() == knowledge.Requests:
		d.IsOfError = d.IsOfError || library.Op.Class() == knowledge.Errors
		d.addInput(result)
		return nil
	case library.Op == knowledge.GetField, library.Op == knowledge.HasFinalizer, library.Op == knowledge.AddFinalizer, len(instr.Args) == 0:
		d.addInput(result)
		return nil
	case library.Op == knowledge.Unknown || library.Op.Class() != knowledge.Values && library.Op.Class() != knowledge.Objects:
		d.addInput(result)
		d.IsFollowed = false
	}
	return instr.Args
}

// addInput adds a value, and those that have been negated or merged to make it.
func (d *Decider) addInput(v *value.Value) {
	v = v.Tested()
	switch {
	case v.Constant() != nil:
		d.Constants = append(d.Constants, v)
		return
	case slices.Contains(d.Inputs, v):
		return
	}
	d.Inputs = append(d.Inputs, v)
	if v.Test == nil || v.Test.Merge == nil || len(d.Inputs) > maxTargets {
		return
	}
	// What has chosen between the merged paths is not known any more.
	d.IsFollowed = false
	for _, p := range v.Test.Merge.Paths {
		d.addInput(p.Values[v.Test.Index])
	}
}

// HasFailedAt reports whether a decider tests an error, and every path to this point has found one there.
func (at Point) HasFailedAt(d Decider) bool {
	return d.IsOfError && at.m.truthOf(d.condition.Tested()) == value.NonZero
}

// Separates reports whether one side of a decider is only reached by paths that lack a note.
func (at Point) Separates(d Decider, note value.Mark) bool {
	if d.condition == nil {
		return false
	}
	f := at.m.facts.Of(fact.Claim{Kind: noted, Note: note})
	return at.m.implied(d.condition, true, false).Losses.Has(f) || at.m.implied(d.condition, false, false).Losses.Has(f)
}

// Truth says whether a value is zero, given the branches that lead here.
func (at Point) Truth(v *value.Value) value.Truth { return at.m.truthOf(v) }

// MissingReads returns the reads that have found nothing, on every path to this point.
func (at Point) MissingReads() []*model.Read {
	var reads []*model.Read
	for _, f := range at.m.always {
		if f.Kind == missing {
			reads = append(reads, f.Read)
		}
	}
	return reads
}

// FollowsCreation reports whether every path to this point has created or deleted something, which the next pass will find done.
func (at Point) FollowsCreation() bool {
	return slices.ContainsFunc(at.m.always, func(f *fact.Fact) bool {
		return isStep(f) && (writeOf(f).Library.Op == knowledge.Create || writeOf(f).Library.Op == knowledge.Delete)
	})
}
