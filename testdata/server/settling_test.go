package server_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const defaultsFile, resourcesFile = "../../internal/knowledge/kube/defaults.txt", "../../internal/knowledge/kube/resources.txt"

// testGeneration wants a kind that is said to have none to have none, even once it has been updated.
func testGeneration(t *testing.T, k kind) {
	name := k.create(t, k.build(t, newName())).GetName()
	must(t, "changing a label", k.patch(t, name, []byte(`{"metadata": {"labels": {"probe": "set"}}}`)))
	if generation := k.get(t, name).GetGeneration(); k.LacksGeneration && generation != 0 {
		t.Errorf("the table says that it has no generation, but that is %d", generation)
	}
}

func testVersion(t *testing.T, k kind) {
	object := k.create(t, k.build(t, newName()))
	object.SetResourceVersion("")
	_, err := k.endpoint.Update(t.Context(), object, metav1.UpdateOptions{})
	if isRefused := apierrors.IsInvalid(err) && strings.Contains(err.Error(), "resourceVersion"); isRefused != k.NeedsVersion {
		t.Errorf("needsVersion is %t, but an update with no version returns %v", k.NeedsVersion, err)
	}
}

// bare has all the parts that the table of defaults is about, and sets none of its fields.
var bare = map[string]document{
	"Service": {"spec": document{"ports": []any{document{"port": 80}}}},
	"StatefulSet": {"spec": document{
		"volumeClaimTemplates": []any{document{
			"metadata": document{"name": "data"}, "spec": document{"accessModes": []any{"ReadWriteOnce"}, "resources": document{"requests": document{"storage": "1Gi"}}},
		}},
		"template": document{"spec": document{"containers": []any{document{
			"name": "main", "image": "main", "ports": []any{document{"containerPort": 80}},
			"env":           []any{document{"name": "POD", "valueFrom": document{"fieldRef": document{"fieldPath": "metadata.name"}}}},
			"livenessProbe": document{"httpGet": document{"port": 80}},
		}}}},
	}},
}

func TestDefaults(t *testing.T) {
	const pod = "Spec.Template.Spec."
	holders := map[string]string{"container": pod + "Containers.", "probe": pod + "Containers.LivenessProbe.", "pod": pod, "StatefulSet": "Spec.", "Service": "Spec."}
	rows, samples := load[[]row](t, tableFile), load[map[string]sample](t, samplesFile)
	createNamespace(t)
	for _, words := range lines(t, defaultsFile) {
		name, path := "StatefulSet", holders[words[0]]+strings.ReplaceAll(words[1], ".*", "")
		if words[0] == "Service" {
			name = words[0]
		}
		volume := document{"name": "keys", "secret": document{"secretName": "keys"}}
		if strings.Contains(path, "ConfigMap") {
			volume = document{"name": "keys", "configMap": document{"name": "keys"}}
		}
		patches := []document{bare[name]}
		if name == "StatefulSet" {
			patches = append(patches, document{"spec": document{"template": document{"spec": document{"volumes": []any{volume}}}}})
		}
		k := discover(t, rows[slices.IndexFunc(rows, func(r row) bool { return r.Kind == name })], samples[name])
		sent := k.build(t, newName(), patches...)
		if before, after := field(t, sent, path), field(t, k.create(t, sent), path); !isUnset(before) || isUnset(after) {
			t.Errorf("the server turns %s from %s into %s", path, show(before), show(after))
		}
	}
}

// TestResources wants the list to have all that is served, since a grant on anything else is called a mistake.
func TestResources(t *testing.T) {
	listed := map[string][]string{}
	for _, words := range lines(t, resourcesFile) {
		listed[strings.TrimSuffix(words[0], "core")] = words[1:]
	}
	_, served, err := resources.ServerGroupsAndResources()
	must(t, "discovering", err)
	for _, list := range served {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		must(t, "parsing", err)
		for _, resource := range list.APIResources {
			name, _, _ := strings.Cut(resource.Name, "/")
			if names, isBuiltIn := listed[version.Group]; !slices.Contains(names, name) && (isBuiltIn || !strings.Contains(version.Group, "example")) {
				t.Errorf("%s of %q is not listed", name, version.Group)
			}
		}
	}
}

func lines(t *testing.T, file string) (all [][]string) {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, "reading", err)
	for line := range strings.Lines(string(text)) {
		all = append(all, strings.Fields(line))
	}
	return all
}
