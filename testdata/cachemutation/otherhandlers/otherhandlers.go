// Package otherhandlers is wrong: each of these callbacks is given the cache's own object.
package otherhandlers

import (
	"context"
	"sort"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

type Handler struct{}

var _ cache.ResourceEventHandler = Handler{}

func (Handler) OnAdd(object any, _ bool) {
	object.(*corev1.Pod).Labels["seen"] = "true" // want "cachemutation"
}
func (Handler) OnUpdate(_, _ any) {}
func (Handler) OnDelete(any)      {}

func Filter() cache.ResourceEventHandler {
	return cache.FilteringResourceEventHandler{Handler: Handler{}, FilterFunc: func(object any) bool {
		delete(object.(*corev1.Pod).Labels, "seen") // want "cachemutation"
		return true
	}}
}

func Predicate() predicate.Predicate {
	return predicate.NewPredicateFuncs(func(object client.Object) bool {
		delete(object.GetLabels(), "seen") // want "cachemutation"
		return true
	})
}

func TypedMap() handler.TypedEventHandler[*corev1.Pod, ctrl.Request] {
	return handler.TypedEnqueueRequestsFromMapFunc(func(_ context.Context, pod *corev1.Pod) []ctrl.Request {
		delete(pod.Labels, "seen") // want "cachemutation"
		return nil
	})
}

func Index(ctx context.Context, mgr ctrl.Manager) error {
	return mgr.GetFieldIndexer().IndexField(ctx, &corev1.Pod{}, "finalizers", func(object client.Object) []string {
		sort.Strings(object.GetFinalizers()) // want "cachemutation"
		return object.GetFinalizers()
	})
}
