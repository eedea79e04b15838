package builder

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type TypedBuilder[Request comparable] struct{}

func ControllerManagedBy(manager.Manager) *TypedBuilder[reconcile.Request] { return nil }

func (b *TypedBuilder[Request]) For(client.Object) *TypedBuilder[Request] { return b }
func (*TypedBuilder[Request]) Complete(reconcile.Reconciler) error        { return nil }
