package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/cli/baseline"
	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
)

// linter is one run of the main command.
type linter struct {
	*options
	accepted *baseline.Baseline
	progress *progress
	// filtered holds what the baseline did to each report.
	filtered map[*driver.Outcome]output.Run
}

func lintCommand(ctx context.Context, args []string) (int, error) {
	o, err := parseOptions(args, "text", slices.Collect(maps.Keys(output.Formats)))
	if err != nil {
		return 0, err
	}
	l := &linter{options: o, progress: startProgress(), filtered: map[*driver.Outcome]output.Run{}}
	defer l.progress.stop()
	if err := l.readBaseline(); err != nil {
		return 0, err
	}
	outcome, err := l.run(ctx, nil)
	switch {
	case err != nil:
		return 0, err
	case o.fix || o.diff:
		return l.repair(ctx, outcome)
	case o.writeBaseline != "" && len(outcome.Failures) > 0:
		return l.refuseIncomplete(outcome)
	case o.writeBaseline != "":
		return exitClean, l.recordBaseline(outcome)
	}
	return l.print(outcome, 0)
}

func (l *linter) refuseIncomplete(outcome *driver.Outcome) (int, error) {
	code, err := l.print(outcome, 0)
	return code, cmp.Or(err, errors.New("nothing was changed, because some packages were not analysed"))
}

func (l *linter) readBaseline() (err error) {
	name := cmp.Or(l.baseline, l.writeBaseline)
	if name == "" {
		return nil
	}
	l.accepted, err = baseline.Read(l.path(name))
	if l.writeBaseline == "" || err == nil {
		return err
	}
	if info, statErr := os.Stat(l.path(name)); statErr == nil && info.Size() > 0 {
		return fmt.Errorf("%w; remove the file to start a new baseline", err)
	}
	l.accepted = baseline.New(l.path(name))
	return nil
}

func (l *linter) run(ctx context.Context, overlay map[string][]byte) (*driver.Outcome, error) {
	request := l.request(l.patterns...)
	request.Overlay, request.Progress = overlay, l.progress.set
	outcome, err := driver.Run(ctx, request, l.settings)
	if err != nil {
		return nil, err
	}
	if l.baseline != "" {
		var run output.Run
		run.Known, run.Stale = l.accepted.Filter(outcome, l.settings)
		l.filtered[outcome] = run
	}
	return outcome, ctx.Err()
}

func (l *linter) recordBaseline(outcome *driver.Outcome) error {
	l.progress.stop()
	l.accepted.Record(outcome)
	if err := apply.WriteFile(l.path(l.writeBaseline), l.accepted.Text()); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Recorded %s. Gate new ones with -baseline %s.\n", output.Count(len(outcome.Findings), "finding"), l.writeBaseline)
	return nil
}

func (l *linter) describe(outcome *driver.Outcome) *output.Run {
	run := l.filtered[outcome]
	run.Outcome, run.Dir, run.Version, run.FailOn = outcome, l.dir, version(), l.settings.FailOn
	run.UnsafeFixes, run.Verbose = l.settings.UnsafeFixes, l.verbose
	return &run
}

func (l *linter) print(outcome *driver.Outcome, fixed int) (int, error) {
	l.progress.stop()
	run := l.describe(outcome)
	run.Fixed = fixed
	show, interactive := output.Formats[l.format], l.format == "text" && isTerminal(os.Stdout)
	if interactive {
		show = output.Terminal
	}
	if err := show(os.Stdout, run); err != nil {
		return 0, err
	}
	if interactive || l.verbose || len(run.Coverage.Unknown)+len(run.Coverage.Unread)+len(run.Findings)+len(run.Failures)+len(run.Stale)+fixed > 0 {
		fmt.Fprint(os.Stderr, output.Summary(run))
	}
	return exitCode(run), nil
}

func exitCode(run *output.Run) int {
	switch {
	case len(run.Failures) > 0:
		return exitTrouble
	case run.Failing() > 0:
		return exitFindings
	}
	return exitClean
}
