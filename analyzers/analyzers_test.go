package analyzers_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reconcilelint/reconcilelint/analyzers"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

var update = flag.Bool("update", false, "rewrite the golden files and docs/rules.md")

func TestMain(m *testing.M) { testmodule.Main(m) }

// caseFolders returns a pattern for each rule's folder in the test module.
func caseFolders(dir string) []string {
	var patterns []string
	for _, r := range rules.All() {
		if _, err := os.Stat(filepath.Join(dir, r.Name)); err == nil {
			patterns = append(patterns, "./"+r.Name+"/...")
		}
	}
	return patterns
}

// inOwnFolder keeps a case about one rule from being cluttered by the others.
func inOwnFolder(f *report.Finding) bool {
	return strings.HasPrefix(f.File.Package.Path(), "example.com/operator/"+f.Rule+"/")
}

func allRules() *config.Config {
	settings := config.Default()
	settings.Switch([]string{config.All}, nil)
	return settings
}

func loadCases(t *testing.T, dir string, overlay map[string][]byte, patterns ...string) *driver.Project {
	t.Helper()
	project, err := driver.Load(t.Context(), load.Request{Dir: dir, Patterns: patterns, Overlay: overlay, Progress: func(string) {}}, allRules())
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func lintCases(t *testing.T, dir string, overlay map[string][]byte) *driver.Outcome {
	t.Helper()
	outcome := loadCases(t, dir, overlay, caseFolders(dir)...).Analyze(driver.Options{})
	if len(outcome.Failures) > 0 {
		t.Fatalf("not analysed: %v", outcome.Failures)
	}
	return outcome
}

var unfixed struct {
	sync.Once
	findings []*report.Finding
}

// unfixedFindings lints the cases as they are, once for all tests.
func unfixedFindings(t *testing.T, dir string) []*report.Finding {
	t.Helper()
	unfixed.Do(func() { unfixed.findings = lintCases(t, dir, nil).Findings })
	if len(unfixed.findings) == 0 {
		t.Fatal("the cases have no findings")
	}
	return slices.Clone(unfixed.findings)
}

func describe(f *report.Finding) string {
	return fmt.Sprint(f.Pos, f.End, f.Name(), f.Severity, f.Message, f.Related)
}

// TestCases checks the want comments and golden fixes under the stock driver,
// and that the command gives the same findings.
func TestCases(t *testing.T) {
	dir := testmodule.Dir(t)
	var mu sync.Mutex
	var stock []*report.Finding
	emitter := host.Emitter{Name: "cases", Doc: "the rules", Selects: func(f *report.Finding) bool {
		mu.Lock()
		defer mu.Unlock()
		stock = append(stock, f)
		return inOwnFolder(f)
	}}
	settings := allRules()
	settings.UnsafeFixes = true
	analyzer := emitter.Analyzer(host.New(host.Options{Settings: host.Fixed(settings), Rules: rules.All(), EditsPackage: true}))
	if *update {
		writeGoldens(t, analysistest.Run(t, dir, analyzer, caseFolders(dir)...))
	} else {
		analysistest.RunWithSuggestedFixes(t, dir, analyzer, caseFolders(dir)...)
	}

	report.Sort(stock)
	own := unfixedFindings(t, dir)
	for _, f := range own {
		if slices.ContainsFunc(f.Related, func(r report.Related) bool { return r.Line == 0 }) {
			t.Errorf("evidence without a position: %s", describe(f))
		}
	}
	checkParity(t, stock, own)
}

// checkParity lets the stock driver show a finding at a call that leads to it from another package.
func checkParity(t *testing.T, stock, own []*report.Finding) {
	t.Helper()
	isShownAs := func(f, shown *report.Finding) bool {
		return describe(f) == describe(shown) || slices.ContainsFunc(f.Calls, func(call *report.Finding) bool {
			return call.Pos == shown.Pos && call.Name() == shown.Name() && call.Severity == shown.Severity
		})
	}
	for _, shown := range stock {
		if !slices.ContainsFunc(own, func(f *report.Finding) bool { return isShownAs(f, shown) }) {
			t.Errorf("only the stock driver finds %s", describe(shown))
		}
	}
	for _, f := range own {
		if !slices.ContainsFunc(stock, func(shown *report.Finding) bool { return isShownAs(f, shown) }) {
			t.Errorf("only the command finds %s", describe(f))
		}
	}
}

func writeGoldens(t *testing.T, results []*analysistest.Result) {
	t.Helper()
	files := map[string][]edit.Edit{}
	for _, result := range results {
		for _, diagnostic := range result.Action.Diagnostics {
			for _, suggested := range diagnostic.SuggestedFixes {
				for _, e := range suggested.TextEdits {
					file := result.Action.Package.Fset.File(e.Pos)
					files[file.Name()] = append(files[file.Name()], edit.Edit{Start: file.Offset(e.Pos), End: file.Offset(e.End), Text: string(e.NewText)})
				}
			}
		}
	}
	for name, edits := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name+".golden", edit.Apply(text, distinct(edits)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func distinct(edits []edit.Edit) []edit.Edit {
	slices.SortFunc(edits, func(a, b edit.Edit) int { return a.Start - b.Start })
	return slices.Compact(edits)
}

func TestManualIsCurrent(t *testing.T) {
	introduction, err := os.ReadFile("introduction.md")
	if err != nil {
		t.Fatal(err)
	}
	text := "# Rules\n\n<!-- Generated from analyzers/introduction.md and each rule's page: go test ./analyzers -update -->\n\n" + string(introduction)
	for _, r := range rules.All() {
		for _, heading := range []string{"Why it hurts", "Before and after", "When to ignore it"} {
			if !strings.Contains(r.Page, "### "+heading) {
				t.Errorf("the page of %s lacks %q", r.Name, heading)
			}
		}
		// The rules about the linter's own use have no survey, and claim nothing of the code.
		if r.Survey != nil && !strings.Contains(r.Page, "\n\nClaim") {
			t.Errorf("the page of %s does not say what it claims", r.Name)
		}
		text += "\n" + r.Section()
	}
	checkGolden(t, filepath.Join(testmodule.Root(t), "docs", "rules.md"), text)
}

func TestManualOfSymptomsIsCurrent(t *testing.T) {
	text := "# Symptoms\n\n<!-- Generated from internal/rules/symptoms.go: go test ./analyzers -update -->\n\n" +
		"Start from what you see. `reconcilelint explain` takes the same words, or a whole log line.\n"
	for _, symptom := range rules.Symptoms() {
		text += "\n" + symptom.Markdown()
	}
	checkGolden(t, filepath.Join(testmodule.Root(t), "docs", "symptoms.md"), text)
}

func TestSchemaIsCurrent(t *testing.T) {
	schema, err := config.Schema(rules.Names())
	if err != nil {
		t.Fatal(err)
	}
	checkGolden(t, filepath.Join(testmodule.Root(t), "docs", path.Base(config.SchemaURL)), string(schema))
}

func checkGolden(t *testing.T, name, text string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(name); err != nil || string(stored) != text {
		t.Errorf("%s is stale (%v); run go test ./analyzers -update\n%s", name, err, udiff.Unified("stored", "now", string(stored), text))
	}
}

// The root module's requirements are merged into golangci-lint's and gopls's builds.
func TestRootModuleStaysLight(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(testmodule.Root(t), "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	for _, banned := range []string{"k8s.io", "golangci/golangci-lint", "replace"} {
		if bytes.Contains(text, []byte(banned)) {
			t.Errorf("go.mod mentions %s", banned)
		}
	}
}

func TestPublicSuite(t *testing.T) {
	configured, err := analyzers.FromConfig([]byte("conflicts: allow"))
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range [][]*analysis.Analyzer{analyzers.New(), configured} {
		if err := analysis.Validate(list); err != nil || list[0].Name != "staleupdate" {
			t.Errorf("the suite starts with %s, and Validate gives %v", list[0].Name, err)
		}
	}
	const want = `reconcilelint configuration:1: conflicts: unknown value "never"; use one of retry, requeue, allow`
	if _, err := analyzers.FromConfig([]byte("conflicts: never")); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
