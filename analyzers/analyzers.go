// Package analyzers provides reconcilelint's rules to any go/analysis driver:
//
//	func main() { multichecker.Main(analyzers.New()...) }
//
// The folders below this one hold the rules. They are not an API.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

// New returns one analyzer for each rule. Each package is checked under the
// nearest .reconcilelint.yaml at or above its folder, or else under the defaults.
//
// The analyzers share facts, so give a driver those of one call only.
func New() []*analysis.Analyzer { return build(host.FromFiles()) }

// FromConfig is like New, but takes the text of a configuration and reads no
// file. Patterns in it are relative to each module's root.
func FromConfig(text []byte) ([]*analysis.Analyzer, error) {
	settings, err := config.Parse("reconcilelint configuration", text, rules.Names())
	if err != nil {
		return nil, err
	}
	return build(host.Fixed(settings)), nil
}

func build(settings scope.Settings) []*analysis.Analyzer {
	return host.PerRule(host.Options{Settings: settings, Rules: rules.All()})
}
