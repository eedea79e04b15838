package reconcileutil

import (
	"context"
	"maps"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

const replays = 4

// Replay runs decide, which looks at obj, changes it and writes it. After a Conflict it loads the
// latest version into obj and runs decide again. reader may be nil: see loadNewer.
func Replay[Result any](
	ctx context.Context, c client.Client, reader client.Reader, obj client.Object, decide func() (Result, error),
) (Result, error) {
	asRead, _ := obj.DeepCopyObject().(client.Object)
	result, err := decide()
	for left := replays; left > 0 && lockConflict(err) != nil; left-- {
		if !loadNewer(ctx, c, reader, asRead, obj) {
			break
		}
		result, err = decide()
	}
	return result, err
}

// Rereader returns the reader for one conflict retry. Its first Get is c's. The later ones
// look past the cache, which may hold the same stale version for the whole retry.
func Rereader(c client.Client, reader client.Reader) client.Reader {
	return &rereader{Client: c, reader: reader}
}

type rereader struct {
	client.Client
	reader   client.Reader
	retrying bool
}

func (r *rereader) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	err := r.Client.Get(ctx, key, obj, opts...)
	if err == nil && r.retrying {
		loadNewer(ctx, r.Client, r.reader, obj, obj)
	}
	r.retrying = true
	return err
}

// loadNewer fills obj with the server's version of cached, and reports whether it did.
//
// It reads through reader. If that is nil it asks c for the status subresource, which gives the
// whole object and is never cached. That needs the verb "get" on RESOURCE/status.
func loadNewer(ctx context.Context, c client.Client, reader client.Reader, cached, obj client.Object) bool {
	kind := cached.GetObjectKind().GroupVersionKind()
	empty := reflect.New(reflect.TypeOf(cached).Elem()).Interface()
	latest, _ := empty.(client.Object)
	latest.GetObjectKind().SetGroupVersionKind(kind)
	var err error
	if reader != nil {
		err = reader.Get(ctx, client.ObjectKeyFromObject(cached), latest)
	} else {
		err = c.SubResource("status").Get(ctx, cached, latest)
	}
	if err != nil || latest.GetResourceVersion() == obj.GetResourceVersion() || !passesSameFilters(cached, latest) {
		return false
	}
	latest.GetObjectKind().SetGroupVersionKind(kind)
	reflect.ValueOf(obj).Elem().Set(reflect.ValueOf(latest).Elem())
	return true
}

// passesSameFilters reports whether the cache's selectors and the controller's predicates,
// which are part of the decision too, would take both versions alike.
func passesSameFilters(a, b client.Object) bool {
	return a.GetUID() == b.GetUID() && a.GetGeneration() == b.GetGeneration() &&
		a.GetDeletionTimestamp().Equal(b.GetDeletionTimestamp()) &&
		maps.Equal(a.GetLabels(), b.GetLabels()) && maps.Equal(a.GetAnnotations(), b.GetAnnotations())
}
