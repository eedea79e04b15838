package hosts

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// withoutStockAnalyzers turns off gopls's own analyzers, which would go through the real libraries too.
// On the stubs they run beside ours.
func withoutStockAnalyzers(m *module) map[string]bool {
	out, err := m.command(gopls, "api-json").Output()
	m.must(err)
	var api struct{ Analyzers []struct{ Name string } }
	m.must(json.Unmarshal(out, &api))
	analyses := map[string]bool{}
	for _, analyzer := range api.Analyzers {
		analyses[analyzer.Name] = false
	}
	return analyses
}

func lintOverLSP(m *module) (findings []finding, advice string) {
	e := newEditor(m)
	defer e.quit()
	for _, file := range m.sources() {
		e.set(file, m.read(file))
		for _, d := range e.diagnostics(file) {
			parsed(m, &findings, &advice, file, d.Range.Start.Line+1, d.Message)
		}
		e.closeAll()
	}
	return findings, advice
}

// fixOverLSP takes one quick fix at a time, as a person does.
func fixOverLSP(m *module) {
	e := newEditor(m)
	defer e.quit()
	for _, file := range m.sources() {
		e.set(file, m.read(file))
		for slices.ContainsFunc(e.diagnostics(file), func(d diagnostic) bool { return e.quickFix(file, d) }) {
		}
		for edited, text := range e.buffers {
			m.write(edited, text)
			e.send(object{"method": "textDocument/didSave", "params": object{"textDocument": object{"uri": e.uri(edited)}}})
		}
		e.closeAll()
	}
}

const cleanFile = "staleupdate/okunlockedpatch/okunlockedpatch.go"

func TestUnsavedBuffer(t *testing.T) {
	t.Parallel()
	m := newStubModule(t, filepath.Dir(cleanFile))
	m.run(linter, "helpers", "-all")
	e := newEditor(m)
	defer e.quit()
	saved := m.read(cleanFile)
	e.set(cleanFile, saved)
	if found := e.diagnostics(cleanFile); len(found) > 0 {
		t.Fatalf("before the edit: %v", found)
	}
	typed := strings.Replace(saved, "client.MergeFrom(base)", "client.MergeFromWithOptions(base, client.MergeFromWithOptimisticLock{})", 1)
	e.set(cleanFile, typed)
	found := e.diagnostics(cleanFile)
	if len(found) != 1 || found[0].Severity != 2 || !strings.HasSuffix(found[0].Description.Href, "rules.md#staleupdate") {
		t.Fatalf("after the edit: %+v", found)
	}
	if !e.quickFix(cleanFile, found[0]) || len(e.diagnostics(cleanFile)) > 0 || m.read(cleanFile) != saved {
		t.Errorf("after the quick fix:\n%s", e.buffers[cleanFile])
	}

	// A running gopls sees a changed configuration at the next edit.
	for i, row := range []struct{ configuration, want string }{
		{"severity: {staleupdate: error}", "staleupdate/returned"},
		{"conflict: allow", "reconcilelint did not run"},
	} {
		m.write(".reconcilelint.yaml", row.configuration)
		e.set(cleanFile, typed+strings.Repeat("\n", i))
		if found := e.diagnostics(cleanFile); len(found) != 1 || found[0].Severity != 1 || !strings.Contains(found[0].Message, row.want) {
			t.Errorf("with %q: %+v", row.configuration, found)
		}
	}
}

func TestNeovim(t *testing.T) {
	t.Parallel()
	m := newStubModule(t, filepath.Dir(cleanFile))
	m.run(linter, "helpers", "-all")
	script, err := filepath.Abs("neovim.lua")
	m.must(err)
	cmd := m.command("nvim", "--headless", "--clean", "-n", "-l", script, gopls, cleanFile)
	cmd.Env = append(cmd.Environ(), "XDG_STATE_HOME="+t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "defer reconcileutil.RetryPass(") {
		t.Errorf("nvim: %v\n%s", err, out)
	}
}
