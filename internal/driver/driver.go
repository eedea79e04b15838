// Package driver is the command's driver: it loads packages and runs the suite on them.
package driver

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/config/project"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/report/rules"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// GCPercent suits a run: nearly all that loading allocates stays live, so
// collecting more often gains nothing.
const GCPercent = 200

// Outcome is the outcome of one run.
type Outcome struct {
	Findings []*report.Finding
	// Failures are the packages that were not analysed.
	Failures []load.Failure
	// Analysed holds the files of the packages that were.
	Analysed map[string]bool
	Packages int
	// UncachedTypes are those that a DisableFor lists.
	UncachedTypes []string
}

// Run lints the requested packages.
func Run(ctx context.Context, request load.Request, settings *config.Config) (*Outcome, error) {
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
func Analyze(program *load.Program, settings *config.Config) (*Outcome, error) {
	analyzer := report.New(report.Options{
		Settings: host.Fixed(settings),
		Rules:    rules.All(),
		Files:    func(name string) *source.File { return program.Files[name] },
		Overlay:  program.Overlay,
	})
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, program.Roots, nil)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Failures: program.Failures, Analysed: map[string]bool{}}
	for _, action := range graph.Roots {
		if action.Err != nil {
			outcome.Failures = append(outcome.Failures, load.Failure{Package: action.Package.PkgPath, Causes: []string{rootCause(action).Error()}})
			continue
		}
		result := action.Result.(*report.Result)
		outcome.Packages++
		outcome.Findings = append(outcome.Findings, result.Findings...)
		outcome.UncachedTypes = append(outcome.UncachedTypes, result.Model.UncachedTypes...)
		for _, file := range action.Package.Syntax {
			outcome.Analysed[action.Package.Fset.File(file.FileStart).Name()] = true
		}
	}
	// With tests, a file belongs to two variants of its package.
	report.Sort(outcome.Findings)
	outcome.Findings = slices.CompactFunc(outcome.Findings, func(a, b *report.Finding) bool {
		return a.Pos == b.Pos && a.Name() == b.Name() && a.Message == b.Message
	})
	slices.Sort(outcome.UncachedTypes)
	outcome.UncachedTypes = slices.Compact(outcome.UncachedTypes)
	return outcome, nil
}

func rootCause(action *checker.Action) error {
	for _, dependency := range action.Deps {
		if dependency.Err != nil {
			return rootCause(dependency)
		}
	}
	return action.Err
}
