// Package plugin registers reconcilelint as a golangci-lint module plugin. Import
// it for that effect; .custom-gcl.yml does so.
package plugin

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"

	"github.com/golangci/plugin-module-register/register"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint"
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
	if len(node.Content) == 0 && (node.Kind == yaml.MappingNode || raw == nil) {
		// A fault in the outermost file is best told at once. Each package goes by the file that is nearest to it.
		if _, err := config.Find(dir, rules.Names()); err != nil {
			return nil, err
		}
		return stamped(host.FromFiles(), host.Stamp(dir, nil)), nil
	}
	settings, err := config.Decode(name+" settings", withoutLines(&node), rules.Names())
	if err != nil {
		return nil, err
	}
	return stamped(host.Fixed(settings), host.Stamp(dir, settings)), nil
}

// stamped adds the linter's own source to a stamp. golangci-lint salts its cache with the plugin's top folder
// alone, so a binary that is built anew from changed rules would otherwise serve the old one's findings.
func stamped(settings scope.Settings, stamp string) linter {
	digest := sha256.New()
	// An embedded tree can always be read.
	_ = fs.WalkDir(reconcilelint.Source, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := reconcilelint.Source.ReadFile(name)
		digest.Write(content)
		return nil
	})
	settings.Stamp = stamp + hex.EncodeToString(digest.Sum(nil)[:4])
	return linter{settings}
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
