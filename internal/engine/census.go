package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// Reconciler is one controller, however many steps and wrappers it has.
type Reconciler struct {
	// Funcs holds the user's functions that stand for it.
	Funcs []*program.Func
}

// NeedsManager reports whether controller-runtime runs it.
func (r Reconciler) NeedsManager() bool { return r.Funcs[0].Role == model.Reconcile }

// Reconcilers returns the controllers that set-up code makes, the sync functions of shared workers, and
// the other roots that a queue is behind and that are no step of any of those. They are in no order.
func (r *Result) Reconcilers() []Reconciler {
	var all []Reconciler
	isCounted := map[*program.Func]bool{}
	count := func(funcs ...*program.Func) {
		all = append(all, Reconciler{funcs})
		for _, fn := range funcs {
			isCounted[fn] = true
		}
	}
	for _, funcs := range r.controllers() {
		count(funcs...)
	}
	for _, fn := range r.Link.SyncFunctions() {
		if !isCounted[fn] {
			count(fn)
		}
	}
	for _, root := range r.Roots {
		fn := r.Program.Own(root.ID)
		// A function that only starts a worker is one of its callers.
		isStep := r.steps[fn] && fn.Effects&ir.Dequeues == 0
		if root.Role.Reconciles() && !isCounted[fn] && !isStep && !r.Link.IsSharedWorker(fn) {
			count(fn)
		}
	}
	return all
}

// controllers returns the Reconcile functions of each. Set-up code may make one on several ways, and one type may serve several kinds.
func (r *Result) controllers() map[string][]*program.Func {
	distinct := map[string][]*program.Func{}
	for _, controller := range r.Link.Controllers {
		ids, kind := slices.Sorted(maps.Keys(controller.Wrapped)), ""
		if i := slices.IndexFunc(controller.Watches, func(w *model.Watch) bool { return w.Verb == "for" }); i >= 0 {
			kind = controller.Watches[i].Type
		}
		var funcs []*program.Func
		for _, id := range ids {
			if fn := r.Program.Own(id); fn != nil {
				funcs = append(funcs, fn)
			}
		}
		if len(funcs) > 0 {
			distinct[fmt.Sprint(ids, kind, controller.Site.Pos)] = funcs
		}
	}
	return distinct
}
