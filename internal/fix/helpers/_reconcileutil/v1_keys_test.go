package reconcileutil

import (
	"maps"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type olderWorkload struct {
	metav1.ObjectMeta
	Spec struct{ Template struct{ metav1.ObjectMeta } }
}

// recordedWorkload is as version 1 left it, with a key of each of two owners and of a stranger.
func recordedWorkload() *olderWorkload {
	w := &olderWorkload{}
	w.ResourceVersion = "1"
	w.Annotations = map[string]string{recordAnnotation: `{"template.labels":{"a":{"A":"1330ayr"},"b":{"B":"1330ayr"}}}`}
	w.Spec.Template.Labels = map[string]string{"A": "x", "B": "x", "C": "x"}
	return w
}

func TestEachOwnerDropsOnlyItsKeys(t *testing.T) {
	w, want := recordedWorkload(), map[string]string{"B": "x", "C": "x"}
	if TemplateLabels(w, "a").Match(w.Spec.Template.Labels, nil) {
		t.Error("a dropped key is no drift")
	}
	w.Spec = MergeTemplate(w, "a", olderWorkload{}.Spec)
	if got := w.Spec.Template.Labels; !maps.Equal(got, want) || !TemplateLabels(w, "a").Match(got, nil) {
		t.Errorf("got %v, want %v and no drift", got, want)
	}
}

func TestKeepForeignKeysLeavesLiveAlone(t *testing.T) {
	live, fresh := recordedWorkload(), &olderWorkload{}
	KeepForeignKeys(live, "a", fresh)
	if len(fresh.Spec.Template.Labels) != 2 || len(fresh.Annotations) != 1 {
		t.Errorf("fresh is %+v", fresh)
	}
	if !maps.Equal(live.Annotations, recordedWorkload().Annotations) || len(live.Spec.Template.Labels) != 3 {
		t.Errorf("live is %+v", live)
	}
}

func TestAnotherObjectsRecordIsIgnored(t *testing.T) {
	live, desired := &metav1.ObjectMeta{}, map[string]string{"key": "value", recordAnnotation: "{}"}
	live.Annotations = Annotations(live, "a").Merge(desired)
	if live.Annotations[recordAnnotation] == "{}" || !Annotations(live, "a").Match(live.Annotations, desired) {
		t.Errorf("got %v", live.Annotations)
	}
}
