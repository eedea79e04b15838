// Package plugin registers reconcilelint as a golangci-lint module plugin. Import
// it for that effect; .custom-gcl.yml does so.
package plugin

import (
	"fmt"
	"os"

	"github.com/golangci/plugin-module-register/register"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

const name = "reconcilelint"

func init() { register.Plugin(name, newLinter) }

type linter struct{ settings scope.Settings }

// newLinter uses the plugin's settings if there are any, and otherwise the configuration file.
func newLinter(raw any) (register.LinterPlugin, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var node yaml.Node
	if err := node.Encode(raw); err != nil {
		return nil, fmt.Errorf("%s settings: %w", name, err)
	}
	var settings *config.Config
	if len(node.Content) == 0 && (node.Kind == yaml.MappingNode || raw == nil) {
		settings, err = config.Find(dir, rules.Names())
	} else {
		settings, err = config.Decode(name+" settings", withoutLines(&node), rules.Names())
	}
	if err != nil {
		return nil, err
	}
	l := linter{host.Fixed(settings)}
	l.settings.Stamp = host.Stamp(dir, settings)
	return l, nil
}

// withoutLines clears line numbers, which are not those of golangci-lint's file.
func withoutLines(node *yaml.Node) *yaml.Node {
	node.Line = 0
	for _, child := range node.Content {
		withoutLines(child)
	}
	return node
}

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	findings := host.New(host.Options{Settings: l.settings, Rules: rules.All()})
	emitter := host.Emitter{
		Name: name, Doc: "find the bugs that Kubernetes reconcilers keep having", Bare: true,
		Selects: func(*report.Finding) bool { return true },
	}
	// Cached issues are keyed by the names of the listed analyzers, and that of
	// findings carries the stamp.
	return []*analysis.Analyzer{emitter.Analyzer(findings), findings}, nil
}
