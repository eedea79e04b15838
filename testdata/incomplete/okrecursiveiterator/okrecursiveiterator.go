// Package okrecursiveiterator is right: each level of the tree makes a new closure, and the analysis still ends.
package okrecursiveiterator

import (
	"context"
	"iter"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type tree[T any] struct {
	value    T
	children []*tree[T]
}

func (t *tree[T]) all() iter.Seq[T] {
	return func(yield func(T) bool) {
		if !yield(t.value) {
			return
		}
		for _, child := range t.children {
			for value := range child.all() {
				if !yield(value) {
					return
				}
			}
		}
	}
}

type Reconciler struct {
	client.Client
	keys *tree[client.ObjectKey]
}

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	for key := range r.keys.all() {
		if err := r.Get(ctx, key, &widgetv1.Widget{}); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
