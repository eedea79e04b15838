package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

func roleText(name, resource string) string {
	return "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: " + name +
		"\nrules:\n- apiGroups:\n  - \"\"\n  resources:\n  - " + resource + "\n  verbs:\n  - get\n"
}

func bindingText(role, kind, account string) string {
	return "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nroleRef:\n  name: " + role + "\nsubjects:\n- kind: " + kind + "\n  name: " + account + "\n"
}

func readFiles(t *testing.T, files map[string]string) (dir string, _ []*Install) {
	t.Helper()
	dir, tree := resolved(t.TempDir()), fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir, readFolder(t, dir)
}

func readFolder(t *testing.T, dir string) []*Install {
	t.Helper()
	search := Search{Repository: dir, Module: dir}
	found, err := search.Files()
	if err != nil {
		t.Fatal(err)
	}
	return search.Read(found)
}

// granted spells, for each install, the resources of each account. One that is in doubt has a "?", and an optional one a "+".
func granted(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, installs := readFiles(t, files)
	var lines []string
	for _, found := range installs {
		name, _ := filepath.Rel(dir, found.Path)
		for _, account := range found.Accounts {
			var words []string
			for _, rule := range account.Rules {
				for _, resource := range rule.Resources {
					switch {
					case rule.Doubt != "" && (resource == "*" || strings.HasSuffix(resource, "ods")):
						words = append(words, resource+"?")
					case rule.Doubt != "":
					case rule.IsOptional && !slices.Contains(words, resource):
						words = append(words, resource+"+")
					default:
						words = append(words, resource)
					}
				}
			}
			lines = append(lines, fmt.Sprint(name, []string(account.Name), ": ", strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), " ")))
		}
	}
	return strings.Join(lines, "; ")
}

func TestAsPeopleSaveThem(t *testing.T) {
	documents := []string{roleText("manager", "pods"), roleText("editor", "secrets"), bindingText("manager", "ServiceAccount", "op")}
	clean, list := strings.Join(documents, "---\n"), "apiVersion: v1\nkind: List\nitems:\n"
	for _, document := range documents {
		list += "- " + strings.ReplaceAll(strings.TrimSpace(document), "\n", "\n  ") + "\n"
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": clean, "List": list, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "byte-order mark": "\ufeff" + clean, "UTF-16": wide,
		"comments": "# a role\n" + strings.ReplaceAll(clean, "\n", " # note\n"), "empty documents": "---\n---\n" + clean + "---\n",
		"no final newline": strings.TrimSpace(clean), "quoted kinds": strings.ReplaceAll(clean, "kind: ClusterRole\n", "kind: \"ClusterRole\"\n"),
		"a fault in another object": clean + "---\nkind: Service\nspec: [\n", "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"anchors": strings.Replace(clean, "  resources:\n  - pods\n", "  resources:\n  - &first pods\n  - *first\n", 1),
	} {
		if got := granted(t, map[string]string{"rbac.yaml": text}); got != "rbac.yaml[op]: pods" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhichRolesCount(t *testing.T) {
	const chart, workload = "name: operator\n", "kind: Deployment\nspec: {template: {spec: {serviceAccountName: op}}}\n"
	manager, bound := roleText("manager", "pods"), bindingText("manager", "ServiceAccount", "op")
	whole := strings.Join([]string{manager, bound, workload, "kind: CustomResourceDefinition\nspec: {}\n"}, "---\n")
	addition := roleText("more", "nodes") + "---\n" + bindingText("more", "ServiceAccount", "op")
	labelled := strings.Replace(roleText("part", "nodes"), "metadata:\n", "metadata:\n  labels: {into: manager}\n", 1)
	type files = map[string]string
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"no bindings":     {files{"a.yaml": manager, "b.yml": roleText("editor", "secrets")}, ".: pods secrets"},
		"bound to a user": {files{"a.yaml": manager, "b.yaml": bound, "c.yaml": roleText("person", "secrets") + "---\n" + bindingText("person", "User", "ann")}, ".[op]: pods"},
		"two accounts":    {files{"a.yaml": manager, "b.yaml": bound, "c.yaml": roleText("read", "nodes") + "---\n" + bindingText("read", "ServiceAccount", "scraper")}, ".[op]: pods; .[scraper]: nodes"},
		"aggregated": {files{
			"a.yaml": manager + "aggregationRule:\n  clusterRoleSelectors:\n  - matchLabels: {into: manager}\n", "b.yaml": bound, "c.yaml": labelled, "d.yaml": roleText("other", "secrets"),
		}, ".[op]: nodes pods"},
		"an addition to a whole file": {files{"d/all.yaml": whole, "d/more.yaml": addition}, "d/all.yaml[op]: nodes pods"},
		"two whole files":             {files{"d/a.yaml": whole, "d/b.yaml": strings.Replace(whole, "pods", "nodes", 1)}, "d/a.yaml[op]: pods; d/b.yaml[op]: nodes"},
		"alternatives": {files{
			"d/wide.yaml": roleText("manager", "pods\n  - nodes\n  - secrets") + "---\n" + bound, "d/narrow.yaml": roleText("manager", "pods\n  - nodes") + "---\n" + bound,
		}, "d/narrow.yaml[op]: nodes pods; d/wide.yaml[op]: nodes pods secrets"},
		"a role that is not shipped": {files{"a.yaml": bindingText("elsewhere", "ServiceAccount", "op")}, "a.yaml[op]: *?"},
		"a built-in role":            {files{"a.yaml": bindingText("system:auth-delegator", "ServiceAccount", "op")}, "a.yaml[op]: subjectaccessreviews tokenreviews"},
		"a damaged role":             {files{"a.yaml": manager + "- [\n"}, "a.yaml: pods?"},
		"a misspelt kind":            {files{"a.yaml": strings.Replace(manager, "ClusterRole", "clusterrole", 1)}, "a.yaml: pods?"},
		"an oversize file":           {files{"a.yaml": manager + strings.Repeat("#", manifest.MaxSize)}, "a.yaml: *?"},
		"a remote base":              {files{"a.yaml": manager, "kustomization.yaml": "resources: [a.yaml, example.com/base]\n"}, ".: *? pods"},
		"an option of a chart": {files{
			"c/Chart.yaml": chart, "c/templates/a.yaml": manager + "{{- if .Values.nodes }}\n- {apiGroups: [\"\"], resources: [nodes], verbs: [get]}\n{{- end }}\n",
		}, "c: nodes+ pods"},
		"an endless template": {files{
			"c/Chart.yaml": chart, "c/templates/a.yaml": "{{ define \"again\" }}{{ template \"again\" }}{{ template \"again\" }}{{ end }}" + manager + "{{ template \"again\" }}\n",
		}, "c: *?"},
	} {
		if got := strings.ReplaceAll(granted(t, c.files), "[]", ""); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestDefinitions(t *testing.T) {
	const start = "kind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Redis, plural: redis}\n"
	for text, want := range map[string]string{
		"  versions:\n  - name: v1\n    schema:\n      openAPIV3Schema:\n        type: object\n    subresources:\n      status: {}\n  - name: v2\n": "redis/v1:true redis/v2:false ",
		"  version: v1\n  subresources: {status: {}}\n":                "redis/v1:true ",
		"  versions:\n  - {name: v1, subresources: {scale: {a: b}}}\n": "redis/v1:false ",
	} {
		var got strings.Builder
		_, installs := readFiles(t, map[string]string{"crd.yaml": start + text})
		for _, d := range installs[0].Definitions() {
			fmt.Fprintf(&got, "%s/%s:%t ", d.Plural, d.Version, d.HasStatus)
		}
		if got.String() != want {
			t.Errorf("got %q, want %q, from\n%s", got.String(), want, text)
		}
	}
}

func TestOtherDataIsNoInstall(t *testing.T) {
	if _, installs := readFiles(t, map[string]string{"kinds.json": `[{"group": "rbac.authorization.k8s.io", "kind": "ClusterRole"}]`}); len(installs) > 0 {
		t.Errorf("a table of kinds is taken for an install: %v", installs[0].Objects)
	}
}
