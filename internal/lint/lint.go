// Package lint is the command's driver: it loads packages and runs the suite on them.
package lint

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/helpers"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/source"
	"github.com/reconcilelint/reconcilelint/internal/suite"
)

// GCPercent suits a run: nearly all that loading allocates stays live, so
// collecting more often gains nothing.
const GCPercent = 200

// Report is the outcome of one run.
type Report struct {
	Findings []*suite.Finding
	// Failures are the packages that were not analysed.
	Failures []load.Failure
	// Analysed holds the files of the packages that were.
	Analysed map[string]bool
	Packages int
	// UncachedTypes are those that a DisableFor lists.
	UncachedTypes []string
}

// Run lints the requested packages.
func Run(ctx context.Context, request load.Request, settings *config.Config) (*Report, error) {
	// Version 1 of the helpers can lose writes, so any run in its module reports it.
	for _, module := range project.InWorkspace(request.Dir) {
		if pkg := helpers.At(module.NewIndex(request.Overlay), settings, settings.HelperFolder()); pkg.IsFirstVersion() {
			request.Patterns = append(slices.Clip(request.Patterns), pkg.ImportPath())
		}
	}
	program, err := load.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	request.Progress(fmt.Sprintf("analysing %d packages", len(program.Roots)))
	return Analyze(program, settings)
}

// Analyze runs the suite on loaded packages.
func Analyze(program *load.Program, settings *config.Config) (*Report, error) {
	analyzer := suite.New(suite.Options{
		Settings: host.Fixed(settings),
		Rules:    rules.All(),
		Files:    func(name string) *source.File { return program.Files[name] },
		Overlay:  program.Overlay,
	})
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, program.Roots, nil)
	if err != nil {
		return nil, err
	}
	report := &Report{Failures: program.Failures, Analysed: map[string]bool{}}
	for _, action := range graph.Roots {
		if action.Err != nil {
			report.Failures = append(report.Failures, load.Failure{Package: action.Package.PkgPath, Causes: []string{rootCause(action).Error()}})
			continue
		}
		result := action.Result.(*suite.Result)
		report.Packages++
		report.Findings = append(report.Findings, result.Findings...)
		report.UncachedTypes = append(report.UncachedTypes, result.Model.UncachedTypes...)
		for _, file := range action.Package.Syntax {
			report.Analysed[action.Package.Fset.File(file.FileStart).Name()] = true
		}
	}
	// With tests, a file belongs to two variants of its package.
	suite.Sort(report.Findings)
	report.Findings = slices.CompactFunc(report.Findings, func(a, b *suite.Finding) bool {
		return a.Pos == b.Pos && a.Name() == b.Name() && a.Message == b.Message
	})
	slices.Sort(report.UncachedTypes)
	report.UncachedTypes = slices.Compact(report.UncachedTypes)
	return report, nil
}

func rootCause(action *checker.Action) error {
	for _, dependency := range action.Deps {
		if dependency.Err != nil {
			return rootCause(dependency)
		}
	}
	return action.Err
}
