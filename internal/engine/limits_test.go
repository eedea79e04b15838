package engine_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

func TestMain(m *testing.M) { testmodule.Main(m) }

const (
	write      = "return r.Update(ctx, widget)"
	callsTwice = "if err := NEXT; err != nil { return err }\nreturn NEXT"
)

func chainOf(length int, body string) []string {
	return append(slices.Repeat([]string{body}, length), write)
}

func TestHardShapesEnd(t *testing.T) {
	for name, row := range map[string]struct {
		steps []string
		want  map[string]int
		limit string
	}{
		"recursion":         {steps: []string{"if widget.Name == \"\" { return NEXT }\n" + write, "return NEXT"}, want: map[string]int{"staleupdate": 1}},
		"a deep chain":      {steps: chainOf(250, "return NEXT"), want: map[string]int{"staleupdate": 1}},
		"too deep a chain":  {steps: chainOf(450, "return NEXT"), want: map[string]int{"incomplete": 1}, limit: "400 nested calls"},
		"calls that double": {steps: chainOf(40, callsTwice), want: map[string]int{"staleupdate": 1}},
		"a huge function": {
			steps: []string{strings.Repeat("if err := r.Update(ctx, widget); err != nil { return err }\n", 2000) + "return nil"},
			want:  map[string]int{"staleupdate": 2000},
		},
		"too many objects": {
			steps: []string{manyObjects(70) + write},
			want:  map[string]int{}, limit: "64 things that one value may be",
		},
	} {
		t.Run(name, func(t *testing.T) {
			outcome := snippet.Chain(t, row.steps...).Analyze(driver.Options{})
			got := map[string]int{}
			for _, f := range outcome.Findings {
				got[f.Rule]++
			}
			if !maps.Equal(got, row.want) || len(outcome.Failures) > 0 {
				t.Errorf("got %v and %v, want %v", got, outcome.Failures, row.want)
			}
			if unknown := fmt.Sprint(outcome.Coverage.Unknown); !strings.Contains(unknown, row.limit) || row.limit == "" && unknown != "[]" {
				t.Errorf("the unknowns are %s, want the limit %q", unknown, row.limit)
			}
		})
	}
}

func manyObjects(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "if widget.Name == \"%d\" { widget = widget.DeepCopy() }\n", i)
	}
	return text.String()
}

// Steps do not depend on the machine, so their growth can be a test.
func TestStepsFollowTheSizeOfTheCode(t *testing.T) {
	steps := func(depth int) int {
		return snippet.Chain(t, chainOf(depth, callsTwice)...).Analyze(driver.Options{}).Engine.Steps
	}
	if small, large := steps(20), steps(40); large > 4*small {
		t.Errorf("twice the depth takes %d steps in place of %d", large, small)
	}
}
