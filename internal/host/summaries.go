package host

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

// summaries holds a package's function summaries and those of its imports, imports
// first, because some hosts show an analyzer the facts of direct imports only.
type summaries struct{ Units []ir.Unit }

func (*summaries) AFact() {}

func (s *summaries) String() string { return fmt.Sprintf("summaries of %d packages", len(s.Units)) }

// newSummariser returns the analyzer that carries summaries from package to package. Its
// result is a *scope.Package, which is nil for a package that is not the user's.
func newSummariser(settings scope.Settings) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "reconcilemodel" + settings.Stamp,
		Doc:        "summarise the functions that can matter to a reconciler",
		FactTypes:  []analysis.Fact{new(summaries)},
		ResultType: reflect.TypeFor[*scope.Package](),
		Run: func(pass *analysis.Pass) (_ any, err error) {
			defer scope.Recover(pass.Pkg.Path(), &err)
			pkg, err := scope.Of(SourceOf(pass), settings)
			if pkg == nil || err != nil {
				return pkg, err
			}
			workloads, err := kube.FindWorkloads(pkg.Config.Workloads, pass.Pkg)
			if err != nil {
				return nil, pkg.Config.BadWorkload(err)
			}
			pkg.Summarise(workloads)
			pkg.Imported = importedUnits(pass)
			units := slices.Clip(pkg.Imported)
			if len(pkg.Summaries.Funcs) > 0 {
				units = append(units, ir.NewUnit(pkg.Summaries))
			}
			if len(units) > 0 {
				pass.ExportPackageFact(&summaries{units})
			}
			return pkg, nil
		},
	}
}

func importedUnits(pass *analysis.Pass) []ir.Unit {
	var units []ir.Unit
	seen := map[string]bool{}
	for _, imported := range pass.Pkg.Imports() {
		var fact summaries
		pass.ImportPackageFact(imported, &fact)
		for _, unit := range fact.Units {
			if !seen[unit.Path] {
				seen[unit.Path], units = true, append(units, unit)
			}
		}
	}
	return units
}

// SourceOf returns the package that a pass is for.
func SourceOf(pass *analysis.Pass) scope.Source {
	return scope.Source{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo}
}
