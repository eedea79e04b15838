package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

// world is one namespace, with an uncached client.
type world struct {
	*testing.T
	client.Client
	namespace, group string
}

func newWorld(t *testing.T, group string) *world {
	t.Helper()
	w := &world{T: t, group: group}
	known, version := runtime.NewScheme(), schema.GroupVersion{Group: group, Version: "v1"}
	w.must(scheme.AddToScheme(known))
	known.AddKnownTypes(version, &widgetv1.Widget{}, &widgetv1.WidgetList{})
	metav1.AddToGroupVersion(known, version)
	var err error
	w.Client, err = client.New(server, client.Options{Scheme: known})
	w.must(err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	w.must(w.Create(t.Context(), namespace))
	w.namespace = namespace.Name
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: w.namespace, Name: name}
}

func (w *world) createWidget(name string, env map[string]string) *widgetv1.Widget {
	w.Helper()
	widget := &widgetv1.Widget{ObjectMeta: w.named(name), Spec: widgetv1.WidgetSpec{Env: env}}
	w.must(w.Create(w.Context(), widget))
	return widget
}

// stored returns the object named "w", or an empty one if there is none.
func stored[T any, P interface {
	*T
	client.Object
}](w *world) P {
	w.Helper()
	object := P(new(T))
	w.must(client.IgnoreNotFound(w.Get(w.Context(), client.ObjectKey{Namespace: w.namespace, Name: "w"}, object)))
	return object
}

func (w *world) widget() *widgetv1.Widget       { return stored[widgetv1.Widget](w) }
func (w *world) deployment() *appsv1.Deployment { return stored[appsv1.Deployment](w) }

// patch changes an object as another program would.
func (w *world) patch(object client.Object, manager, body string) {
	w.Helper()
	w.must(w.Patch(w.Context(), object, client.RawPatch(types.MergePatchType, []byte(body)), client.FieldOwner(manager)))
}

func (w *world) await(what string, holds func() bool) {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("timed out waiting until %s", what)
		}
	}
}

// operator is a running operator, with a count of each word that it has printed.
type operator struct {
	mu     sync.Mutex
	counts map[string]int
	stop   func()
}

func (o *operator) count(word string) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.counts[word]
}

// start runs an operator, and returns after its first pass.
func (w *world) start(binary, scenario string, lag time.Duration) *operator {
	w.Helper()
	cmd := exec.Command(binary, "-scenario", scenario, "-namespace", w.namespace, "-group", w.group, "-lag", lag.String(), kubeconfig)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	w.must(err)
	w.must(cmd.Start())
	o := &operator{counts: map[string]int{}, stop: sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })}
	w.Cleanup(o.stop)
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			o.mu.Lock()
			o.counts[lines.Text()]++
			o.mu.Unlock()
		}
	}()
	w.await("the first pass", func() bool { return o.count("pass") > 0 })
	return o
}
