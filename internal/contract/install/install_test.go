package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func roleText(name, resource string) string {
	return "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: " + name +
		"\nrules:\n- apiGroups:\n  - \"\"\n  resources:\n  - " + resource + "\n  verbs:\n  - get\n"
}

func bindingText(role, subject string) string {
	return "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nroleRef:\n  name: " + role + "\nsubjects:\n- kind: " + subject + "\n"
}

func read(t *testing.T, files map[string]string) *Shipped {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	found, err := Find(dir, dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Read(dir, found)
}

// granted lists the resources in the roles that count, and the names of the files that were not read.
func granted(s *Shipped) string {
	var words []string
	for _, rule := range s.Roles().Rules {
		words = append(words, rule.Resources...)
	}
	for _, unread := range s.Unread {
		words = append(words, "unread:"+filepath.Base(unread.File))
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

func TestAsPeopleSaveThem(t *testing.T) {
	documents := []string{roleText("manager", "pods"), roleText("editor", "secrets"), bindingText("manager", "ServiceAccount")}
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
	} {
		if got := granted(read(t, map[string]string{"config/rbac.yaml": text})); got != "pods" {
			t.Errorf("%s: got %q, want pods", name, got)
		}
	}
}

func TestWhichRolesCount(t *testing.T) {
	const chart = "name: operator\n"
	manager, bound := roleText("manager", "pods"), bindingText("manager", "ServiceAccount")
	labelled := strings.Replace(roleText("part", "nodes"), "metadata:\n", "metadata:\n  labels: {into: manager}\n", 1)
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"no bindings":     {map[string]string{"a.yaml": manager, "b.yml": roleText("editor", "secrets")}, "pods secrets"},
		"bound to a user": {map[string]string{"a.yaml": manager, "b.yaml": bound, "c.yaml": roleText("person", "secrets") + "---\n" + bindingText("person", "User")}, "pods"},
		"aggregated":      {map[string]string{"a.yaml": manager + "aggregationRule:\n  clusterRoleSelectors:\n  - matchLabels: {into: manager}\n", "b.yaml": bound, "c.yaml": labelled, "d.yaml": roleText("other", "secrets")}, "nodes pods"},
		"a prefixed name": {map[string]string{"a.yaml": manager, "b.yaml": bindingText("op-manager", "ServiceAccount"), "c.yaml": roleText("editor", "secrets")}, "pods"},
		"an inline patch": {map[string]string{
			"a.yaml": manager, "b.yaml": bound,
			"kustomization.yaml": "patches:\n- patch: |-\n    - op: add\n      path: /rules/-\n      value: {apiGroups: [a], resources: [nodes], verbs: [get]}\n",
		}, "nodes pods"},
		"a patch to a part of a rule": {map[string]string{"a.yaml": manager, "b.yaml": "- {op: add, path: /rules/0/verbs/-, value: list}\n"}, "pods unread:b.yaml"},
		"tests":                       {map[string]string{"a.yaml": manager, "test/b.yaml": roleText("manager", "secrets")}, "pods"},
		"a nested module":             {map[string]string{"a.yaml": manager, "tool/go.mod": "", "tool/b.yaml": roleText("manager", "secrets")}, "pods secrets"},
		"spare examples":              {map[string]string{"a.yaml": manager, "b.yaml": bound, "examples/c.yaml": roleText("manager", "secrets")}, "pods"},
		"only examples":               {map[string]string{"examples/a.yaml": manager, "examples/b.yaml": bound}, "pods"},
		"a damaged role":              {map[string]string{"a.yaml": manager + "- [\n"}, "unread:a.yaml"},
		"an oversize file":            {map[string]string{"a.yaml": manager + strings.Repeat("#", maxFileSize)}, "unread:a.yaml"},
		"rules from values": {map[string]string{
			"c/Chart.yaml": chart, "c/values.yaml": "extra:\n- {apiGroups: [\"\"], resources: [nodes], verbs: [get]}\n",
			"c/templates/a.yaml": manager + "{{- toYaml .Values.extra | nindent 0 }}\n",
		}, "nodes pods"},
		"included rules": {map[string]string{
			"c/Chart.yaml": chart, "c/templates/_rules.tpl": "{{ define \"rules\" }}\n- {apiGroups: [\"\"], resources: [nodes], verbs: [get]}\n{{ end }}",
			"c/templates/a.yaml": manager + "{{ include \"rules\" . }}\n",
		}, "nodes pods"},
		"a resource that is chosen on installing": {map[string]string{"c/Chart.yaml": chart, "c/templates/a.yaml": roleText("manager", "{{ .Release.Name }}")}, "*"},
		"rules from a file":                       {map[string]string{"c/Chart.yaml": chart, "c/templates/a.yaml": manager + "{{ .Files.Get \"rules\" }}\n"}, "pods unread:a.yaml"},
		"an endless template": {map[string]string{
			"c/Chart.yaml": chart, "c/templates/a.yaml": "{{ define \"again\" }}{{ template \"again\" }}{{ template \"again\" }}{{ end }}" + manager + "{{ template \"again\" }}\n",
		}, "pods unread:a.yaml"},
	} {
		if got := granted(read(t, c.files)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestStockRole(t *testing.T) {
	if got := read(t, map[string]string{"a.yaml": bindingText("cluster-admin", "ServiceAccount")}).Roles().Stock; got != "cluster-admin" {
		t.Errorf("got %q", got)
	}
}

func TestDefinitions(t *testing.T) {
	const start = "kind: CustomResourceDefinition\nspec:\n  group: example.com\n  names: {kind: Redis, plural: redis}\n"
	for text, want := range map[string]string{
		"  versions:\n  - name: v1\n    schema:\n      openAPIV3Schema:\n        type: object\n    subresources:\n      status: {}\n  - name: v2\n": "redis/v1:true redis/v2:false ",
		"  version: v1\n  subresources: {status: {}}\n":                "redis/v1:true ",
		"  versions:\n  - {name: v1, subresources: {scale: {a: b}}}\n": "redis/v1:false ",
	} {
		var got string
		for _, d := range read(t, map[string]string{"crd.yaml": start + text}).Definitions {
			got += fmt.Sprintf("%s/%s:%t ", d.Plural, d.Version, d.HasStatus)
		}
		if got != want {
			t.Errorf("got %q, want %q, from\n%s", got, want, text)
		}
	}
}

func TestPatchedDefinitions(t *testing.T) {
	for text, want := range map[string]bool{
		"- {op: add, path: /spec/versions/0/subresources, value: {status: {}}}\n":                       true,
		"kind: CustomResourceDefinition\nspec:\n  versions: [{name: v1, subresources: {status: {}}}]\n": true,
		"kind: CustomResourceDefinition\nspec:\n  conversion: {strategy: Webhook}\n":                    false,
	} {
		if got := read(t, map[string]string{"patch.yaml": text}).PatchesSubresources; got != want {
			t.Errorf("got %t for\n%s", got, text)
		}
	}
}

func TestMisspeltKindIsNamed(t *testing.T) {
	for _, kind := range []string{"clusterrole", "ClusterRole.", ""} {
		name := filepath.Join(t.TempDir(), "role.yaml")
		text := "apiVersion: rbac.authorization.k8s.io/v1\nkind: " + kind + "\nrules: [{apiGroups: [apps], resources: [deployments], verbs: [get]}]\n"
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := granted(ReadAll([]string{name})); got != "unread:role.yaml" {
			t.Errorf("kind %q gives %q", kind, got)
		}
	}
}
