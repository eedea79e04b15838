package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A report is the linter's JSON output.
type report struct {
	Findings []finding                   // of every severity
	Errors   []struct{ Causes []string } // one for each package that did not load
	Coverage struct{ Unknown []gap }     // what was not judged
}

type finding struct {
	Rule, Kind, File, Message string  // as docs/ci.md describes them
	Line                      int     // counted from 1
	Related                   []place `json:",omitempty"` // the evidence
}

type place struct {
	File string // named from the module's root
	Line int    // counted from 1
}

// A gap is a site that the linter says it could not judge.
type gap struct {
	place
	About string // a rule, "write" or "limit"
	Cause string // why not
}

func (r *report) has(f finding) bool {
	return slices.ContainsFunc(r.Findings, func(o finding) bool {
		sameCheck := o.Rule == f.Rule && o.Kind == f.Kind
		samePlace := o.File == f.File && o.Line == f.Line
		// One line can lack several grants, which only the message tells apart.
		sameSubject := f.Rule != "rbac" || o.Message == f.Message
		return sameCheck && samePlace && sameSubject
	})
}

// doubt returns why the linter could not judge a site, or "". A limit counts anywhere in the function around it.
func (r *report) doubt(rule string, site, around span) string {
	for _, g := range r.Coverage.Unknown {
		atSite := (g.About == rule || g.About == "write") && site.has(g.File, g.Line)
		atLimit := g.About == "limit" && around.has(g.File, g.Line)
		if atSite || atLimit {
			return g.About + ": " + g.Cause
		}
	}
	return ""
}

// A linter runs the binary on the scratch copy.
type linter struct {
	binary   string
	runs     int
	failures int // the packages that fail without any edit
}

// baseline lints the code as it is.
func (l *linter) baseline(src *source) (*report, error) {
	base, err := l.lint(src, nil)
	if err != nil {
		return nil, err
	}
	l.failures = len(base.Errors)
	if l.failures > 0 {
		fmt.Fprintf(os.Stderr, "seeded: %d packages do not load in full, so an invalid edit there may count as a miss\n", l.failures)
	}
	return base, nil
}

// lint makes the edits, runs the linter and takes the edits back.
func (l *linter) lint(src *source, edits []edit) (_ *report, err error) {
	undo, err := src.apply(edits)
	defer func() { err = errors.Join(err, undo()) }()
	if err != nil {
		return nil, err
	}
	l.runs++
	command := exec.Command(l.binary, "-format", "json", "./...")
	command.Dir = src.dir
	var stderr strings.Builder
	command.Stderr = &stderr
	// Findings and packages that do not load both give an exit code, and a report.
	out, runErr := command.Output()
	parsed := new(report)
	if json.Unmarshal(out, parsed) != nil {
		return nil, fmt.Errorf("the linter printed no report (%v): %s", runErr, &stderr)
	}
	return parsed, nil
}

// maxAttempts is more than two since one package's errors can hide another's.
const maxAttempts = 4

var compileError = regexp.MustCompile(`(?m)^(\S+\.go):(\d+):\d+: .*`)

// lintValid is lint, but leaves out the edits of each function that they keep from compiling. It returns those functions.
func (l *linter) lintValid(src *source, edits []edit) (r *report, broken []span, err error) {
	for range maxAttempts {
		r, err = l.lint(src, outside(broken, edits))
		if err != nil || len(r.Errors) <= l.failures {
			return r, broken, err
		}
		for _, failure := range r.Errors {
			for _, match := range compileError.FindAllStringSubmatch(strings.Join(failure.Causes, "\n"), -1) {
				fmt.Fprintln(os.Stderr, "invalid edit:", match[0])
				line, _ := strconv.Atoi(match[2]) // only digits match
				broken = append(broken, src.functionAt(strings.TrimPrefix(match[1], src.dir+"/"), line))
			}
		}
	}
	return nil, nil, fmt.Errorf("the edits do not compile: %v", r.Errors[0].Causes)
}
