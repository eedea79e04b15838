package cli

import (
	"context"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/cli/survey"
	"github.com/reconcilelint/reconcilelint/internal/driver"
)

func rbacCommand(ctx context.Context, args []string) (int, error) {
	return printSurvey(ctx, args, "markers", survey.RoleFormats, survey.LeastRole)
}

func mapCommand(ctx context.Context, args []string) (int, error) {
	return printSurvey(ctx, args, "table", survey.MapFormats, survey.MapOf)
}

// printSurvey analyses the named packages, and prints what gather makes of them.
func printSurvey[T *survey.Role | *survey.Map](
	ctx context.Context, args []string, usual string, formats map[string]func(T) []string, gather func(*driver.Outcome, func(string) string) T,
) (int, error) {
	o, err := parseOptions(args, usual, slices.Collect(maps.Keys(formats)))
	if err == nil {
		err = o.onlyPrints()
	}
	if err != nil {
		return 0, err
	}
	outcome, err := driver.Run(ctx, o.request(o.patterns...), o.settings)
	if err != nil {
		return 0, err
	}
	return o.answer(formats[o.format](gather(outcome, func(file string) string { return output.RelativeTo(o.dir, file) })), outcome), nil
}
