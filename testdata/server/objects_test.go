package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var names atomic.Int64

func newName() string { return fmt.Sprint("sample-", names.Add(1)) }

// build returns the sample under a name, with the patches applied.
func (k kind) build(t *testing.T, name string, patches ...document) *unstructured.Unstructured {
	t.Helper()
	version := schema.GroupVersion{Group: k.Group, Version: k.Version}
	content := merge(document{"apiVersion": version.String(), "kind": k.Kind, "metadata": document{"name": name}}, k.Object)
	for _, patch := range patches {
		content = merge(content, patch)
	}
	object := &unstructured.Unstructured{}
	must(t, "decoding the sample", object.UnmarshalJSON(encode(t, name, content)))
	return object
}

func encode(t *testing.T, name string, content document) []byte {
	t.Helper()
	data, err := json.Marshal(content)
	must(t, "encoding the sample", err)
	return bytes.ReplaceAll(data, []byte("$NAME"), []byte(name))
}

// merge applies a JSON merge patch to a copy, since tests share the samples.
func merge(base, patch document) document {
	merged := document{}
	maps.Copy(merged, base)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case document:
			inner, _ := merged[key].(document)
			merged[key] = merge(inner, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

func hasCondition(object *unstructured.Unstructured, name string) bool {
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	return slices.ContainsFunc(conditions, func(item any) bool {
		condition, _ := item.(document)
		return condition["type"] == name && condition["status"] == "True"
	})
}
