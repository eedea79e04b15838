// Package oksortedinplace is right: each container's list is sorted where it stands, or by a function that may sort it.
package oksortedinplace

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func Deployment(env map[string]string) *appsv1.Deployment {
	container := corev1.Container{Name: "main"}
	for name, value := range env {
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: value})
	}
	deployment := &appsv1.Deployment{}
	pod := &deployment.Spec.Template.Spec
	pod.Containers = []corev1.Container{container}
	for i := range pod.Containers {
		slices.SortFunc(pod.Containers[i].Env, func(a, b corev1.EnvVar) int { return cmp.Compare(a.Name, b.Name) })
	}
	return deployment
}

func Container(flags map[string]string, tidy func([]string)) corev1.Container {
	var args []string
	for name, value := range flags {
		args = append(args, name+"="+value)
	}
	tidy(args)
	return corev1.Container{Args: args}
}
