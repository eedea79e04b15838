package keys

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Subject says whose labels or annotations an observation is about.
type Subject struct {
	Root *model.Root
	Read *model.Read
	Part kube.Part
}

// Comparison compares live labels or annotations, or a value around them, with something else.
type Comparison struct {
	Subject
	Site *model.Site
	// LiveArg is the operand, 0 or 1, that is live.
	LiveArg int
	// Exact is set if any foreign key makes the two differ, unless it HasOptions that leave the key out.
	Exact, HasOptions bool
	// Mutual is set if the other operand may hold keys of the same map.
	Mutual bool
	// AfterReplacement is set if it looks at the result of an unsaved replacement.
	AfterReplacement bool
	// OtherIsLive is set if the other operand may be a live object's own annotations, and so have a record.
	OtherIsLive bool
	// Calls holds those on the way to it that are given live labels or annotations, by position.
	Calls map[model.Pos]*PartCall
	// RecordLost is set if the object's own annotations may have been replaced before it.
	RecordLost bool
	// Actions holds the later writes and deletions of an object of that type. They may be on other paths.
	Actions []*model.Site
}

// Replacement overwrites live labels or annotations, or a value around them,
// with something that holds none of the live keys.
type Replacement struct {
	Subject
	Site *model.Site
	// Saved is a write that stores the result with nothing restored, if any.
	Saved *model.Site
	// Saves holds that and the later ones, which may be on other paths.
	Saves []*model.Site
	// Compared is the exact comparison that precedes it, if any.
	Compared *Comparison
	// ByVersion is set if Site writes a fresh object over the live one.
	ByVersion bool
	// IsBehindStamp is set if it only runs once a hash, or the like, differs from the one on the live object.
	IsBehindStamp bool
	// MayBeUndone is set if the merged paths do not show whether the live keys are in the new value, or are put back later.
	MayBeUndone bool
}

// IsComparedByUpsert reports whether it strips the revision from a Deployment in a mutate function, whose result is compared exactly.
func (r *Replacement) IsComparedByUpsert() bool {
	isOwnAnnotations := !r.Part.Template && r.Part.Annotations != ""
	return isOwnAnnotations && r.Read.Type == kube.Deployment && r.Read.Call.Op == knowledge.Upsert && r.Saved != nil && r.Saved.IsSameWay(r.Read.Site)
}

// Use is code other than a comparison that takes in all the keys of a live map.
type Use struct {
	Subject
	Site *model.Site
	Kind UseKind
}

// UseKind says what a Use does with the keys.
type UseKind uint8

// The kinds of Use.
const (
	Counted    UseKind = iota // len
	Inspected                 // a loop or a library function looks at them
	Copied                    // into another map, whose uses are observed in turn
	Sent                      // in another place of a request, such as a selector
	Defaulted                 // the map is set only if it is empty
	HandedOver                // to code that cannot be seen
)

// Edit is an unsaved step in the life of a live object's labels or annotations.
type Edit struct {
	Site *model.Site
	Part kube.Part
	Kind EditKind
}

// EditKind says what a Edit does.
type EditKind uint8

// The kinds of Edit.
const (
	KeySet   EditKind = iota // one key, or an empty map in place of none
	Replaced                 // by something that has none of the live keys
	Rebuilt                  // by something that has live keys
	Looked                   // a comparison sees the edits so far
	Merged                   // the helper package has put foreign keys back
)

// Save is a write that stores edits of labels or annotations.
type Save struct {
	Site *model.Site
	Root *model.Root
	Read *model.Read
	// Edits is in the order of execution.
	Edits []*Edit
	// Fresh is set if a fresh object is written over the live one.
	Fresh bool
	// IsUnlocked is set for a patch that carries no version.
	IsUnlocked bool
}

// PartCall is a call that is given a live map, or a value around one, but not the object.
type PartCall struct {
	// Args holds the positions of such arguments, counted from the end.
	Args []int
	// Changes is set if a live object is changed within it.
	Changes bool
}

// LiveArguments holds, for each call, the positions at which it is given a live object, counted from the end.
type LiveArguments map[model.Pos][]int

func (l LiveArguments) add(call model.Pos, positions ...int) {
	for _, position := range positions {
		if !slices.Contains(l[call], position) {
			l[call] = append(l[call], position)
		}
	}
}

// Mention is code that names one key of a live map.
type Mention struct {
	Subject
	Site *model.Site
	Kind MentionKind
	// Key is "" if it is not a constant.
	Key string
}

// MentionKind says what a Mention does with its key.
type MentionKind uint8

// The kinds of Mention.
const (
	Lookup MentionKind = iota
	Set
	Delete
	// Wanted sets a constant key in a map that is not live. Of its Subject, only the root is known.
	Wanted
)

// Creation is a call that may create an object.
type Creation struct {
	Site *model.Site
	Root *model.Root
	Type string
	Call knowledge.Call
}
