// Package sweep lints what a command line names: each module by itself, and each package under its nearest configuration.
package sweep

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Sweep says what to lint.
type Sweep struct {
	Dir      string
	Patterns []string
	// Settings returns those for a folder. Folders that share a file get the same pointer.
	Settings func(dir string) (*config.Config, error)
	// Workspace is that of load.Request.
	Workspace string
	Overlay   map[string][]byte
	Progress  func(stage string)
}

// Result is what a sweep has found.
type Result struct {
	Parts []Part
	// LeftOut holds the roots of the nested modules that use Kubernetes, and were not linted.
	LeftOut []string
}

// Part is the run on one module under one configuration.
type Part struct {
	*driver.Outcome
	Settings *config.Config
}

// Run lints.
func (s Sweep) Run(ctx context.Context) (*Result, error) {
	selected, err := selectionOf(s.Dir, s.Patterns)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	for _, t := range selected.targets {
		if err := s.lint(ctx, t, result); err != nil {
			return nil, err
		}
	}
	for _, tree := range selected.trees {
		if err := s.lintNested(ctx, tree, result); err != nil {
			return nil, err
		}
	}
	if len(result.Parts) == 0 {
		return nil, errors.New("every module in the named folders is excluded")
	}
	result.keepTo(selected)
	return result, nil
}

// lint adds a part for each configuration that the target's packages have.
func (s Sweep) lint(ctx context.Context, t *target, result *Result) error {
	module, workspace := project.Find(t.dir), s.Workspace
	if module != nil && workspace == "" {
		workspace = module.Workspace()
	}
	var done []*config.Config
	for due := []string{t.dir}; len(due) > 0; due = due[1:] {
		settings, err := s.Settings(due[0])
		if err != nil {
			return err
		}
		if slices.Contains(done, settings) {
			continue
		}
		outcome, err := driver.Run(ctx, load.Request{
			Dir: t.dir, Patterns: t.patterns, Tags: settings.Tags, Tests: settings.Tests, Overlay: s.Overlay, Progress: s.Progress,
			Workspace: workspace,
			Leaves: func(dir string) bool {
				own, _ := s.Settings(dir) // an error is returned when that folder is due
				return own != settings
			},
		}, settings, driver.Options{})
		switch {
		case err == nil:
		case !t.isImplied || ctx.Err() != nil:
			return err
		case errors.Is(err, load.ErrNoPackages):
			outcome = &driver.Outcome{}
		default:
			outcome = &driver.Outcome{Failures: []load.Failure{{Package: module.Path, Causes: []string{err.Error()}}}}
		}
		done, due, result.Parts = append(done, settings), append(due, outcome.Left...), append(result.Parts, Part{outcome, settings})
	}
	return nil
}

// lintNested lints the modules below a folder that no part has, or else notes them as left out.
func (s Sweep) lintNested(ctx context.Context, tree string, result *Result) error {
	settings, err := s.Settings(tree)
	if err != nil {
		return err
	}
	for _, module := range project.Below(tree) {
		isLinted := slices.ContainsFunc(result.Parts, func(p Part) bool { return slices.Contains(p.Modules, module.Root) })
		switch {
		case isLinted || !module.UsesKubernetes() || settings.Excludes(module.Root, tree) || slices.Contains(result.LeftOut, module.Root):
		case settings.AllModules || project.Find(tree) == nil:
			if err := s.lint(ctx, &target{dir: module.Root, patterns: []string{"./..."}, isImplied: true}, result); err != nil {
				return err
			}
		default:
			result.LeftOut = append(result.LeftOut, module.Root)
		}
	}
	return nil
}

// keepTo drops what is about the other files of a named file's package.
func (r *Result) keepTo(selected *selection) {
	isElsewhere := func(f *report.Finding) bool { return selected.isOnlyContext(f.Pos.File) }
	isUnwanted := func(part Part, f *report.Finding) bool {
		if part.Analysed[f.Pos.File] || len(f.Calls) == 0 {
			return isElsewhere(f)
		}
		// It is in a package that was not asked for, and is shown because of the calls that lead there.
		return !slices.ContainsFunc(f.Calls, func(call *report.Finding) bool { return !isElsewhere(call) })
	}
	for _, part := range r.Parts {
		part.Findings = slices.DeleteFunc(part.Findings, func(f *report.Finding) bool { return isUnwanted(part, f) })
		part.Silenced = slices.DeleteFunc(part.Silenced, func(f *report.Finding) bool { return isUnwanted(part, f) })
		part.Coverage.Unknown = slices.DeleteFunc(part.Coverage.Unknown, func(u report.Remark) bool { return selected.isOnlyContext(u.Pos.File) })
		part.Coverage.Unseen = slices.DeleteFunc(part.Coverage.Unseen, func(gap report.Gap) bool { return selected.isOnlyContext(gap.Pos.File) })
		maps.DeleteFunc(part.Analysed, func(file string, _ bool) bool { return selected.isOnlyContext(file) })
	}
	for _, file := range selected.files {
		isTest := strings.HasSuffix(file, "_test.go") // the settings leave those out on purpose
		if !isTest && !slices.ContainsFunc(r.Parts, func(p Part) bool { return p.Analysed[file] || len(p.Failures) > 0 }) {
			r.Parts[0].Failures = append(r.Parts[0].Failures, load.Failure{Package: file, Causes: []string{"it is not a part of the build; it may need -tags"}})
		}
	}
}

// CheckTypes returns an error for a type in the settings that no module under its configuration has.
func (r *Result) CheckTypes() error {
	for _, part := range r.Parts {
		for _, typeName := range part.UnknownTypes {
			if !part.mayBeAnothersType(typeName) && !slices.ContainsFunc(r.Parts, func(other Part) bool {
				return other.Settings == part.Settings && (!slices.Contains(other.UnknownTypes, typeName) || len(other.Failures) > 0)
			}) {
				return part.Settings.NoSuchType(typeName)
			}
		}
	}
	return nil
}

// mayBeAnothersType reports whether the part shares its configuration with the modules around it, and requires none with that type.
func (p Part) mayBeAnothersType(typeName string) bool {
	return !slices.ContainsFunc(p.Modules, func(root string) bool {
		module, pkg := project.Find(root), program.PackageOf(typeName)
		return module.Owns(pkg) || module.CanImport(pkg) || kube.Within(filepath.ToSlash(p.Settings.Dir), filepath.ToSlash(root))
	})
}

// Merged returns all the parts together.
func (r *Result) Merged() *driver.Outcome {
	var outcomes []*driver.Outcome
	for _, part := range r.Parts {
		outcomes = append(outcomes, part.Outcome)
	}
	return driver.Merge(outcomes...)
}
