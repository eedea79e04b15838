package reconcileutil

import (
	"context"
	"errors"
	"math/rand"
	"reflect"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
)

// Object is any Kubernetes object.
type Object interface {
	metav1.Object
	runtime.Object
}

// After a Conflict, the wait before each further attempt is random and at most
// this long, doubled each time: about 0.3 s in all on average.
const (
	retries   = 7
	firstWait = 5 * time.Millisecond
)

// conflicted is a write that has met a Conflict.
type conflicted[T Object] struct {
	ours   T
	status bool
	// latest and base read past any cache. base gives the version that ours started from.
	latest func() (T, error)
	base   func() (T, error)
	send   func(merged T) (T, error)
}

// retry repeats the write on top of the latest version for as long as that is
// safe. Whenever it cannot tell, it returns the original Conflict.
func (w conflicted[T]) retry(ctx context.Context, conflict error) (T, error) {
	var base, none T
	for attempt := 0; attempt < retries; attempt++ {
		latest, err := w.latest()
		if err == nil && attempt == 0 {
			base, err = w.base()
		}
		if err != nil {
			break
		}
		before, ours, current := toFields(base), toFields(w.ours), toFields(latest)
		if before == nil || ours == nil || current == nil {
			break
		}
		merged, safe := rebase(before, ours, current, w.status)
		if !safe {
			break
		}
		if equal(merged, current) {
			return latest, nil
		}
		if fill(latest, merged) != nil {
			break
		}
		if stored, err := w.send(latest); !apierrors.IsConflict(err) {
			return stored, err
		}
		select {
		case <-ctx.Done():
			return none, conflict
		case <-time.After(time.Duration(rand.Int63n(int64(firstWait << attempt)))): //nolint:gosec // jitter
		}
	}
	return none, conflict
}

// atVersion selects one object as it was at a resourceVersion.
func atVersion(name, version string) metav1.ListOptions {
	return metav1.ListOptions{
		FieldSelector:        "metadata.name=" + name,
		ResourceVersion:      version,
		ResourceVersionMatch: metav1.ResourceVersionMatchExact,
	}
}

// onlyItem returns the result of listing with atVersion.
func onlyItem(found runtime.Object, version string) (Object, error) {
	items, err := meta.ExtractList(found)
	if err == nil && len(items) == 1 {
		if item, ok := items[0].(Object); ok && item.GetResourceVersion() == version {
			return item, nil
		}
	}
	return nil, errors.New("the version that was read is not to be had")
}

// Refresh is the option that AlsoRefresh returns.
type Refresh struct{ other Object }

// AlsoRefresh makes a write give another copy of the object the new version and
// the part that was saved, so that the copy can be written next. If the write
// needed a retry, the copy lacks someone's change, and keeps its old version.
func AlsoRefresh(other Object) Refresh { return Refresh{other} }

func refresh[Option any](stored Object, status bool, options []Option) error {
	for _, option := range options {
		r, ok := any(option).(Refresh)
		if !ok {
			continue
		}
		saved, other := toFields(stored), toFields(r.other)
		if saved == nil || other == nil {
			return errors.New("the object cannot be converted to JSON")
		}
		if status {
			saved, other = other, saved
		}
		saved["status"] = other["status"]
		if err := fill(r.other, saved); err != nil {
			return err
		}
		r.other.SetResourceVersion(stored.GetResourceVersion())
	}
	return nil
}

// toFields returns nil if obj cannot be converted. It and fill go through JSON text,
// as clients do: the unstructured converter treats embedded pointers differently.
func toFields(obj Object) fields {
	var converted fields
	if text, err := json.Marshal(obj); err != nil || json.Unmarshal(text, &converted) != nil {
		return nil
	}
	return converted
}

// fill replaces all of obj's content, or none of it.
func fill(obj Object, content fields) error {
	if unstructured, ok := obj.(runtime.Unstructured); ok {
		unstructured.SetUnstructuredContent(content)
		return nil
	}
	filled := reflect.New(reflect.TypeOf(obj).Elem())
	text, err := json.Marshal(content)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, filled.Interface()); err != nil {
		return err
	}
	reflect.ValueOf(obj).Elem().Set(filled.Elem())
	return nil
}
