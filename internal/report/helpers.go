package report

import (
	_ "embed"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed helpers.md
var helpersPage string

// Helpers is the rule that reports an old copy of the helper package.
var Helpers = &rule.Rule{Name: "helpers", Page: helpersPage, Kinds: []rule.Kind{
	{Name: "lossy", Severity: config.Error},
	{Name: "outdated", Severity: config.Warning},
}}

// oldHelpers returns one finding if this is the helper package, and it is not current.
func (r *run) oldHelpers(p *Package) []*Finding {
	if !p.IsHelpers() {
		return nil
	}
	pkg := helpers.At(r.fixesFor(p).Index, r.Config, strings.TrimPrefix(p.Types.Path(), p.Module.Path+"/"))
	files := slices.DeleteFunc(pkg.Inspect(), func(file helpers.Stored) bool {
		return file.State == helpers.Foreign || file.State == helpers.UpToDate || r.owners[file.Name].Package == nil
	})
	if len(files) == 0 {
		return nil
	}
	kind, message := Helpers.Kinds[1], "this copy of the helper package is out of date or cut short; run reconcilelint helpers"
	if slices.ContainsFunc(files, func(file helpers.Stored) bool { return file.State == helpers.First }) {
		kind, message = Helpers.Kinds[0], "this package has the helpers of version 1, which can lose writes and keep dropped keys; "+
			"put the plain code back in place of their calls, and run reconcilelint -fix"
	}
	file := r.File(files[0].Name)
	if file == nil || !r.Config.Enabled(Helpers.Name, kind.Name, true) {
		return nil
	}
	finding := r.newFinding(Helpers.Name, kind.Name, kind.Severity, file, file.Syntax.Name, message)
	if r.silences(finding) {
		return nil
	}
	finding.Fix, finding.NoFix = r.fixesFor(p).Build("", func(b *fix.Builder) error {
		plan, err := pkg.Update(helpers.Request{})
		switch {
		case !r.IsCommand:
			return errors.New("only the command can upgrade it")
		case plan.Blocked() != nil:
			return plan.Blocked()
		case len(plan.Kept) > 0:
			return errors.New(filepath.Base(plan.Kept[0]) + " has been edited; reconcilelint helpers shows the difference, and -overwrite takes it")
		}
		b.Title("Upgrade the helper package")
		b.UpdateHelpers(pkg)
		return err
	})
	return []*Finding{finding}
}
