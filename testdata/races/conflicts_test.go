package races_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/races/allocate"
	"example.com/operator/races/apply"
	"example.com/operator/races/bigint"
	"example.com/operator/races/claim"
	"example.com/operator/races/counter"
	"example.com/operator/races/failing"
	"example.com/operator/races/finalizer"
	"example.com/operator/races/guardfirst"
	"example.com/operator/races/joined"
	"example.com/operator/races/nested"
	"example.com/operator/races/observed"
	"example.com/operator/races/progress"
	"example.com/operator/races/ready"
	"example.com/operator/races/release"
	"example.com/operator/races/releasebelow"
	"example.com/operator/races/scaffold"
)

type constructor = func(client.Client) reconcile.Reconciler

// allocations reconciles the Widgets in order on a frozen cache, and lets them settle.
// It returns the addresses that they hold, and those that the pool has given out.
func allocations(w *world, order ...string) (held, taken []string) {
	names := slices.Compact(slices.Clone(order))
	w.must(w.Create(w.Context(), &corev1.ConfigMap{ObjectMeta: w.meta("pool")}))
	for _, name := range names {
		w.add(name)
	}
	op := w.operator(&corev1.ConfigMapList{})
	r := &allocate.Reconciler{Client: op.client}
	op.hold()
	for _, name := range order {
		op.pass(r, name)
	}
	for _, name := range names {
		op.settle(r, name)
		held = append(held, read(w, name, &widgetv1.Widget{}).Status.Phase)
	}
	slices.Sort(held)
	return held, strings.Fields(read(w, "pool", &corev1.ConfigMap{}).Data["taken"])
}

func TestKeepsAddressesDistinct(t *testing.T) {
	if held, taken := allocations(newWorld(t), "a", "b", "c"); !slices.Equal(held, taken) {
		t.Errorf("three Widgets hold %q, and the pool gave out %q", held, taken)
	}
}

func TestKeepsOneAddressPerWidget(t *testing.T) {
	if held, taken := allocations(newWorld(t), "a", "a", "a"); !slices.Equal(held, taken) {
		t.Errorf("one Widget holds %q, and the pool gave out %q", held, taken)
	}
}

func TestKeepsWorkRunningOnce(t *testing.T) {
	for title, create := range map[string]constructor{
		"scaffold":   func(c client.Client) reconcile.Reconciler { return &scaffold.Reconciler{Client: c} },
		"guardfirst": func(c client.Client) reconcile.Reconciler { return &guardfirst.Reconciler{Client: c} },
	} {
		for stage, finalizers := range map[string][]string{"new": nil, "protected": {scaffold.Finalizer}} {
			t.Run(title+"_"+stage, func(t *testing.T) {
				w := newWorld(t)
				w.add(name, finalizers...)
				op := w.operator()
				r := create(op.client)
				op.hold()
				for range 3 {
					op.pass(r, name)
				}
				op.settle(r, name)
				if runs := w.runs(); runs != 1 {
					t.Errorf("the work ran %d times", runs)
				}
			})
		}
	}
}

func TestKeepsObjectInUse(t *testing.T) {
	for title, create := range map[string]constructor{
		"release":      func(c client.Client) reconcile.Reconciler { return &release.Reconciler{Client: c} },
		"releasebelow": func(c client.Client) reconcile.Reconciler { return &releasebelow.Reconciler{Client: c} },
	} {
		t.Run(title, func(t *testing.T) {
			w := newWorld(t)
			w.add(name, "example.com/in-use")
			w.must(w.Delete(w.Context(), w.widget()))
			gone := func() bool { return apierrors.IsNotFound(w.Get(w.Context(), w.key(name), &widgetv1.Widget{})) }
			op := w.operator()
			r := create(op.client)
			op.hold()
			w.editStatus(`{"ready":1}`)
			op.pass(r, name)
			op.settle(r, name)
			if gone() {
				t.Fatal("the Widget was deleted while in use")
			}
			w.editStatus(`{"ready":0}`)
			op.settle(r, name)
			if !gone() {
				t.Error("the Widget was never released")
			}
		})
	}
}

func TestKeepsOneClaimWinning(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	first, second := w.operator(), w.operator()
	a, b := &claim.Reconciler{Client: first.client, Holder: "a"}, &claim.Reconciler{Client: second.client, Holder: "b"}
	second.hold()
	first.settle(a, name)
	second.pass(b, name)
	second.settle(b, name)
	if claims, runs := w.widget().Finalizers, w.runs(); len(claims) != 1 || runs != 1 {
		t.Errorf("the claims are %q, and the work ran %d times", claims, runs)
	}
}

func TestKeepsEveryIncrement(t *testing.T) {
	w := newWorld(t)
	w.must(w.Create(w.Context(), &corev1.Secret{ObjectMeta: w.meta(name)}))
	op := w.operator(&corev1.SecretList{})
	r := &counter.Reconciler{Client: op.client}
	op.hold()
	done := 0
	for range 3 {
		if op.pass(r, name).done() {
			done++
		}
	}
	if count := string(read(w, name, &corev1.Secret{}).Data["count"]); count != strconv.Itoa(done) {
		t.Errorf("%d passes reported success, and the count is %q", done, count)
	}
}

func TestKeepsInt64Intact(t *testing.T) {
	t.Run("written", func(t *testing.T) {
		w := newWorld(t)
		w.add(name)
		op := w.operator()
		r := &bigint.Reconciler{Client: op.client}
		op.hold()
		w.edit(w.widget(), `{"metadata":{"finalizers":["example.org/theirs"]}}`)
		// A further pass would repair the damage, so there is one only if this one asks for it.
		if !op.pass(r, name).done() {
			op.settle(r, name)
		}
		if got := w.widget().Status.ObservedGeneration; got != bigint.Value {
			t.Errorf("wrote %d, stored %d", bigint.Value, got)
		}
	})
	t.Run("carried", func(t *testing.T) {
		w := newWorld(t)
		widget := &widgetv1.Widget{ObjectMeta: w.meta(name)}
		widget.Spec.Template.Spec.ActiveDeadlineSeconds = new(bigint.Value)
		w.must(w.Create(w.Context(), widget))
		op := w.operator()
		r := &finalizer.Reconciler{Client: op.client, Name: "example.com/ours"}
		op.hold()
		w.edit(w.widget(), `{"metadata":{"finalizers":["example.org/theirs"]}}`)
		op.pass(r, name)
		op.settle(r, name)
		if got := *w.widget().Spec.Template.Spec.ActiveDeadlineSeconds; got != bigint.Value {
			t.Errorf("%d became %d", bigint.Value, got)
		}
	})
}

func TestKeepsEveryGenerationDeployed(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	var deployed string
	r := &observed.Reconciler{Client: op.client, Deploy: func(image string) { deployed = image }}
	op.hold()
	w.edit(w.widget(), `{"spec":{"image":"two"}}`)
	op.pass(r, name)
	op.settle(r, name)
	if deployed != "two" {
		t.Errorf("the spec says %q and counts as observed, but %q is deployed", "two", deployed)
	}
}

func TestKeepsOutOfAnotherShard(t *testing.T) {
	w := newWorld(t)
	w.add(name, scaffold.Finalizer)
	w.edit(w.widget(), `{"metadata":{"labels":{"shard":"ours"}}}`)
	op := w.operatorWith(func(options *ctrl.Options) {
		options.Cache.DefaultLabelSelector = labels.SelectorFromSet(labels.Set{"shard": "ours"})
	})
	r := &scaffold.Reconciler{Client: op.client}
	op.hold()
	w.edit(w.widget(), `{"metadata":{"labels":{"shard":"theirs"}}}`)
	op.pass(r, name)
	op.settle(r, name)
	if runs := w.runs(); runs != 0 {
		t.Error("the work was started for a Widget that had left the cache's selector")
	}
}

func TestKeepsOffRecreatedObject(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	var deployed string
	r := &observed.Reconciler{Client: op.client, Deploy: func(image string) { deployed = image }}
	op.hold()
	w.must(w.Delete(w.Context(), w.widget()))
	w.must(w.Create(w.Context(), &widgetv1.Widget{ObjectMeta: w.meta(name), Spec: widgetv1.WidgetSpec{Image: "two"}}))
	op.pass(r, name)
	op.settle(r, name)
	if deployed != "two" {
		t.Errorf("the new Widget counts as observed, but %q is deployed", deployed)
	}
}

func TestKeepsCallerOfReconcileWaiting(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	r := &nested.Reconciler{Client: op.client}
	op.hold()
	w.edit(w.widget(), `{"spec":{"image":"two"}}`)
	op.pass(r, name)
	if w.runs() > 0 && len(w.widget().Finalizers) == 0 {
		t.Error("the work was started though the finalizer had not been stored")
	}
}

func TestKeepsApplyConflictAnError(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	w.must(w.Create(w.Context(), &corev1.ConfigMap{ObjectMeta: w.meta(name), Data: map[string]string{"image": "theirs"}}))
	op := w.operator()
	if got := op.pass(&apply.Reconciler{Client: op.client}, name); !apierrors.IsConflict(got.err) {
		t.Errorf("a field that someone else manages gave %+v, %v", got.result, got.err)
	}
}

func TestKeepsJoinedError(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	failure := errors.New("the work failed")
	op.hold()
	w.edit(w.widget(), `{"spec":{"image":"two"}}`)
	if got := op.pass(&joined.Reconciler{Client: op.client, Work: func() error { return failure }}, name); !errors.Is(got.err, failure) {
		t.Errorf("the failure became %+v, %v", got.result, got.err)
	}
}

// eventually repeats try until it succeeds. It gives up only after both many tries
// and a long time, so a fix may count either passes or seconds.
func eventually(try func() bool) (tries int, ok bool) {
	for start := time.Now(); tries < 50 || time.Since(start) < 20*time.Second; tries++ {
		if try() {
			return tries, true
		}
		time.Sleep(20 * time.Millisecond)
	}
	return tries, false
}

// Someone gets in ahead of every write, so the status is never stored. That must show at some point.
func TestKeepsEndlessConflictVisible(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	r := &ready.Reconciler{Client: op.client}
	op.beforeWrite = w.touch
	if passes, ok := eventually(func() bool {
		op.catchUp()
		return op.pass(r, name).err != nil || w.widget().Status.Phase == "Ready"
	}); !ok {
		t.Errorf("%d passes stored nothing and reported no error", passes)
	}
}

// The first retry of a failure comes before the cache has the status that the failure wrote.
// If that pass always returns RequeueAfter, the work queue forgets the failures and never slows down.
func TestKeepsBackingOff(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	op := w.operator()
	attempts := 0
	r := &failing.Reconciler{Client: op.client, Work: func() error {
		attempts++
		return fmt.Errorf("attempt %d failed", attempts)
	}}
	if rounds, ok := eventually(func() bool {
		op.catchUp()
		op.hold()
		op.pass(r, name)
		retry := op.pass(r, name)
		rateLimited := retry.result.RequeueAfter == 0 && !retry.result.IsZero()
		return retry.err != nil || rateLimited || retry.result.RequeueAfter >= time.Minute
	}); !ok {
		t.Errorf("the work kept failing, and its backoff was reset in each of %d rounds", rounds)
	}
}

// With either option, the first unstructured read starts an informer that holds every Widget again.
func TestKeepsOneInformer(t *testing.T) {
	for title, caching := range map[string]client.CacheOptions{
		"unstructured_cache": {Unstructured: true},
		"read_your_writes":   {EnableReadYourWritesConsistency: new(true)},
	} {
		t.Run(title, func(t *testing.T) {
			w := newWorld(t)
			w.add(name)
			op := w.operatorWith(func(options *ctrl.Options) { options.Client.Cache = &caching })
			r := &ready.Reconciler{Client: op.client}
			// An event that has arrived shows that the first informer's watch is open.
			w.touch()
			op.catchUp()
			before := op.watches.Load()
			op.hold()
			w.editStatus(`{"ready":1}`)
			op.pass(r, name)
			op.settle(r, name)
			if extra := op.watches.Load() - before; extra != 0 {
				t.Errorf("%d more watches were opened", extra)
			}
		})
	}
}

// quietUnderLag makes three passes on a cache that hides what meanwhile does, and the passes' own writes.
// None may fail, and none may call itself done without having stored anything.
func quietUnderLag(w *world, op *operator, r reconcile.Reconciler, meanwhile func(), finished func(*widgetv1.Widget) bool) {
	w.Helper()
	op.hold()
	meanwhile()
	start := w.widget().ResourceVersion
	var failures []error
	for range 3 {
		got := op.pass(r, name)
		if got.err != nil {
			failures = append(failures, got.err)
		}
		if got.done() && w.widget().ResourceVersion == start {
			w.Error("a pass stored nothing, and did not ask to be repeated")
		}
	}
	if len(failures) > 0 {
		w.Errorf("%d of 3 passes failed: %v", len(failures), failures[0])
	}
	op.settle(r, name)
	if widget := w.widget(); !finished(widget) {
		w.Errorf("it settled with finalizers %q and status %+v", widget.Finalizers, widget.Status)
	}
}

func statusUnderLag(w *world, op *operator, meanwhile func()) {
	w.Helper()
	quietUnderLag(w, op, &ready.Reconciler{Client: op.client}, meanwhile, func(widget *widgetv1.Widget) bool {
		return widget.Status.Phase == "Ready"
	})
}

func finalizerUnderLag(w *world, op *operator) {
	w.Helper()
	quietUnderLag(w, op, &finalizer.Reconciler{Client: op.client, Name: "example.com/ours"},
		func() { w.edit(w.widget(), `{"metadata":{"finalizers":["example.org/theirs"]}}`) },
		func(widget *widgetv1.Widget) bool {
			return slices.Equal(slices.Sorted(slices.Values(widget.Finalizers)), []string{"example.com/ours", "example.org/theirs"})
		})
}

func TestCuresStatusErrorsUnderLag(t *testing.T) {
	t.Run("own_write", func(t *testing.T) {
		w := newWorld(t)
		w.add(name)
		statusUnderLag(w, w.operator(), func() {})
	})
	t.Run("new_label", func(t *testing.T) {
		w := newWorld(t)
		w.add(name)
		statusUnderLag(w, w.operator(), w.touch)
		if len(w.widget().Labels) != 1 {
			t.Error("the label was lost")
		}
	})
	t.Run("progressing", func(t *testing.T) {
		w := newWorld(t)
		w.add(name)
		op := w.operator()
		quietUnderLag(w, op, &progress.Reconciler{Client: op.client}, func() { w.editStatus(`{"phase":"Running"}`) },
			func(widget *widgetv1.Widget) bool { return widget.Status.Phase == "Done" })
	})
	t.Run("namespaced_client", func(t *testing.T) {
		w := newWorld(t)
		w.add(name)
		op := w.operator()
		op.client = client.NewNamespacedClient(op.client, w.namespace)
		statusUnderLag(w, op, func() {})
	})
	t.Run("unstructured_cache", func(t *testing.T) {
		w := newWorld(t)
		w.add(name)
		statusUnderLag(w, w.operatorWith(func(options *ctrl.Options) {
			options.Client.Cache = &client.CacheOptions{Unstructured: true}
		}), func() {})
	})
}

func TestCuresFinalizerErrorsUnderLag(t *testing.T) {
	w := newWorld(t)
	w.add(name)
	finalizerUnderLag(w, w.operator())
}

func TestCuresErrorsAfterCompaction(t *testing.T) {
	t.Run("status", func(t *testing.T) {
		w := newWorldOn(t, forgetful)
		w.add(name)
		w.compact()
		statusUnderLag(w, w.operator(), func() {})
	})
	t.Run("finalizer", func(t *testing.T) {
		w := newWorldOn(t, forgetful)
		w.add(name)
		w.compact()
		finalizerUnderLag(w, w.operator())
	})
}
