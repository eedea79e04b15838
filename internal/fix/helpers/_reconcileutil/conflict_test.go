package reconcileutil

import (
	"errors"
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
)

var (
	errStale = conflictOn("widget", "stale")
	errOther = errors.New("something else")
)

func conflictOn(name, cause string) error {
	return apierrors.NewConflict(schema.GroupResource{}, name, errors.New(cause))
}

func asText(err error) error { return KeepConflict(err, errors.New("saving: "+err.Error())) }

func TestOnlyLockConflictsAreQuiet(t *testing.T) {
	for _, err := range []error{
		errStale,
		fmt.Errorf("saving: %w", errStale),
		errors.Join(errStale, errStale),
		utilerrors.NewAggregate([]error{errStale}),
		asText(asText(errStale)),
	} {
		if !Quiet(err) {
			t.Errorf("%v is not quiet", err)
		}
	}
	for _, err := range []error{
		nil,
		errOther,
		asText(errOther),
		apierrors.NewApplyConflict([]metav1.StatusCause{{Type: metav1.CauseTypeFieldManagerConflict}}, "theirs"),
		conflictOn("widget", "Precondition failed: UID in precondition: a, UID in object meta: b"),
		conflictOn("widget", "the UID in the precondition (a) does not match the UID in record (b)"),
		fmt.Errorf("saving: %w", errors.Join(errStale, errOther)),
	} {
		if Quiet(err) {
			t.Errorf("%v is quiet", err)
		}
	}
}

func TestKeptConflictIsUnchangedForOtherCode(t *testing.T) {
	if err := asText(errStale); apierrors.IsConflict(err) || err.Error() != "saving: "+errStale.Error() {
		t.Errorf("got %v, or an error that IsConflict takes", err)
	}
	if err := KeepConflict(errStale, errOther); !errors.Is(err, errOther) {
		t.Errorf("%v has lost its chain", err)
	}
}
