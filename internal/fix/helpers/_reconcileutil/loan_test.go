package reconcileutil

import (
	"maps"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func labelled(labels map[string]string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
}

func TestFirstForeignKeyStaysAndDesiredIsUnchanged(t *testing.T) {
	live := Recorded(labelled(map[string]string{"dropped": "1"}), ObjectLabels).Copy()
	live.ResourceVersion, live.Labels["theirs"] = "1", "2"

	desired := labelled(map[string]string{})
	loan := Merged(desired, live, ObjectLabels)
	if !maps.Equal(desired.Labels, map[string]string{"theirs": "2"}) || desired.Annotations[recordAnnotation] == "" {
		t.Errorf("it is written with %v and %v", desired.Labels, desired.Annotations)
	}
	if err := loan.During(nil); err != nil || desired.Labels == nil || len(desired.Labels) > 0 || desired.Annotations != nil {
		t.Errorf("it is left with %v and %v (%v)", desired.Labels, desired.Annotations, err)
	}
}
