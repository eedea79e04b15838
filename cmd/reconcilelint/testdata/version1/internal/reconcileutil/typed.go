package reconcileutil

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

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

// UpdateTyped is c.Update, retried after a Conflict if that loses nobody's change.
func UpdateTyped[T Object, List runtime.Object](
	ctx context.Context, c TypedClient[T, List], obj T, opts metav1.UpdateOptions, also ...Refresh,
) (T, error) {
	return writeTyped(ctx, c, obj, false, also, func(obj T) (T, error) { return c.Update(ctx, obj, opts) })
}

// UpdateTypedStatus is c.UpdateStatus, retried after a Conflict if that loses nobody's change.
func UpdateTypedStatus[T Object, List runtime.Object](
	ctx context.Context, c TypedStatusClient[T, List], obj T, opts metav1.UpdateOptions, also ...Refresh,
) (T, error) {
	return writeTyped[T, List](ctx, c, obj, true, also, func(obj T) (T, error) { return c.UpdateStatus(ctx, obj, opts) })
}

func writeTyped[T Object, List runtime.Object](
	ctx context.Context, c TypedClient[T, List], obj T, status bool, also []Refresh, send func(T) (T, error),
) (T, error) {
	stored, err := send(obj)
	if err == nil {
		return stored, refresh(stored, status, also)
	}
	if !apierrors.IsConflict(err) {
		return stored, err
	}
	retried, err := conflicted[T]{
		ours: obj, status: status, send: send,
		latest: func() (T, error) { return c.Get(ctx, obj.GetName(), metav1.GetOptions{}) },
		base: func() (base T, err error) {
			found, err := c.List(ctx, atVersion(obj.GetName(), obj.GetResourceVersion()))
			if err != nil {
				return base, err
			}
			item, err := onlyItem(found, obj.GetResourceVersion())
			if typed, ok := item.(T); ok {
				return typed, nil
			}
			return base, fmt.Errorf("no %T: %w", base, err)
		},
	}.retry(ctx, err)
	if err != nil {
		return stored, err
	}
	return retried, nil
}
