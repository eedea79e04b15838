package summarise

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/summarise/patch"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// bodies holds the body that each kept declaration is built with.
type bodies map[*ast.FuncDecl]*ast.BlockStmt

// build returns the SSA of the kept functions, and of what gives a variable a function.
func build(input Input) (built []*ssa.Function, unreadable []*ast.FuncDecl) {
	var kept []*ast.FuncDecl
	for _, file := range input.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && input.Info.Defs[fn.Name] != nil && input.Keep(file, fn) {
				kept = append(kept, fn)
			}
		}
	}
	if len(kept) == 0 {
		return nil, nil
	}
	chosen := bodies{}
	for _, fn := range kept {
		chosen[fn] = fn.Body
	}
	if input.IllTyped {
		patcher := patch.New(input.Info)
		input.Info = patcher.Info
		for _, fn := range kept {
			chosen[fn] = patcher.Body(fn)
		}
		for _, fn := range unbuildable(input, chosen, kept) {
			delete(chosen, fn)
			unreadable = append(unreadable, fn)
		}
	}
	pkg := buildSSA(input, chosen)
	for _, fn := range kept {
		if function := pkg.Prog.FuncValue(input.Info.Defs[fn.Name].(*types.Func)); function != nil && chosen[fn] != nil {
			built = append(built, function)
		}
	}
	return append(append(built, pkg.Func("init").AnonFuncs...), pkg.Func("init")), unreadable
}

// unbuildable returns the suspects on which the SSA builder gives up, which it does by panicking.
func unbuildable(input Input, all bodies, suspects []*ast.FuncDecl) (found []*ast.FuncDecl) {
	defer func() {
		if recover() == nil {
			return
		}
		found = suspects
		if len(suspects) > 1 {
			half := len(suspects) / 2
			found = slices.Concat(unbuildable(input, all, suspects[:half]), unbuildable(input, all, suspects[half:]))
		}
	}()
	chosen := bodies{}
	for _, fn := range suspects {
		chosen[fn] = all[fn]
	}
	buildSSA(input, chosen)
	return nil
}

func buildSSA(input Input, chosen bodies) *ssa.Package {
	prog := ssa.NewProgram(input.Fset, ssa.BuildSerially|ssa.BareInits)
	for _, imported := range input.Types.Imports() {
		prog.CreatePackage(imported, nil, nil, true)
	}
	if input.IllTyped {
		prog.CreatePackage(patch.Package(), nil, nil, true)
	}
	// Of the package's initialisers, only those with functions matter, and schemes.
	info := *input.Info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		_, isFunction := init.Lhs[0].Type().Underlying().(*types.Signature)
		return !isFunction && !hasLiteral(init.Rhs) && kube.TypeName(init.Lhs[0].Type()) != kube.Scheme || input.IllTyped && !patch.IsWhole(&info, init.Rhs)
	})
	var files []*ast.File
	for _, file := range input.Files {
		files = append(files, withBodies(file, &info, chosen))
	}
	pkg := prog.CreatePackage(input.Types, files, &info, false)
	pkg.Build()
	return pkg
}

func hasLiteral(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if _, ok := node.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}

// withBodies returns a file with only the chosen bodies, so that no SSA is built for the rest.
func withBodies(file *ast.File, info *types.Info, chosen bodies) *ast.File {
	trimmed := *file
	trimmed.Decls = nil
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			if info.Defs[fn.Name] == nil {
				continue // declared twice
			}
			copied := *fn
			copied.Body, decl = chosen[fn], &copied
		}
		trimmed.Decls = append(trimmed.Decls, decl)
	}
	return &trimmed
}
