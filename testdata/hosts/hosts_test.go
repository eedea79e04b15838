// Package hosts runs one set of expectations through the real command, golangci-lint, go vet and gopls.
package hosts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var linter, golangci, gopls string

func TestMain(m *testing.M) {
	code, err := buildAndRun(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	bin, err := os.MkdirTemp("", "reconcilelint-hosts-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(bin)) }()
	linter, golangci, gopls = filepath.Join(bin, "reconcilelint"), filepath.Join(bin, "golangci-lint"), filepath.Join(bin, "gopls")
	for _, args := range [][]string{
		{"go", "-C", "../..", "build", "-o", linter, "./cmd/reconcilelint"},
		{"go", "-C", "../golangci", "build", "-o", golangci, "."},
		{linter, "gopls", "-o", gopls},
	} {
		if out, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			return 0, fmt.Errorf("%v: %w\n%s", args, err, out)
		}
	}
	// The caches start empty, and stay warm from one step to the next.
	err = errors.Join(os.Setenv("GOLANGCI_LINT_CACHE", filepath.Join(bin, "lint-cache")), os.Setenv("GOPLSCACHE", filepath.Join(bin, "gopls-cache")))
	return m.Run(), err
}

// finding is what all hosts can tell of one.
type finding struct {
	file    string
	line    int
	name    string
	message string
}

var named = regexp.MustCompile(`^(.*?)(; run reconcilelint [^(]*)? \(([a-z/]+)\)$`)

// host lints and fixes a module. lint also returns the advice that messages end in.
type host struct {
	lint func(m *module) (findings []finding, advice string)
	fix  func(m *module)
}

func parsed(m *module, findings *[]finding, advice *string, file string, line int, message string) {
	match := named.FindStringSubmatch(message)
	if match == nil {
		m.Fatalf("unexpected diagnostic %s:%d: %s", file, line, message)
	}
	*findings, *advice = append(*findings, finding{filepath.Base(file), line, match[3], match[1]}), *advice+match[2]
}

var diagnosticLine = regexp.MustCompile(`(?m)^(\S+\.go):(\d+):\d+: (.*?)(?: \(reconcilelint\))?$`)

func fromLines(m *module, out string) (findings []finding, advice string) {
	for _, match := range diagnosticLine.FindAllStringSubmatch(out, -1) {
		line, _ := strconv.Atoi(match[2])
		if !strings.HasPrefix(match[3], "\t") { // go vet's related positions
			parsed(m, &findings, &advice, match[1], line, match[3])
		}
	}
	return findings, advice
}

var hosts = map[string]host{
	"command": {
		lint: func(m *module) (findings []finding, advice string) {
			var report struct {
				Findings []struct {
					File, Rule, Kind, Message string
					Line                      int
				}
			}
			out, _ := m.command(linter, "-format=json").Output()
			m.must(json.Unmarshal(out, &report))
			for _, f := range report.Findings {
				findings = append(findings, finding{filepath.Base(f.File), f.Line, strings.TrimSuffix(f.Rule+"/"+f.Kind, "/"), f.Message})
			}
			return findings, ""
		},
		fix: func(m *module) { m.run(linter, "-fix") },
	},
	"golangci-lint": {
		lint: func(m *module) ([]finding, string) {
			return fromLines(m, m.run(golangci, "run", "--enable-only=reconcilelint"))
		},
		fix: func(m *module) { m.run(golangci, "run", "--enable-only=reconcilelint", "--fix") },
	},
	"vet": {
		lint: func(m *module) ([]finding, string) {
			return fromLines(m, m.run("go", "vet", "-vettool="+linter, "./..."))
		},
		fix: func(m *module) { m.run("go", "fix", "-fixtool="+linter, "./...") },
	},
	"gopls": {lint: lintOverLSP, fix: fixOverLSP},
}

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

func TestSameInEveryHost(t *testing.T) {
	reference := newModule(t, cases...)
	want, _ := hosts["command"].lint(reference)
	for _, folder := range cases {
		rule, _, _ := strings.Cut(folder, "/")
		if !slices.ContainsFunc(want, func(f finding) bool { return strings.HasPrefix(f.name, rule) }) {
			t.Fatalf("the command finds no %s", rule)
		}
	}
	hosts["command"].fix(reference)

	for name, h := range hosts {
		t.Run(name, func(t *testing.T) {
			m := newModule(t, cases...)
			got, advice := h.lint(m)
			want := slices.Clone(want)
			if name != "command" {
				want = asInOtherHosts(want)
			}
			if !slices.Equal(sorted(got), sorted(want)) {
				t.Fatalf("got %v\nwant %v", got, want)
			}
			if name != "command" && (!strings.Contains(advice, "reconcilelint init") || strings.Contains(advice, "reconcilelint -fix") != (name == "golangci-lint")) {
				t.Errorf("without the helper package, the advice is %q", advice)
			}

			m.write(".reconcilelint.yaml", "conflicts: allow")
			got, _ = h.lint(m)
			if len(got) == 0 || slices.ContainsFunc(got, func(f finding) bool { return f.name == "staleupdate/returned" }) {
				t.Errorf("with a warm cache and a changed setting, got %v", got)
			}
			m.write(".reconcilelint.yaml", "")
			m.run(linter, "init")
			if _, advice = h.lint(m); strings.Contains(advice, "init") {
				t.Errorf("with a warm cache and after init, the advice is %q", advice)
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
}

// An editor offers an unsafe fix, since a person picks it. The others make it only if the setting allows that.
func TestUnsafeFixes(t *testing.T) {
	const file = "templateequal/onlyimportuse/onlyimportuse.go"
	for name, h := range hosts {
		t.Run(name, func(t *testing.T) {
			m := newModule(t, filepath.Dir(file))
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
}

func TestPluginSettings(t *testing.T) {
	m := newModule(t, "staleupdate/twowrites")
	example := m.read(".golangci.yml")
	for settings, want := range map[string]string{
		"{conflicts: requeue}": "a Conflict from writing a cached object",
		"{conflicts: allow}":   "0 issues",
		"{conflict: allow}":    `reconcilelint settings: unknown key "conflict"`,
		"{disable: [stale]}":   `reconcilelint settings: disable: unknown rule "stale"`,
	} {
		m.write(".golangci.yml", strings.Replace(example, "# settings:", "settings: "+settings, 1))
		if out := m.run(golangci, "run", "--enable-only=reconcilelint"); !strings.Contains(strings.ReplaceAll(out, `\"`, `"`), want) {
			t.Errorf("%s gave:\n%s", settings, out)
		}
	}
}

// A manifest is no Go file, so each host's cache has to be told of it.
func TestChangedManifest(t *testing.T) {
	const definition = "kind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Widget, plural: widgets}\n  versions:\n  - name: v1\n"
	for name, h := range hosts {
		t.Run(name, func(t *testing.T) {
			m := newModule(t, "example")
			for _, subresources := range []string{"", "    subresources: {status: {}}\n"} {
				m.write("crd.yaml", definition+subresources)
				got, _ := h.lint(m)
				if slices.ContainsFunc(got, func(f finding) bool { return f.name == "statusendpoint/absent" }) != (subresources == "") {
					t.Errorf("with %q in the CRD, got %v", subresources, got)
				}
			}
		})
	}
}
