package kube

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A path names a part of an object by its field names, joined with dots. A step
// whose meaning depends on the struct that has it carries a "#" tag, so a path
// keeps that meaning when the object's type is hidden behind an interface.
const (
	Meta         = "ObjectMeta"
	Name         = Meta + ".Name"
	Namespace    = Meta + ".Namespace"
	Version      = Meta + ".ResourceVersion"
	Finalizers   = Meta + ".Finalizers"
	Deletion     = Meta + ".DeletionTimestamp"
	GenerateName = Meta + ".GenerateName"
	Owners       = Meta + ".OwnerReferences"
	UID          = Meta + ".UID"
	Status       = "Status"
	TypeMeta     = "TypeMeta"
	// Generation counts the changes to a spec, and Replicas is the pointer to a workload's number of pods.
	Generation = Meta + ".Generation"
	Replicas   = workloadSpec + ".Replicas"

	// ObservedGeneration is the field, by convention, in which a status says which spec it is about.
	ObservedGeneration = "ObservedGeneration"
	// AppliedMeta is the step to the pointer that holds an apply configuration's metadata.
	AppliedMeta = "ObjectMetaApplyConfiguration"
	// OwnerVersion is the step to the APIVersion of an owner reference.
	OwnerVersion = "APIVersion#owner"
	// Content is the field of an unstructured object that holds all of it.
	Content = "Object"
	// Inside is the step through a pointer, or to the elements of a map or slice.
	Inside = "*"

	workloadSpec = "Spec#workload"
	cronSpec     = "Spec#cron"
	pointerSpec  = "Spec#pointer"
	// otherSpec is followed by the path from there to the pod template, with slashes for its dots.
	otherSpec = "Spec#at/"
	onceSpec  = "Spec#once"
	podTag    = "#pod"
)

// Step returns the path step for a field of the named struct type.
func Step(owner, field string) string {
	switch {
	case owner == corePackage+".Container" || owner == corePackage+".PodSpec":
		return field + podTag
	case owner == MetaPackage+".OwnerReference" && field == "APIVersion":
		return OwnerVersion
	case field != "Spec":
		return field
	case RunsOnce(owner):
		return onceSpec
	}
	return cmp.Or(knownSpecStep(owner), field)
}

// FieldOf returns the name of the field that a step is to.
func FieldOf(step string) string {
	name, _, _ := strings.Cut(step, "#")
	return name
}

// IsInPod reports whether a step is to a field of a pod spec or a container.
func IsInPod(step string) bool { return strings.HasSuffix(step, podTag) }

// LeadsToPod reports whether a step is into a workload's spec, or into a pod spec.
func LeadsToPod(step string) bool {
	return IsInPod(step) || step == workloadSpec || step == cronSpec || step == pointerSpec || strings.HasPrefix(step, otherSpec)
}

// IsNeverRolled reports whether a step is to the spec of a Pod or a Job.
func IsNeverRolled(step string) bool { return step == onceSpec }

// RunsOnce reports whether pods made from the named type are never rolled.
func RunsOnce(typeName string) bool {
	return typeName == corePackage+".Pod" || typeName == "k8s.io/api/batch/v1.Job"
}

// IsCreatedWithStatus reports whether the server keeps the status that an object of the named type is created with.
func IsCreatedWithStatus(typeName string) bool { return typeName == corePackage+".Node" }

// Join appends steps to a path.
func Join(path, steps string) string {
	if path == "" || steps == "" {
		return path + steps
	}
	return path + "." + steps
}

// Under reports whether path is parent or lies below it.
func Under(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (rest == "" || parent == "" || rest[0] == '.')
}

// Outermost returns the first two steps of a path.
func Outermost(path string) string {
	steps := strings.SplitN(path, ".", 3)
	return strings.Join(steps[:min(2, len(steps))], ".")
}

// Overlap reports whether one path contains the other.
func Overlap(a, b string) bool { return Under(a, b) || Under(b, a) }

// Display spells a path as Go code would.
func Display(path string) string {
	var steps []string
	for step := range strings.SplitSeq(path, ".") {
		if name := FieldOf(step); name != Inside && name != Meta {
			steps = append(steps, name)
		}
	}
	return strings.Join(steps, ".")
}

// Part is a part of an object that is, or encloses, labels or annotations.
type Part struct {
	Path        string
	Labels      string // the path of the labels within it, if it has them
	Annotations string // likewise
	Template    bool   // a pod template's, not the object's own
}

// IsMap reports whether the part is one map, not a value around both.
func (p Part) IsMap() bool { return p.Labels == "" || p.Annotations == "" }

// IsPointer reports whether the part is a pointer on the way to a pod template.
func (p Part) IsPointer() bool { return Under(p.Labels, Join(p.Path, Inside)) }

// Key returns the path of the map that decides whether foreign keys were kept.
func (p Part) Key() string {
	if p.Annotations != "" {
		return p.Annotations
	}
	return p.Labels
}

// Overlaps reports whether two parts have a map in common.
func (p Part) Overlaps(other Part) bool { return Overlap(p.Path, other.Path) }

// Maps returns each map of the part by itself.
func (p Part) Maps() []Part {
	var single []Part
	for _, path := range []string{p.Labels, p.Annotations} {
		if path != "" {
			part, _ := PartAt(path)
			single = append(single, part)
		}
	}
	return single
}

// RecordName returns the name that one map has in the helper package's record.
func (p Part) RecordName() string {
	name := strings.ToLower(ShortName(p.Path))
	if p.Template {
		return "template." + name
	}
	return name
}

// MapsNamed returns the maps, of any kind of object, that have one of the record's names.
func MapsNamed(names []string) []Part {
	var found []Part
	for _, path := range slices.Sorted(maps.Keys(parts)) {
		if part := parts[path]; part.IsMap() && slices.Contains(names, part.RecordName()) {
			found = append(found, part)
		}
	}
	return found
}

// OwnAnnotations is the map that holds the helper package's record.
var OwnAnnotations = parts[Meta+".Annotations"]

// OwnLabels is the map that label selectors look at.
var OwnLabels = parts[Meta+".Labels"]

// Describe names the part for a message.
func (p Part) Describe() string {
	owner := "own "
	if p.Template {
		owner = "pod template "
	}
	switch last := ShortName(p.Path); {
	case p.IsMap():
		return owner + strings.ToLower(last)
	case last == Meta:
		return owner + "metadata"
	case Display(p.Labels) == Display(p.Path)+".Labels":
		return "pod template"
	}
	return "spec"
}

var parts = partsAround("", workloadSpec+".Template", cronSpec+".JobTemplate.Spec.Template", pointerSpec+".Template."+Inside)

// partsAround returns, by their paths, the parts in and around the pod templates at some paths. "" stands for the object itself.
func partsAround(templates ...string) map[string]Part {
	table := map[string]Part{}
	for _, template := range templates {
		meta := Join(template, Meta)
		labels, annotations, template := meta+".Labels", meta+".Annotations", meta != Meta
		table[labels] = Part{Path: labels, Labels: labels, Template: template}
		table[annotations] = Part{Path: annotations, Annotations: annotations, Template: template}
		path := ""
		for step := range strings.SplitSeq(meta, ".") {
			path = Join(path, step)
			table[path] = Part{Path: path, Labels: labels, Annotations: annotations, Template: template}
		}
	}
	return table
}

// PartAt returns the part with the given path.
func PartAt(path string) (Part, bool) {
	table := parts
	if strings.HasPrefix(path, otherSpec) {
		table = partsAround(templateAbove(path))
	}
	part, ok := table[path]
	return part, ok
}

// templateAbove returns the path of the pod template of the workload that a path is in, or "".
func templateAbove(path string) string {
	spec, _, _ := strings.Cut(path, ".")
	if below, isOther := strings.CutPrefix(spec, otherSpec); isOther {
		return spec + "." + strings.ReplaceAll(below, "/", ".")
	}
	if spec == workloadSpec || spec == pointerSpec {
		return spec + ".Template"
	}
	return ""
}

// IsInTemplate reports whether a path lies in a pod template whose change rolls pods.
func IsInTemplate(path string) bool {
	template := templateAbove(path)
	return template != "" && Under(path, template)
}

// ShowsCreation reports whether the value at path is empty only before creation.
func ShowsCreation(path string) bool {
	return path == Version || path == UID || path == Generation || Under(path, Meta+".CreationTimestamp")
}

// IsRequired reports whether the server has no object of the named type that lacks the value at path.
func IsRequired(typeName, path string) bool {
	return strings.HasPrefix(typeName, APIModule+"/") && (path == workloadSpec+".Selector" || path == workloadSpec+".Template.Spec.Containers"+podTag)
}

// MayNameAnother reports whether the text at path can be the name of another object than the one that has it.
func MayNameAnother(path string) bool {
	return path != "" && (!Under(path, Meta) || Under(path, Meta+".Labels") || Under(path, Meta+".Annotations") || Under(path, Owners))
}
