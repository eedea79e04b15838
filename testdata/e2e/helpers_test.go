package e2e

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrlcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/internal/reconcileutil"
)

type widget = widgetv1.Widget

func phase(name string) func(*widget) { return func(w *widget) { w.Status.Phase = name } }

func condition(name string, at time.Time) func(*widget) {
	return func(w *widget) {
		w.Status.Conditions = append(w.Status.Conditions, metav1.Condition{
			Type: name, Status: metav1.ConditionTrue, Reason: "Test", LastTransitionTime: metav1.NewTime(at),
		})
	}
}

// saveStatus changes the stored status without the helpers.
func (w *world) saveStatus(change func(*widget)) {
	latest := w.widget()
	change(latest)
	if w.group == withStatus {
		w.must(w.Status().Update(w.Context(), latest))
	} else {
		w.must(w.Update(w.Context(), latest))
	}
}

func meanwhile(change func(*widget)) func(*world) { return func(w *world) { w.saveStatus(change) } }

// TestWhatHappenedInBetween writes a status from a stale read, in every way that the helpers offer.
func TestWhatHappenedInBetween(t *testing.T) {
	now := time.Now()
	increment := func(w *widget) { w.Status.Ready++ }
	observed := func(w *widget) { w.Status.Phase, w.Status.ObservedGeneration = "Ready", 1 }
	rows := []struct {
		name     string
		between  func(*world)
		ours     func(*widget)
		succeeds bool
	}{
		{"an unrelated annotation", func(w *world) { w.patch(w.widget(), "other", `{"metadata":{"annotations":{"a":"b"}}}`) }, phase("Ready"), true},
		{"own earlier write, same status", meanwhile(observed), observed, true},
		{"the same, timestamps apart", meanwhile(condition("Ready", now)), condition("Ready", now.Add(time.Second)), true},
		{"own earlier append", meanwhile(condition("Step", now)), condition("Step", now), true},
		{"another writer added a condition", meanwhile(condition("Other", now)), condition("Ready", now), false},
		{"spec changed", func(w *world) { w.patch(w.widget(), "other", `{"spec":{"image":"new"}}`) }, observed, false},
		{"deleted and recreated", func(w *world) {
			w.patch(w.widget(), "other", `{"metadata":{"finalizers":null}}`)
			w.must(w.Delete(w.Context(), w.widget()))
			w.createWidget("w", nil)
		}, phase("Ready"), false},
		{"deletion began", func(w *world) { w.must(w.Delete(w.Context(), w.widget())) }, phase("Ready"), false},
		{"own earlier Done, stale pass decides Running", meanwhile(phase("Done")), phase("Running"), false},
		{"two real increments", meanwhile(increment), increment, false},
		{"decided from a field that has changed", meanwhile(func(w *widget) { w.Status.Ready = 7 }), phase("Ready"), false},
		{"cache says what we set, server does not", meanwhile(phase("Failed")), phase("Initial"), false},
	}
	writers := map[string]func(w *world, base, ours *widget) error{
		"UpdateStatus": func(w *world, _, ours *widget) error { return reconcileutil.UpdateStatus(w.Context(), w.Client, ours) },
		"Update":       func(w *world, _, ours *widget) error { return reconcileutil.Update(w.Context(), w.Client, ours) },
		"PatchStatus": func(w *world, base, ours *widget) error {
			locked := client.MergeFromWithOptions(base, client.MergeFromWithOptimisticLock{})
			return reconcileutil.Retrying(w.Client).Status().Patch(w.Context(), ours, locked)
		},
	}
	for name, write := range writers {
		group := withStatus
		if name == "Update" {
			group = withoutStatus
		}
		for _, row := range rows {
			t.Run(name+"/"+row.name, func(t *testing.T) {
				w := newWorld(t, group)
				w.patch(w.createWidget("w", nil), "other", `{"metadata":{"finalizers":["example.com/other"]}}`)
				w.saveStatus(phase("Initial"))
				base := w.widget()
				ours := base.DeepCopy()
				row.ours(ours)
				wanted := ours.Status.DeepCopy()
				row.between(w)
				theirs := w.widget()

				err := write(w, base, ours)
				after := w.widget()
				switch {
				case !row.succeeds && (!apierrors.IsConflict(err) || after.ResourceVersion != theirs.ResourceVersion):
					t.Errorf("got %v and status %+v, want a Conflict and no write", err, after.Status)
				case !row.succeeds:
				case err != nil:
					t.Errorf("got %v, want success", err)
				case after.Status.Phase != wanted.Phase || len(after.Status.Conditions) != len(wanted.Conditions) || !maps.Equal(after.Annotations, theirs.Annotations):
					t.Errorf("stored %+v with annotations %v", after.Status, after.Annotations)
				case ours.ResourceVersion != after.ResourceVersion:
					t.Error("the caller's object was not brought up to date")
				}
			})
		}
	}
}

func TestUpdateWhenOnlyTheStatusMoved(t *testing.T) {
	w := newWorld(t, withStatus)
	ours := w.createWidget("w", nil)
	w.saveStatus(phase("Ready"))
	ours.Spec.Image = "new"
	w.must(reconcileutil.Update(t.Context(), w.Client, ours))
	if after := w.widget(); after.Spec.Image != "new" || after.Status.Phase != "Ready" {
		t.Errorf("stored %+v", after)
	}
}

func TestConcurrentFinalizers(t *testing.T) {
	w := newWorld(t, withStatus)
	w.createWidget("w", nil)
	var writers sync.WaitGroup
	var saved atomic.Int32
	for writer := range 4 {
		writers.Go(func() {
			for i := range 25 {
				base := w.widget()
				ours := base.DeepCopy()
				controllerutil.AddFinalizer(ours, fmt.Sprintf("example.com/f%d-%d", writer, i))
				var err error
				if writer%2 == 0 {
					err = reconcileutil.Update(t.Context(), w.Client, ours)
				} else {
					err = reconcileutil.Patch(t.Context(), w.Client, ours, client.MergeFromWithOptions(base, client.MergeFromWithOptimisticLock{}))
				}
				if err == nil {
					saved.Add(1)
				} else if !apierrors.IsConflict(err) {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	t.Logf("%d of 100 saved", saved.Load())
	if got := len(w.widget().Finalizers); got != int(saved.Load()) || got < 90 {
		t.Errorf("%d adds reported success, and %d are stored", saved.Load(), got)
	}
}

func TestTypedClient(t *testing.T) {
	w := newWorld(t, withStatus)
	api := kubernetes.NewForConfigOrDie(server).CoreV1().Services(w.namespace)
	stale, err := api.Create(t.Context(), &corev1.Service{
		ObjectMeta: w.named("w"), Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName, ExternalName: "a.example.com"},
	}, metav1.CreateOptions{})
	w.must(err)
	w.patch(stale.DeepCopy(), "other", `{"metadata":{"labels":{"a":"b"}}}`)

	ours := stale.DeepCopy()
	ours.Spec.ExternalName = "b.example.com"
	saved, err := reconcileutil.UpdateTyped(t.Context(), api, ours, metav1.UpdateOptions{}, reconcileutil.AlsoRefresh(stale))
	w.must(err)
	if saved.Spec.ExternalName != "b.example.com" || saved.Labels["a"] != "b" {
		t.Errorf("stored %+v", saved)
	}
	// The retry left the other copy at its old version, and the spec has changed since.
	if _, err := reconcileutil.UpdateTypedStatus(t.Context(), api, stale, metav1.UpdateOptions{}); !apierrors.IsConflict(err) {
		t.Errorf("got %v, want a Conflict", err)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (r roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return r(request) }

// TestUnstructuredCache has a client that caches even unstructured reads.
func TestUnstructuredCache(t *testing.T) {
	w := newWorld(t, withStatus)
	var watches atomic.Int32
	config := rest.CopyConfig(server)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(request *http.Request) (*http.Response, error) {
			watches.Add(int32(countIf(request.URL.Query().Has("watch"))))
			return next.RoundTrip(request)
		})
	})
	informed, err := ctrlcache.New(config, ctrlcache.Options{Scheme: w.Scheme()})
	w.must(err)
	go func() { _ = informed.Start(t.Context()) }()
	informed.WaitForCacheSync(t.Context())
	cached, err := client.New(config, client.Options{Scheme: w.Scheme(), Cache: &client.CacheOptions{Reader: informed, Unstructured: true}})
	w.must(err)

	ours := w.createWidget("w", nil)
	w.patch(w.widget(), "other", `{"metadata":{"labels":{"a":"b"}}}`)
	ours.Status.Phase = "Ready"
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	if err := reconcileutil.UpdateStatus(ctx, cached, ours); !apierrors.IsConflict(err) {
		t.Errorf("got %v, want the Conflict", err)
	}
	w.must(reconcileutil.UpdateStatus(t.Context(), reconcileutil.WithReader(cached, w.Client), ours))
	if watches.Load() > 0 {
		t.Error("an informer was started")
	}
}
