// Package twofiles is also wrong here: the pod template nested in a live CronJob is replaced.
package twofiles

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

func (r *Reconciler) syncSchedule(ctx context.Context, widget *widgetv1.Widget) error {
	var schedule batchv1.CronJob
	if err := r.Get(ctx, client.ObjectKeyFromObject(widget), &schedule); err != nil {
		return client.IgnoreNotFound(err)
	}
	desired := desiredTemplate(widget)
	desired.Spec.RestartPolicy = corev1.RestartPolicyNever
	schedule.Spec.JobTemplate.Spec.Template = desired // want "templateassign"
	return r.Update(ctx, &schedule)
}
