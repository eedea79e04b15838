// Package otherlists is wrong: these lists are part of the pod template too, and their order rolls the pods.
package otherlists

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func Affinity(selector map[string]string) *appsv1.Deployment {
	var terms []corev1.NodeSelectorRequirement
	for key, value := range selector { // want "maporder"
		terms = append(terms, corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}})
	}
	deployment := &appsv1.Deployment{}
	deployment.Spec.Template.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: terms}}},
	}}
	return deployment
}

func Items(files map[string]string) *appsv1.Deployment {
	var items []corev1.KeyToPath
	for name := range files { // want "maporder"
		items = append(items, corev1.KeyToPath{Key: name, Path: name})
	}
	deployment := &appsv1.Deployment{}
	deployment.Spec.Template.Spec.Volumes = []corev1.Volume{{Name: "files", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{Items: items}}}}
	return deployment
}

func Hosts(hosts map[string]string) *appsv1.Deployment {
	deployment := &appsv1.Deployment{}
	for name, ip := range hosts { // want "maporder"
		deployment.Spec.Template.Spec.HostAliases = append(deployment.Spec.Template.Spec.HostAliases, corev1.HostAlias{IP: ip, Hostnames: []string{name}})
	}
	return deployment
}
