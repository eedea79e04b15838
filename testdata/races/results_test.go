package races_test

import (
	"testing"

	"example.com/operator/races/resulterror"
)

func TestCuresResultBesideError(t *testing.T) {
	got := newWorld(t).operator().pass(&resulterror.Reconciler{}, name)
	if got.err == nil || !got.result.IsZero() {
		t.Errorf("the pass returned %+v, %v", got.result, got.err)
	}
}
