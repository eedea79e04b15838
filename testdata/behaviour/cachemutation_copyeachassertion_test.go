package behaviour_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"

	"example.com/operator/behaviour/cachemutation/copyeachassertion"
	"example.com/operator/behaviour/rig"
)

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
