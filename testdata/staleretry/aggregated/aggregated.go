// Package aggregated is wrong twice: an aggregate hides the Conflict, and so does its text.
package aggregated

import (
	"context"
	"fmt"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

func Save(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget := &widgetv1.Widget{}
		if err := c.Get(ctx, key, widget); err != nil {
			return err
		}
		failures := []error{c.Update(ctx, widget)} // want "staleretry/hidden"
		return utilerrors.NewAggregate(failures)
	})
}

func SaveStatus(ctx context.Context, c client.Client, widget *widgetv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Status().Update(ctx, widget); err != nil { // want "staleretry/hidden"
			return fmt.Errorf("saving %q: %s", widget.Name, err.Error())
		}
		return nil
	})
}
