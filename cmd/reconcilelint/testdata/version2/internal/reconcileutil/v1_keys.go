// Written by reconcilelint: version 2, checksum 6c2909598acf. Upgrade with "reconcilelint helpers".

package reconcileutil

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// This file keeps the signatures of version 1, whose owners are named in each call.

// Keys is one owner's view of a map of labels or annotations that others also write to.
type Keys struct {
	holder metav1.Object
	name   Map
	owner  string
	live   map[string]string
}

func keysOf(obj metav1.Object, name Map, owner string) Keys {
	return Keys{obj, name, owner, name.get(obj)}
}

// Labels returns the Keys of an object's own labels. owner names the code that sets
// them. It is stored on the object, so keep it the same when you rename that code.
func Labels(obj metav1.Object, owner string) Keys { return keysOf(obj, ObjectLabels, owner) }

// Annotations is like Labels, for the object's own annotations.
func Annotations(obj metav1.Object, owner string) Keys { return keysOf(obj, ObjectAnnotations, owner) }

// TemplateLabels is like Labels, for a workload's pod template.
func TemplateLabels(obj metav1.Object, owner string) Keys { return keysOf(obj, PodLabels, owner) }

// TemplateAnnotations is like TemplateLabels, for annotations.
func TemplateAnnotations(obj metav1.Object, owner string) Keys {
	return keysOf(obj, PodAnnotations, owner)
}

func (k Keys) text() string { return k.holder.GetAnnotations()[recordAnnotation] }

func (k Keys) ownership() ownership { return ownershipOf(k.text(), k.name, k.owner) }

// Match reports whether live has all of desired, and no key that the owner has dropped.
func (k Keys) Match(live, desired map[string]string) bool {
	return k.ownership().isSettled(live, WithoutRecord(desired))
}

// With returns a new map that holds desired and the foreign keys.
func (k Keys) With(desired map[string]string) map[string]string {
	return maps.Clone(withRecord(k.ownership().merged(k.live, desired), k.live[recordAnnotation]))
}

// Merge is With, for assigning. It also records the owner's keys on the object,
// so that one which is later dropped from desired can be told from a foreign one.
func (k Keys) Merge(desired map[string]string) map[string]string {
	merged := k.With(desired)
	if k.holder.GetResourceVersion() == "" || !k.Match(k.live, desired) {
		text := k.ownership().recording(k.text(), WithoutRecord(desired))
		k.holder.SetAnnotations(withRecord(k.holder.GetAnnotations(), text))
	}
	if k.name == ObjectAnnotations {
		return withRecord(merged, k.text())
	}
	return merged
}

// WithForeignKeys returns a copy of desired that also has the pod template keys
// which others put on the workload. desired is a pod template, its ObjectMeta or
// a spec around it, or a pointer to one of those.
func WithForeignKeys[T any](obj metav1.Object, owner string, desired T) T {
	return combined(obj, owner, desired, Keys.With)
}

// MergeTemplate is WithForeignKeys, for assigning. See Keys.Merge.
func MergeTemplate[T any](obj metav1.Object, owner string, desired T) T {
	return combined(obj, owner, desired, Keys.Merge)
}

func combined[T any](
	obj metav1.Object, owner string, desired T, merge func(Keys, map[string]string) map[string]string,
) T {
	copied, meta := copyWithPodMeta(desired)
	meta.Labels = merge(TemplateLabels(obj, owner), meta.Labels)
	meta.Annotations = merge(TemplateAnnotations(obj, owner), meta.Annotations)
	return *copied
}

// KeepForeignKeys prepares a fresh workload to be written over the live one, which it leaves alone.
func KeepForeignKeys(live metav1.Object, owner string, fresh metav1.Object) {
	holder := &metav1.ObjectMeta{ResourceVersion: live.GetResourceVersion(), Annotations: live.GetAnnotations()}
	for _, name := range []Map{PodLabels, PodAnnotations} {
		name.set(fresh, Keys{holder, name, owner, name.get(live)}.Merge(name.get(fresh)))
	}
	fresh.SetAnnotations(withRecord(fresh.GetAnnotations(), holder.Annotations[recordAnnotation]))
}
