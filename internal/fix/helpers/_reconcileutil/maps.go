package reconcileutil

import (
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Map names one of an object's maps.
type Map string

// The maps of a workload's pod template, and those of any object.
const (
	PodLabels         Map = "template.labels"
	PodAnnotations    Map = "template.annotations"
	ObjectLabels      Map = "labels"
	ObjectAnnotations Map = "annotations"
)

// Owning names a map together with keys that are never foreign, whoever sets them.
// Those are the keys that the reconciler looks up, sets or deletes by name.
func Owning(name Map, keys ...string) Map {
	return name + Map(keySeparator+strings.Join(keys, keySeparator))
}

// Sharing names a map together with well-known keys that the reconciler sets too. Such a key is foreign only if a record shows that.
func Sharing(name Map, keys ...string) Map {
	return name + Map(keySeparator+sharedPrefix+strings.Join(keys, keySeparator+sharedPrefix))
}

// Neither can be part of a key.
const keySeparator, sharedPrefix = " ", "?"

// split undoes Owning and Sharing.
func (m Map) split() (name Map, named []string) {
	parts := strings.Split(string(m), keySeparator)
	return Map(parts[0]), parts[1:]
}

func (m Map) isOfPods() bool {
	name, _ := m.split()
	return name == PodLabels || name == PodAnnotations
}

func (m Map) isLabels() bool {
	name, _ := m.split()
	return name == PodLabels || name == ObjectLabels
}

// holder returns the metadata that has the map: the object's, or its pod template's.
func (m Map) holder(obj metav1.Object) metav1.Object {
	if m.isOfPods() {
		return podMeta(reflect.ValueOf(obj).Elem().FieldByName("Spec"))
	}
	return obj
}

func (m Map) get(obj metav1.Object) map[string]string {
	if m.isLabels() {
		return m.holder(obj).GetLabels()
	}
	return m.holder(obj).GetAnnotations()
}

func (m Map) set(obj metav1.Object, entries map[string]string) {
	if m.isLabels() {
		m.holder(obj).SetLabels(entries)
	} else {
		m.holder(obj).SetAnnotations(entries)
	}
}

// podMeta finds the pod template's metadata in a workload's spec or a part of it. It goes by field
// names, so that this package needs none of the workload APIs. For anything else it is empty.
func podMeta(value reflect.Value) *metav1.ObjectMeta {
	if value.Kind() != reflect.Struct {
		return &metav1.ObjectMeta{}
	}
	// A CronJob has its template further down. Another workload may have fields of these names beside its own.
	hasTemplate := func(part reflect.Value) bool {
		return part.Kind() == reflect.Struct && part.FieldByName("Template").IsValid()
	}
	if job := value.FieldByName("JobTemplate"); job.Kind() == reflect.Struct && !hasTemplate(value) {
		value = job
	}
	if spec := value.FieldByName("Spec"); hasTemplate(spec) && !hasTemplate(value) {
		value = spec
	}
	for _, name := range []string{"Template", "ObjectMeta"} {
		if field := value.FieldByName(name); field.Kind() == reflect.Struct {
			value = field
		}
	}
	pointer := value.Addr().Interface()
	if meta, ok := pointer.(*metav1.ObjectMeta); ok {
		return meta
	}
	return &metav1.ObjectMeta{}
}

// copyWithPodMeta returns a shallow copy of part, and the pod template's metadata in that copy.
// part is a pod template, its ObjectMeta or a spec around it, or a pointer to one of those.
func copyWithPodMeta[T any](part T) (*T, *metav1.ObjectMeta) {
	value := reflect.ValueOf(&part).Elem()
	if value.Kind() == reflect.Pointer && !value.IsNil() {
		copied := reflect.New(value.Type().Elem())
		copied.Elem().Set(value.Elem())
		value.Set(copied)
		value = copied.Elem()
	}
	return &part, podMeta(value)
}
