// Package okslowloop is right: after a failure the whole task runs again ten seconds later, on a
// new List.
package okslowloop

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Sweeper struct {
	client.Client
}

func (s *Sweeper) resetPhases(ctx context.Context) error {
	widgets := &widgetv1.WidgetList{}
	if err := s.List(ctx, widgets); err != nil {
		return err
	}
	for _, widget := range widgets.Items {
		widget.Status.Phase = "Unknown"
		if err := s.Status().Update(ctx, &widget); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sweeper) SetupWithManager(ctx context.Context, mgr ctrl.Manager) {
	go func() {
		<-mgr.Elected()
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(10 * time.Second):
				if err := s.resetPhases(ctx); err != nil {
					ctrl.Log.Error(err, "resetting phases")
					continue
				}
				return
			}
		}
	}()
}
