package reconcileutil

import (
	"errors"
	"fmt"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	errStale = apierrors.NewConflict(schema.GroupResource{}, "widget", errors.New("stale"))
	errOther = errors.New("something else")
)

// isQuiet ends a pass of the test's own reconciler with err.
func isQuiet(t *testing.T, err error) bool {
	var delay time.Duration
	RetryPass(t, "request", &delay, &err)
	return delay > 0 && err == nil
}

func TestRetryPassTakesOnlyLockConflicts(t *testing.T) {
	managed := apierrors.NewApplyConflict([]metav1.StatusCause{{Type: metav1.CauseTypeFieldManagerConflict}}, "theirs")
	for _, err := range []error{errStale, fmt.Errorf("saving: %w", errStale), errors.Join(errStale, errStale)} {
		if !isQuiet(t, err) {
			t.Errorf("%v was not retried", err)
		}
	}
	for _, err := range []error{nil, errOther, managed, fmt.Errorf("saving: %w", errors.Join(errStale, errOther))} {
		if isQuiet(t, err) {
			t.Errorf("%v was retried", err)
		}
	}
}

func TestRetryPassGivesUpUntilASuccess(t *testing.T) {
	quiet := 0
	for quiet <= quietPasses && isQuiet(t, errStale) {
		quiet++
		isQuiet(t, errOther)
	}
	if quiet != quietPasses {
		t.Errorf("%d quiet passes, want %d", quiet, quietPasses)
	}
	if isQuiet(t, nil); !isQuiet(t, errStale) {
		t.Error("a success did not renew the allowance")
	}
}
