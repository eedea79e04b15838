package reconcileutil

import (
	"errors"
	"fmt"
	"maps"
	"math/rand"
	"reflect"
	"slices"
	"strconv"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func randomMap(random *rand.Rand, prefix string) map[string]string {
	var m map[string]string
	for range random.Intn(4) {
		if m == nil {
			m = map[string]string{}
		}
		m[prefix+strconv.Itoa(random.Intn(4))] = []string{"", "x", "y"}[random.Intn(3)]
	}
	return m
}

// TestMergeProperties has two owners and a stranger change one template at random.
func TestMergeProperties(t *testing.T) {
	for seed := range int64(200) {
		random := rand.New(rand.NewSource(seed))
		live := &batchv1.CronJob{}
		template := &live.Spec.JobTemplate.Spec.Template
		wanted := map[string]map[string]string{}
		for range 12 {
			owner := []string{"first", "second", "stranger"}[random.Intn(3)]
			desired, before := randomMap(random, owner), template.Annotations
			snapshot := maps.Clone(before)
			if owner == "stranger" {
				template.Annotations = map[string]string{}
				maps.Copy(template.Annotations, before)
				maps.Copy(template.Annotations, desired)
				wanted[owner] = Keys{live: wanted[owner], holder: &corev1.Pod{}}.With(desired)
				continue
			}
			if got := TemplateAnnotations(live, owner).Match(before, desired); got != maps.Equal(desired, wanted[owner]) {
				t.Fatalf("seed %d: Match(%v, %v) is %t after %v", seed, before, desired, got, wanted[owner])
			}
			spec := batchv1.CronJobSpec{}
			spec.JobTemplate.Spec.Template.Annotations = desired
			live.Spec, wanted[owner] = MergeTemplate(live, owner, spec), desired

			all := map[string]string{}
			for _, keys := range wanted {
				maps.Copy(all, keys)
			}
			if !maps.Equal(template.Annotations, all) || !maps.Equal(before, snapshot) {
				t.Fatalf("seed %d: got %v, want %v, and the old map untouched", seed, template.Annotations, all)
			}
		}
	}
}

// The record is stored on users' objects, so every later release must read this text.
func TestRecordFormat(t *testing.T) {
	const text = `{"template.labels":{"owner":{"dropped":"1330ayr","taken":"1330ayr"}}}`
	live := &appsv1.Deployment{}
	live.Spec.Template.Labels = TemplateLabels(live, "owner").Merge(map[string]string{"dropped": "x", "taken": "x"})
	if got := live.Annotations["reconcileutil/owned-keys.v1"]; got != text {
		t.Fatalf("recorded %s", got)
	}
	live.Spec.Template.Labels["taken"] = "by someone else"
	if got := TemplateLabels(live, "owner").With(nil); !maps.Equal(got, map[string]string{"taken": "by someone else"}) {
		t.Errorf("got %v", got)
	}
}

func TestKeepForeignKeysLeavesLiveAlone(t *testing.T) {
	live, fresh := &appsv1.StatefulSet{}, &appsv1.StatefulSet{}
	live.Spec.Template.Annotations = map[string]string{"foreign": "1"}
	fresh.Spec.Template.Annotations = map[string]string{"own": "2"}
	before := live.DeepCopy()
	KeepForeignKeys(live, "owner", fresh)
	if len(fresh.Spec.Template.Annotations) != 2 || fresh.Annotations[recordKey] == "" || !reflect.DeepEqual(live, before) {
		t.Errorf("fresh is %+v, live is %+v", fresh, live)
	}
}

// TestRebaseLosesNothing checks that a rebase which goes ahead keeps both sides' changes.
func TestRebaseLosesNothing(t *testing.T) {
	accepted := 0
	for seed := range int64(2000) {
		random := rand.New(rand.NewSource(seed))
		base := &corev1.ConfigMap{Data: randomMap(random, "d")}
		base.Labels = randomMap(random, "l")
		change := func() *corev1.ConfigMap {
			changed := base.DeepCopy()
			if random.Intn(3) == 0 {
				changed.Data = randomMap(random, "d")
			}
			if random.Intn(2) == 0 {
				changed.Labels = randomMap(random, "l")
			}
			return changed
		}
		ours, theirs := change(), change()
		merged, ok := rebase(toFields(base), toFields(ours), toFields(theirs), false)
		if !ok {
			continue
		}
		accepted++
		for _, side := range []*corev1.ConfigMap{ours, theirs} {
			for _, part := range []func(fields) fields{
				func(f fields) fields { return object(f["data"]) },
				func(f fields) fields { return object(metadata(f)["labels"]) },
			} {
				before, after := part(toFields(base)), part(toFields(side))
				for _, key := range keys(before, after) {
					if before[key] != after[key] && part(merged)[key] != after[key] {
						t.Fatalf("seed %d: the change to %s is lost", seed, key)
					}
				}
			}
		}
	}
	if accepted < 500 {
		t.Errorf("only %d rebases went ahead", accepted)
	}
}

func TestOnTheFakeClient(t *testing.T) {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "n", Name: "s"}}
	c := fake.NewClientBuilder().WithObjects(settings).Build()
	if err := Get(t.Context(), c, client.ObjectKeyFromObject(settings), settings); err != nil {
		t.Fatal(err)
	}
	stale := settings.DeepCopy()
	if err := Update(t.Context(), WithReader(c, nil), settings); err != nil {
		t.Fatal(err)
	}
	if err := Update(t.Context(), c, stale); !apierrors.IsConflict(err) {
		t.Errorf("got %v, want the original Conflict", err)
	}
}

func TestRequeueOnConflict(t *testing.T) {
	conflict, other := apierrors.NewConflict(schema.GroupResource{}, "w", errors.New("stale")), errors.New("other")
	for _, row := range []struct {
		err   error
		quiet bool
	}{
		{nil, false},
		{other, false},
		{fmt.Errorf("saving: %w", conflict), true},
		{errors.Join(conflict, conflict), true},
		{fmt.Errorf("saving: %w", errors.Join(conflict, other)), false},
	} {
		result, err := reconcile.Result{}, row.err
		RequeueOnConflict(&result, &err)
		if quiet := result.RequeueAfter > 0; quiet != row.quiet || quiet != (err == nil) && row.err != nil {
			t.Errorf("%v became %v, %v", row.err, result, err)
		}
	}
}

func TestSortedKeys(t *testing.T) {
	if got := SortedKeys(map[int]bool{3: true, 1: true, 2: true}); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

type Source struct {
	URL string `json:"url,omitempty"`
}

type withOptionalSource struct {
	corev1.ConfigMap `json:",inline"`
	*Source          `json:",inline"`
}

func TestRefreshKeepsAnEmbeddedPointerNil(t *testing.T) {
	stored, other := &withOptionalSource{}, &withOptionalSource{}
	stored.ResourceVersion = "2"
	if err := refresh(stored, false, []Refresh{AlsoRefresh(other)}); err != nil || other.Source != nil || other.ResourceVersion != "2" {
		t.Errorf("got %+v, %v", other, err)
	}
}

func TestAnotherObjectsRecordIsIgnored(t *testing.T) {
	live, desired := &corev1.Service{}, map[string]string{"key": "value", recordKey: "{}"}
	for range 2 {
		live.Annotations = Annotations(live, "owner").Merge(desired)
		if live.Annotations[recordKey] == "{}" || !Annotations(live, "owner").Match(live.Annotations, desired) {
			t.Fatalf("got %v", live.Annotations)
		}
	}
}
