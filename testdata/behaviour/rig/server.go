package rig

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/validation/field"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/restmapper"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	widgetv1 "example.com/operator/api/v1"
)

var widgetVersion = schema.GroupVersion{Group: "example.com", Version: "v1"}

// server gives the fake client what a cure may rely on in a real cluster: managedFields,
// generations, discovery, reads of an earlier version, an update that changes nothing
// keeping its version, and no new finalizers during deletion.
type server struct {
	client, store client.WithWatch
	mu            sync.Mutex
	versions      map[string]client.Object
	changes       int
}

var scheme = newScheme()

func newScheme() *runtime.Scheme {
	known := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(known))
	known.AddKnownTypes(widgetVersion, &widgetv1.Widget{}, &widgetv1.WidgetList{})
	metav1.AddToGroupVersion(known, widgetVersion)
	return known
}

func newServer(store *fake.ClientBuilder) *server {
	mapper := restmapper.NewDiscoveryRESTMapper([]*restmapper.APIGroupResources{
		group("", "Pod", "ConfigMap", "Secret", "Service"), group("apps", "Deployment"), group(widgetVersion.Group, "Widget"),
	})
	s := &server{versions: map[string]client.Object{}}
	s.store = store.WithScheme(scheme).WithRESTMapper(mapper).WithStatusSubresource(&widgetv1.Widget{}).Build()
	funcs := aroundWrites(s.write)
	funcs.Get, funcs.List = s.get, s.list
	s.client = interceptor.NewClient(s.store, funcs)
	return s
}

func group(name string, kinds ...string) *restmapper.APIGroupResources {
	var resources []metav1.APIResource
	for _, kind := range kinds {
		resources = append(resources, metav1.APIResource{Name: strings.ToLower(kind) + "s", Kind: kind, Namespaced: true})
	}
	return &restmapper.APIGroupResources{
		Group:              metav1.APIGroup{Name: name, Versions: []metav1.GroupVersionForDiscovery{{Version: "v1"}}},
		VersionedResources: map[string][]metav1.APIResource{"v1": resources},
	}
}

// kindOf resolves a kind through discovery, as a real client does.
func (s *server) kindOf(obj runtime.Object) schema.GroupVersionKind {
	kind, _ := s.store.GroupVersionKindFor(obj)
	if meta.IsListType(obj) {
		kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	}
	for known := range s.store.Scheme().KnownTypes(kind.GroupVersion()) {
		if strings.ToLower(known) == kind.Kind {
			kind.Kind = known
		}
	}
	return kind
}

func (s *server) get(ctx context.Context, _ client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	if untyped, ok := obj.(*unstructured.Unstructured); ok {
		untyped.SetGroupVersionKind(s.kindOf(obj))
	}
	return s.store.Get(ctx, key, obj, opts...)
}

func (s *server) list(ctx context.Context, _ client.WithWatch, list client.ObjectList, opts ...client.ListOption) error {
	raw := new(client.ListOptions).ApplyOptions(opts).Raw
	if raw == nil || raw.ResourceVersionMatch != metav1.ResourceVersionMatchExact {
		return s.store.List(ctx, list, opts...)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	old, kind := s.versions[raw.ResourceVersion], s.kindOf(list)
	if old == nil || s.kindOf(old) != kind {
		return apierrors.NewResourceExpired("too old resource version")
	}
	item := fields(old)
	item["apiVersion"], item["kind"] = kind.ToAPIVersionAndKind()
	text, _ := json.Marshal(map[string]any{"apiVersion": item["apiVersion"], "kind": kind.Kind + "List", "items": []any{item}})
	return json.Unmarshal(text, list)
}

func (s *server) write(w write) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, kind := context.Background(), s.kindOf(w.obj)
	before := s.stored(kind, w.obj)
	if before != nil && w.saves && !w.status && before.GetDeletionTimestamp() != nil {
		for _, name := range w.obj.GetFinalizers() {
			if !slices.Contains(before.GetFinalizers(), name) {
				cause := field.Forbidden(field.NewPath("metadata", "finalizers"), "no new finalizers can be added if the object is being deleted")
				return apierrors.NewInvalid(kind.GroupKind(), w.obj.GetName(), field.ErrorList{cause})
			}
		}
	}
	if before != nil && w.whole && before.GetResourceVersion() == w.obj.GetResourceVersion() && same(before, w.obj, w.status) {
		return s.store.Get(ctx, client.ObjectKeyFromObject(w.obj), w.obj)
	}
	if err := w.send(); err != nil {
		return err
	}
	after := s.stored(kind, w.obj)
	if before == nil || after == nil || !same(before, after, false) || !same(before, after, true) {
		s.changes++
	}
	if after == nil {
		return nil
	}
	if stamp(before, after) {
		if err := errors.Join(s.store.Update(ctx, after), s.store.Get(ctx, client.ObjectKeyFromObject(w.obj), w.obj)); err != nil {
			return fmt.Errorf("stamping %s: %w", kind.Kind, err)
		}
	}
	s.versions[after.GetResourceVersion()] = after
	return nil
}

// stamp sets the metadata that a server manages, and reports whether any was wrong.
func stamp(before, after client.Object) bool {
	uid, created, generation := uuid.NewUUID(), metav1.Now(), int64(1)
	if before != nil {
		uid, created, generation = before.GetUID(), before.GetCreationTimestamp(), before.GetGeneration()
		if !reflect.DeepEqual(fields(before)["spec"], fields(after)["spec"]) {
			generation++
		}
	}
	wrong := after.GetUID() != uid || after.GetGeneration() != generation
	after.SetUID(uid)
	after.SetCreationTimestamp(created)
	after.SetGeneration(generation)
	return wrong
}

func (s *server) stored(kind schema.GroupVersionKind, like client.Object) client.Object {
	empty, err := s.store.Scheme().New(kind)
	obj, ok := empty.(client.Object)
	if err != nil || !ok || s.store.Get(context.Background(), client.ObjectKeyFromObject(like), obj) != nil {
		return nil
	}
	return obj
}

// same compares either the status of two objects, or the rest of what a client may set.
func same(a, b client.Object, status bool) bool {
	part := func(obj client.Object) any {
		all := fields(obj)
		if status {
			return all["status"]
		}
		metadata, _ := all["metadata"].(map[string]any)
		for _, name := range []string{"resourceVersion", "managedFields", "generation", "uid", "creationTimestamp"} {
			delete(metadata, name)
		}
		for _, name := range []string{"apiVersion", "kind", "status"} {
			delete(all, name)
		}
		return all
	}
	return reflect.DeepEqual(part(a), part(b))
}

func fields(obj any) (all map[string]any) {
	text, _ := json.Marshal(obj)
	_ = json.Unmarshal(text, &all)
	return all
}

// write is one call that may change the cluster.
type write struct {
	obj client.Object
	// saves is set for an update or a patch, and whole for an update only.
	saves, whole, status bool
	send                 func() error
}

func aroundWrites(around func(write) error) interceptor.Funcs {
	type ctx = context.Context
	applied := func(obj runtime.ApplyConfiguration) client.Object {
		return &unstructured.Unstructured{Object: fields(obj)}
	}
	return interceptor.Funcs{
		Create: func(x ctx, c client.WithWatch, obj client.Object, opts ...client.CreateOption) error {
			return around(write{obj: obj, send: func() error { return c.Create(x, obj, opts...) }})
		},
		Delete: func(x ctx, c client.WithWatch, obj client.Object, opts ...client.DeleteOption) error {
			return around(write{obj: obj, send: func() error { return c.Delete(x, obj, opts...) }})
		},
		Update: func(x ctx, c client.WithWatch, obj client.Object, opts ...client.UpdateOption) error {
			return around(write{obj: obj, saves: true, whole: true, send: func() error { return c.Update(x, obj, opts...) }})
		},
		Patch: func(x ctx, c client.WithWatch, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
			return around(write{obj: obj, saves: true, send: func() error { return c.Patch(x, obj, patch, opts...) }})
		},
		Apply: func(x ctx, c client.WithWatch, obj runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
			return around(write{obj: applied(obj), saves: true, send: func() error { return c.Apply(x, obj, opts...) }})
		},
		SubResourceUpdate: func(x ctx, c client.Client, name string, obj client.Object, opts ...client.SubResourceUpdateOption) error {
			return around(write{obj: obj, saves: true, whole: true, status: true, send: func() error { return c.SubResource(name).Update(x, obj, opts...) }})
		},
		SubResourcePatch: func(x ctx, c client.Client, name string, obj client.Object, patch client.Patch, opts ...client.SubResourcePatchOption) error {
			return around(write{obj: obj, saves: true, status: true, send: func() error { return c.SubResource(name).Patch(x, obj, patch, opts...) }})
		},
		SubResourceApply: func(x ctx, c client.Client, name string, obj runtime.ApplyConfiguration, opts ...client.SubResourceApplyOption) error {
			return around(write{obj: applied(obj), saves: true, status: true, send: func() error { return c.SubResource(name).Apply(x, obj, opts...) }})
		},
	}
}
