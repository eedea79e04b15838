// Package polluntil is wrong: no attempt reads again. PollUntil and PollImmediateUntil take the
// condition before the stop channel, not last.
package polluntil

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

func Pause(ctx context.Context, clients kubernetes.Interface, name string) error {
	deployments := clients.AppsV1().Deployments("default")
	live, err := deployments.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	live.Spec.Paused = true
	return wait.PollImmediateUntil(time.Second, func() (bool, error) {
		_, err := deployments.Update(ctx, live, metav1.UpdateOptions{}) // want "staleretry/noreread"
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return true, err
	}, ctx.Done())
}
