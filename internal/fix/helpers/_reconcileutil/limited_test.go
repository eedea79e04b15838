package reconcileutil

import (
	"errors"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestRequeuePassLeavesTheDelayToTheLimiter(t *testing.T) {
	result, err := reconcile.Result{RequeueAfter: time.Hour}, errStale
	RequeuePass(t, "request", &result, &err)
	if err != nil || result.IsZero() || result.RequeueAfter != 0 {
		t.Errorf("a Conflict gave %+v, %v", result, err)
	}
	result, err = reconcile.Result{}, errOther
	RequeuePass(t, "request", &result, &err)
	if !errors.Is(err, errOther) || !result.IsZero() {
		t.Errorf("another error gave %+v, %v", result, err)
	}
}
