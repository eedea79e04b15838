// Package inside is the part of the custom gopls that is ours.
package inside

import (
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

// Analyzer is an analyzer with the LSP severity of everything that it reports.
type Analyzer struct {
	*analysis.Analyzer
	Severity int
}

// Analyzers returns one analyzer for each severity, because gopls takes severity
// from the analyzer and not from the diagnostic.
func Analyzers() []Analyzer {
	findings := host.New(host.Options{Settings: host.FromFiles(), Rules: rules.All(), EditsPackage: true})
	analyzers := []Analyzer{{configuration, 1}}
	for i, severity := range []config.Severity{config.Error, config.Warning, config.Note} {
		emitter := host.Emitter{
			Name: "reconcilelint_" + severity.String(), Doc: "reconcilelint's findings of this severity",
			Selects: func(f *report.Finding) bool { return f.Severity == severity }, OneAtATime: true,
		}
		analyzers = append(analyzers, Analyzer{emitter.Analyzer(findings), i + 1})
	}
	return analyzers
}

// configuration shows a damaged configuration, since gopls hides an analyzer's
// errors and the package would look clean.
var configuration = &analysis.Analyzer{
	Name: "reconcilelint_config",
	Doc:  "report a configuration that keeps reconcilelint from running",
	Run: func(pass *analysis.Pass) (any, error) {
		if _, err := scope.Of(host.SourceOf(pass), host.FromFiles()); err != nil {
			for _, file := range pass.Files {
				pass.ReportRangef(file.Name, "reconcilelint did not run: %v", err)
			}
		}
		return nil, nil
	},
}

// Stamp returns what gopls must add to its cache key for the package of a file.
func Stamp(file string) string {
	if dir := filepath.Dir(file); project.Find(dir) != nil {
		return host.PackageStamp(dir)
	}
	return ""
}
