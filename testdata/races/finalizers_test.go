package races_test

import (
	"testing"

	"example.com/operator/races/deleting"
	"example.com/operator/races/duplicate"
	"example.com/operator/races/everypass"
)

func TestCuresFinalizerWrittenAgain(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	op.settle(&everypass.Reconciler{Client: op.client}, name)
	if finalizers, writes := w.widget().Finalizers, op.writes.Load(); len(finalizers) != 1 || writes != 1 {
		t.Errorf("%d writes stored the finalizers %q", writes, finalizers)
	}
}

func TestCuresFinalizerDuplicated(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	op.settle(&duplicate.Reconciler{Client: op.client}, name)
	if finalizers := w.widget().Finalizers; len(finalizers) != 1 {
		t.Errorf("the finalizers are %q", finalizers)
	}
}

func TestCuresFinalizerDuringDeletion(t *testing.T) {
	w := newWorld(t)
	w.add(name, "example.org/theirs")
	w.must(w.Delete(w.Context(), w.widget()))
	op := w.operator()
	got := op.pass(&deleting.Reconciler{Client: op.client}, name)
	if writes := op.writes.Load(); !got.done() || writes != 0 {
		t.Errorf("the pass made %d writes, and returned %+v, %v", writes, got.result, got.err)
	}
}
