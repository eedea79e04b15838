package cli

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/apply"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/helpers"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/output"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

//go:embed starter.yaml
var starter string

func initCommand(ctx context.Context, args []string) (int, error) {
	flags := newFlags()
	start := flags.String("C", ".", "")
	if err := parseOnlyFlags(flags, args); err != nil {
		return 0, err
	}
	dir, err := workingDirectory(*start)
	if err != nil {
		return 0, err
	}
	module := project.Find(dir)
	if module == nil {
		return 0, fmt.Errorf("no valid go.mod in %s or above it", dir)
	}
	settings, err := config.Find(dir, rules.Names())
	if err != nil {
		return 0, err
	}
	files, err := newHelpers(module, settings.Helpers)
	if err != nil {
		return 0, err
	}
	if existing := config.Locate(dir); existing != "" {
		fmt.Println("kept", output.RelativeTo(dir, existing))
	} else {
		text, err := starterFor(ctx, module)
		if err != nil {
			return 0, err
		}
		files = append(files, apply.File{Name: filepath.Join(module.Root, config.FileName), After: []byte(text)})
	}
	if err := apply.Write(files); err != nil {
		return 0, err
	}
	for _, file := range files {
		fmt.Println("wrote", output.RelativeTo(dir, file.Name))
	}
	if len(files) > 0 {
		fmt.Println("golangci-lint and go vet see this on their next run. A running gopls sees it after you edit the file, or restart it.")
	}
	return exitClean, nil
}

func newHelpers(module *project.Module, folder string) ([]apply.File, error) {
	if err := module.Fixable(); err != nil {
		fmt.Println("no helper package:", err)
		return nil, nil
	}
	if !module.UsesKubernetes() {
		fmt.Println("no helper package: the module does not use Kubernetes")
		return nil, nil
	}
	missing, err := helpers.Missing(module, folder)
	if len(module.Functions(folder)) > 0 {
		fmt.Println("kept what is in", folder)
	}
	var files []apply.File
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		files = append(files, apply.File{Name: name, After: missing[name]})
	}
	return files, err
}

// starterFor fills in the uncached types, which controllers cannot see from their own packages.
func starterFor(ctx context.Context, module *project.Module) (string, error) {
	progress := startProgress()
	report, err := lint.Run(ctx, load.Request{Dir: module.Root, Patterns: []string{"./..."}, Progress: progress.set}, config.Default())
	progress.stop()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		report = &lint.Report{Failures: []load.Failure{{Package: module.Path, Causes: []string{err.Error()}}}}
	}
	for _, failure := range report.Failures {
		fmt.Fprintf(os.Stderr, "reconcilelint: %s was not searched for DisableFor: %s\n", failure.Package, failure.Causes[0])
	}
	if len(report.UncachedTypes) == 0 {
		return starter + "# uncached: [k8s.io/api/core/v1.Secret]\n", nil
	}
	return starter + "uncached:\n  - " + strings.Join(report.UncachedTypes, "\n  - ") + "\n", nil
}
