package scope

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// callsC reports whether fn uses cgo names, which have no types unless cgo has been run.
func (p *Package) callsC(fn *ast.FuncDecl) bool {
	if !slices.ContainsFunc(p.pass.Pkg.Imports(), func(pkg *types.Package) bool { return pkg.Path() == "C" }) {
		return false
	}
	for node := range ast.Preorder(fn) {
		if expr, ok := node.(ast.Expr); ok {
			if t := p.pass.TypesInfo.Types[expr].Type; t != nil && strings.Contains(t.String(), "invalid type") {
				return true
			}
		}
		if id, ok := node.(*ast.Ident); ok {
			if name, ok := p.pass.TypesInfo.Uses[id].(*types.PkgName); ok && name.Imported().Path() == "C" {
				return true
			}
		}
	}
	return false
}

// noteUntyped records a function that is passed over, if it uses Kubernetes.
func (p *Package) noteUntyped(fn *ast.FuncDecl) {
	for node := range ast.Preorder(fn) {
		id, ok := node.(*ast.Ident)
		if used := p.pass.TypesInfo.Uses[id]; !ok || used == nil || used.Pkg() == nil || !kube.IsKubernetes(used.Pkg().Path()) {
			continue
		}
		at := p.pass.Fset.PositionFor(fn.Name.Pos(), false)
		site := &model.Site{Pos: model.Pos{File: at.Filename, Offset: at.Offset}, Func: p.pass.Pkg.Name() + "." + fn.Name.Name}
		p.Untyped = append(p.Untyped, model.Cut{Root: &model.Root{Site: site}, Limit: "its use of cgo"})
		return
	}
}
