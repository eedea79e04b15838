package server_test

import (
	"context"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
)

// strict makes a misspelt field an error, where it would look like a change without effect.
const strict = metav1.FieldValidationStrict

// namespace is new, since the server makes its own only after it has started.
var namespace string

func createNamespace(t *testing.T) {
	t.Helper()
	namespace = newName()
	object := &unstructured.Unstructured{}
	object.SetName(namespace)
	object.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Namespace"))
	_, err := objects.Resource(corev1.SchemeGroupVersion.WithResource("namespaces")).Create(t.Context(), object, metav1.CreateOptions{})
	must(t, "creating the namespace", err)
}

// kind is a row with its sample, and its endpoint on the server.
type kind struct {
	row
	sample
	endpoint    dynamic.ResourceInterface
	listsStatus bool
}

func discover(t *testing.T, r row, s sample) kind {
	t.Helper()
	if s.Version == "" {
		s.Version = "v1"
	}
	version := schema.GroupVersion{Group: r.Group, Version: s.Version}
	list, err := resources.ServerResourcesForGroupVersion(version.String())
	must(t, "discovering "+version.String(), err)
	served := list.APIResources
	// Only a subresource has no singular name.
	i := slices.IndexFunc(served, func(a metav1.APIResource) bool { return a.Kind == r.Kind && a.SingularName != "" })
	if i < 0 {
		t.Fatalf("%s does not serve the kind", version)
	}
	isStatus := func(a metav1.APIResource) bool { return a.Name == served[i].Name+"/status" }
	resource := objects.Resource(version.WithResource(served[i].Name))
	k := kind{row: r, sample: s, endpoint: resource, listsStatus: slices.ContainsFunc(served, isStatus)}
	if served[i].Namespaced {
		k.endpoint = resource.Namespace(namespace)
	}
	return k
}

// tryCreate returns what a create would store, and leaves the name free.
func (k kind) tryCreate(t *testing.T, object *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	reply, err := k.endpoint.Create(t.Context(), object, metav1.CreateOptions{FieldValidation: strict, DryRun: []string{metav1.DryRunAll}})
	must(t, "unsound probe: creating with the changed value", err)
	return reply
}

func (k kind) create(t *testing.T, object *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	reply, err := k.endpoint.Create(t.Context(), object, metav1.CreateOptions{FieldValidation: strict})
	must(t, "creating the sample", err)
	if k.Awaits != "" {
		isReady := func(context.Context) (bool, error) { return hasCondition(k.get(t, reply.GetName()), k.Awaits), nil }
		must(t, "awaiting "+k.Awaits, wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, time.Minute, true, isReady))
	}
	return reply
}

func (k kind) get(t *testing.T, name string) *unstructured.Unstructured {
	t.Helper()
	object, err := k.endpoint.Get(t.Context(), name, metav1.GetOptions{})
	must(t, "reading", err)
	return object
}

func (k kind) patch(t *testing.T, name string, patch []byte) error {
	_, err := k.endpoint.Patch(t.Context(), name, types.MergePatchType, patch, metav1.PatchOptions{FieldValidation: strict})
	return err
}

// updateStatus retries, since the server's own controllers write to some kinds.
func (k kind) updateStatus(t *testing.T, name string, patch document) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		object := k.get(t, name)
		object.Object = merge(object.Object, patch)
		_, err := k.endpoint.UpdateStatus(t.Context(), object, metav1.UpdateOptions{FieldValidation: strict})
		return err
	})
}
