package reconcileutil

import (
	"errors"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// writes has a streak for each object at each write, so that two writes in one pass do not count twice.
var writes streaks

// refused holds, for each object, the version that its last counted write has met a Conflict with.
var refused sync.Map

// lastMet holds when each write has last met a Conflict. That of a deleted object never succeeds, so it is forgotten after keptFor.
var lastMet sync.Map

const keptFor = 24 * time.Hour

type objectKey struct {
	kind            reflect.Type
	namespace, name string
}

type write struct {
	object objectKey
	file   string
	line   int
	isEcho bool
}

// writeOfCaller names the write that the caller of its caller has made.
func writeOfCaller(obj metav1.Object, isEcho bool) write {
	_, file, line, _ := runtime.Caller(2)
	return write{objectKey{reflect.TypeOf(obj), obj.GetNamespace(), obj.GetName()}, file, line, isEcho}
}

func (w write) count(version string, err error) error {
	conflict := lockConflict(err)
	stale, _ := refused.Load(w.object)
	switch {
	case conflict == nil:
		w.forget()
	case !w.isEcho || stale == version:
		forgetBefore(time.Now().Add(-keptFor))
		lastMet.Store(w, time.Now())
		extend(&writes, w, conflict)
		refused.Store(w.object, version)
	}
	return err
}

func (w write) forget() {
	writes.Delete(w)
	lastMet.Delete(w)
	refused.Delete(w.object)
}

func forgetBefore(limit time.Time) {
	lastMet.Range(func(key, stored any) bool {
		w, _ := key.(write)
		if met, _ := stored.(time.Time); met.Before(limit) {
			w.forget()
		}
		return true
	})
}

// Count returns the error from writing obj as it is, and counts the Conflicts in a row.
// It is for a write that the code repeats in a later pass, with a requeue of its own.
func Count(obj metav1.Object, err error) error {
	return writeOfCaller(obj, false).count(obj.GetResourceVersion(), err)
}

// Echo is Count for a write that may follow a counted one. It only counts a Conflict of the very version that that has met one with.
func Echo(obj metav1.Object, err error) error {
	return writeOfCaller(obj, true).count(obj.GetResourceVersion(), err)
}

// CountTyped is Count for a write that also returns the object.
func CountTyped[T metav1.Object](obj T) func(T, error) (T, error) {
	w := writeOfCaller(obj, false)
	return func(saved T, err error) (T, error) { return saved, w.count(obj.GetResourceVersion(), err) }
}

// EchoTyped is Echo for such a write.
func EchoTyped[T metav1.Object](obj T) func(T, error) (T, error) {
	w := writeOfCaller(obj, true)
	return func(saved T, err error) (T, error) { return saved, w.count(obj.GetResourceVersion(), err) }
}

// Counted reports whether err need not be logged or recorded: it is a Conflict that
// Count has seen, and the write has not been failing for long.
func Counted(err error) bool {
	conflict := lockConflict(err)
	return conflict != nil && writes.has(func(conflicts []error) bool {
		isSeen := slices.ContainsFunc(conflicts, func(seen error) bool { return errors.Is(seen, conflict) })
		return isSeen && len(conflicts) <= quietPasses
	})
}
