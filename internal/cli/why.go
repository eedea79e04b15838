package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/cli/why"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/interrupt"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// position is how findings are printed, so that one can be pasted.
var position = regexp.MustCompile(`^(.+?\.go):(\d{1,9})(:\d+)?:?$`)

func whyCommand(ctx context.Context, args []string) (int, error) {
	o, err := parseQuestion(args)
	if err != nil {
		return 0, err
	}
	return o.ask(ctx, why.Question.Explain)
}

func dumpCommand(ctx context.Context, args []string) (int, error) {
	o, err := parseQuestion(args)
	if err != nil {
		return 0, err
	}
	if position.MatchString(o.patterns[0]) {
		return o.ask(ctx, why.Question.Dump)
	}
	outcome, err := driver.Run(ctx, o.request(o.patterns...), o.settings, driver.Options{})
	if err != nil {
		return 0, err
	}
	return o.answer(why.Links(outcome.Engine.Link), outcome), nil
}

func parseQuestion(args []string) (*options, error) {
	o, err := parseOptions(args, "text", []string{"text"})
	if err != nil {
		return nil, err
	}
	return o, o.onlyPrints()
}

// ask loads the package of the line that the command names, with all that leads to it.
func (o *options) ask(ctx context.Context, question func(why.Question) ([]string, *driver.Outcome)) (int, error) {
	match := position.FindStringSubmatch(o.patterns[0])
	if match == nil || len(o.patterns) > 1 {
		return 0, errors.New("name one line, as FILE.go:LINE")
	}
	name, err := o.locate(match[1])
	if err != nil {
		return 0, err
	}
	o.settings, err = o.settingsFor(filepath.Dir(name))
	if err != nil {
		return 0, err
	}
	request := o.request(filepath.Dir(name))
	if module := project.Find(filepath.Dir(name)); module != nil {
		request.Dir, request.Workspace = module.Root, module.Workspace()
	}
	loaded, err := driver.Load(ctx, request, o.settings)
	if err != nil {
		return 0, err
	}
	q := why.Question{Project: loaded, File: loaded.Files[name], Relative: func(file string) string { return output.RelativeTo(o.dir, file) }}
	q.Line, _ = strconv.Atoi(match[2]) // the pattern only lets a number through
	switch {
	case q.File == nil:
		return 0, fmt.Errorf("%s was not loaded; it may not parse, or may need -tags or -tests", match[1])
	case q.Line < 1 || q.Line > q.File.Tokens.LineCount():
		return 0, fmt.Errorf("%s has %s", match[1], output.Count(q.File.Tokens.LineCount(), "line"))
	}
	var outcome *driver.Outcome
	lines, err := interrupt.Run(ctx, func() (lines []string) {
		lines, outcome = question(q)
		return lines
	})
	if err != nil {
		return 0, err
	}
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "rbac ") }) {
		lines = slices.Concat(lines, []string{""}, output.Installs(&output.Run{Outcome: outcome, Dir: o.dir}, true))
	}
	return o.answer(lines, outcome), nil
}

// locate returns the file of a path. Messages only print its last part, so that will do if one file of the module ends with it.
func (o *options) locate(name string) (string, error) {
	_, err := os.Stat(o.path(name))
	module := project.Find(o.dir)
	if err == nil || module == nil {
		return o.path(name), err
	}
	var found []string
	for _, file := range module.NewIndex(nil).Containing("package ") {
		if strings.HasSuffix(file, string(filepath.Separator)+filepath.Clean(name)) {
			found = append(found, output.RelativeTo(o.dir, file))
		}
	}
	switch len(found) {
	case 0:
		return "", err
	case 1:
		return o.path(found[0]), nil
	}
	return "", fmt.Errorf("%s is the name of several files; use one of %s", name, strings.Join(slices.Sorted(slices.Values(found)), ", "))
}

func (o *options) answer(lines []string, outcome *driver.Outcome) int {
	fmt.Print(output.Lines(lines))
	run := &output.Run{Outcome: outcome, Dir: o.dir, Verbose: true}
	fmt.Fprint(os.Stderr, output.Lines(append(output.Failures(run), output.Unread(run)...)))
	if len(outcome.Failures) == 0 {
		return exitClean
	}
	return exitTrouble
}
