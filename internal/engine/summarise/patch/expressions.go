package patch

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// IsWhole reports whether every expression within node has a type.
func IsWhole(info *types.Info, node ast.Node) bool {
	whole := true
	visit := func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		if !whole || !ok {
			return whole
		}
		switch expr := expr.(type) {
		case *ast.KeyValueExpr, *ast.Ellipsis, *ast.FuncType:
			return true
		case *ast.TypeAssertExpr:
			if expr.Type == nil {
				return true // of a type switch
			}
		case *ast.Ident:
			whole = isResolved(info, expr)
			return false
		case *ast.CallExpr:
			whole = takesArguments(info, expr)
		}
		described, ok := info.Types[expr]
		whole = whole && ok && hasType(described.Type)
		return whole && !described.IsType() && described.Value == nil
	}
	ast.Inspect(node, visit)
	return whole
}

func isResolved(info *types.Info, id *ast.Ident) bool {
	switch object := info.ObjectOf(id).(type) {
	case nil:
		_, isDeclared := info.Defs[id]
		return isDeclared || id.Name == "_"
	case *types.PkgName, *types.Builtin, *types.Label:
		return true
	default:
		return hasType(object.Type())
	}
}

func hasType(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return !hasType(v.Type()) })
	case *types.Pointer:
		return t.Elem().Underlying() != invalid
	}
	return t.Underlying() != invalid
}

// takesArguments reports whether a call's arguments fit its parameters.
func takesArguments(info *types.Info, call *ast.CallExpr) bool {
	sig, ok := info.Types[call.Fun].Type.(*types.Signature)
	if !ok || !info.Types[call.Fun].IsValue() {
		return true
	}
	for i, arg := range call.Args {
		have := info.TypeOf(arg)
		if _, isTuple := have.(*types.Tuple); isTuple || sig.Variadic() && i >= sig.Params().Len()-1 {
			return true
		}
		if have == nil || i >= sig.Params().Len() || !fits(have, sig.Params().At(i).Type()) {
			return false
		}
	}
	return len(call.Args) >= sig.Params().Len() || sig.Variadic() && len(call.Args) == sig.Params().Len()-1
}

// expression returns expr with its faults patched, if it has a type of its own.
func (p *Patcher) expression(expr ast.Expr) (ast.Expr, bool) {
	described, ok := p.Info.Types[expr]
	var patched ast.Expr
	switch expr := expr.(type) {
	case *ast.FuncLit:
		if ok {
			patched = p.literal(expr)
		}
	case *ast.CallExpr:
		if ok && hasType(described.Type) && IsWhole(p.Info, expr.Fun) && !IsWhole(p.Info, expr) {
			patched = p.call(expr)
		}
	case *ast.BinaryExpr:
		// The side that has a type may hold a guard.
		if expr.Op == token.LAND || expr.Op == token.LOR {
			copied := *expr
			copied.X, copied.Y = p.condition(expr.X), p.condition(expr.Y)
			return p.typed(&copied, types.Typ[types.Bool]), true
		}
	}
	if patched == nil {
		return expr, IsWhole(p.Info, expr)
	}
	p.Info.Types[patched] = described
	return patched, true
}

func (p *Patcher) condition(expr ast.Expr) ast.Expr { return p.as(types.Typ[types.Bool], expr) }

func (p *Patcher) literal(literal *ast.FuncLit) ast.Expr {
	outer := p.results
	p.results = p.Info.TypeOf(literal).(*types.Signature).Results()
	patched := &ast.FuncLit{Type: literal.Type, Body: p.block(literal.Body)}
	p.results = outer
	return patched
}

// call patches the arguments of a known function. It returns nil if they do not match its parameters.
func (p *Patcher) call(call *ast.CallExpr) ast.Expr {
	sig, ok := p.Info.Types[call.Fun].Type.(*types.Signature)
	if !ok || !p.Info.Types[call.Fun].IsValue() || sig.TypeParams() != nil {
		return nil
	}
	last := sig.Params().Len() - 1
	spreads := sig.Variadic() && !call.Ellipsis.IsValid()
	if len(call.Args) != last+1 && (!spreads || len(call.Args) < last) {
		return nil
	}
	patched := *call
	patched.Args = nil
	for i, arg := range call.Args {
		want := sig.Params().At(min(i, last)).Type()
		if list, isList := want.(*types.Slice); isList && spreads && i >= last {
			want = list.Elem()
		}
		patched.Args = append(patched.Args, p.as(want, arg))
	}
	return &patched
}

// operands returns the largest parts of expr that are values with a type.
func (p *Patcher) operands(expr ast.Expr) []ast.Expr {
	var found []ast.Expr
	ast.Inspect(expr, func(node ast.Node) bool {
		part, ok := node.(ast.Expr)
		if !ok {
			return false
		}
		if id, ok := part.(*ast.Ident); ok {
			found = append(found, p.sources[p.Info.Uses[id]]...)
		}
		patched, ok := p.expression(part)
		described := p.Info.Types[patched]
		if _, isTuple := described.Type.(*types.Tuple); !ok || isTuple || !described.IsValue() {
			return !described.IsType()
		}
		if described.Value == nil && !described.IsNil() {
			found = append(found, patched)
		}
		return false
	})
	return found
}

// variablesIn returns the local variables that the expressions use, which can be named again without running anything twice.
func (p *Patcher) variablesIn(exprs []ast.Expr) []ast.Expr {
	var found []ast.Expr
	for _, expr := range exprs {
		ast.Inspect(expr, func(node ast.Node) bool {
			if id, ok := node.(*ast.Ident); ok {
				if v, ok := p.Info.Uses[id].(*types.Var); ok && !v.IsField() && hasType(v.Type()) {
					found = append(found, id)
				}
			}
			_, isLiteral := node.(*ast.FuncLit)
			return !isLiteral
		})
	}
	return found
}
