package reconcileutil

import "testing"

func TestQuietConflict(t *testing.T) {
	if !QuietConflict(errStale, 0) {
		t.Error("a first Conflict is not quiet")
	}
	if QuietConflict(errStale, quietPasses) || QuietConflict(errOther, 0) || QuietConflict(nil, 0) {
		t.Error("an endless Conflict or another outcome is quiet")
	}
}
