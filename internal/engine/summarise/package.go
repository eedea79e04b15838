// Package summarise builds SSA for a package and reduces it to summaries.
package summarise

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Options says what to summarise.
type Options struct {
	// Keep selects the declarations whose bodies are summarised.
	Keep    func(*ast.File, *ast.FuncDecl) bool
	Helpers kube.Helpers
}

type lowerer struct {
	pass       *analysis.Pass
	helpers    kube.Helpers
	out        *ir.Package
	queue      []*ssa.Function
	ids        map[*ssa.Function]string
	watchers   map[*ssa.Function]bool
	escaping   map[*ssa.Function]bool
	interfaces map[types.Type][]string
}

// Package summarises the package of a pass.
func Package(pass *analysis.Pass, options Options) *ir.Package {
	files, kept := keptBodies(pass, options.Keep)
	if len(kept) == 0 {
		return &ir.Package{}
	}
	pkg := buildSSA(pass, files)
	l := &lowerer{
		pass: pass, helpers: options.Helpers, out: &ir.Package{},
		ids: map[*ssa.Function]string{}, watchers: map[*ssa.Function]bool{},
		escaping: map[*ssa.Function]bool{}, interfaces: map[types.Type][]string{},
	}
	for _, fn := range kept {
		if built := pkg.Prog.FuncValue(fn); built != nil {
			l.reference(built)
		}
	}
	for _, literal := range pkg.Func("init").AnonFuncs {
		l.reference(literal)
	}
	for i := 0; i < len(l.queue); i++ {
		l.out.Funcs = append(l.out.Funcs, l.function(l.queue[i]))
	}
	for i, fn := range l.queue {
		l.assignRole(fn, l.out.Funcs[i])
	}
	l.methodSets()
	return l.out
}

// keptBodies returns the files with only the selected function bodies, so that
// no SSA is built for the rest.
func keptBodies(pass *analysis.Pass, keep func(*ast.File, *ast.FuncDecl) bool) (files []*ast.File, kept []*types.Func) {
	for _, file := range pass.Files {
		trimmed := *file
		trimmed.Decls = slices.Clone(file.Decls)
		for i, decl := range trimmed.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Body == nil {
				continue
			}
			if object, ok := pass.TypesInfo.Defs[fn.Name].(*types.Func); ok && keep(file, fn) {
				kept = append(kept, object)
				continue
			}
			bodiless := *fn
			bodiless.Body = nil
			trimmed.Decls[i] = &bodiless
		}
		files = append(files, &trimmed)
	}
	return files, kept
}

func buildSSA(pass *analysis.Pass, files []*ast.File) *ssa.Package {
	prog := ssa.NewProgram(pass.Fset, ssa.BuildSerially|ssa.BareInits)
	for _, imported := range pass.Pkg.Imports() {
		prog.CreatePackage(imported, nil, nil, true)
	}
	// Of the package's initialisers, only the function literals matter.
	info := *pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		for node := range ast.Preorder(init.Rhs) {
			if _, ok := node.(*ast.FuncLit); ok {
				return false
			}
		}
		return true
	})
	pkg := prog.CreatePackage(pass.Pkg, files, &info, false)
	pkg.Build()
	return pkg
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
	p := l.pass.Fset.PositionFor(pos, false)
	return ir.Pos{Offset: int32(p.Offset), Line: int32(p.Line), Column: int32(p.Column)}
}

// declaredName spells the declaration around fn as "package.Type.Method".
func (l *lowerer) declaredName(fn *ssa.Function) string {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	name := l.pass.Pkg.Name() + "."
	if receiver := fn.Signature.Recv(); receiver != nil {
		name += kube.ShortName(kube.TypeName(receiver.Type())) + "."
	}
	return name + fn.Name()
}
