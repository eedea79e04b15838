package main

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestDifferences(t *testing.T) {
	parse := func(text string) *report {
		parsed := new(report)
		if err := json.Unmarshal([]byte(text), parsed); err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	before := parse(`{"findings": [
		{"rule": "moved", "severity": "error", "file": "caller.go", "line": 9, "related": [{"file": "a.go", "line": 1, "message": "the call leads here"}]},
		{"rule": "gone", "severity": "error", "file": "a.go", "line": 2},
		{"rule": "mended", "kind": "k", "severity": "note", "file": "a.go", "line": 3, "fix": {"safe": false}}]}`)
	after := parse(`{"errors": [{"package": "broken"}], "findings": [
		{"rule": "moved", "severity": "error", "file": "a.go", "line": 1},
		{"rule": "mended", "kind": "k", "severity": "note", "file": "a.go", "line": 3, "fix": {"safe": true}}]}`)
	want := []string{
		"lost    a.go:2 gone (error, no fix)",
		"changed a.go:3 mended (k note, unsafe fix) to (k note, safe fix)",
		"gained  broken (not analysed)",
	}
	if got := differences(before, after); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
