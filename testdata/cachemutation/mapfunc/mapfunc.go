// Package mapfunc is wrong: a map function is given the cache's own object. In controller-runtime
// v0.25 client.Object is an alias of cacheapi.Object.
package mapfunc

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func Requests(_ context.Context, object client.Object) []reconcile.Request {
	object.SetLabels(nil) // want "cachemutation"
	return nil
}
