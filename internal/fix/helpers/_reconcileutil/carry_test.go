package reconcileutil

import (
	"errors"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type gadget struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec, Status string
}

func (g *gadget) DeepCopyObject() runtime.Object {
	copied := *g
	return &copied
}

func TestCarryTakesTheVersionAndTheSavedPart(t *testing.T) {
	saved := &gadget{ObjectMeta: metav1.ObjectMeta{ResourceVersion: "2"}, Spec: "A", Status: "B"}
	for want, row := range map[string]struct {
		carry func(*gadget) func(*gadget, error) (*gadget, error)
		err   error
	}{
		"2Ab": {CarryTypedUpdate[*gadget], nil},
		"2aB": {CarryTypedStatus[*gadget], nil},
		"1ab": {CarryTypedUpdate[*gadget], errors.New("not saved")},
	} {
		stale := &gadget{ObjectMeta: metav1.ObjectMeta{ResourceVersion: "1"}, Spec: "a", Status: "b"}
		_, err := row.carry(stale)(saved, row.err)
		if got := stale.ResourceVersion + stale.Spec + stale.Status; got != want || !errors.Is(err, row.err) {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}
