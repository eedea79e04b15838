package reconcileutil

import (
	"errors"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestRequeueOnConflict(t *testing.T) {
	for quiet, err := range map[bool]error{true: errStale, false: errors.Join(errStale, errOther)} {
		var result reconcile.Result
		if RequeueOnConflict(&result, &err); (result.RequeueAfter > 0) != quiet || (err == nil) != quiet {
			t.Errorf("got %v, %v", result, err)
		}
	}
}
