package link

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// A controller factory, of the project's or of a dependency, keeps each sync function in a field, and
// has one worker call that with what a queue hands out. This file finds those functions by that call.

func (l *linker) findSyncFunctions() {
	for _, worker := range slices.Concat(l.program.Funcs, l.program.Opened()) {
		if worker.Effects&ir.Dequeues == 0 {
			continue
		}
		for _, handoff := range l.program.Handoffs(worker) {
			called := l.calledBy(handoff, worker)
			for _, fn := range called {
				l.noteSyncFunction(fn, worker)
			}
			if len(called) > 0 || handoff.Slot == "" && handoff.Method == "" {
				l.sharedWorkers[worker] = true
			}
		}
	}
}

// calledBy returns the user's functions that set-up code has put where a handoff finds them.
func (l *linker) calledBy(handoff program.Handoff, worker *program.Func) []*program.Func {
	slot := l.Slots[handoff.Slot]
	if slot == nil {
		slot = &flow.Slot{}
	}
	ids := slices.Clone(slot.Funcs)
	types := slot.Types
	if len(types) == 0 {
		types = l.program.Implementers(handoff.Interface, worker.Package)
	}
	for _, typeName := range types {
		if method, ok := l.program.Method(typeName, handoff.Method, false); ok {
			ids = append(ids, method.Func)
		}
	}
	var funcs []*program.Func
	for _, id := range ids {
		if fn := l.program.Own(program.WithoutWrapper(id)); fn != nil {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

func (l *linker) noteSyncFunction(fn, worker *program.Func) {
	l.syncFunctions[fn] = true
	// The user's own worker is a root, and shows what becomes of an error. This is for where that does not lead here.
	if fn.Role == model.Library && fn.ReturnsError && worker.Does&ir.Enqueues != 0 {
		fn.Role = model.KeyHandler
	}
}

// SyncFunctions returns the user's functions that a shared worker calls with the items of a queue, in no order.
func (r *Result) SyncFunctions() []*program.Func { return slices.Collect(maps.Keys(r.syncFunctions)) }

// IsSharedWorker reports whether a function takes items from a queue only to hand them to such functions.
func (r *Result) IsSharedWorker(fn *program.Func) bool { return r.sharedWorkers[fn] }
