package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type ConfigMap struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Data map[string]string
}

func (*ConfigMap) DeepCopyObject() runtime.Object { return nil }

type PodTemplateSpec struct{ metav1.ObjectMeta }

func (*PodTemplateSpec) DeepCopyInto(*PodTemplateSpec) {}
