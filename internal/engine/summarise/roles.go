package summarise

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// assignRole decides who calls fn, as far as its package shows, once all uses of it have been seen.
// The link stage adds those that set-up code registers.
func (l *lowerer) assignRole(fn *ssa.Function, out *ir.Func) {
	sig := fn.Signature
	for i := len(fn.Params) - sig.Params().Len(); i < len(fn.Params); i++ {
		switch t := fn.Params[i].Type(); {
		case kube.IsEvent(t):
			out.Events = append(out.Events, i)
		case kube.IsObject(t):
			out.TakesObject, out.Objects = true, append(out.Objects, ir.Param{Index: i, Type: concreteName(t)})
		case kube.IsAny(t):
			out.Objects = append(out.Objects, ir.Param{Index: i})
		}
	}
	isMethod := sig.Recv() != nil && fn.Name() == "Reconcile"
	switch {
	case kube.IsReconcile(sig) && (isMethod || l.escaping[fn] && kube.TakesRequest(sig) || l.reconcileFuncs[fn]):
		out.Role = model.Reconcile
	case kube.IsKindMethod(sig, fn.Name()):
		out.Role, out.Given = model.QuietHandler, knowledge.Cached
	case isMethod && kube.IsKeyHandler(sig) && slices.ContainsFunc(l.Types.Imports(), kube.IsKnative):
		out.Role = model.QuietHandler
	case l.watchers[fn] || kube.IsMapFunc(sig) || kube.IsEventMethod(sig, fn.Name()):
		out.Role, out.Given = model.WatchHandler, knowledge.Informer
	case len(out.Events) > 0:
		out.Role = model.WatchHandler
	case out.Role == model.Library && kube.IsKeyHandler(sig) && (isMethod || l.escaping[fn]):
		out.Role = model.KeyHandler
	}
}

// functionOf returns the function, or the method, behind a value that is plainly one.
func functionOf(v ssa.Value) *ssa.Function {
	switch v := v.(type) {
	case *ssa.Function:
		if method, ok := v.Object().(*types.Func); ok && isWrapper(v) && v.Prog.FuncValue(method.Origin()) != nil {
			return v.Prog.FuncValue(method.Origin())
		}
		return v
	case *ssa.MakeClosure:
		return functionOf(v.Fn)
	case *ssa.ChangeType:
		return functionOf(v.X)
	}
	return nil
}

// isOnlyClient reports whether load reads the one field of a reconciler that holds a client.
func (l *lowerer) isOnlyClient(load *ssa.UnOp) bool {
	field, ok := load.X.(*ssa.FieldAddr)
	if !ok || !l.isClient(load.Type()) || !kube.IsClient(load.Type()) || !l.isReconciler(field.X.Type()) {
		return false
	}
	clients := 0
	for other := range structOf(field.X.Type()).Fields() {
		if types.Identical(other.Type(), load.Type()) {
			clients++
		}
	}
	return clients == 1
}
