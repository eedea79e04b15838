package kube

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// Workloads knows the types whose objects roll pods from a template. It holds the step to the spec
// of each that the user has named. The zero value knows the built-in ones, and those of some other projects.
type Workloads map[string]string

// Has reports whether the named type is a workload.
func (w Workloads) Has(typeName string) bool { return w.specStep(typeName) != "" }

func (w Workloads) specStep(typeName string) string {
	return cmp.Or(knownSpecStep(typeName), w[typeName])
}

func knownSpecStep(typeName string) string {
	switch name := ShortName(typeName); {
	case strings.HasPrefix(typeName, APIModule+"/") && name == "CronJob":
		return cronSpec
	case typeName == "github.com/openshift/api/apps/v1.DeploymentConfig":
		return pointerSpec
	case strings.HasPrefix(typeName, APIModule+"/"):
		return stepIf(name, "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")
	case strings.HasPrefix(typeName, "github.com/argoproj/argo-rollouts/pkg/apis/"):
		return stepIf(name, "Rollout")
	case strings.HasPrefix(typeName, "github.com/openkruise/kruise-api/"), strings.HasPrefix(typeName, "github.com/openkruise/kruise/apis/"):
		return stepIf(name, "CloneSet", "StatefulSet", "DaemonSet")
	}
	return ""
}

func stepIf(name string, workloads ...string) string {
	if slices.Contains(workloads, name) {
		return workloadSpec
	}
	return ""
}

// Step is the function of that name, for these workloads.
func (w Workloads) Step(owner, field string) string {
	if field == "Spec" && w[owner] != "" {
		return w.specStep(owner)
	}
	return Step(owner, field)
}

// SpecOf returns the spec of the named workload type.
func (w Workloads) SpecOf(typeName string) (Part, bool) { return PartAt(w.specStep(typeName)) }

// HasUnusualTemplate reports whether the named workload holds its pod template by a pointer, or under another name than the built-in ones.
func (w Workloads) HasUnusualTemplate(typeName string) bool {
	step := w.specStep(typeName)
	return step == pointerSpec || strings.HasPrefix(step, otherSpec)
}

// EnclosesTemplateMeta reports whether a type can be a pod template's metadata, or a workload's part around it.
func EnclosesTemplateMeta(t types.Type) bool {
	if t == nil || TypeName(t) == "" {
		return false
	}
	whole, _, _ := types.LookupFieldOrMethod(t, true, nil, TypeMeta)
	return TypeName(t) == MetaPackage+".ObjectMeta" || whole == nil && len(templatesIn(t, nil)) > 0
}

const podTemplate = corePackage + ".PodTemplateSpec"

// FindWorkloads looks up the named types among some packages and all that they import. It leaves out those that are not there.
func FindWorkloads(names []string, packages ...*types.Package) (Workloads, error) {
	if len(names) == 0 {
		return nil, nil
	}
	found, seen := Workloads{}, map[*types.Package]bool{}
	for due := slices.Clone(packages); len(due) > 0; due = due[1:] {
		if seen[due[0]] {
			continue
		}
		seen[due[0]], due = true, append(due, due[0].Imports()...)
		for _, name := range names {
			declared := due[0].Scope().Lookup(ShortName(name))
			if declared == nil || name != due[0].Path()+"."+declared.Name() || knownSpecStep(name) != "" {
				continue
			}
			step, err := stepToSpec(declared.Type())
			if err != nil {
				return nil, fmt.Errorf("%s %w", name, err)
			}
			found[TypeName(declared.Type())] = step
		}
	}
	return found, nil
}

// stepToSpec returns the step that says where a type's spec has its pod template.
func stepToSpec(object types.Type) (string, error) {
	var paths []string
	if member, _, _ := types.LookupFieldOrMethod(object, true, nil, "Spec"); member != nil && IsObject(types.NewPointer(object)) {
		paths = templatesIn(member.Type(), nil)
	}
	switch {
	case len(paths) == 0:
		return "", fmt.Errorf("is no object whose Spec holds a %s outside any list or map", podTemplate)
	case len(paths) > 1:
		return "", fmt.Errorf("holds %d pod templates, and only one can be followed", len(paths))
	case paths[0] == "Template":
		return workloadSpec, nil
	}
	return otherSpec + strings.ReplaceAll(paths[0], ".", "/"), nil
}

// templatesIn returns the paths to the pod templates in a type. around holds the types that it is a part of.
func templatesIn(t types.Type, around []types.Type) []string {
	var paths []string
	switch inner := t.Underlying().(type) {
	case *types.Pointer:
		for _, below := range templatesIn(inner.Elem(), around) {
			paths = append(paths, Join(Inside, below))
		}
	case *types.Struct:
		if TypeName(t) == podTemplate {
			return []string{""}
		}
		if slices.Contains(around, t) {
			return nil
		}
		for field := range inner.Fields() {
			for _, below := range templatesIn(field.Type(), append(around, t)) {
				paths = append(paths, Join(Step(TypeName(t), field.Name()), below))
			}
		}
	}
	return paths
}
