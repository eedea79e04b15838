package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// repair carries out -fix or -diff.
func (l *linter) repair(ctx context.Context, outcome *driver.Outcome) (int, error) {
	options := apply.Options{
		Lint:    func(overlay map[string][]byte) (*driver.Outcome, error) { return l.run(ctx, overlay) },
		Refuses: apply.Writable,
	}
	if l.diff {
		options.Refuses = func(string) error { return nil }
	}
	var tree apply.Tree
	if len(outcome.Failures) > 0 {
		// An interrupted write leaves a helper package that does not build.
		tree = l.completedHelpers()
		repaired := outcome
		if len(tree.Helpers) > 0 {
			var err error
			if repaired, err = options.Lint(tree.Overlay()); err != nil {
				return 0, err
			}
		}
		if len(repaired.Failures) > 0 {
			return l.refuseIncomplete(outcome)
		}
		outcome = repaired
	}
	plan, err := apply.Prepare(tree, outcome, options)
	if err != nil {
		return 0, err
	}
	l.progress.stop()
	before := l.describe(outcome)
	var refusals []error
	for _, name := range plan.RefusedFiles() {
		refusals = append(refusals, fmt.Errorf("%s was not fixed: %w", before.Relative(name), plan.Refused[name]))
	}
	if l.diff {
		if err := apply.Diff(os.Stdout, plan.Files(), before.Relative); err != nil {
			return 0, err
		}
		l.warn()
		tell(output.Unseen(before)...)
		tell(fmt.Sprintf("-fix would fix %s and leave %d.", output.Count(len(plan.Fixed), "finding"), len(plan.Left.Findings)))
		tell(output.Fixable(l.describe(plan.Left))...)
		return exitCode(outcome), errors.Join(refusals...)
	}

	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if err := apply.Write(plan.Files()); err != nil {
		return 0, err
	}
	announce(os.Stderr, plan.Helpers, l.dir)
	for _, f := range plan.Fixed {
		tell(fmt.Sprintf("fixed %s:%d (%s): %s", before.Relative(f.Pos.File), f.Pos.Line, f.Name(), f.Fix.Title))
	}
	for _, f := range plan.Uncovered {
		tell(fmt.Sprintf("then fixed what that uncovered in %s, %s (%s): %s", before.Relative(f.Pos.File), f.Func, f.Name(), f.Fix.Title))
	}
	for _, f := range plan.Left.Findings {
		if f.NoFix != nil && !isTerminal(os.Stdout) {
			tell(fmt.Sprintf("no fix for %s:%d (%s): %v", before.Relative(f.Pos.File), f.Pos.Line, f.Name(), f.NoFix))
		}
	}
	code, err := l.print(plan.Left, plan)
	return code, errors.Join(append(refusals, err)...)
}

// completedHelpers returns the changes that make the helper packages whole, as far as that can be done.
func (l *linter) completedHelpers() apply.Tree {
	var tree apply.Tree
	for _, module := range project.InWorkspace(l.dir) {
		for _, pkg := range helpers.All(module.NewIndex(nil), l.settings) {
			if plan, err := pkg.Update(helpers.Request{}); err == nil {
				tree.Helpers = append(tree.Helpers, plan.Files...)
			}
		}
	}
	return tree
}

// announce names the files that were written or removed.
func announce(w io.Writer, files []apply.File, dir string) {
	for _, file := range files {
		verb := "wrote"
		if file.After == nil {
			verb = "removed"
		}
		_, _ = fmt.Fprintln(w, verb, output.Printable(output.RelativeTo(dir, file.Name))) // the files are written either way
	}
}
