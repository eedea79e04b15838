package hosts

import (
	"slices"
	"strings"
	"testing"
)

// Neither the configuration nor a helper package that nothing imports yet is in a host's own cache key.
func TestChangedSettingAndHelpers(t *testing.T) {
	t.Parallel()
	folders := []string{"staleupdate/twowrites", "staleupdate/twofiles", "staleupdate/applicator", "templateequal/onlyimportuse"}
	want, _ := hosts["command"].lint(newStubModule(t, folders...))
	inEveryHost(t, func(t *testing.T, name string, h host) {
		// Each step changes one thing, so that no other change can renew the cache for it.
		m := newStubModule(t, folders...)
		got, advice := h.lint(m)
		expectSame(t, name, got, want)
		if name != "command" && (!strings.Contains(advice, "reconcilelint init") || strings.Contains(advice, "reconcilelint -fix") != (name == "golangci-lint")) {
			t.Errorf("without the helper package, the advice is %q", advice)
		}

		m.write(".reconcilelint.yaml", "conflicts: allow")
		got, _ = h.lint(m)
		if len(got) == 0 || slices.ContainsFunc(got, func(f finding) bool { return f.name == "staleupdate/returned" }) {
			t.Errorf("with a warm cache and a changed setting, got %v", got)
		}

		m.write(".reconcilelint.yaml", "unsafe-fixes: true")
		if _, advice = h.lint(m); name != "command" && !strings.Contains(advice, "init") {
			t.Errorf("before init, the advice is %q", advice)
		}
		m.run(linter, "init")
		got, advice = h.lint(m)
		expectSame(t, name, got, want)
		if strings.Contains(advice, "init") {
			t.Errorf("with a warm cache and after init, the advice is %q", advice)
		}
	})
}

// A manifest is no Go file, so each host's cache has to be told of it.
func TestChangedManifest(t *testing.T) {
	t.Parallel()
	const definition = "kind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Widget, plural: widgets}\n  versions:\n  - name: v1\n"
	inEveryHost(t, func(t *testing.T, _ string, h host) {
		m := newStubModule(t, "example")
		for _, subresources := range []string{"", "    subresources: {status: {}}\n"} {
			m.write("crd.yaml", definition+subresources)
			got, _ := h.lint(m)
			if slices.ContainsFunc(got, func(f finding) bool { return f.name == "statusendpoint/absent" }) != (subresources == "") {
				t.Errorf("with %q in the CRD, got %v", subresources, got)
			}
		}
	})
}
