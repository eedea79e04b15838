package server_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(apiextensionsv1.AddToScheme(scheme))
}

// field reads a path through the kind's Go type, which ties the table's spelling to the probe's JSON.
// A path through a list means its first item. The result is nil if the path ends early.
func field(t *testing.T, object *unstructured.Unstructured, path string) any {
	t.Helper()
	typed, err := scheme.New(object.GroupVersionKind())
	must(t, "finding the Go type", err)
	must(t, "converting to the Go type", runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed))
	v := reflect.ValueOf(typed)
	for step := range strings.SplitSeq(path, ".") {
		if v.Kind() == reflect.Slice && v.Len() > 0 {
			v = v.Index(0)
		}
		if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
			return nil
		}
		if v = v.FieldByName(step); !v.IsValid() {
			t.Fatalf("%T has no field %s", typed, path)
		}
	}
	return v.Interface()
}

func isUnset(value any) bool { return value == nil || reflect.ValueOf(value).IsZero() }

// holds reports whether a stored value is the wanted one, but for the server's defaults.
func holds(stored, wanted any) bool { return equality.Semantic.DeepDerivative(wanted, stored) }

func show(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return string(data)
}
