package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
)

type options struct {
	binary, checkout        string
	limit, runs             int
	seeds, refactors        string
	jsonFile, writeDir      string
	minRecall, minStability float64
}

func main() {
	var opts options
	flag.IntVar(&opts.limit, "limit", 10, "the most seeds of one kind")
	flag.IntVar(&opts.runs, "runs", 5, "the most runs for seeds, besides the sweeps and the second look at misses")
	flag.StringVar(&opts.seeds, "seeds", ".", "a regular expression for the seeds to try, as NAME@FILE:LINE")
	flag.StringVar(&opts.refactors, "refactors", refactorNames(), "the refactors to try; an empty list skips stability")
	flag.StringVar(&opts.jsonFile, "json", "", "write every result to this file")
	flag.StringVar(&opts.writeDir, "write", "", "only list the seeds, and write a copy with them to this `folder`")
	flag.Float64Var(&opts.minRecall, "min-recall", 0, "exit 1 if a lower percentage of the seeds is found")
	flag.Float64Var(&opts.minStability, "min-stability", 0, "exit 1 if a lower percentage of the findings stays the same")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: seeded [flags] BINARY CHECKOUT")
		os.Exit(2)
	}
	opts.binary, opts.checkout = flag.Arg(0), flag.Arg(1)
	passed, err := run(opts)
	if err != nil {
		fmt.Fprintln(os.Stderr, "seeded:", err)
		os.Exit(2)
	}
	if !passed {
		os.Exit(1)
	}
}

func run(opts options) (passed bool, err error) {
	pattern, err := regexp.Compile(opts.seeds)
	if err != nil {
		return false, err
	}
	chosenRefactors, err := parseRefactors(opts.refactors)
	if err != nil {
		return false, err
	}
	binary, err := exec.LookPath(opts.binary)
	if err != nil {
		return false, err
	}

	dir := opts.writeDir
	if dir == "" {
		if dir, err = os.MkdirTemp("", "reconcilelint-seeded-"); err != nil {
			return false, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	if err := copyCheckout(dir, opts.checkout); err != nil {
		return false, err
	}
	src, err := load(absolute(dir))
	if err != nil {
		return false, err
	}
	seeds := findSeeds(src, opts.limit)
	chosen := slices.DeleteFunc(slices.Clone(seeds), func(s seed) bool { return !pattern.MatchString(s.label()) })
	if opts.writeDir != "" {
		for _, s := range chosen {
			fmt.Println(s.label())
		}
		_, err := src.apply(editsOf(chosen))
		return true, err
	}

	l := &linter{binary: absolute(binary)}
	base, err := l.baseline(src)
	if err != nil {
		return false, err
	}
	var m measurement
	if m.Results, err = measureRecall(l, src, base, chosen, opts.runs); err != nil {
		return false, err
	}
	m.BySeed = tallyBySeed(m.Results)
	m.printMisses()
	if len(chosenRefactors) > 0 {
		if m.Trials, err = measureStability(l, src, seeds, chosenRefactors); err != nil {
			return false, err
		}
		m.printChanges()
	}
	if opts.jsonFile != "" {
		if err := m.writeJSON(opts.jsonFile); err != nil {
			return false, err
		}
	}
	fmt.Println(m.figures(l.runs))
	return m.recall() >= opts.minRecall && m.stability() >= opts.minStability, nil
}
