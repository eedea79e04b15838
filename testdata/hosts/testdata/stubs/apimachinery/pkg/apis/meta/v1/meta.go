package v1

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

type Object interface {
	GetNamespace() string
	GetName() string
	GetUID() types.UID
	GetGeneration() int64
	GetDeletionTimestamp() *Time
	GetResourceVersion() string
	SetResourceVersion(string)
	GetLabels() map[string]string
	SetLabels(map[string]string)
	GetAnnotations() map[string]string
	SetAnnotations(map[string]string)
}

type ObjectMeta struct {
	Namespace, Name, ResourceVersion string
	UID                              types.UID
	Generation                       int64
	DeletionTimestamp                *Time
	Labels, Annotations              map[string]string
	Finalizers                       []string
}

func (m *ObjectMeta) GetNamespace() string                { return m.Namespace }
func (m *ObjectMeta) GetName() string                     { return m.Name }
func (m *ObjectMeta) GetUID() types.UID                   { return m.UID }
func (m *ObjectMeta) GetGeneration() int64                { return m.Generation }
func (m *ObjectMeta) GetDeletionTimestamp() *Time         { return m.DeletionTimestamp }
func (m *ObjectMeta) GetResourceVersion() string          { return m.ResourceVersion }
func (m *ObjectMeta) SetResourceVersion(to string)        { m.ResourceVersion = to }
func (m *ObjectMeta) GetLabels() map[string]string        { return m.Labels }
func (m *ObjectMeta) SetLabels(to map[string]string)      { m.Labels = to }
func (m *ObjectMeta) GetAnnotations() map[string]string   { return m.Annotations }
func (m *ObjectMeta) SetAnnotations(to map[string]string) { m.Annotations = to }
func (*ObjectMeta) DeepCopyInto(*ObjectMeta)              {}

type TypeMeta struct{}

func (*TypeMeta) GetObjectKind() schema.ObjectKind { return nil }

type ListMeta struct{}

func (*ListMeta) DeepCopyInto(*ListMeta) {}

type PartialObjectMetadata struct {
	TypeMeta
	ObjectMeta
}

func (*PartialObjectMetadata) DeepCopyObject() runtime.Object { return nil }

type Time struct{}

func Now() Time { return Time{} }

func (*Time) Equal(*Time) bool { return false }

type (
	Condition   struct{}
	CauseType   string
	StatusCause struct{ Type CauseType }
)

const CauseTypeFieldManagerConflict CauseType = "manager"

func AddToGroupVersion(*runtime.Scheme, schema.GroupVersion) {}

func SetMetaDataAnnotation(meta *ObjectMeta, key, value string) { meta.Annotations[key] = value }
