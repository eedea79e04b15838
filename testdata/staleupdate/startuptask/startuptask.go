// Package startuptask is wrong: a task that runs once at start-up logs a Conflict and goes on, so
// that Widget is never migrated.
package startuptask

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	widgetv1 "example.com/operator/api/v1"
)

type migrator struct {
	client.Client
}

func (m *migrator) run(ctx context.Context) error {
	widgets := &widgetv1.WidgetList{}
	if err := m.List(ctx, widgets); err != nil {
		return err
	}
	for i := range widgets.Items {
		widget := widgets.Items[i].DeepCopy()
		widget.Spec.Image = "example.com/widget:2"
		if err := m.Update(ctx, widget); err != nil { // want "staleupdate/dropped"
			ctrl.Log.Error(err, "migrating", "widget", widget.Name)
			continue
		}
	}
	return nil
}

func Setup(mgr ctrl.Manager) error {
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		return (&migrator{mgr.GetClient()}).run(ctx)
	}))
}
