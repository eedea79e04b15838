package value

// Flags say what sort of thing a value is, or where it is from. A join has those of either side, unless one says otherwise.
type Flags uint32

// The flags.
const (
	// Open marks content that the analysis did not see being built. The fields of
	// any other value are zero until set.
	Open Flags = 1 << iota
	// Blurred marks a value of which a limit has left something out.
	Blurred
	// Conflict marks the error of a trial, and any that wraps it.
	Conflict
	// Silenced marks a Conflict that the helper package has turned into a quiet requeue.
	Silenced
	// These mark a client that reads from a cache, a cache itself, and a client with none.
	CachedClient
	CacheReader
	DirectClient
	// Rereading marks a client from the helper package's Rereader, and StatusReading one that it has given no uncached reader.
	Rereading
	StatusReading
	// OtherSubresource marks the client of one that is not the status, and DryRun the option of that name.
	OtherSubresource
	DryRun
	// NoCopy marks the option that turns a cache's deep copy off, and OtherBody the one that gives a subresource its own.
	NoCopy
	OtherBody
	// Terminal marks an error that is not retried. It only outlasts a merge if it is on both sides, and so does DryClient.
	Terminal
	DryClient
	// OwnIdentity marks a client, a recorder or a config that acts as the operator in its own cluster, and
	// OfManager a client that a manager has handed out. They too only outlast a merge if they are on both sides.
	OwnIdentity
	OfManager
	Iterator // a list that can be called
	CutList  // a part of a list
	Counter  // a number that has been incremented, and so is not negative
	// WiredTypes marks an interface whose types are those that set-up code stores in
	// its field, and OtherTypes one where it also stores something unknown.
	WiredTypes
	OtherTypes
	// AllTypes marks an interface that holds none but the types it lists. It only outlasts a merge if it is on both sides.
	AllTypes
	// Unproven marks a value that another module's code takes for a type which the user's code is not seen to give it.
	Unproven
	// OfRequest and OfPrimary mark what is made from the pass's request, and from the fields of the object that it is for.
	OfRequest
	OfPrimary
	// APIMap marks a map that was loaded from a field of an API type.
	APIMap
	// OfKey marks what is computed from an element of such a map, where no taint says which.
	OfKey
	// HandedOut marks what code that cannot be seen may have changed.
	HandedOut
	// OfUpsert marks what is computed from the answer of a CreateOrUpdate, and OfOutside from that of an unknown interface's method.
	OfUpsert
	OfOutside

	// Inherited holds those that pass to a value's parts.
	Inherited  = Blurred | OfRequest | OfPrimary | HandedOut
	Provenance = OwnIdentity | OfManager
	AnyClient  = CachedClient | CacheReader | DirectClient
)
