package main

import (
	"fmt"
	"regexp"
	"testing"
)

func TestBatches(t *testing.T) {
	src := &source{functions: []*function{{span: span{"a.go", 1, 10}}, {span: span{"a.go", 11, 20}}}}
	at := func(line int) span { return span{"a.go", line, line} }
	seeds := []seed{
		{Name: "first", At: at(2), edits: []edit{{file: "a.go", start: 5, end: 9}}},
		{Name: "sweep1", At: at(2), sweep: "one"},
		{Name: "same-function", At: at(3)},
		{Name: "other-function", At: at(12)},
		{Name: "overlapping", At: at(30), edits: []edit{{file: "a.go", start: 8, end: 12}}},
		{Name: "no-room", At: at(4)},
		{Name: "sweep2", At: at(2), sweep: "two"},
		{Name: "sweep3", At: at(2), sweep: "one"},
	}
	var names [][]string
	for i, batch := range batches(src, seeds, 2) {
		names = append(names, nil)
		for _, s := range batch {
			names[i] = append(names[i], s.Name)
		}
	}
	const want = "[[first other-function] [same-function overlapping] [sweep1 sweep3] [sweep2]]"
	if got := fmt.Sprint(names); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestIsDue(t *testing.T) {
	at, evidence := span{"a.go", 5, 7}, []place{{"a.go", 6}}
	tests := []struct {
		name    string
		seed    seed
		finding finding
		want    bool
	}{
		{"at the site", seed{Rule: "r", At: at}, finding{Rule: "r", Kind: "k", File: "a.go", Line: 7}, true},
		{"past the site", seed{Rule: "r", At: at}, finding{Rule: "r", File: "a.go", Line: 8}, false},
		{"another rule", seed{Rule: "r", At: at}, finding{Rule: "q", File: "a.go", Line: 7}, false},
		{"another kind", seed{Rule: "r", Kind: "self", At: at}, finding{Rule: "r", Kind: "returned", File: "a.go", Line: 7}, false},
		{"in the evidence", seed{Rule: "r", At: at}, finding{Rule: "r", Related: evidence}, true},
		{"in another write's evidence", seed{Rule: "staleupdate", At: at}, finding{Rule: "staleupdate", Related: evidence}, false},
		{"at a caller", seed{Rule: "r", At: at}, finding{Rule: "r", File: "b.go", Message: "in p.save (a.go:6), it is"}, true},
		{"at another site's caller", seed{Rule: "r", At: at}, finding{Rule: "r", File: "b.go", Message: "in p.save (a.go:9), it is"}, false},
		{"by its message", seed{Rule: "r", At: at, says: regexp.MustCompile("pods")}, finding{Rule: "r", Message: "on pods"}, true},
	}
	for _, test := range tests {
		if got := test.seed.isDue(test.finding); got != test.want {
			t.Errorf("%s: got %t, want %t", test.name, got, test.want)
		}
	}
}

func TestFigures(t *testing.T) {
	a, b := seed{Name: "a"}, seed{Name: "b"}
	m := measurement{
		Results: []result{{b, silent, ""}, {a, found, ""}, {a, found, ""}, {a, unknown, "why"}, {b, invalid, ""}},
		Trials:  []trial{{Findings: 4, Appeared: []finding{{}}}},
	}
	m.BySeed = tallyBySeed(m.Results)
	const want = "recall 50.0% (2 found, 1 unknown, 1 silent); stability 80.0% (4 findings, 1 appeared, 0 vanished); 3 runs; " +
		"found/unknown/silent: a 2/1/0, b 0/0/1"
	if got := m.figures(3); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
