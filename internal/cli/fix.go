package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/apply"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/output"
)

// repair carries out -fix or -diff.
func (l *linter) repair(ctx context.Context, report *lint.Report) (int, error) {
	refuses := apply.Writable
	if l.diff {
		refuses = func(string) error { return nil }
	}
	relint := func(overlay map[string][]byte) (*lint.Report, error) { return l.run(ctx, overlay) }
	plan, err := apply.Prepare(report, l.settings.Helpers, relint, refuses)
	if err != nil {
		return 0, err
	}
	l.progress.stop()
	before := l.describe(report)
	var refusals []error
	for _, name := range slices.Sorted(maps.Keys(plan.Refused)) {
		refusals = append(refusals, fmt.Errorf("%s was not fixed: %w", before.Relative(name), plan.Refused[name]))
	}
	if l.diff {
		if err := apply.Diff(os.Stdout, plan.Files, before.Relative); err != nil {
			return 0, err
		}
		fmt.Fprintf(os.Stderr, "-fix would fix %s and leave %d.\n", output.Count(len(plan.Fixed), "finding"), len(plan.Left.Findings))
		return exitCode(before), errors.Join(refusals...)
	}

	if err := apply.Write(plan.Files); err != nil {
		return 0, err
	}
	for _, file := range plan.Files {
		if file.Before == nil {
			fmt.Fprintln(os.Stderr, "wrote", before.Relative(file.Name))
		}
	}
	for _, f := range plan.Fixed {
		fmt.Fprintf(os.Stderr, "fixed %s:%d (%s): %s\n", before.Relative(f.Pos.File), f.Pos.Line, f.Name(), f.Fix.Title)
	}
	for _, f := range plan.Left.Findings {
		if f.NoFix != nil && !isTerminal(os.Stdout) {
			fmt.Fprintf(os.Stderr, "no fix for %s:%d (%s): %v\n", before.Relative(f.Pos.File), f.Pos.Line, f.Name(), f.NoFix)
		}
	}
	code, err := l.print(plan.Left, len(plan.Fixed))
	return code, errors.Join(append(refusals, err)...)
}
