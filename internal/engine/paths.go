package engine

import (
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/confirm"
	"github.com/reconcilelint/reconcilelint/internal/engine/fate"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// pathFinder is what a result needs to run its roots again.
type pathFinder struct {
	*confirm.Searcher
	// only is that of the input.
	only string

	once sync.Once
	// roots holds each root under its own position, and under those of its instructions.
	roots map[model.Pos]*program.Func
}

// IsOfOnePath reports whether the result is that of one attempt of Confirm.
func (r *Result) IsOfOnePath() bool { return r.paths == nil }

// Confirm looks for a path that has a goal, and of whose result the test says that the finding has happened.
// The survey may be nil. It may be called from several goroutines.
func (r *Result) Confirm(goal confirm.Goal, budget confirm.Budget, survey *Survey, happened func(*Result) bool) confirm.Verdict {
	root := r.rootOf(goal.Sites[0])
	links := r.linksFor(root)
	return r.paths.Search(root, goal, budget, func(course *flow.Course) (*flow.Trace, func() bool) {
		var observers []flow.Observer
		if survey != nil {
			observers = append(observers, survey.New())
		}
		judge := fate.NewJudge(links)
		trace := flow.Run(root, flow.Options{Program: r.Program, Links: links, Judge: judge, Observers: observers, Course: course})
		for _, fault := range trace.Faults {
			if fault != nil {
				panic(fault)
			}
		}
		return trace, func() bool {
			return happened(&Result{Program: r.Program, Link: r.Link, Roots: []*model.Root{trace.Root}, Writes: judge.Writes, observers: observers})
		}
	})
}

// rootOf returns the function at which the calls to a site start.
func (r *Result) rootOf(site *model.Site) *program.Func {
	r.paths.once.Do(func() {
		r.paths.roots = map[model.Pos]*program.Func{}
		for _, root := range r.Roots {
			fn := r.Program.Own(root.ID)
			r.paths.roots[root.Site.Pos] = fn
			for instr := range fn.Instrs() {
				if instr.Pos.Line > 0 {
					r.paths.roots[fn.Site(instr.Pos, nil).Pos] = fn
				}
			}
		}
	})
	return r.paths.roots[site.Path()[0].Pos]
}
