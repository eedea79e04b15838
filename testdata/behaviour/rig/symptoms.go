package rig

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

// Symptoms is what a pass shows to those who run the operator.
type Symptoms struct {
	Result reconcile.Result
	// Returned is the text of the pass's error.
	Returned string
	// Logged has each Error line, as "message: error key=value".
	Logged []string
	// Events has each event, as "type reason message".
	Events []string
}

// Observed is a cluster that keeps the operator's Error lines and events.
type Observed struct {
	*Cluster
	// Reconciler is set by the test.
	Reconciler reconcile.Reconciler
	// Log is also the logger in the context of each pass.
	Log logr.Logger
	// Recorder and Events are the recorders of the two event APIs.
	Recorder record.EventRecorder
	Events   events.EventRecorder

	mu       sync.Mutex
	logged   []string
	recorded chan string
}

// Observe is New, for a test of what is logged and recorded.
func Observe(t *testing.T, objects ...client.Object) *Observed {
	t.Helper()
	o := &Observed{Cluster: New(t, objects...), recorded: make(chan string, 1000)}
	o.Log = logr.New(errorSink{o})
	o.Recorder, o.Events = &record.FakeRecorder{Events: o.recorded}, &events.FakeRecorder{Events: o.recorded}
	return o
}

type errorSink struct{ o *Observed }

func (errorSink) Init(logr.RuntimeInfo)            {}
func (errorSink) Enabled(int) bool                 { return true }
func (errorSink) Info(int, string, ...any)         {}
func (s errorSink) WithName(string) logr.LogSink   { return s }
func (s errorSink) WithValues(...any) logr.LogSink { return s }

func (s errorSink) Error(err error, message string, pairs ...any) {
	line := fmt.Sprintf("%s: %v", message, err)
	for i := 0; i+1 < len(pairs); i += 2 {
		line += fmt.Sprintf(" %v=%v", pairs[i], pairs[i+1])
	}
	s.o.mu.Lock()
	defer s.o.mu.Unlock()
	s.o.logged = append(s.o.logged, line)
}

func (o *Observed) withLog() reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
		return o.Reconciler.Reconcile(log.IntoContext(ctx, o.Log), req)
	})
}

// take returns the lines and events since it was last called.
func (o *Observed) take(err error) (s Symptoms) {
	o.mu.Lock()
	defer o.mu.Unlock()
	s.Logged, o.logged = o.logged, nil
	for len(o.recorded) > 0 {
		s.Events = append(s.Events, <-o.recorded)
	}
	if err != nil {
		s.Returned = err.Error()
	}
	return s
}

// Step runs one pass.
func (o *Observed) Step() Symptoms {
	o.t.Helper()
	result, err := o.Pass(o.withLog())
	s := o.take(err)
	s.Result = result
	return s
}

// Finish is Drain. It returns the first error, and the lines and events of all passes.
func (o *Observed) Finish() Symptoms {
	o.t.Helper()
	return o.take(append(o.Drain(o.withLog()), nil)[0])
}

// Shows wants one pass to give exactly these symptoms.
func (o *Observed) Shows(want Symptoms) {
	o.t.Helper()
	got := o.Step()
	Equal(o.t, "returned error", got.Returned, want.Returned)
	Equal(o.t, "Error lines", got.Logged, want.Logged)
	Equal(o.t, "events", got.Events, want.Events)
	Equal(o.t, "result", got.Result, want.Result)
}

// FailNext fails the operator's next write.
func (c *Cluster) FailNext(err error) { c.Once(func(client.Object) error { return err }) }

// FinishesQuietly is Finish, and wants no returned error, no Error line and no Warning event.
func (o *Observed) FinishesQuietly() Symptoms {
	o.t.Helper()
	s := o.Finish()
	Equal(o.t, "returned error", s.Returned, "")
	Equal(o.t, "Error lines", s.Logged, nil)
	Equal(o.t, "Warning events", slices.DeleteFunc(append([]string{}, s.Events...), func(event string) bool {
		return !strings.HasPrefix(event, "Warning ")
	}), []string{})
	return s
}

// LosesOneRaceQuietly is FinishesQuietly, with a Conflict at the first write.
func (o *Observed) LosesOneRaceQuietly() Symptoms {
	o.t.Helper()
	survived := o.Compete()
	s := o.FinishesQuietly()
	survived(o.t)
	return s
}

// ReportsEndlessConflict has someone change the object ahead of every write, and wants
// that to be returned or logged as an error in the end. The competition then stops.
func (o *Observed) ReportsEndlessConflict() {
	o.t.Helper()
	const passes = 40
	edits := 0
	o.BeforeWrite = func(obj client.Object) error {
		stored := o.server.stored(o.server.kindOf(obj), obj)
		if stored == nil {
			return nil
		}
		edits++
		return o.As("rival").Patch(o.t.Context(), stored, mergePatch(`{"metadata":{"annotations":{%q:"%d"}}}`, rival, edits))
	}
	defer func() { o.BeforeWrite = nil }()
	for range passes {
		s := o.Step()
		if s.Returned != "" || len(s.Logged) > 0 {
			return
		}
		if s.Result.IsZero() {
			o.t.Fatal("a pass whose write met a Conflict reported success")
		}
	}
	o.t.Errorf("a Conflict in each of %d passes was never reported", passes)
}

// Behind returns a client whose Get gives the widget as it is now, whatever is written later.
// Its status subresource gives the server's version, as that of a manager's client does.
func (c *Cluster) Behind() client.Client {
	held := c.Widget()
	return interceptor.NewClient(unwatched{Client: c.Client}, interceptor.Funcs{
		Get: func(ctx context.Context, next client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
			if w, ok := obj.(*widgetv1.Widget); ok && key == Key {
				held.DeepCopyInto(w)
				return nil
			}
			return next.Get(ctx, key, obj, opts...)
		},
		SubResourceGet: func(ctx context.Context, next client.Client, _ string, obj, into client.Object, _ ...client.SubResourceGetOption) error {
			return next.Get(ctx, client.ObjectKeyFromObject(obj), into)
		},
	})
}

// unwatched fits a client to the interceptor.
type unwatched struct{ client.Client }

func (unwatched) Watch(context.Context, client.ObjectList, ...client.ListOption) (watch.Interface, error) {
	return nil, errors.ErrUnsupported
}

// ReturnsFailedWrites wants a failed creation and a failed update of the Deployment to be returned as they are.
func ReturnsFailedWrites(t *testing.T, build Build) {
	t.Run("failure", func(t *testing.T) {
		o := Observe(t, Widget(PodAnnotations(Both())))
		o.Reconciler = build(o.Client)
		for _, image := range []string{"app:1", "app:2"} {
			Edit(o.Cluster, "user", Image(image))
			o.FailNext(ErrUnavailable)
			o.Shows(Symptoms{Returned: ErrUnavailable.Error()})
			o.FinishesQuietly()
			Equal(t, "image", o.Template().Spec.Containers[0].Image, image)
		}
	})
}

// FirstKeySurvives wants an unknown key, which someone adds just once to a Deployment
// that the reconciler created, to stay there.
func FirstKeySurvives(t *testing.T, build Build) {
	const mesh = "mesh.acme.test/inject"
	check := func(name string, passes int, own, later Map) {
		t.Run(name, func(t *testing.T) {
			c := New(t, Widget(PodAnnotations(own)))
			r := build(c.Client)
			for range passes {
				c.MustPass(r)
			}
			c.Annotate("mesh", mesh, "on")
			c.Settle(r)
			Equal(t, "the first unknown key", c.Template().Annotations[mesh], "on")
			c.Quiet(r)

			Edit(c, "user", Image("app:2"))
			c.Settle(r)
			Equal(t, "image", c.Template().Spec.Containers[0].Image, "app:2")
			Equal(t, "the key after a change of image", c.Template().Annotations[mesh], "on")
			c.Quiet(r)

			Edit(c, "user", PodAnnotations(later))
			c.Settle(r)
			later[mesh] = "on"
			Equal(t, "pod annotations after the widget's changed", c.Template().Annotations, later)
			c.Quiet(r)
		})
	}
	check("settled", 3, Both(), One())
	check("justcreated", 1, Both(), One())
	check("noownkeys", 1, nil, One())
}
