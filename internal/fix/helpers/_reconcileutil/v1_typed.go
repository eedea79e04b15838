package reconcileutil

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// This file keeps the signatures of version 1. Its writes make one attempt, and return a Conflict.

// TypedClient is a generated client for one resource.
type TypedClient[T Object, List runtime.Object] interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error)
	List(ctx context.Context, opts metav1.ListOptions) (List, error)
	Update(ctx context.Context, obj T, opts metav1.UpdateOptions) (T, error)
}

// TypedStatusClient is a generated client for a resource with a status subresource.
type TypedStatusClient[T Object, List runtime.Object] interface {
	TypedClient[T, List]
	UpdateStatus(ctx context.Context, obj T, opts metav1.UpdateOptions) (T, error)
}

// UpdateTyped is c.Update.
func UpdateTyped[T Object, List runtime.Object](
	ctx context.Context, c TypedClient[T, List], obj T, opts metav1.UpdateOptions, also ...Refresh,
) (T, error) {
	stored, err := c.Update(ctx, obj, opts)
	return stored, refreshAfter(err, stored, false, also)
}

// UpdateTypedStatus is c.UpdateStatus.
func UpdateTypedStatus[T Object, List runtime.Object](
	ctx context.Context, c TypedStatusClient[T, List], obj T, opts metav1.UpdateOptions, also ...Refresh,
) (T, error) {
	stored, err := c.UpdateStatus(ctx, obj, opts)
	return stored, refreshAfter(err, stored, true, also)
}
