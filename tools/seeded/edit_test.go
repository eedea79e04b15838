package main

import "testing"

func TestSplice(t *testing.T) {
	tests := []struct {
		name  string
		edits []edit
		want  string
	}{
		{"out of order", []edit{{start: 4, end: 5, text: "E"}, {start: 0, end: 2}}, "cdEf"},
		{"an insertion comes before a replacement", []edit{{start: 1, end: 3, text: "X"}, {start: 1, end: 1, text: "+"}}, "a+Xdef"},
		{"insertions keep their order", []edit{{start: 6, end: 6, text: "1"}, {start: 6, end: 6, text: "2"}}, "abcdef12"},
		{"an edit within another is dropped", []edit{{start: 1, end: 5, text: "X"}, {start: 2, end: 3, text: "Y"}}, "aXf"},
	}
	for _, test := range tests {
		if got := string(splice([]byte("abcdef"), test.edits)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTidyImports(t *testing.T) {
	const before = `package p
import (
	"os"
	"strings"
	apierrors "errors"
	"example.com/unknown"
)
func f(strings struct{ x int }) { _, _, _ = os.Args, strings.x, seedtime.Minute }
`
	const want = `package p; import seedtime "time"
import (
	"os"
	_ "strings"
	_ "errors"
	"example.com/unknown"
)
func f(strings struct{ x int }) { _, _, _ = os.Args, strings.x, seedtime.Minute }
`
	names := map[string]string{"os": "os", "strings": "strings", "errors": "errors"}
	for _, content := range []string{before, want} {
		if got := string(tidyImports([]byte(content), names)); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}
