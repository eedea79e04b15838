// Package indirect is wrong three times: through a callee, an iterator and a collected one. A list made anew in each turn is right.
package indirect

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

func Container(settings map[string]string) corev1.Container {
	var container corev1.Container
	for name, value := range settings { // want "maporder"
		addVariable(&container, name, value)
	}
	for name := range maps.Keys(settings) { // want "maporder"
		container.Args = append(container.Args, name)
	}
	container.Command = slices.Collect(maps.Values(settings)) // want "maporder"
	return container
}

func addVariable(container *corev1.Container, name, value string) {
	container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: value})
}

func Containers(settings map[string]string) map[string]corev1.Container {
	all := map[string]corev1.Container{}
	for name, value := range settings {
		var container corev1.Container
		addVariable(&container, name, value)
		all[name] = container
	}
	return all
}
