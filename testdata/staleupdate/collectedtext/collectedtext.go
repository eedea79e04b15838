// Package collectedtext is wrong: the Conflict reaches the queue as text in a list, so it is returned and not dropped.
package collectedtext

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(req.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	var problems []string
	for i := range pods.Items {
		if err := r.Update(ctx, &pods.Items[i]); err != nil { // want "staleupdate/returned"
			problems = append(problems, fmt.Sprintf("pod %d: %v", i, err))
		}
	}
	if len(problems) > 0 {
		return ctrl.Result{}, errors.New(strings.Join(problems, "; "))
	}
	return ctrl.Result{}, nil
}
