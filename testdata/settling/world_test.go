package settling

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/internal/apiserver"
)

// world is a namespace with a Widget, a StatefulSet and a ConfigMap of one name, and a reconciler for those.
type world struct {
	client.Client

	t         *testing.T
	name      metav1.ObjectMeta
	reconcile reconciler
	patches   int
}

type reconciler func(context.Context, client.Client, reconcile.Request) (reconcile.Result, error)

func newWorld(t *testing.T, server *apiserver.Server, r reconciler) *world {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "world-"}}
	must(t, server.Create(t.Context(), namespace))
	w := &world{Client: server.Client, t: t, name: metav1.ObjectMeta{Namespace: namespace.Name, Name: "sample"}, reconcile: r}
	labels := map[string]string{"app": "sample"}
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "old"}}}}
	set := &appsv1.StatefulSet{ObjectMeta: w.name, Spec: appsv1.StatefulSetSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: template}}
	for _, object := range []client.Object{&widgetv1.Widget{ObjectMeta: w.name}, set, &corev1.ConfigMap{ObjectMeta: w.name}} {
		must(t, w.Create(t.Context(), object))
	}
	return w
}

// Patch counts the reconciler's.
func (w *world) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	w.patches++
	return w.Client.Patch(ctx, object, patch, options...)
}

func (w *world) key() client.ObjectKey {
	return client.ObjectKey{Namespace: w.name.Namespace, Name: w.name.Name}
}

// passes makes some, and returns the error of the last.
func (w *world) passes(count int) (err error) {
	for range count {
		_, err = w.reconcile(w.t.Context(), w, reconcile.Request{NamespacedName: w.key()})
	}
	return err
}

// versions returns those of the objects. Each new one is an event, which starts a pass.
func (w *world) versions() (all []string) {
	for _, object := range []client.Object{&widgetv1.Widget{}, &appsv1.StatefulSet{}, &corev1.Secret{}} {
		must(w.t, client.IgnoreNotFound(w.Get(w.t.Context(), w.key(), object)))
		all = append(all, object.GetResourceVersion())
	}
	return all
}

func (w *world) changesAfter(pause time.Duration) bool {
	must(w.t, w.passes(3))
	before := w.versions()
	time.Sleep(pause)
	must(w.t, w.passes(1))
	return !slices.Equal(before, w.versions())
}

func (w *world) keepsChanging() bool { return w.changesAfter(0) }

func (w *world) changesAfterASecond() bool { return w.changesAfter(time.Second) }

func (w *world) keepsWriting() bool {
	must(w.t, w.passes(3))
	return w.patches == 3
}

func (w *world) isNeverReady() bool {
	must(w.t, w.passes(3))
	widget := &widgetv1.Widget{}
	must(w.t, w.Get(w.t.Context(), w.key(), widget))
	return widget.Status.Phase != "Ready"
}

// scalesBack plays the autoscaler, since the server runs no controllers.
func (w *world) scalesBack() bool {
	must(w.t, w.passes(1))
	set := &appsv1.StatefulSet{}
	must(w.t, w.Get(w.t.Context(), w.key(), set))
	set.Spec.Replicas = new(int32(5))
	must(w.t, w.Update(w.t.Context(), set))
	must(w.t, w.passes(1))
	must(w.t, w.Get(w.t.Context(), w.key(), set))
	return *set.Spec.Replicas != 5
}

func failsWith(text string) func(*world) bool {
	return func(w *world) bool {
		err := w.passes(2)
		if err != nil && !strings.Contains(err.Error(), text) {
			w.t.Fatal(err)
		}
		return err != nil
	}
}

func (w *world) panicsOnceGone() (panics bool) {
	must(w.t, w.passes(1))
	must(w.t, w.Delete(w.t.Context(), &widgetv1.Widget{ObjectMeta: w.name}))
	defer func() { panics = recover() != nil }()
	must(w.t, w.passes(1))
	return false
}

func (w *world) hangs() bool {
	must(w.t, w.passes(1))
	widget := &widgetv1.Widget{ObjectMeta: w.name}
	must(w.t, w.Delete(w.t.Context(), widget))
	must(w.t, w.Get(w.t.Context(), w.key(), widget)) // the finalizer holds it
	must(w.t, client.IgnoreNotFound(w.passes(3)))
	return w.Get(w.t.Context(), w.key(), widget) == nil
}
