// Package flattenedbehindinterface is wrong: the Conflict is returned, and is flattened to text at two levels,
// one of them on the far side of an interface. A fix has to let it through both, or RetryPass never sees it.
package flattenedbehindinterface

import (
	"context"
	"fmt"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/staleupdate/flattenedbehindinterface/saver"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type R struct{ client.Client }

func (r *R) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := saver.Run(ctx, &ready{r.Client, w}); err != nil {
		return ctrl.Result{}, fmt.Errorf("running the step: %v", err)
	}
	return ctrl.Result{}, nil
}

type ready struct {
	client.Client
	widget *widgetv1.Widget
}

func (s *ready) Save(ctx context.Context) error {
	s.widget.Status.Phase = "Ready"
	if err := s.Status().Update(ctx, s.widget); err != nil { // want "staleupdate/returned"
		return fmt.Errorf("saving the status: %v", err)
	}
	return nil
}
