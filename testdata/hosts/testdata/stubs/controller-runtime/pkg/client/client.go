package client

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

type Object interface {
	metav1.Object
	runtime.Object
}

type ObjectKey = types.NamespacedName

func ObjectKeyFromObject(Object) ObjectKey { return ObjectKey{} }

func IgnoreNotFound(err error) error { return err }

type Client interface {
	Reader
	Writer
	StatusClient
	SubResourceClientConstructor
}

type Reader interface {
	Get(context.Context, ObjectKey, Object, ...GetOption) error
}

type Writer interface {
	Apply(context.Context, runtime.ApplyConfiguration, ...ApplyOption) error
	Create(context.Context, Object, ...CreateOption) error
	Update(context.Context, Object, ...UpdateOption) error
	Patch(context.Context, Object, Patch, ...PatchOption) error
}

type StatusClient interface{ Status() SubResourceWriter }

type SubResourceClientConstructor interface {
	SubResource(string) SubResourceClient
}

type SubResourceClient interface {
	SubResourceReader
	SubResourceWriter
}

type SubResourceReader interface {
	Get(context.Context, Object, Object, ...SubResourceGetOption) error
}

type SubResourceWriter interface {
	Update(context.Context, Object, ...SubResourceUpdateOption) error
	Patch(context.Context, Object, Patch, ...SubResourcePatchOption) error
}

// The linter tells a status write from another by the name of its option type.
type (
	SubResourceGetOption    any
	SubResourceUpdateOption any
	SubResourcePatchOption  any
	GetOption               any
	ApplyOption             any
	CreateOption            any
	UpdateOption            any
	PatchOption             any
	FieldOwner              string
)

var ForceOwnership struct{}

type (
	Patch                       interface{ isPatch() }
	MergeFromOption             any
	MergeFromWithOptimisticLock struct{}
)

func MergeFrom(Object) Patch                                { return nil }
func MergeFromWithOptions(Object, ...MergeFromOption) Patch { return nil }
