package driver_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

// measure times the analysis, without loading, at two sizes.
func measure(b *testing.B, sizes [2]int, load func(b *testing.B, size int) (project *driver.Project, findings int)) {
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			project, findings := load(b, size)
			b.ReportAllocs()
			for b.Loop() {
				if outcome := project.Analyze(driver.Options{}); len(outcome.Findings) != findings {
					b.Fatalf("%d findings, want %d; %v", len(outcome.Findings), findings, outcome.Failures)
				}
			}
		})
	}
}

func BenchmarkDoublingCalls(b *testing.B) {
	measure(b, [2]int{10, 20}, func(b *testing.B, depth int) (*driver.Project, int) {
		steps := slices.Repeat([]string{"if err := NEXT; err != nil { return err }\nreturn NEXT"}, depth)
		return snippet.Chain(b, append(steps, "return r.Update(ctx, widget)")...), 1
	})
}

func BenchmarkSwitchCases(b *testing.B) {
	measure(b, [2]int{100, 1000}, func(b *testing.B, count int) (*driver.Project, int) {
		var body strings.Builder
		for i := range count {
			fmt.Fprintf(&body, "case \"%d\":\nwidget.Status.Phase = \"%d\"\nif err := r.Status().Update(ctx, widget); err != nil { return err }\n", i, i+1)
		}
		return snippet.Chain(b, "switch widget.Status.Phase {\n"+body.String()+"}\nreturn nil"), count
	})
}

// exampleFindings is how many the example operator has.
const exampleFindings = 6

// copies loads copies of the example operator. In layout, # is the number of each.
func copies(b *testing.B, layout string, count int) *driver.Project {
	example, err := os.ReadFile(filepath.Join(testmodule.Dir(b), "example", "widget.go"))
	if err != nil {
		b.Fatal(err)
	}
	imports, code, _ := strings.Cut(string(example), "const ")
	texts := map[string][]string{}
	for i := range count {
		names := strings.NewReplacer("Reconciler", fmt.Sprint("Reconciler", i), "finalizer", fmt.Sprint("finalizer", i))
		name := strings.ReplaceAll(layout, "#", fmt.Sprint(i))
		texts[name] = append(texts[name], "const "+names.Replace(code))
	}
	files := map[string]string{}
	for name, parts := range texts {
		files[name] = imports + strings.Join(parts, "\n")
	}
	return snippet.Load(b, files)
}

func BenchmarkReconcilers(b *testing.B) {
	for _, layout := range [][2]string{{"packages", "p#/widget.go"}, {"one-package", "widget#.go"}, {"one-file", "widget.go"}} {
		b.Run(layout[0], func(b *testing.B) {
			measure(b, [2]int{100, 1000}, func(b *testing.B, count int) (*driver.Project, int) {
				return copies(b, layout[1], count), exampleFindings * count
			})
		})
	}
}

func BenchmarkSARIF(b *testing.B) {
	for _, layout := range [][2]string{{"one-package", "widget#.go"}, {"one-file", "widget.go"}} {
		for _, count := range []int{20, 200} {
			b.Run(fmt.Sprint(layout[0], "/", count), func(b *testing.B) {
				run := &output.Run{Outcome: copies(b, layout[1], count).Analyze(driver.Options{})}
				for b.Loop() {
					if err := output.Formats["sarif"](io.Discard, run); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
