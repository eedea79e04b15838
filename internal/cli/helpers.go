package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

// workplace is the module that a command sets up, as seen from the working directory.
type workplace struct {
	dir      string
	index    *project.Index
	settings *config.Config
}

func findWorkplace(start string) (workplace, error) {
	dir, err := workingDirectory(start)
	if err != nil {
		return workplace{}, err
	}
	module := project.Find(dir)
	if module == nil {
		return workplace{}, fmt.Errorf("no valid go.mod in %s or above it", dir)
	}
	settings, err := config.Find(dir, rules.Names())
	return workplace{dir, module.NewIndex(nil), settings}, err
}

func (w workplace) relative(name string) string { return output.RelativeTo(w.dir, name) }

// helpersCommand brings the helper package up to date, and adds what today's fixes call.
func helpersCommand(ctx context.Context, args []string) (int, error) {
	flags := newFlags()
	start, onlyShow := flags.String("C", ".", ""), flags.Bool("diff", false, "")
	overwrite, all := flags.Bool("overwrite", false, ""), flags.Bool("all", false, "")
	if err := parseOnlyFlags(flags, args); err != nil {
		return 0, err
	}
	w, err := findWorkplace(*start)
	if err != nil {
		return 0, err
	}
	if err := w.index.Fixable(); err != nil {
		return 0, err
	}
	plan, _, err := w.planHelpers(ctx, *overwrite, *all)
	if err != nil {
		return 0, err
	}
	shown := plan
	if len(plan.Kept) > 0 {
		if shown, _, err = w.planHelpers(ctx, true, *all); err != nil {
			return 0, err
		}
	}
	isUpgrade := slices.ContainsFunc(shown.Files, func(file apply.File) bool { return file.Before != nil })
	if *onlyShow || isUpgrade {
		if err := apply.Diff(os.Stdout, shown.Files, w.relative); err != nil {
			return 0, err
		}
	}
	if !*onlyShow {
		if err := apply.Write(plan.Files); err != nil {
			return 0, err
		}
		announce(os.Stderr, plan.Files, w.dir)
	}
	for _, name := range plan.Kept {
		tell("kept " + w.relative(name) + ", which has been edited; -overwrite makes the changes shown")
	}
	if err := plan.Blocked(); err != nil {
		tell("kept the helper package as it is: " + err.Error())
		return exitFindings, nil
	}
	if len(shown.Files) == 0 {
		fmt.Fprintln(os.Stderr, "The helper package is up to date, or not needed.")
	}
	if len(plan.Kept) > 0 || *onlyShow && len(plan.Files) > 0 {
		return exitFindings, nil
	}
	return exitClean, nil
}

// planHelpers returns the changes to the module's helper packages, and the report that says what its fixes call.
func (w workplace) planHelpers(ctx context.Context, overwrite, all bool) (helpers.Plan, *driver.Outcome, error) {
	packages := helpers.All(w.index, w.settings)
	upgrade, err := planEach(packages, overwrite, nil)
	if err != nil {
		return upgrade, nil, err
	}
	outcome, err := w.lint(ctx, apply.Tree{Helpers: upgrade.Files}.Overlay())
	if err != nil {
		return upgrade, nil, err
	}
	for _, failure := range outcome.Failures {
		for _, file := range upgrade.Files {
			if file.Before != nil && strings.Contains(failure.Causes[0], filepath.Dir(file.Name)) {
				return upgrade, nil, fmt.Errorf("the upgraded helper package would not build, so nothing was changed: %s", failure.Causes[0])
			}
		}
	}
	names := map[string][]string{}
	for dir, need := range apply.WantedHelpers(report.Fixes(outcome.Findings, true)) {
		if relative, err := filepath.Rel(w.index.Root, dir); err == nil && filepath.IsLocal(relative) {
			names[need.Folder] = need.Names
			if !slices.ContainsFunc(packages, func(pkg helpers.Package) bool { return pkg.Folder == need.Folder }) {
				packages = append(packages, helpers.At(w.index, w.settings, need.Folder))
			}
		}
	}
	if all {
		w.wantAll(packages, names)
	}
	plan, err := planEach(packages, overwrite, names)
	return plan, outcome, err
}

// wantAll adds every helper to the packages that are in use, or else to the one that this folder's code would use.
func (w workplace) wantAll(packages []helpers.Package, names map[string][]string) {
	used := slices.DeleteFunc(slices.Clone(packages), func(pkg helpers.Package) bool { return names[pkg.Folder] == nil && !pkg.Exists() })
	if len(used) == 0 {
		used = append(used, helpers.At(w.index, w.settings, w.settings.HelperFolder()))
	}
	for _, pkg := range used {
		names[pkg.Folder] = append(names[pkg.Folder], pkg.Buildable()...)
	}
}

func planEach(packages []helpers.Package, overwrite bool, names map[string][]string) (helpers.Plan, error) {
	var all helpers.Plan
	for _, pkg := range packages {
		plan, err := pkg.Update(helpers.Request{Names: names[pkg.Folder], Overwrite: overwrite})
		if err != nil {
			return all, err
		}
		all.Files, all.Kept = append(all.Files, plan.Files...), append(all.Kept, plan.Kept...)
		all.Blocker = cmp.Or(all.Blocker, plan.Blocker)
	}
	return all, nil
}

// lint lints the whole module. One that cannot be listed gives a report of that failure.
func (w workplace) lint(ctx context.Context, overlay map[string][]byte) (*driver.Outcome, error) {
	progress := startProgress()
	defer progress.stop()
	request := load.Request{Dir: w.index.Root, Patterns: []string{"./..."}, Tags: w.settings.Tags, Overlay: overlay, Progress: progress.set}
	outcome, err := driver.Run(ctx, request, w.settings, driver.Options{})
	if err != nil {
		outcome = &driver.Outcome{Failures: []load.Failure{{Package: w.index.Path, Causes: []string{err.Error()}}}}
	}
	for _, failure := range outcome.Failures {
		tell("reconcilelint: " + failure.Package + " was not analysed: " + failure.Causes[0])
	}
	return outcome, ctx.Err()
}
