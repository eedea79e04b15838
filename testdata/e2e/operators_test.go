package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

const (
	lag = 1500 * time.Millisecond
	// window is how long an operator is watched for what it should not do.
	window = 2 * time.Second
)

// compare measures a harm under both operators. The unfixed one must show it, and the other must not.
func compare(t *testing.T, group, cured, harm string, measure func(w *world, binary string) int) {
	t.Parallel()
	before, after := measure(newWorld(t, group), unfixed), measure(newWorld(t, group), cured)
	t.Logf("%s: %d before, %d after", harm, before, after)
	if before <= 0 || after != 0 {
		t.Errorf("%s: %d before and %d after, want some and none", harm, before, after)
	}
}

func countIf(harmed bool) int {
	if harmed {
		return 1
	}
	return 0
}

// errorsUnderLag runs 20 objects until all are done.
func errorsUnderLag(scenario string, done func(widgetv1.Widget) bool) func(*world, string) int {
	return func(w *world, binary string) int {
		for i := range 20 {
			w.createWidget(fmt.Sprint("w", i), nil)
		}
		operator := w.start(binary, scenario, lag)
		w.await("every status is stored", func() bool {
			var widgets widgetv1.WidgetList
			w.must(w.List(w.Context(), &widgets, client.InNamespace(w.namespace)))
			return !slices.ContainsFunc(widgets.Items, func(widget widgetv1.Widget) bool { return !done(widget) })
		})
		time.Sleep(window)
		if operator.count("409") == 0 {
			w.Error("the lag caused no Conflict, so nothing was tested")
		}
		return operator.count("error")
	}
}

func isReady(widget widgetv1.Widget) bool { return widget.Status.Phase == "Ready" }

func TestSameStatusTwice(t *testing.T) {
	compare(t, withStatus, fixed, "reconcile errors", errorsUnderLag("status", isReady))
}

func TestSameStatusTwiceWithoutSubresource(t *testing.T) {
	compare(t, withoutStatus, fixed, "reconcile errors", errorsUnderLag("plainstatus", isReady))
}

func TestQuietRequeue(t *testing.T) {
	compare(t, withStatus, requeueing, "reconcile errors", errorsUnderLag("progress", func(w widgetv1.Widget) bool { return w.Status.Ready == 2 }))
}

func TestLostStatus(t *testing.T) {
	for _, scenario := range []string{"dropped", "self", "lostchange", "emptypatch"} {
		t.Run(scenario, func(t *testing.T) {
			compare(t, withStatus, fixed, "statuses lost", func(w *world, binary string) int {
				w.createWidget("w", nil)
				operator := w.start(binary, scenario, lag)
				if scenario == "self" && binary == fixed && operator.count("409") > 0 {
					w.Error("the second write did not carry the first one's version")
				}
				return countIf(!isReady(*w.widget()))
			})
		})
	}
}

// countAfterWindow runs an operator on one Widget, and counts a word that it prints.
func countAfterWindow(scenario, word string, prepare func(*world, *widgetv1.Widget)) func(*world, string) int {
	return func(w *world, binary string) int {
		prepare(w, w.createWidget("w", nil))
		operator := w.start(binary, scenario, 0)
		time.Sleep(window)
		return operator.count(word)
	}
}

func asCreated(*world, *widgetv1.Widget) {}

func TestRetryThatNeverRereads(t *testing.T) {
	compare(t, withStatus, fixed, "reconcile errors", countAfterWindow("noreread", "error", asCreated))
}

func TestResultBesideError(t *testing.T) {
	compare(t, withStatus, fixed, "ignored results", countAfterWindow("resulterror", "ignored-result", asCreated))
}

func TestFinalizerOnEveryPass(t *testing.T) {
	compare(t, withStatus, fixed, "needless writes", func(w *world, binary string) int {
		countAfter := countAfterWindow("everypass", "200", asCreated)(w, binary)
		if len(w.widget().Finalizers) != 1 {
			w.Errorf("finalizers: %v", w.widget().Finalizers)
		}
		return countAfter - 1
	})
}

func TestFinalizerDuplicated(t *testing.T) {
	compare(t, withStatus, fixed, "extra copies", func(w *world, binary string) int {
		countAfterWindow("duplicate", "write", asCreated)(w, binary)
		return len(w.widget().Finalizers) - 1
	})
}

func TestFinalizerDuringDeletion(t *testing.T) {
	compare(t, withStatus, fixed, "refused writes", countAfterWindow("deleting", "422", func(w *world, widget *widgetv1.Widget) {
		w.patch(widget, "other", `{"metadata":{"finalizers":["example.com/other"]}}`)
		w.must(w.Delete(w.Context(), widget))
	}))
}

func TestStateNeverApplied(t *testing.T) {
	for _, scenario := range []string{"mutateoutside", "cachemutation"} {
		t.Run(scenario, func(t *testing.T) {
			compare(t, withStatus, fixed, "changes lost", func(w *world, binary string) int {
				w.createWidget("w", map[string]string{"state": "done"})
				w.must(w.Create(w.Context(), &corev1.ConfigMap{ObjectMeta: w.named("w"), Data: map[string]string{"state": "new"}}))
				w.start(binary, scenario, 0)
				return countIf(stored[corev1.ConfigMap](w).Data["state"] != "done")
			})
		})
	}
}
