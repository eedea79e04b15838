package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"weak"

	"github.com/reconcilelint/reconcilelint/internal/cli/baseline"
	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/cli/sweep"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// linter is one run of the main command.
type linter struct {
	*options
	progress *progress
	args     []string
	// accepted holds the baselines by file, and earlier is nil until -new-from has needed it.
	accepted map[string]*baseline.Baseline
	earlier  *earlier
	warnings []string
	// remarks holds the rest of what is to be said about each outcome. It keeps none alive, since -fix makes many.
	remarks map[weak.Pointer[driver.Outcome]]output.Run
}

func lintCommand(ctx context.Context, args []string) (int, error) {
	o, err := parseOptions(args, "text", slices.Collect(maps.Keys(output.Formats)))
	if err != nil {
		return 0, err
	}
	l := &linter{
		options: o, progress: startProgress(), args: withoutActions(args),
		accepted: map[string]*baseline.Baseline{}, remarks: map[weak.Pointer[driver.Outcome]]output.Run{},
	}
	defer l.progress.stop()
	if err := l.checkBaselines(); err != nil {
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
		return exitClean, l.recordBaseline(l.describe(outcome))
	}
	return l.print(outcome, nil)
}

var action = regexp.MustCompile(`^--?(fix|diff|statistics|format)(=|$)`)

// withoutActions returns the arguments that choose the code and the findings.
func withoutActions(args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		switch {
		case !action.MatchString(args[i]):
			kept = append(kept, args[i])
		case strings.TrimLeft(args[i], "-") == "format":
			i++ // its value
		}
	}
	return kept
}

func (l *linter) refuseIncomplete(outcome *driver.Outcome) (int, error) {
	code, err := l.print(outcome, nil)
	return code, cmp.Or(err, errors.New("nothing was changed, because some packages were not analysed"))
}

// run lints, with some files replaced, and leaves out the findings that are not new.
func (l *linter) run(ctx context.Context, overlay map[string][]byte) (*driver.Outcome, error) {
	result, err := sweep.Sweep{Dir: l.dir, Patterns: l.patterns, Settings: l.settingsFor, Overlay: overlay, Progress: l.progress.set}.Run(ctx)
	if err != nil {
		return nil, err
	}
	run := &output.Run{Dir: l.dir, Version: version(), Args: l.args, Verbose: l.verbose, LeftOut: result.LeftOut, Since: l.newFrom}
	if err := cmp.Or(result.CheckTypes(), l.hideAccepted(result.Parts, run)); err != nil {
		return nil, err
	}
	if l.newFrom != "" && l.earlier == nil {
		l.earlier, err = l.lintEarlier(ctx, slices.Compact(slices.Sorted(slices.Values(run.Modules))))
		if err != nil {
			return nil, err
		}
	}
	if l.earlier != nil {
		run.Earlier = l.earlier.hide(run.Outcome, l.dir)
	}
	failIfBlind(run)
	outcome := run.Outcome
	run.Outcome = nil
	l.remarks[weak.Make(outcome)] = *run
	return outcome, ctx.Err()
}

// failIfBlind makes a failure of what was left out, where nothing else was found. The operator is
// then most likely there, and a gate must not pass for not having looked.
func failIfBlind(run *output.Run) {
	c := run.Coverage
	if c.Reconcilers > 0 {
		return
	}
	if c.WritesJudged+c.WritesUnknown == 0 {
		for _, root := range run.LeftOut {
			run.Failures = append(run.Failures, load.Failure{
				Package: "the module in " + run.Relative(root), Causes: []string{"no reconciler was found outside it; add -all-modules, or list it under exclude"},
			})
		}
		run.LeftOut = nil
	}
	for _, gap := range c.Unseen {
		if !gap.IsExcluded {
			run.Failures = append(run.Failures, load.Failure{
				Package: "the reconciler in " + run.Relative(gap.Pos.File), Causes: []string{"no other was found; lint it, or list it under exclude"},
			})
		}
	}
}

func (l *linter) describe(outcome *driver.Outcome) *output.Run {
	run := l.remarks[weak.Make(outcome)]
	run.Outcome = outcome
	return &run
}

func (l *linter) print(outcome *driver.Outcome, repair *apply.Plan) (int, error) {
	l.progress.stop()
	run := l.describe(outcome)
	run.Repair = repair
	show, interactive := output.Formats[l.format], l.format == "text" && isTerminal(os.Stdout)
	if l.statistics {
		show = output.Statistics
	} else if interactive {
		show = output.Terminal
	}
	if err := show(os.Stdout, run); err != nil {
		return 0, err
	}
	l.warn()
	if interactive || l.verbose || l.statistics || run.IsEventful() {
		fmt.Fprint(os.Stderr, output.Summary(run))
	}
	return exitCode(outcome), nil
}

func (l *linter) warn() {
	for _, warning := range l.warnings {
		tell("reconcilelint: " + warning)
	}
}

func exitCode(outcome *driver.Outcome) int {
	switch {
	case len(outcome.Failures) > 0:
		return exitTrouble
	case slices.ContainsFunc(outcome.Findings, (*report.Finding).Fails):
		return exitFindings
	}
	return exitClean
}
