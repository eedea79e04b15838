// Package rig runs a reconciler on the fake client, the way a controller would.
package rig

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	maxPasses = 12
	patience  = 5 * time.Second
)

// Key names the object that is reconciled, and the objects made for it.
var Key = types.NamespacedName{Namespace: "shop", Name: "w"}

func init() { log.SetLogger(logr.Discard()) }

// Cluster is one fake cluster.
type Cluster struct {
	// Client is the operator's. Its calls are counted, and its field manager is the
	// program's name, as on a real server.
	Client client.Client
	// BeforeWrite runs ahead of each of the operator's writes. Its error fails the write.
	BeforeWrite func(obj client.Object) error
	// Reads and Writes count the operator's calls, whatever came of them.
	Reads, Writes atomic.Int64

	t                 *testing.T
	server            *server
	pods              cache.Indexer
	writing           sync.Mutex
	changes, failures int
}

// New returns a cluster in which a user has created the objects.
func New(t *testing.T, objects ...client.Object) *Cluster {
	t.Helper()
	c := newCluster(t, fake.NewClientBuilder().WithReturnManagedFields().WithGlobalResourceVersionCounter())
	for _, obj := range objects {
		Must(t, c.As("user").Create(t.Context(), obj))
	}
	return c
}

// Restore returns a cluster that holds the objects just as they are. It keeps no managedFields, which are slow.
func Restore(t *testing.T, objects ...client.Object) *Cluster {
	tracker := clienttesting.NewObjectTracker(scheme, clientgoscheme.Codecs.UniversalDecoder())
	return newCluster(t, fake.NewClientBuilder().WithObjectTracker(tracker).WithObjects(objects...))
}

func newCluster(t *testing.T, store *fake.ClientBuilder) *Cluster {
	c := &Cluster{t: t, server: newServer(store), pods: cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc})}
	funcs := aroundWrites(c.write)
	funcs.Get = func(ctx context.Context, next client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
		c.Reads.Add(1)
		return next.Get(ctx, key, obj, opts...)
	}
	funcs.List = func(ctx context.Context, next client.WithWatch, list client.ObjectList, opts ...client.ListOption) error {
		c.Reads.Add(1)
		return next.List(ctx, list, opts...)
	}
	c.Client = client.WithFieldOwner(interceptor.NewClient(c.server.client, funcs), filepath.Base(os.Args[0]))
	return c
}

func (c *Cluster) write(w write) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.Writes.Add(1)
	var err error
	if c.BeforeWrite != nil {
		err = c.BeforeWrite(w.obj)
	}
	if err == nil {
		before := c.server.changes
		err = w.send()
		c.changes += c.server.changes - before
	}
	if err != nil && !apierrors.IsAlreadyExists(err) && !apierrors.IsNotFound(err) {
		c.failures++
	}
	return err
}

// Server returns a client whose calls are not counted.
func (c *Cluster) Server() client.WithWatch { return c.server.client }

// As returns the client of someone other than the operator.
func (c *Cluster) As(manager string) client.Client {
	return client.WithFieldOwner(c.server.client, manager)
}

// Once runs f ahead of the operator's next write only.
func (c *Cluster) Once(f func(obj client.Object) error) {
	c.BeforeWrite = func(obj client.Object) error {
		c.BeforeWrite = nil
		return f(obj)
	}
}

// Pass runs Reconcile once. A panic or a hang fails the test.
func (c *Cluster) Pass(r reconcile.Reconciler) (result reconcile.Result, err error) {
	c.t.Helper()
	c.syncPods()
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		result, err = r.Reconcile(c.t.Context(), reconcile.Request{NamespacedName: Key})
	}()
	select {
	case cause := <-done:
		if cause != nil {
			c.t.Fatalf("Reconcile panics: %v", cause)
		}
	case <-time.After(patience):
		c.t.Fatal("Reconcile hangs")
	}
	return result, err
}

// MustPass runs Reconcile once, and wants no error.
func (c *Cluster) MustPass(r reconcile.Reconciler) reconcile.Result {
	c.t.Helper()
	result, err := c.Pass(r)
	Must(c.t, err)
	return result
}

// Drain runs Reconcile for as long as a controller would, and returns the errors on
// the way. An error, a requeue or a change that the operator made brings another pass.
// Someone else's write does not, since a filter may drop that event. A reconciler that
// polls is done after two passes in a row in which nothing happened.
func (c *Cluster) Drain(r reconcile.Reconciler) (errs []error) {
	c.t.Helper()
	idle := 0
	for range maxPasses {
		changes, failures := c.changes, c.failures
		result, err := c.Pass(r)
		switch {
		case err != nil:
			errs, idle = append(errs, err), 0
		case c.changes != changes:
			idle = 0
		case result.IsZero():
			return errs
		case c.failures != failures:
			idle = 0
		default:
			if idle++; idle == 2 {
				return errs
			}
		}
	}
	if len(errs) > 0 {
		c.t.Fatalf("not settled after %d passes; the last error: %v", maxPasses, errs[len(errs)-1])
	}
	c.t.Fatalf("not settled after %d passes", maxPasses)
	return nil
}

// Settle is Drain, and wants no error from any pass.
func (c *Cluster) Settle(r reconcile.Reconciler) {
	c.t.Helper()
	if errs := c.Drain(r); len(errs) > 0 {
		c.t.Fatalf("Reconcile returned an error: %v", errs[0])
	}
}

// Quiet wants no write in several further passes.
func (c *Cluster) Quiet(r reconcile.Reconciler) {
	c.t.Helper()
	before := c.Writes.Load()
	for range 5 {
		c.MustPass(r)
	}
	Equal(c.t, "writes at steady state", c.Writes.Load()-before, 0)
}

// Must stops the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// Equal fails the test unless got is want.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %s, want %s", what, show(got), show(want))
	}
}

func show(value any) string {
	if text, ok := value.(string); ok {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprint(value)
}
