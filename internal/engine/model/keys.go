package model

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

// Keys says whose labels or annotations an observation is about.
type Keys struct {
	Root *Root
	Read *Read
	Part kube.Part
}

// Comparison compares live labels or annotations, or a value around them, with something else.
type Comparison struct {
	Keys
	Site *Site
	// LiveArg is the operand, 0 or 1, that is live.
	LiveArg int
	// Exact is set if any foreign key certainly makes the two differ.
	Exact bool
	// Mutual is set if the other operand may hold keys of the same map.
	Mutual bool
	// AfterReplacement is set if it looks at the result of an unsaved replacement.
	AfterReplacement bool
	// RecordLost is set if the object's own annotations may have been replaced before it.
	RecordLost bool
	// Acted is set if an object of that type is written or deleted later in the pass.
	Acted bool
}

// Replacement overwrites live labels or annotations, or a value around them,
// with something that holds none of the live keys.
type Replacement struct {
	Keys
	Site *Site
	// Saved is a write that stores the result with nothing restored, if any.
	Saved *Site
	// Compared is the exact comparison that precedes it, if any.
	Compared *Comparison
	// ByVersion is set if Site writes a fresh object over the live one.
	ByVersion bool
}

// KeyUse is code other than a comparison that takes in all the keys of a live map.
type KeyUse struct {
	Keys
	Site *Site
	Kind UseKind
}

// UseKind says what a KeyUse does with the keys.
type UseKind uint8

// The kinds of KeyUse.
const (
	Counted    UseKind = iota // len
	Inspected                 // a loop or a library function looks at them
	Copied                    // into another map, whose uses are observed in turn
	Sent                      // in another place of a request, such as a selector
	HandedOver                // to code that cannot be seen
	MergedByV1                // to a merge helper of version 1
)

// KeyEdit is an unsaved step in the life of a live object's labels or annotations.
type KeyEdit struct {
	Site *Site
	Part kube.Part
	Kind EditKind
}

// EditKind says what a KeyEdit does.
type EditKind uint8

// The kinds of KeyEdit.
const (
	KeySet   EditKind = iota // one key, or an empty map in place of none
	Replaced                 // by something that has none of the live keys
	Rebuilt                  // by something that has live keys
	Looked                   // a comparison sees the edits so far
	Merged                   // the helper package has put foreign keys back
)

// KeySave is a write that stores edits of labels or annotations.
type KeySave struct {
	Site *Site
	Root *Root
	Read *Read
	// Edits is in the order of execution.
	Edits []*KeyEdit
	// Fresh is set if a fresh object is written over the live one.
	Fresh bool
}
