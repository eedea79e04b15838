// Written by reconcilelint: version 2, checksum 2a9445552452. Upgrade with "reconcilelint helpers".

package reconcileutil

import (
	"maps"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Foreign remembers the keys that others have put on an object.
type Foreign struct {
	record string
	stored bool
	maps   []snapshot
}

type snapshot struct {
	ownership
	// original is the object's map itself, and live a copy of what it held.
	original, live map[string]string
}

// Snapshot takes the named maps of a live object, before the reconciler edits them.
func Snapshot(live metav1.Object, names ...Map) Foreign {
	f := Foreign{record: live.GetAnnotations()[recordAnnotation], stored: live.GetResourceVersion() != ""}
	for _, name := range names {
		original := name.get(live)
		f.maps = append(f.maps, snapshot{ownershipOf(f.record, name, thisModule), original, maps.Clone(original)})
	}
	return f
}

// MergeInto, after the last edit, puts the foreign keys back into the object that is to be written.
// It records the others as this module's, so that one which is dropped later can be removed.
func (f Foreign) MergeInto(obj metav1.Object) {
	text := f.record
	for _, s := range f.maps {
		current := s.name.get(obj)
		desired := WithoutRecord(current)
		switch {
		case len(s.live) == 0 || reflect.ValueOf(current).Pointer() != reflect.ValueOf(s.original).Pointer():
			s.name.set(obj, s.merged(s.live, desired))
		case s.recorded == nil:
			continue // the map was not replaced, so it does not show which keys are whose
		default:
			desired = without(desired, func(key string) bool {
				old, had := s.live[key]
				return had && old == current[key] && s.isForeign(key)
			})
		}
		if !f.stored || !s.isSettled(s.live, desired) {
			text = s.recording(text, desired)
		}
	}
	obj.SetAnnotations(withRecord(obj.GetAnnotations(), text))
}

// Own returns live, one of obj's maps, without the foreign keys, for comparing.
func Own[M ~map[string]string](obj metav1.Object, name Map, live M) M {
	return ownershipOf(obj.GetAnnotations()[recordAnnotation], name, thisModule).own(live)
}

// OwnTemplate is Own for a workload's pod template, its ObjectMeta or a spec around it.
func OwnTemplate[T any](workload metav1.Object, live T) T {
	copied, meta := copyWithPodMeta(live)
	meta.Labels, meta.Annotations = Own(workload, PodLabels, meta.Labels), Own(workload, PodAnnotations, meta.Annotations)
	return *copied
}

// WithoutWellKnown returns live without the well-known foreign keys that desired lacks. It is for
// comparing a map that nothing merges, and whose keys are therefore in no record.
func WithoutWellKnown[M ~map[string]string](live, desired M) M {
	return without(live, func(key string) bool {
		_, wanted := desired[key]
		return !wanted && ownership{}.isForeign(key)
	})
}

// TemplateWithoutWellKnown is WithoutWellKnown for the values that OwnTemplate takes.
func TemplateWithoutWellKnown[T any](live, desired T) T {
	copied, meta := copyWithPodMeta(live)
	_, wanted := copyWithPodMeta(desired)
	meta.Labels = WithoutWellKnown(meta.Labels, wanted.Labels)
	meta.Annotations = WithoutWellKnown(meta.Annotations, wanted.Annotations)
	return *copied
}
