package races_test

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/races/build"
	"example.com/operator/races/deletingowner"
	"example.com/operator/races/deletionfirst"
	"example.com/operator/races/emptykind"
	"example.com/operator/races/nildata"
	"example.com/operator/races/nillabels"
	"example.com/operator/races/readfirst"
	"example.com/operator/races/schemekind"
	"example.com/operator/races/wholekind"
)

// Unsafe fixes only: the cure makes the code do something new.
func TestCuresChildCreatedDuringDeletion(t *testing.T) {
	w := newCollectedWorld(t)
	w.add(name)
	op := w.operator(&appsv1.DeploymentList{})
	r := &deletingowner.Reconciler{Client: op.client}
	op.settle(r, name)
	widget, child := w.widget(), w.deployment()
	// A child that is slow to go keeps the deletion open, so the pass cannot come too late.
	slow := w.addCopy(child, "slow", child.OwnerReferences, "example.org/theirs")
	w.awaitCollector(child)

	w.must(w.Delete(w.Context(), widget, client.PropagationPolicy(metav1.DeletePropagationForeground)))
	w.awaitCollection(child)
	w.await("the deletion of the slow child to begin", func() bool { return read(w, "slow", slow).GetDeletionTimestamp() != nil })
	op.catchUp()
	before := op.writes.Load()
	got := op.pass(r, name)
	if writes := op.writes.Load() - before; !got.done() || writes != 0 {
		t.Fatalf("during the deletion, the pass made %d writes, and returned %+v, %v", writes, got.result, got.err)
	}

	w.edit(slow, `{"metadata":{"finalizers":null}}`)
	w.awaitCollection(widget)
}

// settleWithoutPanic makes a panic fail one test, and not end the whole run.
func (o *operator) settleWithoutPanic(r reconcile.Reconciler) {
	o.w.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			o.w.Fatalf("the reconciler panicked: %v", cause)
		}
	}()
	o.settle(r, name)
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCuresPanicOnNewData(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator(&corev1.ConfigMapList{})
	op.settleWithoutPanic(&nildata.Reconciler{Client: op.client})
	if data := read(w, name, &corev1.ConfigMap{}).Data; data["image"] != "one" {
		t.Errorf("the data is %v", data)
	}
}

func TestKeepsOtherData(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	w.addSettings()
	op := w.operator(&corev1.ConfigMapList{})
	op.settleWithoutPanic(&nildata.Reconciler{Client: op.client})
	if data := read(w, name, &corev1.ConfigMap{}).Data; data["image"] != "one" || data["state"] != "new" {
		t.Errorf("the data is %v", data)
	}
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCuresPanicOnMissingLabels(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	op.settleWithoutPanic(&nillabels.Reconciler{Client: op.client})
	if labels := w.widget().Labels; labels[nillabels.Key] != "true" {
		t.Errorf("the labels are %v", labels)
	}
}

func TestKeepsOtherLabels(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	w.touch()
	op := w.operator()
	op.settleWithoutPanic(&nillabels.Reconciler{Client: op.client})
	if labels := w.widget().Labels; labels[nillabels.Key] != "true" || len(labels) != 2 {
		t.Errorf("the labels are %v", labels)
	}
}

// Unsafe fixes only: the cure makes the code do something new.
func TestCuresChildNeverCollected(t *testing.T) {
	w := newCollectedWorld(t)
	w.add(name)
	op := w.operator()
	op.settle(&wholekind.Reconciler{Client: op.client}, name)
	widget, child := w.widget(), read(w, name, &corev1.ConfigMap{})
	sibling := w.addCopy(child, "sibling", widgetOwner(name, widget.UID))
	w.awaitCollector(child)

	w.must(w.Delete(w.Context(), widget))
	w.awaitCollection(sibling)
	// The collector takes up both at once, but either may go first.
	const grace = 2 * time.Second
	for deadline := time.Now().Add(grace); ; time.Sleep(10 * time.Millisecond) {
		late := time.Now().After(deadline)
		if w.gone(child) {
			return
		} else if late {
			t.Fatalf("the child outlived its owner, whose version it gives as %q", child.OwnerReferences[0].APIVersion)
		}
	}
}

// There is no fix, so the bug and its correction are two reconcilers.
func TestKeepsEmptyOwnerKindRefused(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	w.must(w.Create(w.Context(), build.Deployment(w.widget())))
	kube, err := kubernetes.NewForConfig(w.config)
	w.must(err)
	op := w.operator()

	got := op.pass(&emptykind.Reconciler{Client: op.client, Kube: kube}, name)
	if !apierrors.IsInvalid(got.err) || !strings.Contains(got.err.Error(), "ownerReferences") {
		t.Fatalf("the pass returned %+v, %v", got.result, got.err)
	}

	op.settle(&schemekind.Reconciler{Client: op.client, Kube: kube}, name)
	owner := metav1.GetControllerOf(read(w, name, &corev1.ConfigMap{}))
	if owner == nil || owner.APIVersion != "apps/v1" || owner.Kind != "Deployment" || owner.UID != w.deployment().UID {
		t.Errorf("the owner is %+v", owner)
	}
}

// There is no fix here either. The corrected reconciler frees the Widget that the other left hanging.
func TestKeepsFinalizerBlockedByMissingObject(t *testing.T) {
	w := newWorld(t)
	account := &corev1.ServiceAccount{ObjectMeta: w.meta("account")}
	w.must(w.Create(w.Context(), account))
	w.add(name)
	w.edit(w.widget(), `{"spec":{"template":{"spec":{"serviceAccountName":"account"}}}}`)
	op := w.operator(&corev1.ServiceAccountList{})
	r := &readfirst.Reconciler{Client: op.client}
	op.settle(r, name)
	widget := w.widget()

	w.must(w.Delete(w.Context(), account))
	w.must(w.Delete(w.Context(), widget))
	for range 3 {
		op.catchUp()
		if got := op.pass(r, name); !apierrors.IsNotFound(got.err) || w.gone(widget) {
			t.Fatalf("the Widget does not hang; the pass returned %+v, %v", got.result, got.err)
		}
	}

	op.settle(&deletionfirst.Reconciler{Client: op.client}, name)
	if !w.gone(widget) {
		t.Errorf("the Widget still has the finalizers %q", w.widget().Finalizers)
	}
}
