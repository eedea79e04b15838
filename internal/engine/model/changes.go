package model

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

// FinalizerAdd adds a finalizer to a live object.
type FinalizerAdd struct {
	Site *Site
	Root *Root
	Read *Read
	// Raw is set for an append, which does not test membership by itself.
	Raw bool
	// TestsPresence and TestsDeletion say which guards hold, callers included.
	TestsPresence bool
	TestsDeletion bool
	// Write is the first write that follows and saves nothing else, if any.
	Write *Site
	// Always is set if nothing stops Write once the finalizer is present.
	Always bool
	// SavesOthers is set if Write also saves other finalizers, and MaySaveMore if
	// an unknown function had the object before it.
	SavesOthers, MaySaveMore bool
	// Creates and Works are what follows with no deletion test in between: a call
	// that creates an object, and any other write or unknown call.
	Creates, Works *Site
}

// Erasure is a call that wipes a change which a later write was to save.
type Erasure struct {
	Site   *Site
	Call   kube.Call
	Change *Site
	Path   string
	Write  *Site
}

// SharedChange is a change to memory that belongs to an informer's cache.
type SharedChange struct {
	Site *Site
	Read *Read
}

// MapOrder is a range over a map whose order ends up in a pod spec.
type MapOrder struct {
	Site *Site
	List string
	Used *Site
}
