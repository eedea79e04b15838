package hosts

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

var (
	cases = []string{
		"staleupdate/twowrites", "staleupdate/twofiles", "templateequal/parameters", "staleupdate/loggedonly",
		"staleupdate/applicator", "finalizeradd/unconditional", "maporder/envfrommap", "directive/scopes", "lostchange/updatebeforestatus",
		"emptypatch/samepointer", "mutateoutside/emptyfunction", "cachemutation/incallee", "resulterror/newerror",
		"ownmetadata/servicelabels", "staleretry/flattenederror", "templateassign/hotloop",
	}
	// The write of this case is in another package. Only the command reports it there, and can edit it.
	acrossPackages = finding{file: "applicator.go", line: 38, name: "staleupdate/returned"}
)

// asInOtherHosts moves the command's finding in that case to the call that leads to it.
func asInOtherHosts(findings []finding) []finding {
	i := slices.IndexFunc(findings, func(f finding) bool { return f.file == "apply.go" })
	findings[i] = acrossPackages
	findings[i].message = "in apply.updater.Overwrite (apply.go:33), the ConfigMap is read from the cache (apply.go:25) " +
		"and written with no conflict retry; a stale read fails this reconcile with a 409"
	return findings
}

func sorted(findings []finding) []finding {
	slices.SortFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line, cmp.Compare(a.name, b.name))
	})
	return findings
}

// expectSame fails unless a host finds what the command has found.
func expectSame(t *testing.T, name string, got, ofCommand []finding) {
	t.Helper()
	want := slices.Clone(ofCommand)
	if name != "command" {
		want = asInOtherHosts(want)
	}
	if !slices.Equal(sorted(got), sorted(want)) {
		t.Fatalf("got %v\nwant %v", got, want)
	}
}

func TestSameInEveryHost(t *testing.T) {
	t.Parallel()
	const configuration = "unsafe-fixes: true"
	reference := newRealModule(t, cases...)
	reference.write(".reconcilelint.yaml", configuration)
	want, _ := hosts["command"].lint(reference)
	for _, folder := range cases {
		rule, _, _ := strings.Cut(folder, "/")
		if !slices.ContainsFunc(want, func(f finding) bool { return strings.HasPrefix(f.name, rule) }) {
			t.Fatalf("the command finds no %s", rule)
		}
	}
	hosts["command"].fix(reference)

	inEveryHost(t, func(t *testing.T, name string, h host) {
		// These come first and then stay as they are, so that the host's cache of the libraries stays valid.
		m := newRealModule(t, cases...)
		m.write(".reconcilelint.yaml", configuration)
		m.run(linter, "init")

		got, advice := h.lint(m)
		expectSame(t, name, got, want)
		if strings.Contains(advice, "init") {
			t.Errorf("after init, the advice is %q", advice)
		}

		h.fix(m)
		if out := m.run("go", "build", "./..."); out != "" {
			t.Fatal("the fixed code does not build")
		}
		for _, file := range m.sources() {
			if got, want := m.read(file), reference.read(file); got != want && !strings.Contains(file, "applicator") {
				t.Errorf("%s:\n%s\nthe command gives:\n%s", file, got, want)
			}
		}
		left, _ := h.lint(m)
		for _, f := range left {
			if !strings.HasPrefix(f.name, "directive") && (name == "command" || f.file != acrossPackages.file) {
				t.Errorf("still reported: %v", f)
			}
		}
	})
}
