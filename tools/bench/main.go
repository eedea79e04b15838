// Bench measures reconcilelint on a module beside go list, go vet and golangci-lint,
// in one run. From the repository's root:
//
//	go run ./tools/bench -dir MODULE -edit FILE [packages]
//
// It works on a copy of the module, with caches of its own.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

func main() {
	dir := flag.String("dir", "", "the module to measure")
	edited := flag.String("edit", "", "a controller's file, relative to the module, to edit for the warm runs")
	runs := flag.Int("runs", 3, "how often to repeat each quick measurement; the median is shown")
	flag.Parse()
	if *dir == "" || *edited == "" || *runs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	patterns := flag.Args()
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	if err := measure(*dir, *edited, *runs, patterns); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measure(dir, edited string, runs int, patterns []string) (err error) {
	work, err := os.MkdirTemp("", "reconcilelint-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	b := &bench{work: work, module: filepath.Join(work, "module"), patterns: patterns}
	linter, golangci := filepath.Join(work, "reconcilelint"), filepath.Join(work, "golangci-lint")
	lintConfig, err := filepath.Abs(".golangci.example.yml")
	if err = errors.Join(err,
		os.CopyFS(b.module, os.DirFS(dir)),
		prepare(".", "build", "-o", linter, "./cmd/reconcilelint"),
		prepare("testdata/golangci", "build", "-o", golangci, "."),
		prepare(b.module, append([]string{"list", "-deps", "-test"}, patterns...)...),
	); err != nil {
		return err
	}
	vet := []string{"go", "vet"}
	lintWith := func(linters string) []string {
		return []string{golangci, "run", "--config", lintConfig, "--enable-only", linters}
	}
	emptyCache := func() error { return os.RemoveAll(filepath.Join(work, "go-cache")) }
	emptyLintCache := func() error { return os.RemoveAll(filepath.Join(work, "lint-cache")) }
	edit := func() error { return b.edit(edited) }

	list := b.median("go list -deps -json, empty cache", runs, emptyCache, "go", "list", "-deps", "-json")
	cold := b.median("reconcilelint, empty cache", runs, emptyCache, linter)
	coldVet := b.median("go vet, empty cache", 1, emptyCache, vet...)
	warmVet := b.median("go vet, after an edit", runs, edit, vet...)
	warm := b.median("reconcilelint, after an edit", runs, edit, linter)
	b.median("golangci-lint, to fill the build cache", 1, emptyLintCache, lintWith("ineffassign")...)
	alone := b.median("golangci-lint with staticcheck", 1, emptyLintCache, lintWith("staticcheck")...)
	both := b.median("the same, with the plugin", 1, emptyLintCache, lintWith("staticcheck,reconcilelint")...)
	if b.err != nil {
		return b.err
	}
	fmt.Printf("\nempty cache: %.0f times faster than go vet, %.1f times go list\n", coldVet/cold, cold/list)
	fmt.Printf("after an edit: %.2f times go vet\nthe plugin adds %.1f%%\n", warm/warmVet, 100*(both/alone-1))
	return nil
}

func prepare(dir string, args ...string) error {
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, os.Stderr
	return command.Run()
}

type bench struct {
	work, module string
	patterns     []string
	edits        int
	err          error
}

// edit changes compiled code, as a comment would not.
func (b *bench) edit(file string) error {
	name := filepath.Join(b.module, file)
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	b.edits++
	return os.WriteFile(name, fmt.Appendf(text, "\nfunc init() { println(%d) }\n", b.edits), 0o644)
}

// median prints and returns the median wall time of a command, in seconds.
func (b *bench) median(label string, runs int, before func() error, args ...string) float64 {
	var times []float64
	var peak int64
	for range runs {
		b.err = cmp.Or(b.err, before())
		if b.err != nil {
			return 0
		}
		command := exec.Command(args[0], append(slices.Clone(args[1:]), b.patterns...)...)
		command.Dir = b.module
		command.Env = append(command.Environ(),
			"GOCACHE="+filepath.Join(b.work, "go-cache"), "GOLANGCI_LINT_CACHE="+filepath.Join(b.work, "lint-cache"))
		var stderr bytes.Buffer
		command.Stderr = &stderr
		start := time.Now()
		// Every tool here exits 1 for findings.
		if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
			b.err = fmt.Errorf("%s: %w\n%s", label, err, &stderr)
			return 0
		}
		times, peak = append(times, time.Since(start).Seconds()), max(peak, peakMemory(command.ProcessState))
	}
	slices.Sort(times)
	fmt.Printf("%-40s %7.2f s %6d MB\n", label, times[runs/2], peak/1e6)
	return times[runs/2]
}
