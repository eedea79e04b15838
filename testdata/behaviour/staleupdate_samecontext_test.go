package behaviour_test

import (
	"context"
	"reflect"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/samecontext"
)

// expectsContext matches its first argument as gomock's EXPECT().Get(ctx, ...) does.
type expectsContext struct {
	client.Client
	t *testing.T
}

func (m expectsContext) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	rig.Equal(m.t, "Get has the expected context", reflect.DeepEqual(ctx, m.t.Context()), true)
	return m.Client.Get(ctx, key, obj, opts...)
}

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_samecontext(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.MustPass(&samecontext.Reconciler{Client: expectsContext{c.Client, t}})
}
