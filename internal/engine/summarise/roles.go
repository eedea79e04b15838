package summarise

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// assignRole decides who calls fn, once all uses of it have been seen.
func (l *lowerer) assignRole(fn *ssa.Function, out *ir.Func) {
	sig := fn.Signature
	first := len(fn.Params) - sig.Params().Len()
	for i := first; i < len(fn.Params); i++ {
		switch t := fn.Params[i].Type(); {
		case kube.IsEvent(t):
			out.Events = append(out.Events, i)
		case kube.IsObject(t):
			out.TakesObject = true
			if l.watchers[fn] || kube.IsMapFunc(sig) {
				out.Watched = append(out.Watched, i)
			}
		case l.watchers[fn] && types.IsInterface(t):
			out.Watched = append(out.Watched, i)
		}
	}
	isMethod := sig.Recv() != nil && fn.Name() == "Reconcile"
	switch {
	case kube.IsReconcile(sig) && (isMethod || l.escaping[fn] && kube.TakesRequest(sig)):
		out.Role = model.Reconcile
	case len(out.Watched)+len(out.Events) > 0:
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
