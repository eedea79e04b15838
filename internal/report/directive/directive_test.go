package directive

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var known = []string{"one", "one/kind", "two"}

func TestComments(t *testing.T) {
	for comment, want := range map[string]string{
		"//reconcilelint:ignore one why":                  "[one] <nil>",
		"// reconcilelint:ignore one/kind,two: why":       "[one/kind two] <nil>",
		"//nolint:gosec //reconcilelint:ignore two why":   "[two] <nil>",
		"//reconcilelint:ignore two // see https://x.org": "[two] <nil>",
		"//nolint:gosec,reconcilelint // why":             "[] <nil>",
		"//reconcilelint:ignore one //":                   "[one] the directive gives no reason",
		"//reconcilelint:ignore":                          "[] the directive names no rule",
		"//reconcilelint:disable one why":                 "[] unknown directive",
		"//reconcilelint:ignore one/other why":            `[one/other] unknown rule "one/other"`,
		"//nolint:gosec":                                  "none",
		"// reconcilelint: a linter":                      "none",
	} {
		got := "none"
		if d, ok := parseComment(comment, known, true); ok {
			got = fmt.Sprint(d.Names, " ", d.Problem)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", comment, got, want)
		}
	}
}

// A directive takes effect only if it names known rules and has more to say.
func TestRandomDirectives(t *testing.T) {
	words := []string{"ignore", " ", " ", "\t", ",", "one", "two", "/kind", "why", "//", ":", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	for range 20000 {
		comment := "//reconcilelint:ignore "
		for range random.IntN(7) {
			comment += words[random.IntN(len(words))]
		}
		d, ok := parseComment(comment, known, true)
		if !ok {
			t.Fatalf("%q is not seen as a directive", comment)
		}
		if d.Problem != nil {
			continue
		}
		accepted++
		unknown := slices.ContainsFunc(d.Names, func(name string) bool { return !slices.Contains(known, name) })
		if len(d.Names) == 0 || unknown || len(strings.Fields(comment)) < 3 {
			t.Fatalf("%q is accepted for %v", comment, d.Names)
		}
	}
	if accepted == 0 {
		t.Error("no directive was accepted")
	}
}
