package behaviour_test

import (
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/cachemutation/copyeachassertion"
	"example.com/operator/behaviour/cachemutation/neversettles"
	"example.com/operator/behaviour/cachemutation/plainlisterget"
	"example.com/operator/behaviour/cachemutation/plainlisterlist"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_plainlisterget(t *testing.T) {
	c := rig.New(t, rig.Pod())
	r := &plainlisterget.Reconciler{Pods: c.Lister(), Kube: c.Clientset()}
	c.Settle(r)
	rig.Equal(t, "labels", rig.Get[corev1.Pod](c).Labels, rig.Map{"app": rig.Key.Name, "role": "leader"})
	c.Quiet(r)
}

func TestCures_plainlisterget(t *testing.T) {
	c := rig.New(t, rig.Pod())
	cached := c.Cached(t)
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.Drain(&plainlisterget.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role in the cache's old pod", cached.Labels["role"], "")
	rig.Equal(t, "role after a failed write", rig.Get[corev1.Pod](c).Labels["role"], "leader")
}

func TestKeeps_plainlisterlist(t *testing.T) {
	second := rig.Pod()
	second.Name = "second"
	c := rig.New(t, rig.Pod(), second)
	r := &plainlisterlist.Reconciler{Pods: c.Lister(), Kube: c.Clientset()}
	c.Settle(r)
	var pods corev1.PodList
	rig.Must(t, c.As("user").List(t.Context(), &pods, client.MatchingLabels{"group": rig.Key.Name}))
	rig.Equal(t, "labelled pods", len(pods.Items), 2)
	c.Quiet(r)
}

func TestCures_plainlisterlist(t *testing.T) {
	c := rig.New(t, rig.Pod())
	cached := c.Cached(t)
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.Drain(&plainlisterlist.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "group in the cache's old pod", cached.Labels["group"], "")
	rig.Equal(t, "group after a failed write", rig.Get[corev1.Pod](c).Labels["group"], rig.Key.Name)
}

type handlerCatcher struct {
	cache.SharedIndexInformer
	handler cache.ResourceEventHandler
}

func (h *handlerCatcher) AddEventHandler(handler cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	h.handler = handler
	return nil, nil
}

func TestKeeps_copyeachassertion(t *testing.T) {
	c := rig.New(t, rig.Pod())
	rig.Equal(t, "role", copyeachassertion.Label(c.Store(), rig.Key.String()).Labels["role"], "leader")

	var roles []string
	informer, pod := &handlerCatcher{}, rig.Pod()
	rig.Must(t, copyeachassertion.Watch(informer, func(pod *corev1.Pod) { roles = append(roles, pod.Labels["role"]) }))
	informer.handler.OnUpdate(pod, pod)
	informer.handler.OnUpdate(pod, rig.Pod())
	rig.Equal(t, "roles of the enqueued pods", roles, []string{"leader"})
}

func TestKeeps_neversettles(t *testing.T) {
	c := rig.New(t, rig.Pod())
	pod, err := neversettles.Label(c.Lister(), rig.Key.Namespace, "missing")
	rig.Must(t, err)
	rig.Equal(t, "a missing pod", pod, nil)
	pod, err = neversettles.Label(c.Lister(), rig.Key.Namespace, rig.Key.Name)
	rig.Must(t, err)
	rig.Equal(t, "role", pod.Labels["role"], "leader")

	// A copy that misses the change leaves the finding, so each further run would add another.
	source, err := os.ReadFile("cachemutation/neversettles/neversettles.go")
	rig.Must(t, err)
	if copies := strings.Count(string(source), "DeepCopy"); copies > 0 && pod == c.Cached(t) {
		t.Errorf("the code has %d copies, and still changes the cache's own pod", copies)
	}
}
