package schema

type (
	GroupResource    struct{ Group, Resource string }
	GroupVersion     struct{ Group, Version string }
	GroupVersionKind struct{ Group, Version, Kind string }
)

type ObjectKind interface {
	GroupVersionKind() GroupVersionKind
	SetGroupVersionKind(GroupVersionKind)
}
