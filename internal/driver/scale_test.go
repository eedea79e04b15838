package driver

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

const fileHeader = `package %s

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.step0(ctx, widget)
}
`

// chain returns a reconciler whose steps have the given bodies. NEXT calls the following step.
func chain(bodies ...string) string {
	text := fmt.Sprintf(fileHeader, "generated")
	for i, body := range bodies {
		body = strings.ReplaceAll(body, "NEXT", fmt.Sprintf("r.step%d(ctx, widget)", (i+1)%len(bodies)))
		text += fmt.Sprintf("func (r *Reconciler) step%d(ctx context.Context, widget *widgetv1.Widget) error {\n%s\n}\n", i, body)
	}
	return text
}

func loadFiles(t testing.TB, files map[string]string) *load.Program {
	t.Helper()
	dir := testmodule.Dir(t)
	overlay := map[string][]byte{}
	for name, text := range files {
		overlay[filepath.Join(dir, "generated", name)] = []byte(text)
	}
	program, err := load.Load(t.Context(), load.Request{Dir: dir, Patterns: []string{"./generated/..."}, Overlay: overlay, Progress: func(string) {}})
	if err != nil || len(program.Failures) > 0 {
		t.Fatal(err, program)
	}
	return program
}

func TestHardShapesEnd(t *testing.T) {
	const write = "return r.Update(ctx, widget)"
	for name, row := range map[string]struct {
		source string
		want   map[string]int
	}{
		"recursion": {
			chain("if widget.Name == \"\" { return NEXT }\n"+write, "return NEXT"),
			map[string]int{"staleupdate": 1},
		},
		"a deep chain": {
			chain(append(slices.Repeat([]string{"return NEXT"}, 250), write)...),
			map[string]int{"incomplete": 2},
		},
		"calls that double": {
			chain(append(slices.Repeat([]string{"if err := NEXT; err != nil { return err }\nreturn NEXT"}, 40), write)...),
			map[string]int{"staleupdate": 1, "incomplete": 1},
		},
		"a huge function": {
			chain(strings.Repeat("if err := r.Update(ctx, widget); err != nil { return err }\n", 2000) + "return nil"),
			map[string]int{"staleupdate": 2000},
		},
	} {
		t.Run(name, func(t *testing.T) {
			outcome, err := Analyze(loadFiles(t, map[string]string{"generated.go": row.source}), config.Default())
			if err != nil || len(outcome.Failures) > 0 {
				t.Fatal(err, outcome)
			}
			got := map[string]int{}
			for _, f := range outcome.Findings {
				got[f.Rule]++
			}
			if !maps.Equal(got, row.want) {
				t.Errorf("got %v, want %v", got, row.want)
			}
		})
	}
}

// BenchmarkReconcilers measures the analysis, without loading, of copies of the example operator.
func BenchmarkReconcilers(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(GCPercent)) // as in the command
	example, err := os.ReadFile(filepath.Join(testmodule.Dir(b), "example", "widget.go"))
	if err != nil {
		b.Fatal(err)
	}
	for _, layout := range []struct{ name, file string }{{"packages", "p%d/widget.go"}, {"one-package", "widget%d.go"}} {
		for _, count := range []int{100, 1000} {
			b.Run(fmt.Sprintf("%s/%d", layout.name, count), func(b *testing.B) {
				files := map[string]string{}
				for i := range count {
					names := strings.NewReplacer("Reconciler", fmt.Sprint("Reconciler", i), "finalizer", fmt.Sprint("finalizer", i))
					files[fmt.Sprintf(layout.file, i)] = names.Replace(string(example))
				}
				program := loadFiles(b, files)
				b.ReportAllocs()
				for b.Loop() {
					if outcome, err := Analyze(program, config.Default()); err != nil || len(outcome.Findings) != 6*count {
						b.Fatal(err, outcome)
					}
				}
			})
		}
	}
}
