package reconcileutil

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TemplateLabels is like Labels, for the pod template of a Deployment,
// StatefulSet, DaemonSet, ReplicaSet or CronJob.
func TemplateLabels(workload metav1.Object, owner string) Keys {
	return Keys{workload, "template.labels", owner, templateOf(workload).Labels}
}

// TemplateAnnotations is like TemplateLabels, for annotations.
func TemplateAnnotations(workload metav1.Object, owner string) Keys {
	return Keys{workload, "template.annotations", owner, templateOf(workload).Annotations}
}

// WithForeignKeys returns a copy of desired that also has the pod template keys
// which others put on the workload. desired is a pod template, its ObjectMeta or
// a spec around it, or a pointer to one of those.
func WithForeignKeys[T any](workload metav1.Object, owner string, desired T) T {
	return combine(workload, owner, desired, Keys.With)
}

// MergeTemplate is WithForeignKeys, for assigning. See Keys.Merge.
func MergeTemplate[T any](workload metav1.Object, owner string, desired T) T {
	return combine(workload, owner, desired, Keys.Merge)
}

// KeepForeignKeys prepares a fresh workload to be written over the live one.
func KeepForeignKeys(live metav1.Object, owner string, fresh metav1.Object) {
	// The record is read from the live object, which may be a cache's, and written to the fresh one.
	scratch := reflect.New(reflect.TypeOf(live).Elem())
	scratch.Elem().Set(reflect.ValueOf(live).Elem())
	holder, _ := scratch.Interface().(metav1.Object)
	template := templateOf(fresh)
	*template = MergeTemplate(holder, owner, *template)
	if text, ok := holder.GetAnnotations()[recordKey]; ok {
		annotations := map[string]string{}
		for key, value := range fresh.GetAnnotations() {
			annotations[key] = value
		}
		annotations[recordKey] = text
		fresh.SetAnnotations(annotations)
	}
}

func combine[T any](workload metav1.Object, owner string, desired T, merge func(Keys, map[string]string) map[string]string) T {
	value := reflect.ValueOf(&desired).Elem()
	if value.Kind() == reflect.Pointer {
		copied := reflect.New(value.Type().Elem())
		copied.Elem().Set(value.Elem())
		value.Set(copied)
		value = copied.Elem()
	}
	meta := templateIn(value)
	meta.Labels = merge(TemplateLabels(workload, owner), meta.Labels)
	meta.Annotations = merge(TemplateAnnotations(workload, owner), meta.Annotations)
	return desired
}

// templateOf returns a workload's pod template metadata, or an empty one for any other object.
func templateOf(workload metav1.Object) *metav1.ObjectMeta {
	spec := reflect.ValueOf(workload).Elem().FieldByName("Spec")
	if spec.Kind() != reflect.Struct {
		return &metav1.ObjectMeta{}
	}
	return templateIn(spec)
}

// templateIn goes by field names, so that this package needs none of the workload APIs.
func templateIn(value reflect.Value) *metav1.ObjectMeta {
	if job := value.FieldByName("JobTemplate"); job.Kind() == reflect.Struct {
		value = job
	}
	if spec := value.FieldByName("Spec"); spec.Kind() == reflect.Struct && spec.FieldByName("Template").IsValid() {
		value = spec
	}
	for _, name := range []string{"Template", "ObjectMeta"} {
		if field := value.FieldByName(name); field.Kind() == reflect.Struct {
			value = field
		}
	}
	if meta, ok := value.Addr().Interface().(*metav1.ObjectMeta); ok {
		return meta
	}
	return &metav1.ObjectMeta{}
}
