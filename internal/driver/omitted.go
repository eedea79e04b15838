package driver

import (
	"go/ast"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// omitted returns the files that were asked for, seem to hold a reconciler, and were not linted.
// Some of them have no types, so this goes by syntax.
func (p *Project) omitted(packages []*report.Package) []report.Gap {
	owners := map[string]*report.Package{}
	for _, pkg := range packages {
		for _, file := range pkg.Files {
			owners[pkg.Fset.File(file.FileStart).Name()] = pkg
		}
	}
	var gaps []report.Gap
	for _, module := range project.InWorkspace(p.request.Dir) {
		index := p.index(module)
		isRequested := requestedIn(p.request, index)
		for _, name := range p.candidates(index, owners) {
			if dir := filepath.Dir(name); !isRequested(dir) || slices.Contains(p.Left, dir) || project.IsTest(name) {
				continue
			}
			gap := p.reasonToOmit(name, module, owners[name])
			if gap.Cause != "" && holdsReconciler(index.Syntax(name)) {
				gap.About, gap.Pos = report.AboutReconciler, model.Pos{File: name, Line: 1, Column: 1}
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}

// candidates returns the module's files that may hold a reconciler. An import can lead into a folder that no walk does.
func (p *Project) candidates(index *project.Index, owners map[string]*report.Package) []string {
	names := map[string]bool{}
	for name := range index.Holding("Reconcile(", "/workqueue") {
		names[name] = true
	}
	for name, pkg := range owners {
		if !pkg.Named && pkg.Module.Root == index.Root {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// reasonToOmit returns a gap with no cause for a file that was linted, or whose package has failed to load. pkg is nil if it was not loaded.
func (p *Project) reasonToOmit(name string, module *project.Module, pkg *report.Package) report.Gap {
	switch {
	case p.settings.Excludes(name, module.Root):
		return report.Gap{Cause: "it is excluded", IsExcluded: true}
	case pkg == nil && (p.HasListed(name) || !exists(name)):
		return report.Gap{}
	case pkg == nil:
		return report.Gap{Cause: "a build constraint leaves it out; it may need -tags, another GOOS or CGO_ENABLED=1"}
	case !pkg.Named:
		return report.Gap{Cause: "a pattern that ends in /... skips its folder; name that too"}
	case pkg.IsGenerated(p.Files[name].Syntax):
		return report.Gap{Cause: "it is generated; set generated: true to lint it"}
	case pkg.IsTestSupport():
		return report.Gap{Cause: "its package is taken for test support; set tests: true to lint it", IsForTests: true}
	}
	return report.Gap{}
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// holdsReconciler reports whether a file has a Reconcile method, or takes items from a work queue.
func holdsReconciler(file *ast.File) bool {
	hasQueue := project.Imports(file, kube.IsWorkQueue)
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Name.Name == "Reconcile" && node.Recv != nil && node.Type.Params.NumFields() > 0 && node.Type.Results.NumFields() > 0 {
				return true
			}
		case *ast.AssignStmt:
			if hasQueue && len(node.Lhs) == 2 && isBareGet(node.Rhs[0]) {
				return true
			}
		}
	}
	return false
}

func isBareGet(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) > 0 {
		return false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	return ok && method.Sel.Name == "Get"
}
