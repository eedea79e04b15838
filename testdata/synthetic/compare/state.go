package compare

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
)

// state is every object of a cluster.
type state []client.Object

func readState(t *testing.T, server client.Reader) (s state) {
	for _, list := range []client.ObjectList{
		&widgetv1.WidgetList{}, &appsv1.DeploymentList{}, &corev1.PodList{}, &corev1.ConfigMapList{}, &corev1.SecretList{},
	} {
		rig.Must(t, server.List(t.Context(), list))
		rig.Must(t, meta.EachListItem(list, func(item runtime.Object) error {
			s = append(s, item.(client.Object))
			return nil
		}))
	}
	return s
}

// edited returns a copy in which edit has seen each object.
func (s state) edited(edit func(client.Object)) state {
	copied := make(state, len(s))
	for i, obj := range s {
		copied[i] = obj.DeepCopyObject().(client.Object)
		edit(copied[i])
	}
	return copied
}

// withoutRecords returns the state as it would be if only the unfixed version had run.
func (s state) withoutRecords() state {
	return s.edited(func(obj client.Object) { delete(obj.GetAnnotations(), ownedKeysRecord) })
}
