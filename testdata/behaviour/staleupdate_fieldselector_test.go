package behaviour_test

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/fieldselector"
)

// pendingOnly is a cache with the field selector status.phase=Pending.
type pendingOnly struct{ client.Client }

func (p pendingOnly) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	err := p.Client.Get(ctx, key, obj, opts...)
	if pod, ok := obj.(*corev1.Pod); ok && err == nil && pod.Status.Phase == corev1.PodRunning {
		return apierrors.NewNotFound(corev1.Resource("pods"), key.Name)
	}
	return err
}

// Safe fixes only: an unsafe one may change this, if its title says so.
func TestKeeps_fieldselector(t *testing.T) {
	c := rig.New(t, rig.Pod())
	c.Once(func(client.Object) error {
		pod := rig.Get[corev1.Pod](c)
		pod.Status.Phase = corev1.PodRunning
		return c.As("kubelet").Status().Update(t.Context(), pod)
	})
	c.Drain(&fieldselector.Reconciler{Client: pendingOnly{c.Client}, APIReader: c.Client})
	rig.Equal(t, "the running pod's labels", rig.Get[corev1.Pod](c).Labels, rig.Pod().Labels)
}
