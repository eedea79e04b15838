package fixed

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"example.com/operator/synthetic/generate"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of TestSynthetic's reconcilers")
	count = flag.Int("reconcilers", 240, "how many reconcilers TestSynthetic generates")
)

// TestSynthetic generates reconcilers, fixes them, and wants each to behave as before, apart from the cure.
func TestSynthetic(t *testing.T) {
	t.Parallel()
	t.Logf("-seed=%d", *seed)
	m := newModule(t)
	reconcilers, err := generate.Reconcilers(*seed, *count)
	m.must(err)
	for _, r := range reconcilers {
		m.write(fileOf("fixed", r), r.Source)
	}
	found := m.findingsByRule()
	fixed := m.fix("-fix", "-unsafe-fixes")
	wantBuild(m, reconcilers, fixed)
	wantMuchFixed(t, reconcilers, fixed, found, m.findingsByRule())

	// The rest comes only now, so that the linter neither fixes it nor learns from it.
	for _, r := range reconcilers {
		m.write(fileOf("unfixed", r), r.Source)
	}
	m.copy("behaviour/rig", "synthetic/compare")
	m.write("versions_test.go", comparingTests(reconcilers))
	verdicts := m.test(".")
	if len(verdicts) != len(reconcilers) {
		t.Fatalf("%d of %d reconcilers were compared", len(verdicts), len(reconcilers))
	}
	for i, r := range reconcilers {
		if !verdicts[i].passed {
			blame(t, r, fixed, "changed its behaviour:\n"+verdicts[i].output)
		}
	}
}

func fileOf(version string, r generate.Reconciler) string {
	return version + "/" + strings.ToLower(r.Name) + ".go"
}

func blame(t *testing.T, r generate.Reconciler, fixed tree, problem string) {
	t.Helper()
	t.Errorf("%s of -seed=%d %s\n// Unfixed:\n%s\n// Fixed:\n%s", r.Name, *seed, problem, r.Source, fixed[fileOf("fixed", r)])
}

func wantBuild(m module, reconcilers []generate.Reconciler, fixed tree) {
	m.t.Helper()
	out, err := exec.CommandContext(m.t.Context(), "go", "-C", m.dir, "build", "./...").CombinedOutput()
	if err == nil {
		return
	}
	for _, r := range reconcilers {
		if strings.Contains(string(out), fileOf("fixed", r)) {
			blame(m.t, r, fixed, "no longer builds")
		}
	}
	m.t.Fatalf("go build: %v\n%s", err, out)
}

func (m module) findingsByRule() map[string]int {
	m.t.Helper()
	counts := map[string]int{}
	for _, finding := range m.findings() {
		counts[finding.Rule]++
	}
	return counts
}

// wantMuchFixed keeps a linter that fixes little from passing.
func wantMuchFixed(t *testing.T, reconcilers []generate.Reconciler, fixed tree, found, left map[string]int) {
	t.Helper()
	rewritten := 0
	for _, r := range reconcilers {
		if fixed[fileOf("fixed", r)] != r.Source {
			rewritten++
		}
	}
	t.Logf("%d of %d reconcilers were rewritten", rewritten, len(reconcilers))
	if rewritten < len(reconcilers)/2 {
		t.Error("that is less than half")
	}
	for _, rule := range generate.Rules() {
		t.Logf("%s: %d findings, %d left", rule, found[rule], left[rule])
		if left[rule] >= found[rule] {
			t.Errorf("no fix of %s was put to the test", rule)
		}
	}
}

// comparingTests returns a file with one test for each reconciler, in their order.
func comparingTests(reconcilers []generate.Reconciler) string {
	const (
		header = `package operator

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	fixed "example.com/operator/fixed"
	"example.com/operator/synthetic/compare"
	unfixed "example.com/operator/unfixed"
)
`
		fields = `Client: w.Client, APIReader: w.APIReader, Kube: w.Kube, Pods: w.Pods, Note: w.Note, Mutex: w.Mutex, Counters: w.Counters`
		test   = `
func Test%[1]s(t *testing.T) {
	compare.Versions(t,
		func(w compare.Wiring) reconcile.Reconciler { return &unfixed.%[1]s{%[2]s} },
		func(w compare.Wiring) reconcile.Reconciler { return &fixed.%[1]s{%[2]s} })
}
`
	)
	var file strings.Builder
	file.WriteString(header)
	for _, r := range reconcilers {
		fmt.Fprintf(&file, test, r.Name, fields)
	}
	return file.String()
}
