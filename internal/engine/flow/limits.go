package flow

import (
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// These are all of the engine's limits. Reaching one is recorded in the trace,
// and what depends on the part left out is unknown from there on.
const (
	// maxSteps and maxDepth end the run of one root.
	maxSteps = 5_000_000
	maxDepth = 400

	// A call with more possible callees than this is a call of an unknown function.
	maxCallees = 48
	// So is one of a function that is already running this often, with other closures each time.
	maxActive = 12
	// A value that would have more members in one of its sets is blurred: no event shows it.
	maxTargets = 64
	maxMarks   = 256

	// Once a root has taken thriftySteps, a function that has had maxRuns runs, and has spent
	// maxSpent steps on them, is an unknown function for any call that can reuse none of them.
	// That spares one which reads, does not write, and has cost at most cheapSteps each time.
	thriftySteps = 300_000
	maxRuns      = 2
	maxSpent     = 60_000
	// From sparingSteps on, maxSpent halves with every further thriftySteps, so that the root still gets to its end.
	sparingSteps = 1_000_000

	// One path keeps up to maxEntries elements of a list or a map apart. Its steps are bounded by its course.
	maxEntries = 64
	// A key that is an input may pick any row of a map with up to maxRows.
	maxRows = 16

	// What a pass saves after a Conflict is followed for aftermathSteps. Past those it is unknown.
	aftermathSteps = 20_000
)

// These say what is worth its cost. They make nothing unknown.
const (
	// costlySteps is the cost from which a function's result is kept for reuse.
	costlySteps = 200
	// Looking in vain for a run to reuse takes at most one part in describingShare of a function's cost.
	describingShare = 16
	// An object's changes past the first detailedChanges are noted by the field of its spec or status that they are in.
	detailedChanges = 48
	// A trial runs a callee that cannot touch the error only if it has at most
	// smallBlocks, or in a loop has cost at most cheapSteps. Otherwise its results are unknown values.
	smallBlocks = 8
	cheapSteps  = 3000
	// A trial keeps up to maxResumptions ways out of a deferred call apart.
	maxResumptions = 8
)

// The causes that the limits give.
var (
	stepLimit   = fmt.Sprintf("the limit of %d million steps", maxSteps/1_000_000)
	depthLimit  = fmt.Sprintf("the limit of %d nested calls", maxDepth)
	calleeLimit = fmt.Sprintf("the limit of %d possible callees", maxCallees)
	activeLimit = fmt.Sprintf("the limit of %d calls of one function within each other", maxActive)
	targetLimit = fmt.Sprintf("the limit of %d things that one value may be", maxTargets)
	markLimit   = fmt.Sprintf("the limit of %d marks on one value", maxMarks)
	runLimit    = fmt.Sprintf("the limit of at most %d thousand steps for the runs of one function", maxSpent/1000)
)

// reach records that the instruction being run has met a limit.
func (m *machine) reach(limit string) {
	site := m.trace.Root.Site
	if m.top != nil {
		site = m.top.here().Site()
	}
	if m.trial != nil {
		m.trial.Limit = limit
	}
	if at := (reachedAt{site.Pos, limit}); !m.reached[at] {
		m.reached[at] = true
		m.trace.Limits = append(m.trace.Limits, model.Doubt{Site: site, Cause: limit})
	}
}

type reachedAt struct {
	pos   model.Pos
	limit string
}

// cut records a limit that leaves a whole part of the root unseen.
func (m *machine) cut(limit string) {
	if m.trace.Cut == "" {
		m.trace.Cut = limit
		m.reach(limit)
	}
}

// allowance returns the steps that a function's runs may have cost, if it is to be run again.
func (m *machine) allowance() int {
	if m.trace.Steps <= thriftySteps {
		return maxSteps
	}
	return maxSpent >> (max(m.trace.Steps-sparingSteps, 0) / thriftySteps)
}

func (m *machine) exhausted() bool {
	if m.trace.Steps > maxSteps || m.isOnPath() && m.trace.Steps > m.Course.MaxSteps {
		m.cut(stepLimit)
		return true
	}
	return false
}
