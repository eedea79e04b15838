// Package pkgerrorsverb is wrong: pkg/errors.Errorf uses Sprintf, so %w wraps nothing and the retry sees no Conflict.
package pkgerrorsverb

import (
	"context"

	pkgerrors "github.com/pkg/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
)

func Pause(ctx context.Context, clients kubernetes.Interface, name string) error {
	deployments := clients.AppsV1().Deployments("default")
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		live, err := deployments.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		live.Spec.Paused = true
		if _, err := deployments.Update(ctx, live, metav1.UpdateOptions{}); err != nil { // want "staleretry/hidden"
			return pkgerrors.Errorf("pausing: %w", err)
		}
		return nil
	})
}
