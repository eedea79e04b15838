package hosts

import (
	"path/filepath"
	"strings"
	"testing"
)

// An editor offers an unsafe fix, since a person picks it. The others make it only if the setting allows that.
func TestUnsafeFixes(t *testing.T) {
	t.Parallel()
	const file = "templateequal/onlyimportuse/onlyimportuse.go"
	inEveryHost(t, func(t *testing.T, name string, h host) {
		m := newStubModule(t, filepath.Dir(file))
		m.write(".reconcilelint.yaml", "disable: [staleupdate]")
		m.run(linter, "init")
		if h.fix(m); strings.Contains(m.read(file), "WithoutWellKnown") != (name == "gopls") {
			t.Errorf("without the setting:\n%s", m.read(file))
		}
		m.write(".reconcilelint.yaml", "disable: [staleupdate]\nunsafe-fixes: true")
		if h.fix(m); !strings.Contains(m.read(file), "WithoutWellKnown") {
			t.Errorf("with the setting:\n%s", m.read(file))
		}
	})
}

func TestPluginSettings(t *testing.T) {
	t.Parallel()
	m := newStubModule(t, "staleupdate/twowrites")
	example := m.read(".golangci.yml")
	for settings, want := range map[string]string{
		"{conflicts: requeue}": "a Conflict from writing a cached object",
		"{conflicts: allow}":   "0 issues",
		"{conflict: allow}":    `reconcilelint settings: unknown key "conflict"`,
		"{disable: [stale]}":   `reconcilelint settings: disable: unknown rule "stale"`,
	} {
		m.write(".golangci.yml", strings.Replace(example, "# settings:", "settings: "+settings, 1))
		if out := runGolangci(m); !strings.Contains(strings.ReplaceAll(out, `\"`, `"`), want) {
			t.Errorf("%s gave:\n%s", settings, out)
		}
	}
}
