package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// A measurement is what the -json file holds.
type measurement struct {
	Results []result         // one for each seed
	Trials  []trial          // one for each refactor
	BySeed  map[string]tally // the results under each seed's name
}

// A tally counts outcomes. Invalid seeds do not count.
type tally struct {
	Found, Unknown, Silent int // the seeds with each outcome
}

func (t tally) with(o outcome) tally {
	switch o {
	case found:
		t.Found++
	case unknown:
		t.Unknown++
	case silent:
		t.Silent++
	}
	return t
}

func tallyBySeed(results []result) map[string]tally {
	tallies := map[string]tally{}
	for _, r := range results {
		tallies[r.Name] = tallies[r.Name].with(r.Outcome)
	}
	return tallies
}

func (m measurement) total() (t tally) {
	for _, r := range m.Results {
		t = t.with(r.Outcome)
	}
	return t
}

func (m measurement) changes() (findings, appeared, vanished int) {
	for _, t := range m.Trials {
		findings += t.Findings
		appeared += len(t.Appeared)
		vanished += len(t.Vanished)
	}
	return findings, appeared, vanished
}

func (m measurement) recall() float64 {
	t := m.total()
	return percent(t.Found, t.Found+t.Unknown+t.Silent)
}

func (m measurement) stability() float64 {
	findings, appeared, vanished := m.changes()
	return percent(findings-vanished, findings+appeared)
}

func percent(part, whole int) float64 {
	if whole == 0 {
		return 100
	}
	return 100 * float64(part) / float64(whole)
}

// figures returns the last line of the output.
func (m measurement) figures(runs int) string {
	total := m.total()
	findings, appeared, vanished := m.changes()
	line := fmt.Sprintf("recall %.1f%% (%d found, %d unknown, %d silent); stability %.1f%% (%d findings, %d appeared, %d vanished); %d runs",
		m.recall(), total.Found, total.Unknown, total.Silent, m.stability(), findings, appeared, vanished, runs)
	if len(m.BySeed) == 0 {
		return line
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(m.BySeed)) {
		t := m.BySeed[name]
		parts = append(parts, fmt.Sprintf("%s %d/%d/%d", name, t.Found, t.Unknown, t.Silent))
	}
	return line + "; found/unknown/silent: " + strings.Join(parts, ", ")
}

func (m measurement) printMisses() {
	for _, r := range m.Results {
		if r.Outcome != found {
			fmt.Println(r.Outcome, r.Rule, r.label(), r.Cause)
		}
	}
}

func (m measurement) printChanges() {
	for _, t := range m.Trials {
		for _, f := range t.Appeared {
			fmt.Printf("appeared %s/%s %s@%s:%d\n", f.Rule, f.Kind, t.Name, f.File, f.Line)
		}
		for _, f := range t.Vanished {
			fmt.Printf("vanished %s/%s %s@%s:%d\n", f.Rule, f.Kind, t.Name, f.File, f.Line)
		}
	}
}

func (m measurement) writeJSON(path string) error {
	content, err := json.MarshalIndent(m, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
