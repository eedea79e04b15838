package behaviour_test

import (
	"context"
	"testing"
	"time"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/ratelimited"
)

type meteredProvider struct{}

func (meteredProvider) Describe(context.Context, string) (string, error) { return "Ready", nil }

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_ratelimited(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Contend()
	result, err := c.Pass(&ratelimited.Reconciler{Client: c.Client, Provider: meteredProvider{}})
	if err == nil && result.RequeueAfter > 0 && result.RequeueAfter < 30*time.Second {
		t.Errorf("the next pass comes after %v, where the rate limiter waits 30s", result.RequeueAfter)
	}
}
