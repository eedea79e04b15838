// Package runnable is wrong: a Runnable that returns a Conflict stops the whole manager.
package runnable

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	widgetv1 "example.com/operator/api/v1"
)

func Setup(mgr ctrl.Manager, key types.NamespacedName) error {
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		widget := &widgetv1.Widget{}
		if err := mgr.GetClient().Get(ctx, key, widget); err != nil {
			return err
		}
		widget.Spec.Replicas = 1
		return mgr.GetClient().Update(ctx, widget) // want "staleupdate/returned"
	}))
}
