// Package patch makes ill-typed functions fit for the SSA builder.
//
// An expression that has no type becomes a call of an unknown function, which is
// given the parts that do have one. So `gen.Check(widget)`, where gen is missing,
// is analysed as any call into code that cannot be seen. The original syntax and
// its types stay as they are.
package patch

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"sync"
)

var (
	anything = types.NewInterfaceType(nil, nil).Complete()
	invalid  = types.Typ[types.Invalid]
)

// The unknown functions. One that returns a bool may be a guard.
const unknownName, unknownTestName = "Unknown", "UnknownTest"

// Package declares the unknown functions.
var Package = sync.OnceValue(func() *types.Package {
	pkg := types.NewPackage("unresolved", "unresolved")
	for name, result := range map[string]types.Type{unknownName: anything, unknownTestName: types.Typ[types.Bool]} {
		params := types.NewTuple(types.NewParam(token.NoPos, pkg, "", types.NewSlice(anything)))
		results := types.NewTuple(types.NewParam(token.NoPos, pkg, "", result))
		pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, name, types.NewSignatureType(nil, nil, nil, params, results, true)))
	}
	pkg.MarkComplete()
	return pkg
})

// Patcher patches the functions of one package.
type Patcher struct {
	// Info has the types of the patched syntax too.
	Info *types.Info
	// results are those of the function being patched.
	results *types.Tuple
	// value describes an expression that is a value. Only go/types can make one.
	value types.TypeAndValue
	// sources holds, for each variable that has no type, the variables that it was computed from.
	sources map[types.Object][]ast.Expr
}

// New returns a patcher that leaves info alone.
func New(info *types.Info) *Patcher {
	own := *info
	own.Types, own.Uses, own.Implicits = maps.Clone(info.Types), maps.Clone(info.Uses), maps.Clone(info.Implicits)
	value, _ := types.Eval(token.NewFileSet(), nil, token.NoPos, "new(int)") // it is well-typed
	return &Patcher{Info: &own, value: value, sources: map[types.Object][]ast.Expr{}}
}

// Body returns a well-typed stand-in for a function's body.
func (p *Patcher) Body(fn *ast.FuncDecl) *ast.BlockStmt {
	p.results = p.Info.Defs[fn.Name].(*types.Func).Signature().Results()
	return p.block(fn.Body)
}

func (p *Patcher) typed(expr ast.Expr, t types.Type) ast.Expr {
	described := p.value
	described.Type = t
	p.Info.Types[expr] = described
	return expr
}

// unknownCall returns a call that is given what has a type within the expressions.
func (p *Patcher) unknownCall(at token.Pos, exprs ...ast.Expr) *ast.CallExpr {
	return p.callOf(unknownName, at, exprs)
}

func (p *Patcher) callOf(unknown string, at token.Pos, exprs []ast.Expr) *ast.CallExpr {
	function, name := Package().Scope().Lookup(unknown).(*types.Func), &ast.Ident{NamePos: at, Name: unknown}
	p.Info.Uses[name] = function
	call := &ast.CallExpr{Fun: p.typed(name, function.Type()), Lparen: at, Rparen: at}
	for _, expr := range exprs {
		call.Args = append(call.Args, p.operands(expr)...)
	}
	p.typed(call, function.Signature().Results().At(0).Type())
	return call
}

// unknownValue is unknownCall with a result of type t.
func (p *Patcher) unknownValue(t types.Type, at token.Pos, exprs ...ast.Expr) ast.Expr {
	if t == types.Typ[types.Bool] {
		return p.callOf(unknownTestName, at, exprs)
	}
	return p.typed(&ast.TypeAssertExpr{X: p.unknownCall(at, exprs...), Lparen: at, Rparen: at}, t)
}

// as returns expr, or else a stand-in of type t.
func (p *Patcher) as(t types.Type, expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	if patched, ok := p.expression(expr); ok && fits(p.Info.TypeOf(expr), t) {
		return patched
	}
	return p.unknownValue(t, expr.Pos(), expr)
}

// fits reports whether the builder can convert a value to the wanted type. It does
// not look at methods, so an object whose DeepCopyObject is missing stays an object.
func fits(have, want types.Type) bool {
	return want != invalid && (types.IsInterface(want) || types.AssignableTo(have, want))
}
