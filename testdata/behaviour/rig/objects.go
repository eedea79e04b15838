package rig

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

// Map is a map of labels, annotations or data.
type Map = map[string]string

// ErrUnavailable is a failure that is not a Conflict.
var ErrUnavailable = apierrors.NewServiceUnavailable("try again later")

// Meta returns the metadata of an object called Key.
func Meta() metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: Key.Namespace, Name: Key.Name} }

// Widget returns a widget called Key, after the changes.
func Widget(changes ...func(*widgetv1.Widget)) *widgetv1.Widget {
	w := &widgetv1.Widget{ObjectMeta: Meta(), Spec: widgetv1.WidgetSpec{Image: "app:1", Replicas: 1}}
	for _, change := range changes {
		change(w)
	}
	return w
}

// Env sets a widget's Env.
func Env(env Map) func(*widgetv1.Widget) { return func(w *widgetv1.Widget) { w.Spec.Env = env } }

// Image sets a widget's image.
func Image(image string) func(*widgetv1.Widget) {
	return func(w *widgetv1.Widget) { w.Spec.Image = image }
}

// PodAnnotations sets the annotations of a widget's pod template.
func PodAnnotations(annotations Map) func(*widgetv1.Widget) {
	return func(w *widgetv1.Widget) { w.Spec.Template.Annotations = annotations }
}

// Finalizers sets a widget's finalizers.
func Finalizers(names ...string) func(*widgetv1.Widget) {
	return func(w *widgetv1.Widget) { w.Finalizers = names }
}

// Numbered returns a map of n entries.
func Numbered(n int) Map {
	entries := Map{}
	for i := range n {
		entries[fmt.Sprint("KEY", i)] = fmt.Sprint(i)
	}
	return entries
}

// Pod returns a pod called Key, with one label.
func Pod() *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: Meta()}
	pod.Labels = Map{"app": Key.Name}
	return pod
}

// Deployment returns a Deployment called Key, whose pods have the annotations.
func Deployment(annotations Map) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: Meta(), Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: Map{"app": Key.Name}},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: Map{"app": Key.Name}, Annotations: annotations},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:1"}}},
		},
	}}
}

type pointer[T any] interface {
	*T
	client.Object
}

// Get returns the stored object called Key, which must exist.
func Get[T any, P pointer[T]](c *Cluster) P {
	c.t.Helper()
	obj := P(new(T))
	Must(c.t, c.server.client.Get(c.t.Context(), Key, obj))
	return obj
}

// Exists reports whether an object called Key is stored.
func Exists[T any, P pointer[T]](c *Cluster) bool {
	c.t.Helper()
	err := c.server.client.Get(c.t.Context(), Key, P(new(T)))
	Must(c.t, client.IgnoreNotFound(err))
	return err == nil
}

// Edit changes the object called Key in someone else's name.
func Edit[T any, P pointer[T]](c *Cluster, manager string, change func(P)) {
	c.t.Helper()
	obj := Get[T, P](c)
	change(obj)
	Must(c.t, c.As(manager).Update(c.t.Context(), obj))
}

// Delete deletes the object called Key, or begins to if it has finalizers.
func Delete[T any, P pointer[T]](c *Cluster) {
	c.t.Helper()
	Must(c.t, c.As("user").Delete(c.t.Context(), Get[T, P](c)))
}

// Widget returns the stored widget.
func (c *Cluster) Widget() *widgetv1.Widget { c.t.Helper(); return Get[widgetv1.Widget](c) }

// Template returns the stored Deployment's pod template.
func (c *Cluster) Template() corev1.PodTemplateSpec {
	c.t.Helper()
	return Get[appsv1.Deployment](c).Spec.Template
}

// Annotate puts someone else's annotation on the Deployment's pod template.
func (c *Cluster) Annotate(manager, key, value string) {
	c.t.Helper()
	Edit(c, manager, func(d *appsv1.Deployment) { metav1.SetMetaDataAnnotation(&d.Spec.Template.ObjectMeta, key, value) })
}

const rival = "rival.example.org/seen"

// Compete has someone annotate the object of the operator's next write just ahead of
// it. The function that it returns wants that annotation to have survived.
func (c *Cluster) Compete() (survived func(t *testing.T)) {
	var kept client.Object
	c.Once(func(obj client.Object) error {
		kept = c.server.stored(c.server.kindOf(obj), obj)
		return c.As("rival").Patch(c.t.Context(), kept, mergePatch(`{"metadata":{"annotations":{%q:"yes"}}}`, rival))
	})
	return func(t *testing.T) {
		t.Helper()
		if kept == nil {
			t.Fatal("the operator made no write")
		}
		Equal(t, "the competing annotation", c.server.stored(c.server.kindOf(kept), kept).GetAnnotations()[rival], "yes")
	}
}

// CompeteFor has someone annotate an object of one type just ahead of the operator's first write to it.
func CompeteFor[T any, P pointer[T]](c *Cluster) {
	c.BeforeWrite = func(obj client.Object) error {
		if _, ok := obj.(P); !ok {
			return nil
		}
		c.BeforeWrite = nil
		return c.As("rival").Patch(c.t.Context(), Get[T, P](c), mergePatch(`{"metadata":{"annotations":{%q:"yes"}}}`, rival))
	}
}

// Contend has someone scale the widget called Key ahead of every write to it, so that
// no retry gets past the Conflict. Setting BeforeWrite to nil ends that.
func (c *Cluster) Contend() {
	replicas := 100
	c.BeforeWrite = func(obj client.Object) error {
		if c.server.kindOf(obj).Kind != "Widget" || client.ObjectKeyFromObject(obj) != Key {
			return nil
		}
		replicas++
		return c.As("rival").Patch(c.t.Context(), Widget(), mergePatch(`{"spec":{"replicas":%d}}`, replicas))
	}
}

func mergePatch(format string, args ...any) client.Patch {
	return client.RawPatch(client.Merge.Type(), fmt.Appendf(nil, format, args...))
}
