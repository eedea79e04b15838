package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// report is the part of the JSON output that is compared.
type report struct {
	Findings []finding
	Errors   []struct{ Package string }
}

type finding struct {
	position
	Rule, Kind, Severity string
	Related              []position
	Fix                  *struct{ Safe bool }
}

type position struct {
	File    string
	Line    int
	Message string
}

// subject names the faulty line. A build may show the finding at a call that leads there.
func (f finding) subject() string {
	at := f.position
	if len(f.Related) > 0 && f.Related[0].Message == "the call leads here" {
		at = f.Related[0]
	}
	return fmt.Sprintf("%s:%d %s", at.File, at.Line, f.Rule)
}

func (f finding) verdict() string {
	fix := "no fix"
	if f.Fix != nil {
		fix = map[bool]string{true: "safe fix", false: "unsafe fix"}[f.Fix.Safe]
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s, %s", f.Kind, f.Severity, fix))
}

// verdicts returns what a report says of each faulty line, and of each package that it could not load.
func (r *report) verdicts() map[string]string {
	sets := map[string][]string{}
	for _, f := range r.Findings {
		sets[f.subject()] = append(sets[f.subject()], f.verdict())
	}
	for _, failure := range r.Errors {
		sets[failure.Package] = []string{"not analysed"}
	}
	verdicts := map[string]string{}
	for subject, set := range sets {
		slices.Sort(set)
		verdicts[subject] = strings.Join(slices.Compact(set), "; ")
	}
	return verdicts
}

func differences(before, after *report) []string {
	older, newer := before.verdicts(), after.verdicts()
	both := maps.Clone(older)
	maps.Copy(both, newer)
	var lines []string
	for _, subject := range slices.Sorted(maps.Keys(both)) {
		switch was, is := older[subject], newer[subject]; {
		case was == "":
			lines = append(lines, fmt.Sprintf("gained  %s (%s)", subject, is))
		case is == "":
			lines = append(lines, fmt.Sprintf("lost    %s (%s)", subject, was))
		case was != is:
			lines = append(lines, fmt.Sprintf("changed %s (%s) to (%s)", subject, was, is))
		}
	}
	return lines
}
