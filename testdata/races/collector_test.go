package races_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// garbage serves the ordinary server. It leaves the other tests alone, since none of them deletes an owner.
var garbage collector

// collector is a kube-controller-manager that runs only the garbage collector, started by the first test that needs it.
type collector struct {
	once sync.Once
	err  error // from starting it
	dir  string
	cmd  *exec.Cmd

	exited chan struct{}
	exit   error // set before exited is closed
}

func (c *collector) start(s *server) (err error) {
	if c.dir, err = os.MkdirTemp("", "collector"); err != nil {
		return err
	}
	kubeconfig := filepath.Join(c.dir, "kubeconfig")
	if err := os.WriteFile(kubeconfig, s.env.KubeConfig, 0o600); err != nil {
		return err
	}
	cmd := exec.Command(filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kube-controller-manager"),
		"--kubeconfig="+kubeconfig,
		"--controllers=garbage-collector-controller",
		"--leader-elect=false",
		"--secure-port=0",
		// It lists every kind before it collects anything, which the default rate would slow down.
		"--kube-api-qps=1000", "--kube-api-burst=1000",
	)
	var log strings.Builder
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting the garbage collector in KUBEBUILDER_ASSETS: %w", err)
	}
	c.cmd, c.exited = cmd, make(chan struct{})
	go func() {
		defer close(c.exited)
		err := cmd.Wait()
		c.exit = errors.Join(errors.New("the garbage collector exited"), err, errors.New(log.String()))
	}()
	return nil
}

func (c *collector) stop() error {
	if c.cmd != nil {
		if err := c.cmd.Process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
			return err
		}
		<-c.exited
	}
	return os.RemoveAll(c.dir)
}

// newCollectedWorld is a world in which the garbage collector runs.
func newCollectedWorld(t *testing.T) *world {
	w := newWorld(t)
	garbage.once.Do(func() { garbage.err = garbage.start(ordinary) })
	w.must(garbage.err)
	return w
}

func (w *world) gone(obj client.Object) bool {
	w.Helper()
	err := w.Get(w.Context(), client.ObjectKeyFromObject(obj), obj.DeepCopyObject().(client.Object))
	w.must(client.IgnoreNotFound(err))
	return apierrors.IsNotFound(err)
}

func (w *world) awaitCollection(obj client.Object) {
	w.Helper()
	w.await(fmt.Sprintf("the collection of %T %s", obj, obj.GetName()), func() bool {
		select {
		case <-garbage.exited:
			w.Fatal(garbage.exit)
		default:
		}
		return w.gone(obj)
	})
}

// addCopy creates an object like the one given, with another name and those owners and finalizers.
func (w *world) addCopy(of client.Object, name string, owners []metav1.OwnerReference, finalizers ...string) client.Object {
	w.Helper()
	obj := of.DeepCopyObject().(client.Object)
	obj.SetName(name)
	obj.SetResourceVersion("")
	obj.SetOwnerReferences(owners)
	obj.SetFinalizers(finalizers)
	w.must(w.Create(w.Context(), obj))
	return obj
}

// awaitCollector waits until the collector has seen every object of that one's kind.
// A watch keeps its order, so it is enough that a later orphan is collected.
func (w *world) awaitCollector(like client.Object) {
	w.Helper()
	w.awaitCollection(w.addCopy(like, "orphan", widgetOwner("absent", "absent")))
}

func widgetOwner(name string, uid types.UID) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: "example.com/v1", Kind: "Widget", Name: name, UID: uid}}
}
