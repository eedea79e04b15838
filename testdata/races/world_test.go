package races_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

const (
	// name is that of the Widget in a test with only one, and of what belongs to it.
	name = "w"
	// patience bounds every wait. No test that passes depends on its length.
	patience = time.Minute
)

// world is one namespace. Its client reads from the server, and writes as someone other than the operator.
type world struct {
	*testing.T
	client.Client
	config    *rest.Config
	namespace string
}

func newWorld(t *testing.T) *world { return newWorldOn(t, ordinary) }

func newWorldOn(t *testing.T, s *server) *world {
	t.Parallel()
	w := &world{T: t}
	var err error
	w.config, err = s.config()
	w.must(err)
	config := rest.CopyConfig(w.config)
	config.UserAgent = "someone-else"
	w.Client, err = client.New(config, client.Options{Scheme: scheme})
	w.must(err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	w.must(w.Create(w.Context(), namespace))
	w.namespace = namespace.Name
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) await(what string, done func() bool) {
	w.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (w *world) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: w.namespace, Name: name}
}

func (w *world) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: w.namespace, Name: name}
}

// add creates a Widget with those finalizers.
func (w *world) add(name string, finalizers ...string) {
	w.Helper()
	widget := &widgetv1.Widget{ObjectMeta: w.meta(name), Spec: widgetv1.WidgetSpec{Image: "one"}}
	widget.Finalizers = finalizers
	w.must(w.Create(w.Context(), widget))
}

func read[T client.Object](w *world, name string, into T) T {
	w.Helper()
	w.must(w.Get(w.Context(), w.key(name), into))
	return into
}

func (w *world) widget() *widgetv1.Widget       { return read(w, name, &widgetv1.Widget{}) }
func (w *world) deployment() *appsv1.Deployment { return read(w, name, &appsv1.Deployment{}) }

// edit sends a merge patch.
func (w *world) edit(obj client.Object, patch string, options ...client.PatchOption) {
	w.Helper()
	w.must(w.Patch(w.Context(), obj, client.RawPatch(types.MergePatchType, []byte(patch)), options...))
}

func (w *world) editStatus(status string) {
	w.Helper()
	w.must(w.Status().Patch(w.Context(), w.widget(), client.RawPatch(types.MergePatchType, []byte(`{"status":`+status+`}`))))
}

// touch gives the Widget a new version that means nothing to any reconciler.
func (w *world) touch() {
	w.Helper()
	widget := w.widget()
	w.edit(widget, fmt.Sprintf(`{"metadata":{"labels":{"touched-%s":"yes"}}}`, widget.ResourceVersion))
}

// runs counts how often the work was started.
func (w *world) runs() int {
	w.Helper()
	runs := &corev1.SecretList{}
	w.must(w.List(w.Context(), runs, client.InNamespace(w.namespace), client.HasLabels{"run"}))
	return len(runs.Items)
}

// compact waits until the server has forgotten the revision at which the Widget was last written.
func (w *world) compact() {
	w.Helper()
	at := metav1.ListOptions{ResourceVersion: w.widget().ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchExact}
	w.await("a compaction", func() bool {
		w.must(w.Create(w.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, GenerateName: "noise-"}}))
		time.Sleep(200 * time.Millisecond)
		return apierrors.IsResourceExpired(w.List(w.Context(), &widgetv1.WidgetList{}, &client.ListOptions{Namespace: w.namespace, Raw: &at}))
	})
}

// operator is a manager's cache and client. The tests stand in for its work queue.
type operator struct {
	*wire
	w      *world
	client client.Client
	cache  cache.Cache
	kinds  []client.ObjectList
	// selector is the one that the cache was given, if any.
	selector []client.ListOption
}

// operator starts one that caches Widgets and the other kinds given, and has caught up.
func (w *world) operator(kinds ...client.ObjectList) *operator {
	return w.operatorWith(func(*ctrl.Options) {}, kinds...)
}

func (w *world) operatorWith(configure func(*ctrl.Options), kinds ...client.ObjectList) *operator {
	w.Helper()
	o := &operator{wire: &wire{}, w: w, kinds: append(kinds, &widgetv1.WidgetList{})}
	config := rest.CopyConfig(w.config)
	config.UserAgent = program
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		o.next = next
		return o.wire
	})
	options := ctrl.Options{
		Scheme:  scheme,
		Metrics: metricsserver.Options{BindAddress: "0"},
		Cache:   cache.Options{DefaultNamespaces: map[string]cache.Config{w.namespace: {}}},
	}
	configure(&options)
	if selector := options.Cache.DefaultLabelSelector; selector != nil {
		o.selector = []client.ListOption{client.MatchingLabelsSelector{Selector: selector}}
	}
	manager, err := ctrl.NewManager(config, options)
	w.must(err)
	o.client, o.cache = manager.GetClient(), manager.GetCache()
	stopped := make(chan error, 1)
	go func() { stopped <- manager.Start(w.Context()) }()
	w.Cleanup(func() {
		if err := <-stopped; err != nil {
			w.Error(err)
		}
	})
	if !o.cache.WaitForCacheSync(w.Context()) {
		w.Fatal("the cache did not start")
	}
	o.catchUp()
	return o
}

// catchUp ends a hold, and waits until the cache has what the server has.
func (o *operator) catchUp() {
	o.w.Helper()
	o.release()
	for _, kind := range o.kinds {
		o.w.await("the cache", func() bool { return maps.Equal(o.versions(o.w.Client, kind), o.versions(o.cache, kind)) })
	}
}

func (o *operator) versions(from client.Reader, kind client.ObjectList) map[string]string {
	ctx, cancel := context.WithTimeout(o.w.Context(), patience)
	defer cancel()
	list, versions := kind.DeepCopyObject().(client.ObjectList), map[string]string{}
	o.w.must(from.List(ctx, list, append(o.selector, client.InNamespace(o.w.namespace))...))
	o.w.must(meta.EachListItem(list, func(item runtime.Object) error {
		obj := item.(client.Object)
		versions[obj.GetName()] = obj.GetResourceVersion()
		return nil
	}))
	return versions
}

// outcome is what one call of Reconcile returned.
type outcome struct {
	result ctrl.Result
	err    error
}

// done reports whether a work queue would take the request as finished.
func (o outcome) done() bool { return o.err == nil && o.result.IsZero() }

// pass calls Reconcile once, on whatever the cache holds.
func (o *operator) pass(r reconcile.Reconciler, name string) outcome {
	ctx, cancel := context.WithTimeout(o.w.Context(), patience)
	defer cancel()
	result, err := r.Reconcile(ctx, ctrl.Request{NamespacedName: o.w.key(name)})
	return outcome{result, err}
}

// settle reconciles on a cache that has caught up, until a pass is done and changes nothing.
func (o *operator) settle(r reconcile.Reconciler, name string) {
	o.w.Helper()
	state := func() string {
		o.catchUp()
		var all []map[string]string
		for _, kind := range o.kinds {
			all = append(all, o.versions(o.cache, kind))
		}
		return fmt.Sprint(all)
	}
	var last outcome
	before := state()
	for range 10 {
		last = o.pass(r, name)
		after := state()
		if last.done() && after == before {
			return
		}
		before = after
	}
	o.w.Fatalf("the reconciler does not settle; its last pass returned %+v, %v", last.result, last.err)
}
