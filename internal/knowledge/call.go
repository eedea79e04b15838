// Package knowledge says what library calls do. It has one table for each
// library, whose rows give a call's operation and the roles of its arguments.
//
// Rows are for the base libraries, and for what a body cannot show. The command
// reads the functions of other modules instead.
package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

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

	Encode    Op = "encode" // as JSON or YAML
	Decode    Op = "decode" // the first argument, into the one at Object
	JoinText  Op = "join-text"
	WriteText Op = "write-text" // adds to a buffer
)

// Operations on lists and iterators.
const (
	CloneList Op = "clone-list" // a new list with the elements of all arguments
	EditList  Op = "edit-list"  // works in place, and returns a part of the list
	Search    Op = "search"     // shows the elements to its callback
	Iterate   Op = "iterate"    // returns an iterator over the elements
	ListItems Op = "list-items" // returns pointers to the items of a list object, or gives each to its callback
)

// Operations that run their callback.
const (
	Run   Op = "run"   // at most once, and at once
	Spawn Op = "spawn" // in a goroutine. Its error, if any, is kept in the receiver
	Await Op = "await" // returns such an error

	// Goroutines may also tell of a failure through an atomic variable.
	SetAtomic  Op = "set-atomic"
	LoadAtomic Op = "load-atomic"
)

// Operations that give a client.
const (
	ManagerClient Op = "manager-client"
	ManagerCache  Op = "manager-cache"
	DirectClient  Op = "direct-client"
	NewClient     Op = "new-client" // cached only if its options name a cache
	Rereader      Op = "rereader"   // the helper package's, which reads from the cache and then past it
	DryRunClient  Op = "dry-run-client"
	SubResource   Op = "subresource"
	PartOfClient  Op = "part-of-client" // of its receiver: a clientset's group or resource, or a manager's recorder or config
	FromConfig    Op = "from-config"    // a clientset, or a copy of the config
	LoadConfig    Op = "load-config"    // the pod's own, or outside a cluster the user's
)

// Operations of set-up code.
const (
	NewManager     Op = "new-manager" // from the options at Object
	ManagerScheme  Op = "manager-scheme"
	NewScheme      Op = "new-scheme"
	AddToScheme    Op = "add-to-scheme"   // the types of the callee's package
	AddKnownTypes  Op = "add-known-types" // to the scheme, under the group and version that follow it
	NewBuilder     Op = "new-builder"
	NewController  Op = "new-controller" // from the options at Object
	Watch          Op = "watch"          // of an object's kind, or of a source
	KindSource     Op = "kind-source"
	ChannelSource  Op = "channel-source"
	OwnerHandler   Op = "owner-handler" // starts a pass for the owner of what has changed
	WithPredicates Op = "with-predicates"
	FilterEvents   Op = "filter-events"
	Complete       Op = "complete" // with the reconciler at Object
	IndexField     Op = "index-field"
	GetInformer    Op = "get-informer" // of a generated one, which is for one type
	AddHandler     Op = "add-handler"  // to an informer
	Register       Op = "register"     // a callback, or a value whose Call.Field is the method, that the library calls as Call.Handler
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
	PatchByName Op = "patch-by-name" // a clientset's, which is not given the object
	NewPatcher  Op = "new-patcher"   // keeps a copy of the object
	SaveChanges Op = "save-changes"  // patches whatever differs from that copy, status included
	Apply       Op = "apply"         // of an apply configuration
	Delete      Op = "delete"
	Upsert      Op = "upsert" // CreateOrUpdate and CreateOrPatch
	MergeFrom   Op = "merge-from"
)

// Operations on objects in memory.
const (
	GetField         Op = "get-field"
	SetField         Op = "set-field"
	KeyOf            Op = "key-of"  // the object's namespace and name
	SetKey           Op = "set-key" // of the map at Call.Field
	Change           Op = "change"  // something at or below Call.Field
	DeepCopy         Op = "deep-copy"
	DeepCopyInto     Op = "deep-copy-into"
	ToUnstructured   Op = "to-unstructured" // copies, unless the object is unstructured already
	FromUnstructured Op = "from-unstructured"
	DiffEncoded      Op = "diff-encoded" // makes a patch from two encoded objects
	AddFinalizer     Op = "add-finalizer"
	RemoveFinalizer  Op = "remove-finalizer"
	HasFinalizer     Op = "has-finalizer"
	Contains         Op = "contains"
	IsZero           Op = "is-zero"
	Equal            Op = "equal"
	Diff             Op = "diff" // Equal, if the code tests its result
	CopyMap          Op = "copy-map"
	PruneMap         Op = "prune-map" // deletes the keys that its callback picks
	CloneMap         Op = "clone-map"
	Sort             Op = "sort"
	MapKeys          Op = "map-keys" // the keys or values of a map, in its order
	FillPodList      Op = "fill-pod-list"
)

// Operations that build, test, log or act on an error.
const (
	NewError         Op = "new-error"
	Errorf           Op = "errorf"
	Wrap             Op = "wrap"
	Aggregate        Op = "aggregate" // keeps the text of errors, but hides them from errors.As
	Disaggregate     Op = "disaggregate"
	Reduce           Op = "reduce" // gives the only error of an aggregate, or else its argument
	NewConflict      Op = "new-conflict"
	Terminal         Op = "terminal" // wraps an error so that it is not retried
	ErrorIs          Op = "error-is"
	IsConflict       Op = "is-conflict"
	IsNotFound       Op = "is-not-found"
	IsOtherError     Op = "is-other-error"
	IgnoreOtherError Op = "ignore-other-error"
	ErrorAs          Op = "error-as"
	SearchText       Op = "search-text"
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
	RequeueConflict Op = "requeue-conflict"
	KeepConflict    Op = "keep-conflict"
	KeepOthers      Op = "keep-others"
	KeepLoud        Op = "keep-loud"
	CountConflict   Op = "count-conflict"
	CountEcho       Op = "count-echo"
	TakeNotes       Op = "take-notes"
	NoteConflict    Op = "note-conflict"
	// These say whether an error need not be logged.
	QuietIfConflict Op = "quiet-if-conflict"
	QuietIfCounted  Op = "quiet-if-counted"
	QuietIfNoted    Op = "quiet-if-noted"

	Carry         Op = "carry"
	Replay        Op = "replay"
	Snapshot      Op = "snapshot"
	MergeInto     Op = "merge-into"
	LendKeys      Op = "lend-keys"
	RecordKeys    Op = "record-keys"
	EndLoan       Op = "end-loan" // returns its Object
	OwnKeys       Op = "own-keys"
	WithoutRecord Op = "without-record"
)

// Class groups the operations that one part of the interpreter carries out.
type Class uint8

// The classes, as the operations are grouped above.
const (
	Values Class = iota
	Lists
	Callbacks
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
	case CloneList, EditList, Search, Iterate, ListItems:
		return Lists
	case Run, Spawn, Await, SetAtomic, LoadAtomic:
		return Callbacks
	case ManagerClient, ManagerCache, DirectClient, NewClient, Rereader, DryRunClient, SubResource, PartOfClient, FromConfig, LoadConfig:
		return Clients
	case NewManager, ManagerScheme, NewScheme, AddToScheme, AddKnownTypes, NewBuilder, NewController, Watch, KindSource, ChannelSource, OwnerHandler,
		WithPredicates, FilterEvents, Complete, IndexField, GetInformer, AddHandler, Register:
		return SetUp
	case Get, List, Fetch, Browse, Create, Update, Patch, PatchByName, NewPatcher, SaveChanges, Apply, Delete, Upsert, MergeFrom:
		return Requests
	case GetField, SetField, KeyOf, SetKey, Change, DeepCopy, DeepCopyInto, ToUnstructured, FromUnstructured, DiffEncoded, AddFinalizer, RemoveFinalizer,
		HasFinalizer, Contains, IsZero, Equal, Diff, CopyMap, PruneMap, CloneMap, Sort, MapKeys, FillPodList:
		return Objects
	case NewError, Errorf, Wrap, Aggregate, Disaggregate, Reduce, NewConflict, Terminal, IsConflict, IsNotFound, IsOtherError, IgnoreOtherError,
		ErrorIs, ErrorAs, SearchText, Log, LogError, Enqueue, Dequeue, Forget:
		return Errors
	case RetryOnConflict, RetryOnError, Poll:
		return Retries
	case RequeueConflict, KeepConflict, KeepOthers, KeepLoud, CountConflict, CountEcho, TakeNotes, NoteConflict, QuietIfConflict, QuietIfCounted, QuietIfNoted,
		Carry, Replay, Snapshot, MergeInto, LendKeys, RecordKeys, EndLoan, OwnKeys, WithoutRecord:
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

// Handler says how a library calls a function that has been registered with it.
type Handler uint8

// The kinds of Handler.
const (
	NoHandler Handler = iota
	// OnEvent is given the cache's own objects, and is never called again.
	OnEvent
	// OnChange is given the cache's own object, and is called again after an error; after a Conflict, quietly.
	OnChange
	// OnChangedCopy is OnChange for a copy.
	OnChangedCopy
	// OnObject is a Reconcile that is given a copy from the cache.
	OnObject
	// OnSync is called again after an error.
	OnSync
	// OnStart is called once, and its error stops the manager.
	OnStart
)

// Last as Call.Callback is the last argument that is a function.
const Last = -1

// Call describes one library function. A receiver counts as argument 0.
type Call struct {
	Op     Op
	Source Source
	// Verb is the request's verb, one of the further ones below, or how a controller watches: "for", "owns" or "watches".
	Verb string
	// Subresource is the one that a clientset's method is for, other than the status.
	Subresource string
	// These are the positions of arguments. Key names the object of a read, and is 0 if none does.
	Object, Client, Key, Callback int
	Handler                       Handler

	Field     string // a path below the object's metadata
	OnMeta    bool   // the argument is the metadata itself, not the object
	Status    bool   // writes the status subresource
	Typed     bool   // returns the server's reply instead of filling the argument
	OfManager bool   // the receiver is a manager, and not just any cluster
	OfSource  bool   // the argument is a source of events, and not an object
	GivesKind bool   // returns what the receiver's TypeMeta holds
	Reflects  bool   // gives access to all of its argument
	Pauses    bool   // for as long as the argument says
	PointsTo  bool   // returns a pointer to a copy of the argument
	Blocks    bool   // makes the option that says whether an owner reference blocks a deletion
	SendsBody bool   // makes the option by which a subresource is sent something else than the object
	KeepsNil  bool   // the clone of a nil map is nil
	// Of a comparison: whether only the first operand's keys count, and whether a third argument compares the values.
	Lopsided, TakesFunc bool
}

// The verbs of calls that make no request themselves, and still need something of the cluster.
const (
	Records    = "records"     // an event, in the core group
	RecordsNew = "records-new" // one in events.k8s.io
	Controls   = "controls"    // makes its first argument the owner of the second, if any, and blocks its deletion
	Refers     = "refers"      // likewise, without blocking it
)

// Unspecified is the verb of a call that leads to requests which no row can name.
const Unspecified = "unspecified"

// Reads reports whether the call brings an object from the cluster.
func (c Call) Reads() bool {
	return c.Op == Get || c.Op == List || c.Op == Fetch || c.Op == Browse || c.Op == Upsert
}

// IsOfRuntimeClient reports whether a request goes through a controller-runtime client, and not a clientset, a lister or a recorder.
func (c Call) IsOfRuntimeClient() bool {
	return !c.Typed && c.Op != Fetch && c.Op != Browse && c.Op != Log
}

// ReadsMany reports whether the call brings a list.
func (c Call) ReadsMany() bool { return c.Op == List || c.Op == Browse }

// Retries reports whether the call runs its callback again after a failure.
func (c Call) Retries() bool { return c.Op.Class() == Retries }

// Saves reports whether the call sends the changes of an object that exists.
func (c Call) Saves() bool {
	return c.Op == Update || c.Op == Patch || c.Op == SaveChanges || c.Op == Upsert
}

// SavesPart reports whether the call saves the part at a path, of an object of the named type that has a status subresource.
func (c Call) SavesPart(typeName, path string) bool {
	switch {
	case c.Op == SaveChanges || c.Op == Upsert && c.Verb == "patch":
		return true
	case c.Status:
		return c.Saves() && kube.StatusSaves(typeName, path)
	}
	return c.Saves() && !kube.Under(path, kube.Status)
}

// DefersToBody reports whether the function's body, where there is one, says more than its row.
func (c Call) DefersToBody() bool {
	return c.Op == Unknown || c.Op == Pure || c.Op == AddToScheme || c.Op == PartOfClient
}
