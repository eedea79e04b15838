package reconcileutil

import (
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func TestKeepOthers(t *testing.T) {
	conflict := conflictOn(t.Name(), "stale")
	for name, row := range map[string]struct {
		earlier   error
		wantQuiet bool
	}{
		"another failure": {errOther, false},
		"no failure":      {nil, true},
		"a Conflict":      {conflict, true},
	} {
		combined := fmt.Errorf("after %s: %w", fmt.Sprint(row.earlier), conflict)
		got := KeepOthers(combined, row.earlier, conflict)
		if Quiet(got) != row.wantQuiet || !apierrors.IsConflict(got) || got.Error() != combined.Error() {
			t.Errorf("after %s: got %v, quiet: %t", name, got, Quiet(got))
		}
	}
}

func TestLoud(t *testing.T) {
	_, err := LoudTyped(0, conflictOn(t.Name(), "stale"))
	if Quiet(fmt.Errorf("saving: %w", err)) || !apierrors.IsConflict(err) || Loud(nil) != nil {
		t.Errorf("%v is quiet, or is no Conflict to other code", err)
	}
}
