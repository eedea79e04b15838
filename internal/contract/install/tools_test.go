package install

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"
)

var withTools = flag.Bool("tools", false, "compare with helm and kustomize, which must be on the PATH")

// TestAgainstTools holds each chart and each kustomization in testdata to what the real tool makes of it.
func TestAgainstTools(t *testing.T) {
	if !*withTools {
		t.Skip("it needs -tools")
	}
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string]string{}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		_, installs := readFiles(t, files)
		if len(installs) == 0 {
			t.Errorf("%s has no install", name)
		}
		for _, found := range installs {
			got, want := contentOf(found), contentOf(rendered(t, found))
			if !slices.Equal(got, want) || len(want) == 0 || len(found.Unread) > 0 {
				t.Errorf("%s of %s:\n got %q\nwant %q\nunread %v", filepath.Base(found.Path), name, got, want, found.Unread)
			}
		}
	}
}

func rendered(t *testing.T, found *Install) *Install {
	t.Helper()
	args := map[Sort][]string{Chart: {"helm", "template", "--include-crds"}, Kustomization: {"kustomize", "build"}}[found.Sort]
	if args == nil {
		t.Fatalf("%s is taken for %s", found.Path, found.Sort)
	}
	cmd := exec.CommandContext(t.Context(), args[0], append(args[1:], found.Path)...)
	cmd.Stderr, cmd.Env = t.Output(), append(os.Environ(), "KUBECONFIG="+os.DevNull)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	_, installs := readFiles(t, map[string]string{"all.yaml": string(out)})
	return installs[0]
}

// contentOf lists what an install gives each account by default, what runs under that, and its CRDs.
func contentOf(found *Install) []string {
	var lines []string
	for _, account := range found.Accounts {
		for _, rule := range account.Rules {
			for right := range rule.Rights() {
				if !rule.IsOptional {
					lines = append(lines, fmt.Sprint(account.Name.String(), right, rule.IsLocal, rule.Doubt, len(account.Workloads) > 0))
				}
			}
		}
	}
	for _, d := range found.Definitions() {
		lines = append(lines, fmt.Sprint(d.Plural, d.Version, d.HasStatus))
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}
