// Package passes computes the model that all rules share. It reports nothing.
//
// It is not an API: only the analyzers package can call it.
package passes

import (
	"cmp"
	"fmt"
	"go/ast"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config/scope"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/summarise"
)

// summaries holds a package's function summaries and those of its imports,
// because some hosts show an analyzer the facts of direct imports only.
type summaries struct{ Units []ir.Unit }

func (*summaries) AFact() {}

func (s *summaries) String() string { return fmt.Sprintf("summaries of %d packages", len(s.Units)) }

// New returns the analyzer, whose result is a *scope.Package. That is nil for a
// package which is not the user's.
func New(settings scope.Settings) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "reconcilemodel" + settings.Stamp,
		Doc:        "follow objects from reads to writes, and errors from writes to their fate",
		FactTypes:  []analysis.Fact{new(summaries)},
		ResultType: reflect.TypeFor[*scope.Package](),
		Run: func(pass *analysis.Pass) (_ any, err error) {
			defer scope.Recover(pass, &err)
			pkg, err := scope.Of(pass, settings)
			if pkg == nil || err != nil {
				return pkg, err
			}
			return pkg, analyze(pass, pkg)
		},
	}
}

func analyze(pass *analysis.Pass, pkg *scope.Package) error {
	units := importedUnits(pass)
	own := summarise.Package(pass, summarise.Options{
		Helpers: pkg.Helpers(),
		Keep:    func(file *ast.File, fn *ast.FuncDecl) bool { return pkg.Summarises(file, fn, len(units) > 0) },
	})
	if len(own.Funcs) > 0 {
		imports := make([]*ir.Package, len(units))
		for i, unit := range units {
			var err error
			if imports[i], err = unit.Open(); err != nil {
				return err
			}
		}
		pkg.Model = flow.Analyze(own, imports, pkg.Config.Uncached)
		units = append(units, ir.NewUnit(pass.Pkg.Path(), own))
	}
	pkg.Model.Cuts = append(pkg.Model.Cuts, pkg.Untyped...)
	if len(units) > 0 {
		pass.ExportPackageFact(&summaries{units})
	}
	return nil
}

func importedUnits(pass *analysis.Pass) []ir.Unit {
	var units []ir.Unit
	for _, imported := range pass.Pkg.Imports() {
		var fact summaries
		if pass.ImportPackageFact(imported, &fact) {
			units = append(units, fact.Units...)
		}
	}
	slices.SortStableFunc(units, func(a, b ir.Unit) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(units, func(a, b ir.Unit) bool { return a.Path == b.Path })
}
