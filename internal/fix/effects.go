package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Library returns what the table says of the function that a call names.
func (b *Builder) Library(call *ast.CallExpr) knowledge.Call {
	switch callee := typeutil.Callee(b.Info, call).(type) {
	case *types.Func:
		return knowledge.Classify(callee, b.ReceiverType(call), knowledge.Helpers{Module: b.Index.Path, Configured: b.Index.ImportPath(b.Config.HelperFolder())})
	case *types.Var:
		if callee.Pkg() != nil && callee.Kind() == types.PackageVar {
			forwarded, _ := knowledge.Forwarded(callee)
			return forwarded
		}
	}
	return knowledge.Call{}
}

// Callee returns the name of the function that a call names, or "".
func (b *Builder) Callee(call *ast.CallExpr) string {
	if callee := typeutil.Callee(b.Info, call); callee != nil {
		return callee.Name()
	}
	return ""
}

// HasNoEffects reports whether dropping or repeating an expression changes nothing else.
func (b *Builder) HasNoEffects(expr ast.Node) bool { return b.purity(expr) >= knowledge.NoEffects }

// IsStable reports whether an expression has no effects, and its value follows from its operands alone.
func (b *Builder) IsStable(expr ast.Node) bool { return b.purity(expr) == knowledge.Stable }

func (b *Builder) purity(expr ast.Node) knowledge.Purity {
	least := knowledge.Stable
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return knowledge.Effects
			}
		case *ast.FuncLit:
			return knowledge.Effects
		case *ast.CallExpr:
			least = min(least, b.CallPurity(node))
		}
	}
	return least
}

// CallPurity judges a call by itself, without its operands.
func (b *Builder) CallPurity(call *ast.CallExpr) knowledge.Purity {
	if b.Info.Types[call.Fun].IsType() {
		return knowledge.Stable
	}
	switch callee := typeutil.Callee(b.Info, call).(type) {
	case *types.Builtin:
		if slices.Contains([]string{"len", "cap", "min", "max", "make", "new", "append"}, callee.Name()) {
			return knowledge.Stable
		}
	case *types.Func, *types.Var:
		return knowledge.PurityOf(callee, b.Library(call))
	}
	return knowledge.Effects
}
