// Package flow is the interpreter. It runs a root's summaries on abstract values,
// tells observers what happens, and answers their questions. Package engine
// explains how, with an example.
package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Options says how to run a root.
type Options struct {
	Program   *program.Program
	Links     *Links
	Observers []Observer
	// Judge may be nil.
	Judge Judge
	// SetUpOnly skips what cannot wire anything.
	SetUpOnly bool
	// NoReuse runs every call afresh, for tests to compare with.
	NoReuse bool
	// Course, if not nil, makes the run follow one path.
	Course *Course
}

// Trace is what one run leaves, besides what its observers have kept.
type Trace struct {
	Root *model.Root
	// Limits lists where one was reached. Cut is the one that ended a part of the run, or "".
	Limits      []model.Doubt
	Cut         string
	Reflections []model.Reflection
	// Faults holds the panic of each observer, or nil.
	Faults  []error
	Visited map[*program.Func]bool
	Steps   int
}

// Run interprets one root. Runs share nothing that changes, so any number may go on at once.
func Run(fn *program.Func, options Options) *Trace {
	m := newMachine(options)
	fr := m.newFrame(fn, nil, nil)
	root := &model.Root{
		ID: fn.ID, IsUnused: fn.IsUnused(), IsUncalled: fn.HasNoUsers() && fn.Role == model.Library && fn.ID[0] == '(',
		IsUnreached: fn.IsOnlyBehindInterface(), Site: fn.Site(fn.Pos, nil), Role: fn.Role,
		TakesObject: fn.TakesObject && fn.Role == model.Library,
	}
	m.trace.Root, m.rootFunc, m.top = root, fn, fr
	if options.Course != nil {
		fr.guide = options.Course.Guide
		m.onePath = onePath{
			condition: term.NewCondition(), functions: map[computation]*term.Term{}, identities: map[*value.Value]*term.Term{},
			conditions: map[*term.Term]*value.Entries{}, effects: map[*Change]*effect{},
		}
		m.condition.Used = m.noteUsed
	}
	given := func(source knowledge.Source, typeName string) *value.Value {
		return m.pointerToLive(m.newRead(root.Site, knowledge.Call{}, source, typeName))
	}
	if last := fn.Params - 1; last >= 0 && (fn.Role == model.Reconcile || fn.Role == model.KeyHandler) {
		fr.regs[last] = m.unseen(value.Unknown().With(value.OfRequest))
	}
	for _, param := range fn.Objects {
		if fn.Given == knowledge.UnknownSource {
			if root.TakesObject && param.Type != "" && !options.SetUpOnly {
				m.assumeVersion(fr.regs[param.Index], param.Type)
			}
			continue
		}
		fr.regs[param.Index] = given(fn.Given, param.Type)
		if fn.Role == model.Reconcile {
			m.makePrimary(m.latest[param.Type])
		}
	}
	for _, i := range fn.Events {
		for _, name := range kube.EventFields {
			fr.regs[i] = fr.regs[i].WithChild(name, given(knowledge.Informer, ""))
		}
	}
	if exits := m.run(fr); len(m.unstarted) > 0 {
		// A main that only exits leaves the state of its last path.
		m.leave(fr, exits)
		m.startClosures()
	}
	return m.trace
}

func newMachine(options Options) *machine {
	m := &machine{
		Options: options, observers: slices.Clone(options.Observers),
		trace:   &Trace{Root: &model.Root{Site: &model.Site{}}, Faults: make([]error, len(options.Observers)), Visited: map[*program.Func]bool{}},
		history: map[*program.Func]*history{}, globals: map[string]*value.Value{}, facts: fact.Table{},
		reached: map[reachedAt]bool{}, written: map[*model.Read][]*model.Site{}, markIDs: map[value.Mark]int{},
		latest: map[string]*model.Read{},
	}
	m.Joiner = &value.Joiner{
		Steps: &m.trace.Steps, Terms: m.joinTerms, Reached: m.reach,
		Targets: value.Limit{Most: maxTargets, Cause: targetLimit}, Marks: value.Limit{Most: maxMarks, Cause: markLimit},
	}
	return m
}
