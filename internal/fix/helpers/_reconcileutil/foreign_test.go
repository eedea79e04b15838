package reconcileutil

import (
	"maps"
	"math/rand"
	"strconv"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type workload struct {
	metav1.ObjectMeta
	Spec struct{ Template struct{ metav1.ObjectMeta } }
}

func storedWorkload(annotations map[string]string) *workload {
	w := &workload{}
	w.ResourceVersion, w.Spec.Template.Annotations = "1", annotations
	return w
}

func (w *workload) replace(desired map[string]string) {
	defer Snapshot(w, PodAnnotations).MergeInto(w)
	w.Spec.Template.Annotations, w.Annotations = desired, nil
}

func someKeys(random *rand.Rand, prefix string) map[string]string {
	keys := map[string]string{}
	for range make([]int, random.Intn(4)) {
		keys[prefix+strconv.Itoa(random.Intn(4))] = strconv.Itoa(random.Intn(2))
	}
	return keys
}

func TestOwnKeysComeAndGoWhileForeignOnesStay(t *testing.T) {
	random, w := rand.New(rand.NewSource(1)), storedWorkload(nil)
	own, foreign := map[string]string{"first": ""}, map[string]string{}
	w.replace(maps.Clone(own))
	for step := range make([]int, 2000) {
		switch live := &w.Spec.Template; random.Intn(3) {
		case 0:
			foreign = united(foreign, someKeys(random, "theirs"))
			live.Annotations = united(live.Annotations, foreign)
		case 1:
			own = someKeys(random, "ours")
			w.replace(maps.Clone(own))
		default: // the reconciler sets single keys
			added := someKeys(random, "ours")
			own, live.Annotations = united(own, added), united(live.Annotations, nil)
			snapshot := Snapshot(w, PodAnnotations)
			maps.Copy(live.Annotations, added)
			snapshot.MergeInto(w)
		}
		all, seen := w.Spec.Template.Annotations, OwnTemplate(w, &w.Spec).Template.Annotations
		if !maps.Equal(all, united(foreign, own)) || !maps.Equal(seen, own) {
			t.Fatalf("step %d: the map is %v and compares as %v; want %v beside %v", step, all, seen, own, foreign)
		}
	}
}

func TestWithoutARecordOnlyWellKnownKeysStay(t *testing.T) {
	w := storedWorkload(map[string]string{wellKnown[0]: "kept", "unknown": "stripped"})
	w.replace(nil)
	if got := w.Spec.Template.Annotations; len(got) != 1 || got[wellKnown[0]] == "" || len(w.Annotations) != 1 {
		t.Errorf("the template has %v, and the workload %v", got, w.Annotations)
	}
}

func TestRecordAloneChangesNothing(t *testing.T) {
	desired := map[string]string{"key": "same"}
	w := storedWorkload(maps.Clone(desired))
	if w.replace(desired); w.Annotations != nil {
		t.Errorf("the workload has %v", w.Annotations)
	}
}

func TestWellKnownKeyThatIsWantedStillCounts(t *testing.T) {
	live := storedWorkload(map[string]string{wellKnown[0]: "a", wellKnown[1]: "b"})
	desired := storedWorkload(map[string]string{wellKnown[0]: "c"})
	if got := TemplateWithoutWellKnown(live.Spec, desired.Spec).Template.Annotations; len(got) != 1 || got[wellKnown[0]] != "a" {
		t.Errorf("got %v", got)
	}
}

func TestNamedKeyIsNeverForeign(t *testing.T) {
	w := storedWorkload(nil)
	w.replace(map[string]string{"ours": "1"})
	w.Spec.Template.Annotations = map[string]string{"ours": "1", "named": "2", "theirs": "3"}
	name := Owning(PodAnnotations, "named", "unused")
	if seen := OwnTemplate(w, w.Spec, name).Template.Annotations; len(seen) != 2 || seen["named"] == "" {
		t.Errorf("it compares as %v", seen)
	}
	foreign := Snapshot(w, name)
	w.Spec.Template.Annotations = nil
	foreign.MergeInto(w)
	if got := w.Spec.Template.Annotations; len(got) != 1 || got["theirs"] == "" {
		t.Errorf("the template has %v", got)
	}
}

type StatefulSet struct{ workload }

func TestRetiredKeyGoesAgainAfterAnUndo(t *testing.T) {
	set := &StatefulSet{}
	replace := func(desired map[string]string) {
		defer Snapshot(set, PodAnnotations).MergeInto(set)
		set.Spec.Template.Annotations = desired
	}
	set.Spec.Template.Annotations = map[string]string{"old": "1"}
	RecordIfNew(set, PodAnnotations)
	set.ResourceVersion = "1"
	replace(map[string]string{"new": "1"})
	settled := set.Annotations[recordAnnotation]

	set.Spec.Template.Annotations = map[string]string{"old": "1", "theirs": "1"}
	replace(map[string]string{"new": "1"})
	if got := set.Spec.Template.Annotations; !maps.Equal(got, map[string]string{"new": "1", "theirs": "1"}) {
		t.Errorf("the template has %v", got)
	}
	if got := set.Annotations[recordAnnotation]; got != settled {
		t.Errorf("the record changed from %s to %s", settled, got)
	}
}

func TestSharedKeyIsForeignOnlyByARecord(t *testing.T) {
	name, live := Sharing(PodAnnotations, wellKnown[1]), map[string]string{wellKnown[1]: "noon"}
	w := storedWorkload(live)
	if len(Own(w, name, live)) != 1 {
		t.Error("it is foreign without a record")
	}
	w.replace(map[string]string{"ours": "1"})
	foreign := Snapshot(w, name)
	w.Annotations = nil
	if len(Own(foreign.AsRead(), name, live)) != 0 {
		t.Error("it is not foreign although the record lacks it")
	}
}

func TestTemplateBesideAJobTemplate(t *testing.T) {
	var w struct {
		metav1.ObjectMeta
		Spec struct {
			Template    struct{ metav1.ObjectMeta }
			JobTemplate struct{ Image string }
		}
	}
	w.ResourceVersion, w.Spec.Template.Annotations = "1", map[string]string{"kubectl.kubernetes.io/restartedAt": "noon"}
	foreign := Snapshot(&w, PodAnnotations)
	w.Spec.Template.Annotations = nil
	if foreign.MergeInto(&w); len(w.Spec.Template.Annotations) != 1 {
		t.Errorf("the template has %v", w.Spec.Template.Annotations)
	}
}
