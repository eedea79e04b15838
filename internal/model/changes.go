package model

import "github.com/reconcilelint/reconcilelint/internal/kube"

// Comparison is an exact comparison of live labels or annotations, or a value
// around them, with something that holds none of the live keys.
type Comparison struct {
	Site *Site
	Read *Read
	Part kube.Part
	// LiveArg is the operand, 0 or 1, that is live.
	LiveArg int
	// Next is the first replacement of the same part that follows.
	Next *Replacement
}

// Replacement overwrites live labels or annotations, or a value around them,
// with something that holds none of the live keys.
type Replacement struct {
	Site *Site
	Read *Read
	Part kube.Part
	// Saved is a write that stores the result with nothing restored, if any.
	Saved *Site
	// Compared is the exact comparison that precedes it, if any.
	Compared *Comparison
	// Rivals counts the earlier sites in the same function that replace the same map.
	Rivals int
	// ByVersion is set if Site writes a fresh object over the live one.
	ByVersion bool
}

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
