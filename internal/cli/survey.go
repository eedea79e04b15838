package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/cli/survey"
	"github.com/reconcilelint/reconcilelint/internal/driver"
)

// rbacFormat is the one that the rbac command prints unless it is told otherwise.
const rbacFormat = "markers"

func rbacCommand(ctx context.Context, args []string) (int, error) {
	o, err := parseOptions(args, rbacFormat, slices.Collect(maps.Keys(survey.RoleFormats)))
	if err != nil {
		return 0, err
	}
	cuts := o.diff
	o.diff = false
	if cuts && !slices.Equal(o.patterns, []string{everything}) {
		return 0, errors.New("rbac -diff takes no packages, since a marker may serve any of them")
	}
	o.settings.Switch([]string{"rbac"}, nil)
	outcome, err := o.survey(ctx)
	if err != nil {
		return 0, err
	}
	role := survey.LeastRole(outcome, o.relative)
	switch {
	case o.checks:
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
	o, err := parseOptions(args, "table", slices.Collect(maps.Keys(survey.MapFormats)))
	if err != nil {
		return 0, err
	}
	outcome, err := o.survey(ctx)
	if err != nil {
		return 0, err
	}
	return o.answer(survey.MapFormats[o.format](survey.MapOf(outcome, o.relative)), outcome), nil
}

// survey analyses the named packages for a command that only prints.
func (o *options) survey(ctx context.Context) (*driver.Outcome, error) {
	if err := o.onlyPrints(); err != nil {
		return nil, err
	}
	return driver.Run(ctx, o.request(o.patterns...), o.settings)
}

func (o *options) relative(file string) string { return output.RelativeTo(o.dir, file) }
