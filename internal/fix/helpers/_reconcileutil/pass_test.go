package reconcileutil

import (
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// isRetried ends a pass of the test's own reconciler with err.
func isRetried(t *testing.T, err error) bool {
	var delay time.Duration
	RetryPass(t, "request", &delay, &err)
	return delay > 0 && err == nil
}

func TestRetryPassLeavesOtherErrors(t *testing.T) {
	for _, err := range []error{nil, errOther, reconcile.TerminalError(errStale)} {
		if isRetried(t, err) {
			t.Errorf("%v was retried", err)
		}
	}
}

func TestRetryPassGivesUpUntilASuccess(t *testing.T) {
	endless := conflictOn(t.Name(), "stale")
	for pass := 1; pass <= quietPasses+2; pass++ {
		quiet, retried := Quiet(endless), isRetried(t, endless)
		if want := pass <= quietPasses; quiet != want || retried != want {
			t.Errorf("pass %d: quiet is %v and retried is %v", pass, quiet, retried)
		}
		isRetried(t, errOther)
	}
	if !Quiet(errStale) {
		t.Error("another object's Conflict is no longer quiet")
	}
	isRetried(t, nil)
	if !Quiet(endless) || !isRetried(t, endless) {
		t.Error("a success did not renew the allowance")
	}
}
