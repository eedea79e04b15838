// Package twicefromlistener is wrong: the first write's result is thrown away, so the second sends the old
// version and always conflicts, wherever the claim came from.
package twicefromlistener

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const finalizer = "example.com/protect"

// Listener is called by a framework in another module.
type Listener struct {
	Clientset kubernetes.Interface
}

func (l *Listener) Added(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	claims := l.Clientset.CoreV1().PersistentVolumeClaims(claim.Namespace)
	if !claim.DeletionTimestamp.IsZero() || !controllerutil.AddFinalizer(claim, finalizer) {
		return nil
	}
	if _, err := claims.Update(ctx, claim, metav1.UpdateOptions{}); err != nil {
		return err
	}
	claim.Status.Phase = corev1.ClaimBound
	_, err := claims.UpdateStatus(ctx, claim, metav1.UpdateOptions{}) // want "staleupdate/self"
	return err
}
