// Package concatenated is wrong: the Conflict's text is joined into a new error.
package concatenated

import (
	"context"
	"errors"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

func Save(ctx context.Context, c client.Client, widget *widgetv1.Widget) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Update(ctx, widget); err != nil { // want "staleretry/hidden"
			return errors.New("not 100% saved: " + err.Error())
		}
		return nil
	})
}
