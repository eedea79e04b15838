// +kubebuilder:rbac:groups=a,resources=beforepackage,verbs=get

// Package markers holds the ways in which people write and place markers.
// +kubebuilder:rbac:groups=a,resources=inpackagedoc,verbs=get
package markers

// +kubebuilder:rbac:groups=a,resources=plain,verbs=get;list
//+kubebuilder:rbac:groups=a,resources=nospace,verbs=get
//   +kubebuilder:rbac:groups=a,resources=spaces,verbs=get
// +kubebuilder:rbac:groups=core,resources=core,verbs=get
// +kubebuilder:rbac:groups="",resources=empty,verbs=get
// +kubebuilder:rbac:groups="";b,resources=twogroups,verbs=get
// +kubebuilder:rbac:groups={a,b},resources={braced,"quoted"},verbs={get,list}
// +kubebuilder:rbac:groups=a,resources="one;item",verbs=get
// +kubebuilder:rbac:groups=a.example.com,resources=sub/status,verbs=update
// +kubebuilder:rbac:verbs=get,resources=reordered,groups=a
// +kubebuilder:rbac:groups=a, resources=spaced, verbs=get; list
// +kubebuilder:rbac:groups=a,resources=trailing,verbs=get;list // and a comment
// +kubebuilder:rbac:groups=a,resources=semicolon,verbs=get;
// +kubebuilder:rbac:groups=a,resources=named,resourceNames=only,verbs=get
// +kubebuilder:rbac:groups=a,namespace=system,resources=namespaced,verbs=get
// +kubebuilder:rbac:groups=c,resources=*,verbs=*
// +kubebuilder:rbac:urls=/metrics,verbs=get
// kubebuilder:rbac:groups=a,resources=noplus,verbs=get

/* +kubebuilder:rbac:groups=a,resources=block,verbs=get */

// +kubebuilder:rbac:groups=a,resources=abovefuncdoc,verbs=get

// Reconcile has a marker in its doc comment.
// +kubebuilder:rbac:groups=a,resources=infuncdoc,verbs=get
func Reconcile() {
	// +kubebuilder:rbac:groups=a,resources=inbody,verbs=get

	_ = 0
}

// +kubebuilder:rbac:groups=a,resources=abovetypedoc,verbs=get

// Reconciler has one too.
// +kubebuilder:rbac:groups=a,resources=intypedoc,verbs=get
type Reconciler struct {
	// +kubebuilder:rbac:groups=a,resources=onfield,verbs=get
	Field int
}

// +kubebuilder:rbac:groups=a,resources=onvariable,verbs=get
var Variable int

// +kubebuilder:rbac:groups=a,resources=atend,verbs=get
