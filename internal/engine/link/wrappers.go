package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// handedOn is on the result of an unknown function, which was given reconcilers and may have wrapped them.
type handedOn struct {
	value.TimelessMarker
	ids []string
}

func (l *linker) observeUnknownWrapper(e *flow.Called) {
	found := map[string]model.Answer{}
	for _, arg := range e.Args {
		l.findReconcilers(e.Point, arg, model.Unknown, found, map[*value.Value]bool{})
	}
	if len(found) > 0 {
		give(e, &handedOn{ids: slices.Sorted(maps.Keys(found))})
	}
}

// findUnseenWrappers notes the reconcilers that any code hands to a function which gives another, as an
// operator does that starts controllers while it runs.
func (l *linker) findUnseenWrappers() {
	for _, fn := range l.program.Funcs {
		boxed := map[ir.Reg]string{}
		for instr := range fn.Instrs() {
			if instr.Op == ir.Box {
				boxed[instr.Dst] = instr.Name
			}
			if instr.Callee == nil || !instr.Callee.GivesReconciler || instr.Callee.Library.Op != knowledge.Unknown {
				continue
			}
			for _, arg := range instr.Args {
				if method, ok := l.program.Method(boxed[arg], ir.ReconcileKey, false); ok {
					l.wrapped[method.Func] = true
				}
			}
		}
	}
}

// reconcilersIn returns the user's Reconcile functions behind what a controller is given.
func (l *linker) reconcilersIn(at flow.Point, v *value.Value) map[string]model.Answer {
	found := map[string]model.Answer{}
	l.findReconcilers(at, v, model.No, found, map[*value.Value]bool{})
	return found
}

// findReconcilers adds those that v is or holds. tested says whether the wrappers so far tell a Conflict apart.
func (l *linker) findReconcilers(at flow.Point, v *value.Value, tested model.Answer, found map[string]model.Answer, seen map[*value.Value]bool) {
	if v == nil || seen[v] {
		return
	}
	seen[v] = true
	for unknown := range value.MarksOf[*handedOn](v) {
		for _, id := range unknown.ids {
			found[id] = model.Unknown
		}
	}
	wrappers := l.reconcileFuncs(v)
	for _, fn := range wrappers {
		if !fn.InDependency {
			found[fn.ID] = tested
		}
	}
	if slices.ContainsFunc(wrappers, func(fn *program.Func) bool { return fn.Does&ir.TestsConflicts != 0 }) {
		tested = model.Yes
	}
	if len(wrappers) == 0 {
		return
	}
	for _, part := range append(v.Captured(), v) {
		at.Walk(part, flow.Near, func(held *value.Value, _ []string) bool {
			l.findReconcilers(at, held, tested, found, seen)
			return false
		})
	}
}

// reconcileFuncs returns what a controller would run if it were given v.
func (l *linker) reconcileFuncs(v *value.Value) []*program.Func {
	var funcs []*program.Func
	ids := v.FuncIDs()
	for _, typeName := range v.Types {
		if method, ok := l.program.Method(typeName, ir.ReconcileKey, true); ok {
			ids = append(ids, method.Func)
		}
	}
	for _, id := range ids {
		if fn := l.program.Find(program.WithoutWrapper(id)); fn != nil && fn.ReturnsResult {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// wrapperMayRequeue reports whether a controller is given one of the user's wrappers around a root, and that sets a Result's delay.
func (r *Result) wrapperMayRequeue(root *program.Func) bool {
	for _, controller := range r.running[root.ID] {
		outer := cmp.Or(r.program.MethodNamed(controller.Reconciler, "Reconcile"), r.program.Own(controller.Reconciler))
		if outer == nil || outer == root {
			continue
		}
		for instr := range outer.Instrs() {
			if instr.Op == ir.FieldAddr && strings.HasPrefix(instr.Name, "Requeue") {
				return true
			}
		}
	}
	return false
}
