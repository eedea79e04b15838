// Package report is the step between rules and hosts. It places findings, applies
// the configuration and directives, and builds and settles the fixes.
package report

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config/project"
	"github.com/reconcilelint/reconcilelint/internal/config/scope"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
	"github.com/reconcilelint/reconcilelint/passes"
)

// Options describes a host.
type Options struct {
	scope.Settings
	Rules []*rule.Rule
	// Files is set by the command, which can edit any file of the project, create
	// the helper package, and honours //nolint. It returns nil for other files.
	Files func(name string) *source.File
	// Overlay holds the command's changes that are yet to be written.
	Overlay map[string][]byte
	// EditsPackage is set if the host applies a fix's edits in any file of the finding's package.
	EditsPackage bool
}

// Result is what the suite found in one package.
type Result struct {
	Findings []*Finding
	Model    *model.Model

	settled func() map[*edit.Fix]edit.Finished
}

// site identifies a finding, wherever it is reported.
type site struct {
	Rule string
	Pos  model.Pos
}

// reported lists the sites for which a package or its imports had all the evidence.
type reported struct{ Sites []site }

func (*reported) AFact() {}

func (r *reported) String() string { return fmt.Sprintf("%d reported sites", len(r.Sites)) }

// New returns the analyzer whose result is a *Result. It emits nothing itself.
func New(options Options) *analysis.Analyzer {
	modelPass := passes.New(options.Settings)
	// The command runs once, so its packages share an index. An editor's files keep changing.
	var indexes sync.Map
	indexOf := func(module *project.Module) *project.Index {
		index := module.NewIndex(options.Overlay)
		if options.Files == nil {
			return index
		}
		shared, _ := indexes.LoadOrStore(module.Root, index)
		return shared.(*project.Index)
	}
	return &analysis.Analyzer{
		Name:       "reconcilefindings" + options.Stamp,
		Doc:        "run reconcilelint's rules",
		Requires:   []*analysis.Analyzer{modelPass},
		FactTypes:  []analysis.Fact{new(reported)},
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (_ any, err error) {
			defer scope.Recover(pass, &err)
			pkg := pass.ResultOf[modelPass].(*scope.Package)
			if pkg == nil {
				return &Result{Model: &model.Model{}}, nil
			}
			r := newRun(pass, pkg, options, indexOf(pkg.Module))
			findings := r.findings()
			if len(r.sites) > 0 {
				slices.SortFunc(r.sites, func(a, b site) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule, b.Rule)) })
				pass.ExportPackageFact(&reported{slices.Compact(r.sites)})
			}
			settle := func() map[*edit.Fix]edit.Finished { return edit.Settle(Fixes(findings, pkg.Config.UnsafeFixes)) }
			return &Result{Findings: findings, Model: pkg.Model, settled: sync.OnceValue(settle)}, r.err
		},
	}
}
