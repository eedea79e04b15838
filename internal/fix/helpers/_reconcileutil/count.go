package reconcileutil

import (
	"errors"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type objectKey struct {
	kind            reflect.Type
	namespace, name string
}

// Count returns the error from writing obj as it is, and counts the Conflicts in a row.
// It is for a write that the code repeats in a later pass, with a requeue of its own.
func Count(obj metav1.Object, err error) error {
	key := objectKey{reflect.TypeOf(obj), obj.GetNamespace(), obj.GetName()}
	if conflict := lockConflict(err); conflict != nil {
		extend(key, conflict)
	} else {
		streaks.Delete(key)
	}
	return err
}

// CountTyped is Count for a write that also returns the object.
func CountTyped[T metav1.Object](obj T) func(T, error) (T, error) {
	return func(saved T, err error) (T, error) { return saved, Count(obj, err) }
}

// Counted reports whether err need not be logged or recorded: it is a Conflict that
// Count has seen, and the write has not been failing for long.
func Counted(err error) bool {
	conflict := lockConflict(err)
	return conflict != nil && anyStreak(func(conflicts []error) bool {
		isSeen := slices.ContainsFunc(conflicts, func(seen error) bool { return errors.Is(seen, conflict) })
		return isSeen && len(conflicts) <= quietPasses
	})
}
