package settling

import (
	"context"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"example.com/operator/internal/apiserver"
	"example.com/operator/settling/broken"
	"example.com/operator/settling/cured"
)

// counter counts the passes of the three controllers, by kind of finding and by name.
type counter struct {
	client.Client

	mu     sync.Mutex
	passes map[[2]string]int
}

func (n *counter) add(kind, name string, more int) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.passes[[2]string{kind, name}] += more
	return n.passes[[2]string{kind, name}]
}

func (n *counter) counting(kind string) func(context.Context, ctrl.Request) (ctrl.Result, error) {
	return func(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
		n.add(kind, req.Name, 1)
		return ctrl.Result{}, nil
	}
}

// Get is where a pass of the controller with the finalizer starts.
func (n *counter) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	defer n.add(deadWatches[0], key.Name, 1)
	return n.Client.Get(ctx, key, object, options...)
}

func testWatches(t *testing.T, server *apiserver.Server) {
	for _, isCured := range []bool{false, true} {
		w, n := newWorld(t, server, nil), &counter{Client: server.Client, passes: map[[2]string]int{}}
		mgr, err := ctrl.NewManager(server.Env.Config, ctrl.Options{
			Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true), UsePriorityQueue: new(false)},
			Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{w.name.Namespace: {}}},
		})
		must(t, err)
		if isCured {
			must(t, cured.Watch(mgr, &c{Client: n}, n.counting(deadWatches[1]), n.counting(deadWatches[2])))
		} else {
			must(t, broken.Watch(mgr, &b{Client: n}, n.counting(deadWatches[1]), n.counting(deadWatches[2])))
		}
		var running sync.WaitGroup
		running.Go(func() { _ = mgr.Start(t.Context()) }) // it ends with the test
		t.Cleanup(running.Wait)

		held := w.createAndAwait(n, "held")
		w.createAndAwait(n, "before")
		must(t, w.Delete(t.Context(), held)) // under its finalizer, that is an update
		// Events keep their order, so the update has been dropped or served once a later object has had its passes.
		w.createAndAwait(n, "after")
		for _, kind := range deadWatches {
			if hasPassed := n.add(kind, "held", 0) > 1; hasPassed != isCured {
				t.Errorf("%s, cured %t: the update has started a pass: %t", kind, isCured, hasPassed)
			}
		}
		if isGone := w.Get(t.Context(), client.ObjectKeyFromObject(held), held) != nil; isGone != isCured {
			t.Errorf("cured %t: the ConfigMap is gone: %t", isCured, isGone)
		}
	}
}

// createAndAwait makes a ConfigMap with the finalizer and an owner of its own name, and waits until each controller has had a pass for that.
func (w *world) createAndAwait(n *counter, name string) *corev1.ConfigMap {
	owner := metav1.OwnerReference{APIVersion: "example.com/v1", Kind: "Widget", Name: name, UID: "1", Controller: new(true)}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		Namespace: w.name.Namespace, Name: name, Finalizers: []string{broken.Finalizer}, OwnerReferences: []metav1.OwnerReference{owner},
	}}
	must(w.t, w.Create(w.t.Context(), settings))
	for _, kind := range deadWatches {
		if !apiserver.Eventually(func() bool { return n.add(kind, name, 0) > 0 }) {
			w.t.Fatalf("%s has had no pass for %s", kind, name)
		}
	}
	return settings
}
