package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// On one path the machine merges nothing, skips no callee and runs each turn of a loop.
// Every value has a term. Where the path condition does not decide a branch, a guide picks its side.

// Course says which path a run is to take.
type Course struct {
	// Guide is that of the root's frame.
	Guide    Guide
	Premises []Premise
	// Write is the only one whose Conflict is followed, or nil. The run ends there.
	Write *model.Site
	// Fails makes the path itself go on with that Conflict.
	Fails    bool
	MaxSteps int
}

// Guide steers one frame along a path, and is told what each instruction depends on.
type Guide interface {
	// Enter returns the guide of a function that the current instruction calls.
	Enter(fn *program.Func, site *model.Site) Guide
	// Before and After surround an instruction, and Jump leads to the next block. False ends the path.
	Before(instr *ir.Instr)
	After() bool
	Jump(block int) bool
	// Choose picks one of the ways, and gives the number under which the path condition keeps that.
	Choose(Choice) (way int, reason term.Reason)

	Reads(*value.Place)
	Writes(*value.Place)
	// Uses is told of an earlier choice that has decided something.
	Uses(term.Reason)
}

// Choice is a point at which the path condition leaves several ways open. For a
// condition, way 0 is that it holds. At a branch, that is the first successor.
type Choice struct {
	Ways int
	// Usual is the way to take if there is no reason for another.
	Usual int
	// Callees holds the function of each way, if the choice is between those. One that is not seen is nil.
	Callees []*program.Func
	// With either of these the choice is a guess: the program may not leave it open, and the analysis cannot tell.
	IsUnmodelled, MayTestPremise bool
	// IsEntangled, which may be nil, says at the path's end whether it has turned out to be one.
	IsEntangled func() bool
}

// IsOnOnePath reports whether the run follows one path. It then cannot tell what holds on every path.
func (at Point) IsOnOnePath() bool { return at.m.isOnPath() }

func (m *machine) isOnPath() bool { return m.Course != nil && !m.isLookingAside }

// lookAside runs all the paths from here on, merged, until the function that it returns is called.
func (m *machine) lookAside() (resume func()) {
	before := m.isLookingAside
	m.isLookingAside = true
	return func() { m.isLookingAside = before }
}

// runPath is run for one path.
func (m *machine) runPath(fr *frame) []path {
	for !m.exhausted() && !m.hasEnded {
		var exits []path
		var pending schedule
		m.block(fr, &pending, &exits)
		if len(pending) == 0 {
			return exits
		}
		due := pending.next()
		if !fr.guide.Jump(due.target) {
			return nil
		}
		block := &fr.fn.Blocks[due.target]
		fr.block, fr.index = due.target, 0
		if block.Header {
			fr.startTurn(due.isBack())
		}
		for i, phi := range block.Phis {
			m.set(fr, phi.Dst, due.paths[0].values[i])
		}
	}
	return nil
}

// branchOnPath takes one side of a branch.
func (m *machine) branchOnPath(fr *frame, instr *ir.Instr, pending *schedule) {
	successors := fr.fn.Blocks[fr.block].Succs
	if m.decide(fr.get(instr.Args[0]), instr.Op == ir.IfError) {
		m.jump(fr, successors[0], pending)
	} else {
		m.jump(fr, successors[1], pending)
	}
}

// decide reports whether v is not zero. If that is still open, the guide chooses, and the path condition keeps the answer.
func (m *machine) decide(v *value.Value, isOfError bool) bool {
	if known := m.truthOf(v); known.IsDefinite() {
		return known == value.NonZero
	}
	// Any call may succeed, whatever it computes.
	isUnmodelled := m.termOf(v).IsUnmodelled() && !isOfError
	choice := Choice{Ways: 2, Usual: 1, IsUnmodelled: isUnmodelled, MayTestPremise: m.mayTestPremise(v)}
	if !isOfError {
		choice.IsEntangled = func() bool { return m.condition.IsEntangled(m.termOf(v)) }
	}
	way, reason := m.top.guide.Choose(choice)
	m.reason = reason
	m.takeSide(m.top.here(), v, way == 0, isOfError)
	return way == 0
}

// decideTerm is decide for a condition that is in no register.
func (m *machine) decideTerm(t *term.Term) bool { return m.decide(value.OfTerm(t), false) }

// chooseTarget picks one of a call's possible callees. One value leads to the same callee at each call.
func (m *machine) chooseTarget(c call, targets []target) (target, bool) {
	called := c.function
	if called == nil {
		called = c.arg(0)
	}
	var open []target
	var callees []*program.Func
	for _, t := range targets {
		if mayBe, _ := m.condition.Truth(m.holdsType(called, t.identity())); mayBe {
			open, callees = append(open, t), append(callees, t.fn)
		}
	}
	if len(open) == 0 {
		return target{}, false
	}
	way, reason := c.fr.guide.Choose(Choice{Ways: len(open), Callees: callees})
	m.condition.Assume(m.holdsType(called, open[way].identity()), true, reason)
	return open[way], true
}

// noteRead and noteWritten tell the guide of the memory that the current instruction uses.
func (m *machine) noteRead(places ...*value.Place) {
	if m.isOnPath() {
		for _, p := range places {
			m.top.guide.Reads(p)
		}
	}
}

func (m *machine) noteWritten(p *value.Place) {
	if m.isOnPath() {
		m.top.guide.Writes(p)
	}
}

func (m *machine) noteUsed(reason term.Reason) {
	if m.isOnPath() && reason != Given {
		m.top.guide.Uses(reason)
	}
}
