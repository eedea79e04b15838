// Package fromotherworkload is wrong: the new annotations come from a different live Deployment,
// so the target's own keys are still stripped.
package fromotherworkload

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	widgetv1 "example.com/operator/api/v1"
)

func PromoteWidget(ctx context.Context, kube kubernetes.Interface, widget *widgetv1.Widget) error {
	api := kube.AppsV1().Deployments(widget.Namespace)
	trial, err := api.Get(ctx, widget.Name+"-trial", metav1.GetOptions{})
	if err != nil {
		return err
	}
	stable, err := api.Get(ctx, widget.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	stable.Spec.Template.Annotations = maps.Clone(trial.Spec.Template.Annotations) // want "templateassign"
	_, err = api.Update(ctx, stable, metav1.UpdateOptions{})
	return err
}
