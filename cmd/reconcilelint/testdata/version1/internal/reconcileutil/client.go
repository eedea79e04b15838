package reconcileutil

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Update is c.Update, retried after a Conflict if that loses nobody's change.
// Like all the writes here, it can only retry if c is a whole client.Client.
func Update(ctx context.Context, c client.Writer, obj client.Object, opts ...client.UpdateOption) error {
	return write(ctx, c, obj, false, nil, opts, func(obj client.Object, _ client.Patch) error {
		return c.Update(ctx, obj, opts...)
	})
}

// UpdateStatus is c.Status().Update, retried like Update.
func UpdateStatus(ctx context.Context, c client.StatusClient, obj client.Object, opts ...client.SubResourceUpdateOption) error {
	return write(ctx, c, obj, true, nil, opts, func(obj client.Object, _ client.Patch) error {
		return c.Status().Update(ctx, obj, opts...)
	})
}

// Patch is c.Patch, retried like Update if the patch has an optimistic lock.
func Patch(ctx context.Context, c client.Writer, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	return write(ctx, c, obj, false, patch, opts, func(obj client.Object, patch client.Patch) error {
		return c.Patch(ctx, obj, patch, opts...)
	})
}

// PatchStatus is c.Status().Patch, retried like Patch.
func PatchStatus(
	ctx context.Context, c client.StatusClient, obj client.Object, patch client.Patch, opts ...client.SubResourcePatchOption,
) error {
	return write(ctx, c, obj, true, patch, opts, func(obj client.Object, patch client.Patch) error {
		return c.Status().Patch(ctx, obj, patch, opts...)
	})
}

func write[Client, Option any](
	ctx context.Context, c Client, obj client.Object, status bool, patch client.Patch, opts []Option,
	send func(client.Object, client.Patch) error,
) error {
	conflict := send(obj, patch)
	if conflict == nil {
		return refresh(obj, status, opts)
	}
	whole, ok := any(c).(client.Client)
	if !ok || !apierrors.IsConflict(conflict) {
		return conflict
	}
	version, body := obj.GetResourceVersion(), fields{}
	if patch != nil {
		data, err := patch.Data(obj)
		if err != nil || patch.Type() == types.ApplyPatchType || json.Unmarshal(data, &body) != nil {
			return conflict
		}
		version, _ = metadata(body)["resourceVersion"].(string)
	}
	if version == "" {
		return conflict
	}
	stored, err := conflicted[client.Object]{
		ours: obj, status: status,
		latest: func() (client.Object, error) {
			return like(obj)(readLatest(ctx, whole, client.ObjectKeyFromObject(obj), obj))
		},
		base: func() (client.Object, error) { return like(obj)(readVersion(ctx, whole, obj, version)) },
		send: func(merged client.Object) (client.Object, error) {
			if patch == nil {
				return merged, send(merged, nil)
			}
			// The same patch, locked to the new version. A merge patch replaces a whole list.
			meta := metadata(body)
			meta["resourceVersion"] = merged.GetResourceVersion()
			if _, ok := meta["finalizers"]; ok {
				meta["finalizers"] = merged.GetFinalizers()
			}
			data, err := json.Marshal(body)
			if err != nil || removesAllKeys(meta) {
				return nil, conflict
			}
			return merged, send(merged, client.RawPatch(patch.Type(), data))
		},
	}.retry(ctx, conflict)
	if err != nil {
		return err
	}
	return fill(obj, toFields(stored))
}

// removesAllKeys reports whether a patch would also remove keys that were added since.
func removesAllKeys(meta fields) bool {
	labels, hasLabels := meta["labels"]
	annotations, hasAnnotations := meta["annotations"]
	return hasLabels && labels == nil || hasAnnotations && annotations == nil
}

// Get reads an object past the cache where c allows that, and otherwise is c.Get.
// Unlike the cache, it also finds objects that the cache's selectors leave out.
func Get(ctx context.Context, c client.Reader, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	if whole, ok := c.(client.Client); ok {
		if latest, err := readLatest(ctx, whole, key, obj, opts...); err == nil {
			return fill(obj, toFields(latest))
		}
	}
	return c.Get(ctx, key, obj, opts...)
}

// readLatest reads obj's kind as unstructured, which the manager's client does not cache.
func readLatest(ctx context.Context, c client.Client, key client.ObjectKey, obj client.Object, opts ...client.GetOption) (Object, error) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		return nil, err
	}
	// With Cache.Unstructured set it does, and would start an informer. So ask for a
	// "widgetList": a direct read drops the suffix and finds the kind by its lower-case
	// alias, while a cache fails at once. A fake client knows no such alias.
	alias := kind.GroupVersion().WithKind(strings.ToLower(kind.Kind))
	if alias == kind || c.RESTMapper() == nil {
		return nil, errors.New("the client cannot read past its cache")
	}
	if _, err := c.RESTMapper().RESTMapping(alias.GroupKind(), alias.Version); err != nil {
		return nil, err
	}
	latest := &unstructured.Unstructured{Object: fields{"items": []any{}}}
	latest.SetGroupVersionKind(kind.GroupVersion().WithKind(alias.Kind + "List"))
	if err := direct(c).Get(ctx, key, latest, opts...); err != nil {
		return nil, err
	}
	latest.SetGroupVersionKind(kind)
	return latest, nil
}

func readVersion(ctx context.Context, c client.Client, obj client.Object, version string) (Object, error) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		return nil, err
	}
	found, options := &unstructured.UnstructuredList{}, atVersion(obj.GetName(), version)
	found.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := direct(c).List(ctx, found, &client.ListOptions{Namespace: obj.GetNamespace(), Raw: &options}); err != nil {
		return nil, err
	}
	return onlyItem(found, version)
}

// like converts what a read returns to obj's type, so that all versions have the same fields.
func like(obj client.Object) func(Object, error) (client.Object, error) {
	return func(read Object, err error) (client.Object, error) {
		if err != nil {
			return nil, err
		}
		converted, _ := obj.DeepCopyObject().(client.Object)
		return converted, fill(converted, toFields(read))
	}
}

// The methods that make Refresh an option. It sets nothing in the request.

func (Refresh) ApplyToUpdate(*client.UpdateOptions)                       {}
func (Refresh) ApplyToPatch(*client.PatchOptions)                         {}
func (Refresh) ApplyToSubResourceUpdate(*client.SubResourceUpdateOptions) {}
func (Refresh) ApplyToSubResourcePatch(*client.SubResourcePatchOptions)   {}

// WithReader makes the writes here re-read through reader, unless that is nil.
func WithReader(c client.Client, reader client.Reader) client.Client { return withReader{c, reader} }

type withReader struct {
	client.Client
	reader client.Reader
}

func direct(c client.Client) client.Reader {
	if with, ok := c.(withReader); ok && with.reader != nil {
		return with.reader
	}
	return c
}

// Retrying returns a client whose Update and Patch, also of the status, are those here.
func Retrying(c client.Client) client.Client { return retrying{c} }

type retrying struct{ client.Client }

func (r retrying) Update(ctx context.Context, obj client.Object, opts ...client.UpdateOption) error {
	return Update(ctx, r.Client, obj, opts...)
}

func (r retrying) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	return Patch(ctx, r.Client, obj, patch, opts...)
}

func (r retrying) Status() client.SubResourceWriter {
	return retryingStatus{r.Client.Status(), r.Client}
}

type retryingStatus struct {
	client.SubResourceWriter
	client client.Client
}

func (r retryingStatus) Update(ctx context.Context, obj client.Object, opts ...client.SubResourceUpdateOption) error {
	return UpdateStatus(ctx, r.client, obj, opts...)
}

func (r retryingStatus) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.SubResourcePatchOption) error {
	return PatchStatus(ctx, r.client, obj, patch, opts...)
}
