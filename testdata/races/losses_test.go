package races_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/races/cachemutation"
	"example.com/operator/races/emptypatch"
	"example.com/operator/races/ignored"
	"example.com/operator/races/lostchange"
	"example.com/operator/races/mutateoutside"
	"example.com/operator/races/noreread"
	"example.com/operator/races/twocopies"
)

// A further pass would repair the loss, so there is one only if the stale pass asks for it.
// Unsafe fixes only: the cure makes the code do something new.
func TestCuresStatusLostToConflict(t *testing.T) {
	for title, create := range map[string]constructor{
		"ignored":  func(c client.Client) reconcile.Reconciler { return &ignored.Reconciler{Client: c} },
		"noreread": func(c client.Client) reconcile.Reconciler { return &noreread.Reconciler{Client: c} },
	} {
		t.Run(title, func(t *testing.T) {
			w := newWorld(t)
			w.add(name)
			op := w.operator()
			r := create(op.client)
			op.hold()
			w.touch()
			got := op.pass(r, name)
			w.must(got.err)
			if !got.done() {
				op.settle(r, name)
			}
			if widget := w.widget(); widget.Status.Phase != "Ready" || len(widget.Labels) != 1 {
				t.Errorf("it ended with the labels %v and the status %+v", widget.Labels, widget.Status)
			}
		})
	}
}

// Nobody else writes, so one pass must be enough.
// Unsafe fixes only: the cure makes the code do something new.
func TestCuresStatusLostWithinPass(t *testing.T) {
	for title, create := range map[string]constructor{
		"twocopies":  func(c client.Client) reconcile.Reconciler { return &twocopies.Reconciler{Client: c} },
		"lostchange": func(c client.Client) reconcile.Reconciler { return &lostchange.Reconciler{Client: c} },
		"emptypatch": func(c client.Client) reconcile.Reconciler { return &emptypatch.Reconciler{Client: c} },
	} {
		t.Run(title, func(t *testing.T) {
			w := newWorld(t)
			w.add(name)
			op := w.operator()
			got := op.pass(create(op.client), name)
			if status := w.widget().Status; !got.done() || status.Phase != "Ready" {
				t.Errorf("the pass stored the status %+v, and returned %+v, %v", status, got.result, got.err)
			}
		})
	}
}

// addSettings creates a ConfigMap that a reconciler is to bring to the state "done".
func (w *world) addSettings() *corev1.ConfigMap {
	w.Helper()
	settings := &corev1.ConfigMap{ObjectMeta: w.meta(name), Data: map[string]string{"state": "new"}}
	w.must(w.Create(w.Context(), settings))
	return settings
}

func (w *world) expectSettingsDone() {
	w.Helper()
	if state := read(w, name, &corev1.ConfigMap{}).Data["state"]; state != "done" {
		w.Errorf("the state is %q", state)
	}
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCuresStateOnlySetOnCreate(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	w.edit(w.widget(), `{"spec":{"env":{"state":"done"}}}`)
	w.addSettings()
	op := w.operator(&corev1.ConfigMapList{})
	op.settle(&mutateoutside.Reconciler{Client: op.client}, name)
	w.expectSettingsDone()
}

func TestCuresStateOnlySetInCache(t *testing.T) {
	w := newWorld(t)
	store := toolscache.NewIndexer(toolscache.MetaNamespaceKeyFunc, nil)
	w.must(store.Add(w.addSettings()))
	kube, err := kubernetes.NewForConfig(w.config)
	w.must(err)
	w.operator().settle(&cachemutation.Reconciler{Kube: kube, Settings: corelisters.NewConfigMapLister(store)}, name)
	w.expectSettingsDone()
}
