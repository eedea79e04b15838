package reconcileutil

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// resource is a pointer to an API type's struct.
type resource interface {
	metav1.Object
	runtime.Object
}

// CarryUpdate takes the error from writing saved, and returns it. After a success it gives stale,
// a copy that is written next, the new version and all that was saved. stale keeps its own status.
func CarryUpdate[T resource](saved, stale T, err error) error {
	if err == nil && saved.GetResourceVersion() != stale.GetResourceVersion() {
		updated := reflect.ValueOf(saved.DeepCopyObject()).Elem()
		copyStatus(updated, reflect.ValueOf(stale).Elem())
		reflect.ValueOf(stale).Elem().Set(updated)
	}
	return err
}

// CarryStatus is CarryUpdate after a write of the status. stale takes only that, and the version.
func CarryStatus[T resource](saved, stale T, err error) error {
	if err == nil && saved.GetResourceVersion() != stale.GetResourceVersion() {
		copyStatus(reflect.ValueOf(stale).Elem(), reflect.ValueOf(saved.DeepCopyObject()).Elem())
		stale.SetResourceVersion(saved.GetResourceVersion())
	}
	return err
}

// CarryTypedUpdate is CarryUpdate for a write that returns the saved object.
func CarryTypedUpdate[T resource](stale T) func(T, error) (T, error) {
	return func(saved T, err error) (T, error) { return saved, CarryUpdate(saved, stale, err) }
}

// CarryTypedStatus is CarryStatus for a write that returns the saved object.
func CarryTypedStatus[T resource](stale T) func(T, error) (T, error) {
	return func(saved T, err error) (T, error) { return saved, CarryStatus(saved, stale, err) }
}

func copyStatus(to, from reflect.Value) {
	if status := to.FieldByName("Status"); status.IsValid() {
		status.Set(from.FieldByName("Status"))
	}
}
