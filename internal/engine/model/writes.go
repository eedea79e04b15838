package model

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

// Write is a write that sends a resourceVersion, and so can meet a Conflict.
type Write struct {
	Site *Site
	Root *Root
	Call kube.Call
	// Read supplied the version. It is nil if the origin is unknown.
	Read *Read
	// Earlier is set if another write has already used up the same version.
	Earlier *EarlierWrite
	Fate    Fate
	// Retry is set if a Conflict is, or is meant to be, tried again.
	Retry *Retry
}

// EarlierWrite is the first of two writes of one version.
type EarlierWrite struct {
	Site *Site
	Call kube.Call
	// Locked is set if it sends its version, so that its success shows that nobody wrote before it.
	Locked bool
	// Separable is set if giving the second object what the first write saved
	// overwrites none of the second object's own changes.
	Separable bool
	// SameVariable is set if both writes are given the same object.
	SameVariable bool
	// FromSecond is set if the first object is a copy of the second, or of what that is copied from later.
	FromSecond bool
	// Copied is set if the second object is not an informer's own memory, nor copied
	// from it after the first write.
	Copied bool
}

// Outcome is what becomes of a Conflict.
type Outcome uint8

// The outcomes of a Conflict.
const (
	Unresolved Outcome = iota // goes where the analysis cannot follow
	Handled                   // told apart, quietly requeued, or beside another error
	Returned                  // fails the reconcile
	Logged                    // logged as an error, then requeued
	Dropped                   // nothing requeues
)

// Fate is an outcome with its evidence.
type Fate struct {
	Outcome Outcome
	// End is where the error is returned, logged or last held.
	End *Site
	// Holder is the outermost call that has the error as its result.
	Holder *Site
	// Recognisable is set if IsConflict would still hold for a returned error.
	Recognisable bool
	// Flattened is where the error has lost its type, if it has.
	Flattened *Site
	// Detached is set if the write runs in a goroutine of its own.
	Detached bool
	// Quieted is set if the helper package retries the pass.
	Quieted bool
	// Logged and Enqueued are where the error is logged, and a key put back on a work queue.
	Logged, Enqueued *Site
	// Forgotten is set if the queue's count of failures is reset all the same.
	Forgotten bool
}

// Retry describes the attempt that follows a Conflict.
type Retry struct {
	Loop *Site
	// Flattened is where the error loses its type, so that the loop stops.
	Flattened *Site
	// SameVersion is set if the next attempt sends the version that just failed.
	SameVersion bool
	// CachedRead is set if the next attempt reads only from a cache.
	CachedRead *Read
	// After is what becomes of the Conflict once a retry with SameVersion gives up.
	After Fate
}

// Patch is a use of a MergeFrom patch.
type Patch struct {
	Site *Site // the MergeFrom call
	Sent *Site
	// SameObject is set if the base is the patched object itself.
	SameObject bool
	// LateCopy is where the base was copied, if no change followed.
	LateCopy *Site
	// FirstChange is the earliest unsaved change to the object, if any.
	FirstChange *Site
	// ChangedBefore is set if that change precedes the MergeFrom call.
	ChangedBefore bool
	// Refreshes holds the read of the object, and its writes so far.
	Refreshes []*Site
}

// Upsert is a call of CreateOrUpdate or CreateOrPatch on a fresh object.
type Upsert struct {
	Site *Site
	Type string
	// Outside holds the paths of desired state set before the call.
	Outside []string
	// Inside holds the paths that the mutate function may change.
	Inside []string
}

// Return is a return of a non-zero Result beside an error that is not nil, both
// of which reach controller-runtime.
type Return struct {
	Root *Root
	Site *Site
	Exit *Site
}
