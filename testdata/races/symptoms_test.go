package races_test

import (
	"context"
	"testing"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/races/drift"
	"example.com/operator/races/podstatus"
	"example.com/operator/races/undone"
)

// quiet makes each Error line of a reconciler, and each error that it returns, fail the test.
func (w *world) quiet(r reconcile.Reconciler) reconcile.Reconciler {
	const errorsOnly = -1
	log := funcr.New(func(_, line string) { w.Errorf("logged: %s", line) }, funcr.Options{Verbosity: errorsOnly})
	return reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		result, err := r.Reconcile(logr.NewContext(ctx, log), req)
		if err != nil {
			w.Errorf("returned: %v", err)
		}
		return result, err
	})
}

func TestCuresLogLineOfDeferredSave(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	w.must(w.Create(w.Context(), &corev1.ConfigMap{ObjectMeta: w.meta(name)}))
	op := w.operator(&corev1.ConfigMapList{})
	r := w.quiet(&podstatus.Reconciler{Client: op.client})
	op.hold()
	w.edit(read(w, name, &corev1.ConfigMap{}), `{"metadata":{"labels":{"touched":"yes"}}}`)
	for range 3 {
		if op.pass(r, name).done() {
			t.Error("a pass stored nothing, and did not ask to be repeated")
		}
	}
	op.settle(r, name)
	if got := read(w, name, &corev1.ConfigMap{}).Data["image"]; got != "one" {
		t.Errorf("the status says %q", got)
	}
}

func TestCuresFirstForeignKeyStripped(t *testing.T) {
	w := newIdleWorkload(t, func(*ctrl.Options) {})
	w.r = w.quiet(&drift.Reconciler{Client: w.op.client})
	w.settle()

	// Each change of the template rolls the pods, and moves the generation.
	w.op.hold()
	w.annotate(foreign, "1")
	annotated := w.deployment().Generation
	w.op.pass(w.r, name)
	if writes, now := w.settle(), w.deployment().Generation; writes != 0 || now != annotated {
		t.Errorf("the key led to %d writes, and the generation went from %d to %d", writes, annotated, now)
	}

	// The next change of the Widget first meets a cache that lacks a second key.
	w.edit(w.widget(), `{"spec":{"image":"two"}}`)
	w.op.catchUp()
	w.op.hold()
	w.annotate(restartedAt, "noon")
	w.op.pass(w.r, name)
	w.settle()
	if got := w.deployment().Spec.Template; got.Spec.Containers[0].Image != "two" || got.Annotations[foreign] != "1" || got.Annotations[restartedAt] == "" {
		t.Errorf("the pods run %s with %v", got.Spec.Containers[0].Image, got.Annotations)
	}
}

func TestKeepsRetiredKeyOutAfterUndo(t *testing.T) {
	w := &workload{world: newWorld(t)}
	w.add(name)
	w.op = w.operator(&appsv1.StatefulSetList{})
	w.r = &undone.Reconciler{Client: w.op.client}
	w.want(dropped, "true")
	earlier := read(w.world, name, &appsv1.StatefulSet{}).Spec.Template
	w.want(dropped, "")

	// On a StatefulSet, kubectl rollout undo restores the template and nothing else.
	set := read(w.world, name, &appsv1.StatefulSet{})
	set.Spec.Template = earlier
	w.must(w.Update(w.Context(), set))
	w.settle()
	if got := read(w.world, name, &appsv1.StatefulSet{}).Spec.Template.Annotations; earlier.Annotations[dropped] == "" || len(got) > 0 {
		t.Errorf("the pods had %v, and have %v", earlier.Annotations, got)
	}
}
