package reconcileutil

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestCountedUntilItDoesNotEnd(t *testing.T) {
	obj := &metav1.ObjectMeta{Name: t.Name()}
	first := func(err error) error { return Count(obj, err) }
	second := func(err error) error {
		_, err = CountTyped(obj)(obj, err)
		return err
	}
	for pass := 1; pass <= quietPasses+2; pass++ {
		for _, write := range []func(error) error{first, second} {
			if got := Counted(asText(write(conflictOn(obj.Name, "stale")))); got != (pass <= quietPasses) {
				t.Errorf("pass %d: counted is %v", pass, got)
			}
		}
	}
	if !Quiet(conflictOn(obj.Name, "stale")) {
		t.Error("the streak of a write makes a pass loud")
	}
	if err := first(nil); err != nil || !Counted(first(conflictOn(obj.Name, "stale"))) {
		t.Errorf("a success gave %v, or did not renew the allowance", err)
	}
	if Counted(conflictOn(obj.Name, "stale")) || Counted(Count(obj, errOther)) {
		t.Error("another write's Conflict, or another error, is counted")
	}
}

func TestEchoOnlyOfARefusedVersion(t *testing.T) {
	obj := &metav1.ObjectMeta{Name: t.Name(), ResourceVersion: "1"}
	if Counted(Echo(obj, conflictOn(obj.Name, "stale"))) {
		t.Error("a write that follows no counted one is counted")
	}
	_ = Count(obj, conflictOn(obj.Name, "stale"))
	if _, err := EchoTyped(obj)(obj, conflictOn(obj.Name, "stale")); !Counted(err) {
		t.Error("the echo is not counted")
	}
	obj.ResourceVersion = "2"
	if Counted(Echo(obj, conflictOn(obj.Name, "stale"))) {
		t.Error("the Conflict of another version is counted")
	}
}

func TestOldConflictsAreForgotten(t *testing.T) {
	obj := &metav1.ObjectMeta{Name: t.Name()}
	err := Count(obj, conflictOn(obj.Name, "stale"))
	if forgetBefore(time.Now().Add(-time.Hour)); !Counted(err) {
		t.Error("a recent Conflict is forgotten")
	}
	if forgetBefore(time.Now().Add(time.Hour)); Counted(err) {
		t.Error("an old Conflict is kept")
	}
}
