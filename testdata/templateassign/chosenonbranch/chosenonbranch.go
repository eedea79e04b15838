// Package chosenonbranch is wrong: one branch picks both the stored DaemonSet and the function that replaces its spec.
package chosenonbranch

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Ensure(ctx context.Context, c client.Client, wanted *appsv1.DaemonSet) error {
	var target client.Object = wanted
	var change controllerutil.MutateFn
	stored := &appsv1.DaemonSet{}
	if c.Get(ctx, client.ObjectKeyFromObject(wanted), stored) == nil {
		target = stored
		change = func() error {
			stored.Spec = wanted.Spec // want "templateassign"
			return nil
		}
	}
	_, err := controllerutil.CreateOrPatch(ctx, c, target, change)
	return err
}
