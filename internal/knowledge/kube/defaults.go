package kube

import (
	_ "embed"
	"strings"
	"sync"
)

// defaultsTable lists the fields that the API server fills in, as "holder path [number]". testdata/server asks a real one.
//
//go:embed defaults.txt
var defaultsTable string

// Default is a field that is never zero in a stored object.
type Default struct {
	Path string
	// IsNumber is set if DeepDerivative does not skip it when it is zero.
	IsNumber bool
}

// DefaultsOf returns those of the named type.
func DefaultsOf(typeName string) []Default {
	row, _ := BuiltInOf(typeName)
	return defaults()[row.Kind]
}

var defaults = sync.OnceValue(func() map[string][]Default {
	within := map[string][]Default{}
	for line := range strings.Lines(defaultsTable) {
		words := strings.Fields(line)
		within[words[0]] = append(within[words[0]], Default{Path: words[1], IsNumber: len(words) > 2})
	}
	container := within["container"]
	for _, probe := range []string{"LivenessProbe", "ReadinessProbe", "StartupProbe"} {
		container = append(container, below(Join(probe, Inside), within["probe"])...)
	}
	pod := append(below("Containers.*", tagged(container)), below("InitContainers.*", tagged(container))...)
	pod = tagged(append(pod, within["pod"]...))
	inTemplate := below(workloadSpec+".Template.Spec", pod)
	return map[string][]Default{
		"Deployment": inTemplate, "DaemonSet": inTemplate, "ReplicaSet": inTemplate,
		"StatefulSet": append(below(workloadSpec, within["StatefulSet"]), inTemplate...),
		"Pod":         below(onceSpec, pod),
		"Job":         below(onceSpec+".Template.Spec", pod),
		"CronJob":     below(cronSpec+".JobTemplate.Spec.Template.Spec", pod),
		"Service":     below("Spec", within["Service"]),
	}
})

func below(path string, fields []Default) []Default {
	var moved []Default
	for _, field := range fields {
		moved = append(moved, Default{Join(path, field.Path), field.IsNumber})
	}
	return moved
}

// tagged gives the first step of each path the tag of a pod spec's or a container's field.
func tagged(fields []Default) []Default {
	var all []Default
	for _, field := range fields {
		first, rest, _ := strings.Cut(field.Path, ".")
		all = append(all, Default{Join(first+podTag, rest), field.IsNumber})
	}
	return all
}
