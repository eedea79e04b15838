package engine

import (
	"fmt"
	"runtime/debug"

	"github.com/reconcilelint/reconcilelint/internal/engine/confirm"
	"github.com/reconcilelint/reconcilelint/internal/engine/fate"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/link"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Survey is a question that is put to every root. Several rules may share one.
type Survey struct {
	// New returns the observer for one root.
	New func() flow.Observer
}

// Input says what to analyse.
type Input struct {
	// Packages are the user's, imports first.
	Packages []*ir.Package
	// Imports holds each package's, by path. It is nil if all the packages are in one binary.
	Imports map[string][]string
	// Only, if not "", is the one package whose roots are run.
	Only string
	// Dependencies is nil if the functions of other modules cannot be read.
	Dependencies program.Dependencies
	// Uncached lists types that the user says bypass the cache.
	Uncached []string
	// Workloads are those that the packages were summarised with.
	Workloads kube.Workloads
	Surveys   []*Survey
	// NoReuse runs every call afresh, for tests to compare with.
	NoReuse bool
}

// Result is what the engine has learnt. Its lists are in the order of the roots, whichever ended first.
type Result struct {
	Program    *program.Program
	Link       *link.Result
	Roots      []*model.Root
	Writes     []*model.Write
	Judgements []model.Judgement
	// Limits lists where one was reached.
	Limits []model.Doubt
	// Reflections lists where a live object has gone into package reflect.
	Reflections []model.Reflection
	// Cuts holds the limit that ended a part of a root's run.
	Cuts map[*model.Root]string
	// Crashes are the engine's own panics, each of which cost one root.
	Crashes []model.Doubt
	// Faults holds the first panic of each survey that had one.
	Faults map[*Survey]error
	Steps  int

	observers []flow.Observer
	// steps holds the functions that a reconciler has led to.
	steps map[*program.Func]bool
	// paths is nil for the result of one path.
	paths *pathFinder
}

// Observers returns the observers of one type, one for each root.
func Observers[O flow.Observer](r *Result) []O {
	var found []O
	for _, observer := range r.observers {
		if observer, ok := observer.(O); ok {
			found = append(found, observer)
		}
	}
	return found
}

// Analyze links the packages, and runs their roots.
func Analyze(input Input) *Result {
	p := program.New(input.Packages, input.Imports, input.Dependencies)
	p.Workloads = input.Workloads
	r := &Result{Program: p, Link: link.Link(p, input.Uncached), Cuts: map[*model.Root]string{}, Faults: map[*Survey]error{}}
	r.steps = map[*program.Func]bool{}
	r.Limits, r.paths = r.Link.Doubts, &pathFinder{Searcher: confirm.NewSearcher(p), only: input.Only}
	visited := map[*program.Func]bool{}
	for _, wave := range r.waves(input.Only) {
		runRoots(wave, visited, func(fn *program.Func) outcome { return r.run(fn, input) }, func(o outcome) { r.add(o, input.Surveys) })
	}
	return r
}

// outcome is the run of one root.
type outcome struct {
	*flow.Trace
	*fate.Judge
	observers []flow.Observer
	crash     *model.Doubt
}

func (r *Result) run(fn *program.Func, input Input) (o outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			o = outcome{Trace: &flow.Trace{}, crash: &model.Doubt{Site: fn.Site(fn.Pos, nil), Cause: fmt.Sprintf("%v\n%s", cause, debug.Stack())}}
		}
	}()
	for _, survey := range input.Surveys {
		o.observers = append(o.observers, survey.New())
	}
	links := r.linksFor(fn)
	o.Judge = fate.NewJudge(links)
	o.Trace = flow.Run(fn, flow.Options{Program: r.Program, Links: links, Judge: o.Judge, Observers: o.observers, NoReuse: input.NoReuse})
	return o
}

func (r *Result) linksFor(root *program.Func) *flow.Links {
	links := r.Link.For(root)
	links.LacksMain = r.paths.only != "" && len(links.Managers) == 0
	return links
}

func (r *Result) add(o outcome, surveys []*Survey) {
	if o.crash != nil {
		r.Crashes = append(r.Crashes, *o.crash)
		return
	}
	r.Roots, r.observers = append(r.Roots, o.Root), append(r.observers, o.observers...)
	r.Writes, r.Judgements = append(r.Writes, o.Writes...), append(r.Judgements, o.Judgements...)
	r.Limits, r.Steps = append(r.Limits, o.Limits...), r.Steps+o.Steps
	for fn := range o.Visited {
		if o.Root.Role.Reconciles() && fn.ID != o.Root.ID {
			r.steps[fn] = true
		}
	}
	r.Reflections = append(r.Reflections, o.Reflections...)
	if o.Cut != "" {
		r.Cuts[o.Root] = o.Cut
	}
	for i, fault := range o.Faults {
		if fault != nil && r.Faults[surveys[i]] == nil {
			r.Faults[surveys[i]] = fault
		}
	}
}
