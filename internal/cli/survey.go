package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/cli/survey"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
)

func rbacCommand(ctx context.Context, args []string) (int, error) {
	const usual = "markers"
	var checks bool
	o, err := parseOptions(args, usual, slices.Collect(maps.Keys(survey.RoleFormats)), func(flags *flag.FlagSet) {
		flags.BoolVar(&checks, "check", false, "")
	})
	if err != nil {
		return 0, err
	}
	if checks && (o.diff || o.format != usual) {
		return 0, errors.New("-check prints a table, so it cannot be combined with -format or -diff")
	}
	cuts := o.diff
	o.diff = false
	if cuts && !slices.Equal(o.patterns, []string{everything}) {
		return 0, errors.New("rbac -diff takes no packages, since a marker may serve any of them")
	}
	o.settings.Switch([]string{"rbac"}, nil)
	outcome, err := o.survey(ctx, nil)
	if err != nil {
		return 0, err
	}
	role := survey.LeastRole(outcome, o.relative)
	switch {
	case checks:
		return o.checkInstalls(role, outcome)
	case cuts && len(outcome.Failures) > 0:
		return o.answer(nil, outcome), nil // what was not analysed may need any of them
	case cuts:
		diff, err := role.CutMarkers()
		fmt.Print(diff)
		return o.answer(nil, outcome), err
	}
	return o.answer(survey.RoleFormats[o.format](role), outcome), nil
}

func (o *options) checkInstalls(role *survey.Role, outcome *driver.Outcome) (int, error) {
	table, isLacking := role.Check()
	code := o.answer(table, outcome)
	tell(output.Installs(&output.Run{Outcome: outcome, Dir: o.dir}, o.verbose)...)
	switch {
	case table == nil:
		return 0, errors.New("no install is shown to be the operator's, so nothing was checked")
	case isLacking && code == exitClean:
		return exitFindings, nil
	}
	return code, nil
}

func mapCommand(ctx context.Context, args []string) (int, error) {
	var only string
	o, err := parseOptions(args, "table", slices.Collect(maps.Keys(survey.MapFormats)), func(flags *flag.FlagSet) {
		flags.StringVar(&only, "reconciler", "", "")
	})
	if err != nil {
		return 0, err
	}
	outcome, err := o.survey(ctx, survey.Children)
	if err != nil {
		return 0, err
	}
	drawn := survey.MapOf(outcome, o.relative)
	if only != "" {
		if drawn, err = drawn.Only(only); err != nil {
			o.answer(nil, outcome) // it may be in code that was not analysed
			return 0, err
		}
	}
	return o.answer(survey.MapFormats[o.format](drawn), outcome), nil
}

// survey analyses the named packages for a command that only prints. extra may be nil.
func (o *options) survey(ctx context.Context, extra *engine.Survey) (*driver.Outcome, error) {
	if err := o.onlyPrints(); err != nil {
		return nil, err
	}
	return driver.Run(ctx, o.request(o.patterns...), o.settings, driver.Options{Survey: extra})
}

func (o *options) relative(file string) string { return output.RelativeTo(o.dir, file) }
