package cli

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
)

//go:embed starter.yaml
var starter string

// initCommand writes a starter configuration, and the helpers that the other hosts need for today's fixes.
func initCommand(ctx context.Context, args []string) (int, error) {
	flags := newFlags()
	start := flags.String("C", ".", "")
	if err := parseOnlyFlags(flags, args); err != nil {
		return 0, err
	}
	w, err := findWorkplace(*start)
	if err != nil {
		return 0, err
	}
	plan, report, err := w.planHelpers(ctx, false, false)
	if err != nil {
		return 0, err
	}
	if err := w.index.Fixable(); err != nil {
		fmt.Println("no helper package:", err)
		plan.Files = nil
	}
	files := plan.Files
	if existing := config.Locate(w.dir); existing != "" {
		fmt.Println("kept", output.Printable(w.relative(existing)))
	} else {
		files = append(files, apply.File{Name: filepath.Join(w.index.Root, config.FileName), After: []byte(starterFor(report.UncachedTypes))})
	}
	if err := apply.Write(files); err != nil {
		return 0, err
	}
	announce(os.Stdout, files, w.dir)
	if len(files) > 0 {
		fmt.Println("golangci-lint and go vet see this on their next run. A running gopls sees it after you edit the file, or restart it.")
	}
	return exitClean, nil
}

// starterFor fills in the uncached types, which controllers cannot see from their own packages.
func starterFor(uncached []string) string {
	starter := "# yaml-language-server: $schema=" + config.SchemaURL + "\n" + starter
	if len(uncached) == 0 {
		return starter + "# uncached: [k8s.io/api/core/v1.Secret]\n"
	}
	return starter + "uncached:\n  - " + strings.Join(uncached, "\n  - ") + "\n"
}
