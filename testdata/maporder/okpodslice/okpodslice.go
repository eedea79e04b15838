// Package okpodslice is right: the list in map order belongs to bare Pods, which are never
// rolled. They leave the function in a slice.
package okpodslice

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	widgetv1 "example.com/operator/api/v1"
)

func WorkerPods(widget *widgetv1.Widget) []*corev1.Pod {
	var workers []*corev1.Pod
	for range widget.Spec.Replicas {
		worker := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{GenerateName: widget.Name + "-"}}
		for name := range widget.Spec.Env {
			worker.Spec.Volumes = append(worker.Spec.Volumes, corev1.Volume{Name: name})
		}
		workers = append(workers, worker)
	}
	return workers
}
