package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Library returns what the table says of the function that a call names.
func (b *Builder) Library(call *ast.CallExpr) kube.Call {
	switch callee := typeutil.Callee(b.Info, call).(type) {
	case *types.Func:
		var receiverType types.Type
		if receiver, _, ok := b.Method(call); ok {
			receiverType = b.Info.TypeOf(receiver)
		}
		return kube.Classify(callee, receiverType, kube.Helpers{Module: b.Index.Path, Configured: b.Index.ImportPath(b.Config.HelperFolder())})
	case *types.Var:
		if callee.Pkg() != nil && callee.Kind() == types.PackageVar {
			forwarded, _ := kube.Forwarded(callee)
			return forwarded
		}
	}
	return kube.Call{}
}

// Callee returns the name of the function that a call names, or "".
func (b *Builder) Callee(call *ast.CallExpr) string {
	if callee := typeutil.Callee(b.Info, call); callee != nil {
		return callee.Name()
	}
	return ""
}

// HasNoEffects reports whether dropping or repeating an expression changes nothing else.
func (b *Builder) HasNoEffects(expr ast.Node) bool { return b.purity(expr) >= kube.NoEffects }

// IsStable reports whether an expression has no effects, and its value follows from its operands alone.
func (b *Builder) IsStable(expr ast.Node) bool { return b.purity(expr) == kube.Stable }

func (b *Builder) purity(expr ast.Node) kube.Purity {
	least := kube.Stable
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return kube.Effects
			}
		case *ast.FuncLit:
			return kube.Effects
		case *ast.CallExpr:
			least = min(least, b.CallPurity(node))
		}
	}
	return least
}

// CallPurity judges a call by itself, without its operands.
func (b *Builder) CallPurity(call *ast.CallExpr) kube.Purity {
	if b.Info.Types[call.Fun].IsType() {
		return kube.Stable
	}
	switch callee := typeutil.Callee(b.Info, call).(type) {
	case *types.Builtin:
		if slices.Contains([]string{"len", "cap", "min", "max", "make", "new", "append"}, callee.Name()) {
			return kube.Stable
		}
	case *types.Func, *types.Var:
		return kube.PurityOf(callee, b.Library(call))
	}
	return kube.Effects
}
