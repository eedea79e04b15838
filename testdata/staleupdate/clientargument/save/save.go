// Package save writes with the client that it is given.
package save

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Status(ctx context.Context, c client.Client, object client.Object) error {
	return c.Status().Update(ctx, object)
}
