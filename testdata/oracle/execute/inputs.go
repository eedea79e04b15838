package execute

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/oracle/record"
)

// restartedAt is an annotation that someone else has put on the Deployment's pod template.
const restartedAt = "kubectl.kubernetes.io/restartedAt"

// key names the widget, its Deployment, its Secret and the lister's pod.
var key = types.NamespacedName{Namespace: "shop", Name: "w"}

// inputs holds the number of each input's value.
type inputs map[record.Input]int

func combinations(varied []record.Input) []inputs {
	all := []inputs{{}}
	for _, input := range varied {
		var longer []inputs
		for _, known := range all {
			for value := range input.Values() {
				next := maps.Clone(known)
				next[input] = value
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all
}

func (in inputs) isOn(input record.Input) bool { return in[input] == 1 }
func (in inputs) image() string                { return []string{"a", "b", "c"}[in[record.Image]] }
func (in inputs) replicas() int32              { return int32(2 * in[record.Replicas]) }

func (in inputs) String() string {
	var parts []string
	for _, input := range slices.Sorted(maps.Keys(in)) {
		var value any = in.isOn(input)
		switch input {
		case record.Image:
			value = in.image()
		case record.Replicas:
			value = in.replicas()
		}
		parts = append(parts, fmt.Sprintf("%s=%v", input, value))
	}
	return strings.Join(parts, " ")
}

func objectMeta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}
}

// objects returns what the cluster holds before the pass.
func (in inputs) objects() []client.Object {
	w := &widgetv1.Widget{ObjectMeta: objectMeta()}
	w.Spec.Image, w.Spec.Replicas = in.image(), in.replicas()
	w.Finalizers = []string{"example.org/other"} // without one, a deleted object is gone at once
	if in.isOn(record.Finalized) {
		w.Finalizers = append(w.Finalizers, record.Finalizer)
	}
	if in.isOn(record.Annotation) {
		w.Annotations = map[string]string{record.AnnotationKey: "true"}
	}
	if in.isOn(record.Deleting) {
		w.DeletionTimestamp = &metav1.Time{Time: time.Unix(1, 0)}
	}
	if !in.isOn(record.Child) {
		return []client.Object{w}
	}
	child := &appsv1.Deployment{ObjectMeta: objectMeta()}
	child.Spec.Template.Annotations = map[string]string{restartedAt: "noon"}
	return []client.Object{w, child, &corev1.Secret{ObjectMeta: objectMeta()}}
}

func cachedPod() *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: objectMeta()}
	pod.Labels = map[string]string{"app": key.Name}
	return pod
}
