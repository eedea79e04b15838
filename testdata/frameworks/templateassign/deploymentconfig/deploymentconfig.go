// Package deploymentconfig is wrong: a DeploymentConfig rolls pods from its template, as a Deployment does.
package deploymentconfig

import (
	"context"

	ocpappsv1 "github.com/openshift/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Sync(ctx context.Context, c client.Client, key client.ObjectKey, want *corev1.PodTemplateSpec) error {
	live := &ocpappsv1.DeploymentConfig{}
	if err := c.Get(ctx, key, live); err != nil {
		return err
	}
	live.Spec.Template = want // want "templateassign"
	return c.Update(ctx, live)
}
