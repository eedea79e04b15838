// Package knowledge says what library calls do. It has one table for each
// library, whose rows give a call's operation and the roles of its arguments.
//
// Rows are for the base libraries, and for what a body cannot show. The command
// reads the functions of other modules instead.
package knowledge

// Op is what a library call does, as far as the analysis cares. Unless noted, it
// acts on the argument at Call.Object.
type Op string

// Operations on plain values.
const (
	Unknown Op = ""        // may change its arguments and inspect errors
	Pure    Op = "pure"    // only derives its result from its arguments
	Same    Op = "same"    // returns the argument
	Element Op = "element" // returns a pointer into the argument, or nil
	Exit    Op = "exit"    // does not return
)

// Operations that give a client.
const (
	ManagerClient Op = "manager-client"
	ManagerCache  Op = "manager-cache"
	DirectClient  Op = "direct-client"
	NewClient     Op = "new-client" // cached only if its options name a cache
	WithReader    Op = "with-reader"
	SubResource   Op = "subresource"
)

// Operations of set-up code.
const (
	NewManager     Op = "new-manager" // from the options at Object
	ManagerScheme  Op = "manager-scheme"
	NewScheme      Op = "new-scheme"
	AddToScheme    Op = "add-to-scheme" // the types of the callee's package
	NewBuilder     Op = "new-builder"
	NewController  Op = "new-controller" // from the options at Object
	Watch          Op = "watch"          // of an object's kind, or of a source
	KindSource     Op = "kind-source"
	WithPredicates Op = "with-predicates"
	FilterEvents   Op = "filter-events"
	Complete       Op = "complete" // with the reconciler at Object
	IndexField     Op = "index-field"
)

// Requests to the API server or its cache, and their options.
const (
	Get         Op = "get"    // fills the argument
	List        Op = "list"   // fills the argument's Items
	Fetch       Op = "fetch"  // returns an object
	Browse      Op = "browse" // returns a list or a slice of objects
	Create      Op = "create"
	Update      Op = "update"
	Patch       Op = "patch"
	Delete      Op = "delete"
	Upsert      Op = "upsert" // CreateOrUpdate and CreateOrPatch
	MergeFrom   Op = "merge-from"
	AlsoRefresh Op = "also-refresh"
)

// Operations on objects in memory.
const (
	GetField        Op = "get-field"
	SetField        Op = "set-field"
	SetKey          Op = "set-key" // of the map at Call.Field
	Change          Op = "change"  // something at or below Call.Field
	DeepCopy        Op = "deep-copy"
	DeepCopyInto    Op = "deep-copy-into"
	ToUnstructured  Op = "to-unstructured" // copies, unless the object is unstructured already
	AddFinalizer    Op = "add-finalizer"
	RemoveFinalizer Op = "remove-finalizer"
	HasFinalizer    Op = "has-finalizer"
	Contains        Op = "contains"
	IsZero          Op = "is-zero"
	Equal           Op = "equal"
	Diff            Op = "diff" // Equal, if the code tests its result
	CopyMap         Op = "copy-map"
	CloneMap        Op = "clone-map"
	Sort            Op = "sort"
	MapKeys         Op = "map-keys" // the keys or values of a map, in its order
	FillPodList     Op = "fill-pod-list"
)

// Operations that build, test, log or act on an error.
const (
	NewError         Op = "new-error"
	Errorf           Op = "errorf"
	Wrap             Op = "wrap"
	Aggregate        Op = "aggregate" // keeps the text of errors, but hides them from errors.As
	IsConflict       Op = "is-conflict"
	IsNotFound       Op = "is-not-found"
	IsOtherError     Op = "is-other-error"
	IgnoreOtherError Op = "ignore-other-error"
	ErrorAs          Op = "error-as"
	SearchText       Op = "search-text"
	RequeueConflict  Op = "requeue-conflict"
	Log              Op = "log"
	LogError         Op = "log-error"
	Enqueue          Op = "enqueue"
	Dequeue          Op = "dequeue"
	Forget           Op = "forget"
)

// Loops that run their callback again after a failure.
const (
	RetryOnConflict Op = "retry-on-conflict"
	RetryOnError    Op = "retry-on-error"
	Poll            Op = "poll"
)

// The functions of the helper package.
const (
	TakeNotes     Op = "take-notes"
	NoteConflict  Op = "note-conflict"
	Carry         Op = "carry"
	Replay        Op = "replay"
	Snapshot      Op = "snapshot"
	MergeInto     Op = "merge-into"
	OwnKeys       Op = "own-keys"
	WithoutRecord Op = "without-record"
)

// Class groups the operations that one part of the interpreter carries out.
type Class uint8

// The classes, as the operations are grouped above.
const (
	Values Class = iota
	Clients
	SetUp
	Requests
	Objects
	Errors
	Retries
	HelperCalls
)

// Class returns the operation's class.
func (op Op) Class() Class {
	switch op {
	case ManagerClient, ManagerCache, DirectClient, NewClient, WithReader, SubResource:
		return Clients
	case NewManager, ManagerScheme, NewScheme, AddToScheme, NewBuilder, NewController, Watch, KindSource,
		WithPredicates, FilterEvents, Complete, IndexField:
		return SetUp
	case Get, List, Fetch, Browse, Create, Update, Patch, Delete, Upsert, MergeFrom, AlsoRefresh:
		return Requests
	case GetField, SetField, SetKey, Change, DeepCopy, DeepCopyInto, ToUnstructured, AddFinalizer, RemoveFinalizer,
		HasFinalizer, Contains, IsZero, Equal, Diff, CopyMap, CloneMap, Sort, MapKeys, FillPodList:
		return Objects
	case NewError, Errorf, Wrap, Aggregate, IsConflict, IsNotFound, IsOtherError, IgnoreOtherError, ErrorAs,
		SearchText, RequeueConflict, Log, LogError, Enqueue, Dequeue, Forget:
		return Errors
	case RetryOnConflict, RetryOnError, Poll:
		return Retries
	case TakeNotes, NoteConflict, Carry, Replay, Snapshot, MergeInto, OwnKeys, WithoutRecord:
		return HelperCalls
	}
	return Values
}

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

// Last as Call.Callback is the last argument, however many there are.
const Last = -1

// Call describes one library function. A receiver counts as argument 0.
type Call struct {
	Op     Op
	Source Source
	// Verb is the request's verb, or how a controller watches: "for", "owns" or "watches".
	Verb string
	// These are the positions of arguments. Key names the object of a read, and is 0 if none does.
	Object, Client, Key, Callback int

	Field  string // a path below the object's metadata
	OnMeta bool   // the argument is the metadata itself, not the object
	Status bool   // writes the status subresource
	Typed  bool   // returns the server's reply instead of filling the argument
	Helper bool   // a function of version 1 of the helper package
	// Of a comparison: whether only the first operand's keys count, and whether a third argument compares the values.
	Lopsided, TakesFunc bool
}

// Reads reports whether the call brings an object from the cluster.
func (c Call) Reads() bool {
	return c.Op == Get || c.Op == List || c.Op == Fetch || c.Op == Browse || c.Op == Upsert
}

// ReadsMany reports whether the call brings a list.
func (c Call) ReadsMany() bool { return c.Op == List || c.Op == Browse }

// Retries reports whether the call runs its callback again after a failure.
func (c Call) Retries() bool { return c.Op.Class() == Retries }

// DefersToBody reports whether the function's body, where there is one, says more than its row.
func (c Call) DefersToBody() bool { return c.Op == Unknown || c.Op == Pure || c.Op == AddToScheme }
