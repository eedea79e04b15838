package reconcileutil

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// desiredObject is a pointer to an API type's struct.
type desiredObject interface {
	metav1.Object
	runtime.Object
}

// Loan is a desired object that has been given keys for one write. They are taken back
// afterwards, so that a retry, a second write or another workload does not get them as its own.
type Loan[T desiredObject] struct {
	obj T
	// before and lent hold the maps as they were, and as they are written.
	before, lent map[Map]map[string]string
}

// Merged gives desired, which is about to be written over live, the foreign keys of that and the record.
func Merged[T desiredObject](desired T, live metav1.Object, names ...Map) Loan[T] {
	return lend(desired, Snapshot(live, names...), names)
}

// Recorded gives desired, which is about to be created, the record of its keys.
func Recorded[T desiredObject](desired T, names ...Map) Loan[T] {
	return lend(desired, Snapshot(desired, names...), names)
}

// RecordedAs is Recorded for a creation of many types. An object that is no Kind is left as it is.
func RecordedAs[Kind, T desiredObject](desired T, names ...Map) Loan[T] {
	if _, ok := desiredObject(desired).(Kind); !ok {
		return Loan[T]{obj: desired}
	}
	return Recorded(desired, names...)
}

func lend[T desiredObject](obj T, foreign Foreign, names []Map) Loan[T] {
	read := func() map[Map]map[string]string {
		held := map[Map]map[string]string{ObjectAnnotations: obj.GetAnnotations()}
		for _, name := range names {
			name, _ = name.split()
			held[name] = name.get(obj)
		}
		return held
	}
	loan := Loan[T]{obj: obj, before: read()}
	foreign.MergeInto(obj)
	loan.lent = read()
	for name, entries := range loan.lent {
		loan.lent[name] = maps.Clone(entries) // the server's reply may be decoded into the object's own
	}
	return loan
}

// During takes the error of the write, ends the loan, and returns the error.
func (l Loan[T]) During(err error) error {
	l.end()
	return err
}

// Copy returns a copy to write, for a client that leaves its argument alone, and ends the loan.
func (l Loan[T]) Copy() T {
	defer l.end()
	copied, _ := l.obj.DeepCopyObject().(T)
	return copied
}

func (l Loan[T]) end() {
	for name, before := range l.before {
		rest := without(name.get(l.obj), func(key string) bool {
			_, isLent := l.lent[name][key]
			_, wasThere := before[key]
			return isLent && !wasThere
		})
		if maps.Equal(rest, before) {
			rest = before // the very map, which may be shared, and may be empty and not nil
		}
		name.set(l.obj, rest)
	}
}
