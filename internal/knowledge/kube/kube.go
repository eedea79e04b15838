// Package kube is the table of library knowledge: which call reads, from where;
// which writes; which type holds a pod template. Nothing else in the linter
// names a Kubernetes package.
package kube

// Import paths that the table and the fixes refer to.
const (
	RuntimeModule  = "sigs.k8s.io/controller-runtime"
	ClientGoModule = "k8s.io/client-go"
	Machinery      = "k8s.io/apimachinery"

	ClientPackage = RuntimeModule + "/pkg/client"
	ErrorsPackage = Machinery + "/pkg/api/errors"
	MetaPackage   = Machinery + "/pkg/apis/meta/v1"

	reconcilePackage    = RuntimeModule + "/pkg/reconcile"
	utilPackage         = RuntimeModule + "/pkg/controller/controllerutil"
	unstructuredPackage = MetaPackage + "/unstructured"
	informerPackage     = ClientGoModule + "/tools/cache"
	corePackage         = "k8s.io/api/core/v1"
)

// Op is what a library call does, as far as the analysis cares.
type Op uint8

// Unless noted, an operation acts on the argument at Call.Object.
const (
	Unknown Op = iota // may change its arguments and inspect errors
	Pure              // only derives its result from its arguments
	Same              // returns the argument
	Element           // returns a pointer into the argument, or nil
	Exit              // does not return

	ManagerClient
	ManagerCache
	DirectClient
	NewClient // cached only if its options name a cache
	WithReader
	SubResource

	Get    // fills the argument
	List   // fills the argument's Items
	Fetch  // returns an object
	Browse // returns a list or a slice of objects
	Create
	Update
	Patch
	Delete
	Upsert // CreateOrUpdate and CreateOrPatch
	MergeFrom
	AlsoRefresh

	GetField
	SetField
	SetKey // sets one key of the map at Call.Field
	Change // changes something at or below Call.Field
	DeepCopy
	DeepCopyInto
	ToUnstructured // copies, unless the object is unstructured already
	AddFinalizer
	RemoveFinalizer
	HasFinalizer
	Contains
	IsZero
	Equal
	Diff // Equal, if the code tests its result
	CopyMap
	CloneMap
	Sort
	MapKeys // the keys or values of a map, in its order
	FillPodList

	NewError
	Errorf
	Wrap
	Aggregate // keeps the text of errors, but hides them from errors.As
	IsConflict
	IsNotFound
	IsOtherError
	IgnoreOtherError
	ErrorAs
	SearchText
	RequeueConflict
	Log
	LogError

	RetryOnConflict
	RetryOnError
	Poll
	Enqueue
	Dequeue
	Forget

	// The functions of the helper package.
	TakeNotes
	NoteConflict
	Carry
	Replay
	Snapshot
	MergeInto
	OwnKeys
	WithoutRecord
)

// Source says where a read gets its data.
type Source uint8

// The sources of a read.
const (
	UnknownSource Source = iota
	Injected             // a client.Client: cached unless shown otherwise
	Cached
	Informer // cached, and the cache's own memory rather than a copy
	Uncached
)

// IsCached reports whether a read from s can be behind the server.
func (s Source) IsCached() bool { return s == Cached || s == Informer }

// Call describes one library function. A receiver counts as argument 0.
type Call struct {
	Op     Op
	Source Source
	Object int
	Client int
	Field  string // a path below the object's metadata
	OnMeta bool   // the argument is the metadata itself, not the object
	Status bool   // writes the status subresource
	Typed  bool   // returns the server's reply instead of filling the argument
	Helper bool   // a function of version 1 of the helper package
	// Of a comparison: whether only the first operand's keys count, and whether a third argument compares the values.
	Lopsided, TakesFunc bool
}

// Reads reports whether the call brings an object from the cluster.
func (c Call) Reads() bool { return c.Op >= Get && c.Op <= Browse || c.Op == Upsert }

// Retries reports whether the call runs its last argument again after a failure.
func (c Call) Retries() bool { return c.Op == RetryOnConflict || c.Op == RetryOnError || c.Op == Poll }
