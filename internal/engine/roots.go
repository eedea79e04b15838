package engine

import (
	"runtime"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// root is a function at which a run may start.
type root struct {
	*program.Func
	// always is set if a library calls it. Any other is only run if no earlier root has led to it.
	always bool
}

// waves orders the functions worth running, so that each is first seen from its outermost
// caller. Those of one wave seldom lead to each other, so it pays to run them at once.
func (r *Result) waves(only string) [][]root {
	var roots []root
	position := map[string]int{}
	for i, fn := range r.Program.Funcs {
		position[fn.Package] = i
		if fn.File != "" && !r.isIdle(fn) && (only == "" || fn.Package == only) {
			always := fn.Role == model.Reconcile && !fn.Called || fn.Role == model.WatchHandler || r.Link.IsRegistered(fn)
			roots = append(roots, root{fn, always})
		}
	}
	slices.SortStableFunc(roots, func(a, b root) int { return position[b.Package] - position[a.Package] })
	waves := make([][]root, ranks)
	for _, root := range roots {
		waves[rank(root.Func)] = append(waves[rank(root.Func)], root)
	}
	return waves
}

// isIdle reports whether a function that is not known to be given a live object does nothing that a rule looks at.
func (r *Result) isIdle(fn *program.Func) bool {
	if fn.Role != model.Library && fn.Role != model.KeyHandler || r.Link.IsRegistered(fn) {
		return false
	}
	buildsPods := fn.Does&ir.TouchesPods != 0 && fn.Does&(ir.Reads|ir.OrdersByMap) != 0
	return fn.Does&(ir.Writes|ir.ReadsShared|ir.Requests) == 0 && !buildsPods
}

const ranks = 9

func rank(fn *program.Func) int {
	order := 0
	switch fn.Role {
	case model.KeyHandler:
		order = 3
	case model.Library:
		order = 6
	}
	if fn.Called {
		order++
	}
	if fn.CalledNearby {
		order++
	}
	return order
}

// runRoots gives accept the same outcomes, in the same order, as running the roots one by one would.
// It runs several at once, and drops those that an earlier one turns out to have made needless.
func runRoots(roots []root, visited map[*program.Func]bool, run func(*program.Func) outcome, accept func(outcome)) {
	var mu sync.Mutex
	done := map[int]outcome{}
	started, accepted := 0, 0
	isNeeded := func(i int) bool { return roots[i].always || !visited[roots[i].Func] }
	work := func() {
		mu.Lock()
		defer mu.Unlock()
		for started < len(roots) {
			i := started
			started++
			var o outcome
			if isNeeded(i) {
				mu.Unlock()
				o = run(roots[i].Func)
				mu.Lock()
			}
			done[i] = o
			for o, ok := done[accepted]; ok; o, ok = done[accepted] {
				if isNeeded(accepted) {
					accept(o)
					for fn := range o.Visited {
						visited[fn] = true
					}
				}
				delete(done, accepted)
				accepted++
			}
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(roots)) {
		workers.Go(work)
	}
	workers.Wait()
}
