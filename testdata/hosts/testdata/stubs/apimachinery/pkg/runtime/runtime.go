package runtime

import "k8s.io/apimachinery/pkg/runtime/schema"

type Object interface {
	GetObjectKind() schema.ObjectKind
	DeepCopyObject() Object
}

type ApplyConfiguration interface{ IsApplyConfiguration() }

type Scheme struct{}

func (*Scheme) AddKnownTypes(schema.GroupVersion, ...Object) {}
