package record

// Input is something outside a reconciler that its branches may depend on.
type Input string

// The inputs.
const (
	Image      Input = "image"      // the widget's spec has "a", "b" or "c"
	Replicas   Input = "replicas"   // the widget's spec has 0, 2 or 4
	Annotation Input = "annotation" // the widget has the annotation AnnotationKey
	Setting    Input = "setting"    // the reconciler is strict
	Deleting   Input = "deleting"   // the widget is being deleted
	Finalized  Input = "finalized"  // the widget already has Finalizer
	Child      Input = "child"      // the Deployment exists
)

// Names that generated code and the cluster agree on.
const (
	AnnotationKey = "example.com/paused"
	Finalizer     = "example.com/cleanup"
)

// Values returns how many values the input has. They are numbered from 0.
func (i Input) Values() int {
	if i == Image || i == Replicas {
		return 3
	}
	return 2
}
