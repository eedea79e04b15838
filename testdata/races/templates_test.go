package races_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/races/build"
	"example.com/operator/races/lateedit"
	"example.com/operator/races/replace"
	"example.com/operator/races/sibling"
	"example.com/operator/races/twosites"
	"example.com/operator/races/upsert"
	"example.com/operator/races/wipe"
)

const (
	// The Widget asks for kept and dropped. Their domains differ, as those of real pod annotations do.
	kept        = "example.com/kept"
	dropped     = "mesh.example.net/inject"
	foreign     = "annotator.example.org/hash"
	restartedAt = "kubectl.kubernetes.io/restartedAt"
)

var workloadReconcilers = map[string]constructor{
	"replace":  func(c client.Client) reconcile.Reconciler { return &replace.Reconciler{Client: c} },
	"twosites": func(c client.Client) reconcile.Reconciler { return &twosites.Reconciler{Client: c} },
	"upsert":   func(c client.Client) reconcile.Reconciler { return &upsert.Reconciler{Client: c} },
	"wipe":     func(c client.Client) reconcile.Reconciler { return &wipe.Reconciler{Client: c} },
	"lateedit": func(c client.Client) reconcile.Reconciler { return &lateedit.Reconciler{Client: c} },
}

// workload is a Widget and an operator that is to run a Deployment for it.
type workload struct {
	*world
	op *operator
	r  reconcile.Reconciler
}

func newWorkload(t *testing.T, reconciler string) *workload {
	return newWorkloadWith(t, reconciler, func(*ctrl.Options) {})
}

func newWorkloadWith(t *testing.T, reconciler string, configure func(*ctrl.Options)) *workload {
	w := newIdleWorkload(t, configure)
	w.r = workloadReconcilers[reconciler](w.op.client)
	return w
}

// newIdleWorkload leaves it to the caller to set the reconciler.
func newIdleWorkload(t *testing.T, configure func(*ctrl.Options)) *workload {
	w := &workload{world: newWorld(t)}
	w.add(name)
	w.edit(w.widget(), fmt.Sprintf(`{"spec":{"env":{%q:"1",%q:"true"}}}`, kept, dropped))
	w.op = w.operatorWith(configure, &appsv1.DeploymentList{})
	return w
}

// settle returns the number of writes that it took.
func (w *workload) settle() int64 {
	w.Helper()
	before := w.op.writes.Load()
	w.op.settle(w.r, name)
	return w.op.writes.Load() - before
}

// inherit creates the Deployment as an earlier release of the operator did.
func (w *workload) inherit() {
	w.Helper()
	w.must(w.Create(w.Context(), build.Deployment(w.widget()), client.FieldOwner(program)))
}

// load patches the Deployment from a file.
func (w *workload) load(file string) {
	w.Helper()
	patch, err := os.ReadFile(filepath.Join("testdata", file))
	w.must(err)
	w.edit(w.deployment(), string(patch), client.FieldOwner(program))
}

// want changes a pod annotation in the Widget, and settles. An empty value removes it.
func (w *workload) want(key, value string) {
	w.Helper()
	w.edit(w.widget(), `{"spec":{"env":`+entry(key, value)+`}}`)
	w.settle()
}

func (w *workload) wantImage(image string) {
	w.Helper()
	w.edit(w.widget(), fmt.Sprintf(`{"spec":{"image":%q}}`, image))
	w.settle()
}

// annotate changes a pod annotation in the Deployment, behind the operator's back.
func (w *workload) annotate(key, value string, options ...client.PatchOption) {
	w.Helper()
	w.edit(w.deployment(), `{"spec":{"template":{"metadata":{"annotations":`+entry(key, value)+`}}}}`, options...)
}

func entry(key, value string) string {
	if value == "" {
		return fmt.Sprintf(`{%q:null}`, key)
	}
	return fmt.Sprintf(`{%q:%q}`, key, value)
}

// autoscale moves the Deployment's generation without the operator having written.
func (w *workload) autoscale() {
	w.Helper()
	for _, replicas := range []int32{2, 3} {
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: replicas}}
		w.must(w.SubResource("scale").Update(w.Context(), w.deployment(), client.WithSubResourceBody(scale)))
	}
}

func (w *workload) annotations() map[string]string { return w.deployment().Spec.Template.Annotations }

// expectRemoval drops a key from the Widget, and checks that it leaves the pods.
func (w *workload) expectRemoval(key string) {
	w.Helper()
	if w.annotations()[key] == "" {
		w.Fatalf("%s never reached the pods", key)
	}
	w.want(key, "")
	if got := w.annotations(); got[key] != "" || got[kept] == "" {
		w.Errorf("after %s was dropped the pods have %v", key, got)
	}
}

func TestKeepsRemovingDroppedKeys(t *testing.T) {
	for title, row := range map[string]struct {
		reconciler string
		history    func(w *workload)
	}{
		"after_create":            {"replace", func(w *workload) { w.settle() }},
		"after_create_by_upsert":  {"upsert", func(w *workload) { w.settle() }},
		"after_autoscaling":       {"replace", func(w *workload) { w.settle(); w.autoscale() }},
		"after_a_change":          {"replace", func(w *workload) { w.settle(); w.want(kept, "2") }},
		"after_a_restart":         {"replace", func(w *workload) { w.settle(); w.annotate(restartedAt, "now"); w.settle() }},
		"beside_an_annotator":     {"replace", func(w *workload) { w.settle(); w.rounds(2, func() { w.annotate(foreign, "1") }) }},
		"beside_a_sibling":        {"replace", func(w *workload) { w.settle(); w.rounds(2, w.runSibling) }},
		"beside_another_operator": {"replace", func(w *workload) { w.settle(); w.load("recorded-by-another.json"); w.settle() }},
		"inherited":               {"replace", func(w *workload) { w.inherit(); w.autoscale(); w.settle() }},
		"inherited_by_upsert":     {"upsert", func(w *workload) { w.inherit(); w.autoscale(); w.settle() }},
		"inherited_with_record":   {"replace", func(w *workload) { w.inherit(); w.load("recorded.json"); w.settle() }},
		"set_at_another_site":     {"twosites", func(w *workload) { w.settle(); w.wantImage("two") }},
		"set_at_both_sites":       {"twosites", func(w *workload) { w.settle(); w.want(kept, "2"); w.wantImage("two") }},
		"own_annotations_wiped":   {"wipe", func(w *workload) { w.settle(); w.want(kept, "2"); w.want(kept, "3") }},
		"value_edited_by_hand":    {"replace", func(w *workload) { w.settle(); w.want(kept, "2"); w.annotate(dropped, "false") }},
		"first_set_by_hand": {"replace", func(w *workload) {
			w.settle()
			w.want(kept, "2")
			w.want(dropped, "")
			w.annotate(dropped, "true")
			w.want(dropped, "true")
		}},
	} {
		t.Run(title, func(t *testing.T) {
			w := newWorkload(t, row.reconciler)
			row.history(w)
			w.expectRemoval(dropped)
		})
	}
	t.Run("cache_without_managed_fields", func(t *testing.T) {
		w := newWorkloadWith(t, "replace", func(options *ctrl.Options) {
			options.Cache.DefaultTransform = cache.TransformStripManagedFields()
		})
		w.settle()
		w.expectRemoval(dropped)
	})
	t.Run("set_after_the_assignment", func(t *testing.T) {
		w := newWorkload(t, "lateedit")
		w.settle()
		w.want(kept, "2")
		w.wantImage("debug")
		if w.annotations()[lateedit.Key] == "" {
			t.Fatalf("%s never reached the pods", lateedit.Key)
		}
		w.wantImage("one")
		if got := w.annotations(); got[lateedit.Key] != "" {
			t.Errorf("after debugging ended the pods have %v", got)
		}
	})
}

func TestKeepsOwnValuesWinning(t *testing.T) {
	w := newWorkload(t, "replace")
	w.settle()
	w.want(kept, "2")
	w.annotate(kept, "edited")
	w.settle()
	if got := w.annotations()[kept]; got != "2" {
		t.Errorf("%s is %q", kept, got)
	}
}

func TestKeepsPodsRunningOnUpgrade(t *testing.T) {
	for reconciler := range workloadReconcilers {
		t.Run(reconciler, func(t *testing.T) {
			w := newWorkload(t, reconciler)
			w.inherit()
			before := w.deployment().Spec.Template
			t.Logf("the upgrade made %d writes", w.settle())
			if after := w.deployment().Spec.Template; !reflect.DeepEqual(before, after) {
				t.Errorf("the pod template changed from %+v to %+v", before.ObjectMeta, after.ObjectMeta)
			}
			if writes := w.settle(); writes != 0 {
				t.Errorf("%d writes at steady state", writes)
			}
		})
	}
}

// rounds lets someone else act and the operator settle, n times. It returns the operator's writes.
func (w *workload) rounds(n int, act func()) (writes int64) {
	w.Helper()
	for range n {
		act()
		writes += w.settle()
	}
	return writes
}

func (w *workload) runSibling() { w.op.settle(&sibling.Reconciler{Client: w.op.client}, name) }

// expectPeace allows two rounds to find out who owns what, and no write after them.
func (w *workload) expectPeace(act func()) {
	w.Helper()
	early := w.rounds(2, act)
	late := w.rounds(5, act)
	w.Logf("%d writes in the first 2 rounds, %d in the next 5", early, late)
	if late != 0 {
		w.Error("the operator keeps writing")
	}
}

func TestKeepsPeaceWhenOwnAnnotationsAreReset(t *testing.T) {
	w := newWorkload(t, "upsert")
	w.settle()
	w.expectPeace(func() {
		live := w.deployment()
		live.Annotations = build.Deployment(w.widget()).Annotations
		w.must(w.Update(w.Context(), live))
	})
}

func TestCuresFightWithAnnotator(t *testing.T) {
	for _, reconciler := range []string{"replace", "twosites", "upsert"} {
		t.Run(reconciler, func(t *testing.T) {
			w := newWorkload(t, reconciler)
			w.settle()
			w.expectPeace(func() { w.annotate(foreign, "1") })
		})
	}
	t.Run("inherited", func(t *testing.T) {
		w := newWorkload(t, "replace")
		w.inherit()
		w.expectPeace(func() { w.annotate(foreign, "1") })
	})
	t.Run("annotator_with_the_same_name", func(t *testing.T) {
		w := newWorkload(t, "replace")
		w.settle()
		w.expectPeace(func() { w.annotate(foreign, "1", client.FieldOwner(program)) })
	})
	t.Run("sibling", func(t *testing.T) {
		w := newWorkload(t, "replace")
		w.settle()
		w.expectPeace(w.runSibling)
	})
	t.Run("sibling_and_no_own_keys", func(t *testing.T) {
		w := newWorkload(t, "replace")
		w.edit(w.widget(), `{"spec":{"env":null}}`)
		w.settle()
		w.expectPeace(w.runSibling)
	})
}

func TestCuresUndoneRestart(t *testing.T) {
	for _, reconciler := range []string{"replace", "twosites", "upsert", "wipe"} {
		t.Run(reconciler, func(t *testing.T) {
			w := newWorkload(t, reconciler)
			w.settle()
			w.annotate(restartedAt, "2030-01-01T00:00:00Z", client.FieldOwner("kubectl-rollout"))
			w.settle()
			if w.annotations()[restartedAt] == "" {
				t.Fatal("the restart was undone")
			}
			w.want(kept, "2")
			if got := w.annotations(); got[restartedAt] == "" || got[kept] != "2" {
				t.Errorf("after a change of the Widget the pods have %v", got)
			}
		})
	}
}

// A Deployment that already says whose keys are whose must not lose a foreign one even once.
func TestCuresStrippingDespiteRecord(t *testing.T) {
	w := newWorkload(t, "replace")
	w.inherit()
	w.load("recorded.json")
	w.annotate(foreign, "1")
	w.settle()
	w.want(kept, "2")
	if got := w.annotations(); got[foreign] == "" {
		t.Errorf("the pods have %v", got)
	}
}
