package reconcileutil

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestCountedUntilItDoesNotEnd(t *testing.T) {
	obj := &metav1.ObjectMeta{Name: t.Name()}
	write := func() error { return Count(obj, conflictOn(obj.Name, "stale")) }
	for pass := 1; pass <= quietPasses+2; pass++ {
		if got := Counted(asText(write())); got != (pass <= quietPasses) {
			t.Errorf("pass %d: counted is %v", pass, got)
		}
	}
	if _, err := CountTyped(obj)(obj, nil); err != nil || !Counted(write()) {
		t.Errorf("a success gave %v, or did not renew the allowance", err)
	}
	if Counted(conflictOn(obj.Name, "stale")) || Counted(Count(obj, errOther)) {
		t.Error("another write's Conflict, or another error, is counted")
	}
}
