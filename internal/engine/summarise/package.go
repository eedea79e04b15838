// Package summarise builds SSA for a package and reduces it to summaries.
package summarise

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Input is a type-checked package.
type Input struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// Keep selects the declarations whose bodies are summarised.
	Keep      func(*ast.File, *ast.FuncDecl) bool
	Helpers   knowledge.Helpers
	Workloads kube.Workloads
	// IllTyped is set if some of its expressions have no type.
	IllTyped     bool
	IsDependency bool
}

type lowerer struct {
	Input
	out      *ir.Package
	queue    []*ssa.Function
	ids      map[*ssa.Function]string
	watchers map[*ssa.Function]bool
	escaping map[*ssa.Function]bool
	// reconcileFuncs holds those that are converted to a reconciler, whatever their request is.
	reconcileFuncs       map[*ssa.Function]bool
	interfaces           map[types.Type]required
	clients, reconcilers map[types.Type]bool
	rows                 map[calledOn]knowledge.Call
	// boxed holds the named types that have been put in an interface.
	boxed map[string]bool
	// assigned holds the package's variables that some function sets.
	assigned map[types.Object]bool
}

type calledOn struct {
	fn       *types.Func
	receiver types.Type
}

// Package summarises a package. It also returns the declarations that have too many type errors for that.
func Package(input Input) (_ *ir.Package, unreadable []*ast.FuncDecl) {
	l := &lowerer{
		Input: input, out: &ir.Package{Path: input.Types.Path()},
		ids: map[*ssa.Function]string{}, watchers: map[*ssa.Function]bool{}, escaping: map[*ssa.Function]bool{},
		interfaces: map[types.Type]required{}, clients: map[types.Type]bool{}, reconcilers: map[types.Type]bool{},
		rows: map[calledOn]knowledge.Call{}, reconcileFuncs: map[*ssa.Function]bool{}, boxed: map[string]bool{},
	}
	built, unreadable := build(input)
	if len(built) == 0 {
		return l.out, unreadable
	}
	for _, fn := range built {
		l.reference(fn)
	}
	for i := 0; i < len(l.queue); i++ {
		l.out.Funcs = append(l.out.Funcs, l.function(l.queue[i]))
	}
	for i, fn := range l.queue {
		l.assignRole(fn, l.out.Funcs[i])
	}
	l.methodSets()
	return l.out, unreadable
}

// reference returns a function's ID, and queues it if its body is here.
func (l *lowerer) reference(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	id, ok := l.ids[fn]
	if ok {
		return id
	}
	id = fn.String()
	if object, ok := fn.Object().(*types.Func); ok && !isWrapper(fn) && object.Name() != "init" {
		id = object.Origin().FullName()
	}
	l.ids[fn] = id
	if len(fn.Blocks) > 0 {
		l.queue = append(l.queue, fn)
	}
	return id
}

// isWrapper reports whether fn only adapts a method to be used as a value.
func isWrapper(fn *ssa.Function) bool {
	return strings.HasSuffix(fn.Name(), "$bound") || strings.HasSuffix(fn.Name(), "$thunk")
}

func (l *lowerer) position(pos token.Pos) ir.Pos {
	p := l.Fset.PositionFor(pos, false)
	return ir.Pos{Offset: int32(p.Offset), Line: int32(p.Line), Column: int32(p.Column)}
}

// declaredName spells the declaration around fn as "package.Type.Method".
func (l *lowerer) declaredName(fn *ssa.Function) string {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	name := l.Types.Name() + "."
	if receiver := fn.Signature.Recv(); receiver != nil {
		name += kube.ShortName(kube.TypeName(receiver.Type())) + "."
	}
	return name + fn.Name()
}

func isInitialiser(fn *ssa.Function) bool { return fn.Name() == "init" && fn.Synthetic != "" }
