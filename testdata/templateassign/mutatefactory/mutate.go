// Package mutatefactory is wrong here: the target is live by the time the returned function
// runs.
package mutatefactory

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func setTemplate(target *appsv1.Deployment, desired corev1.PodTemplateSpec) controllerutil.MutateFn {
	return func() error {
		target.Spec.Selector = &metav1.LabelSelector{MatchLabels: desired.Labels}
		target.Spec.Template = desired // want "templateassign"
		return nil
	}
}
