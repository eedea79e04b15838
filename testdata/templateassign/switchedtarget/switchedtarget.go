// Package switchedtarget is wrong: a type switch swaps the wanted workload for the stored one, and a retry then replaces its spec.
package switchedtarget

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Ensure(ctx context.Context, c client.Client, target client.Object) error {
	var change controllerutil.MutateFn
	switch wanted := target.(type) {
	case *appsv1.DaemonSet:
		stored := &appsv1.DaemonSet{}
		if c.Get(ctx, client.ObjectKeyFromObject(wanted), stored) == nil {
			target = stored
			change = func() error {
				stored.Spec = wanted.Spec // want "templateassign"
				return nil
			}
		}
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := controllerutil.CreateOrPatch(ctx, c, target, change)
		return err
	})
}
