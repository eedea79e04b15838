package flow

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// mark is a note that travels with a value. Marks are compared by identity.
type mark interface{ isMark() }

// On a live object, until it is next read or written:
type (
	// change is an unsaved change.
	change struct {
		site  *model.Site
		path  string
		time  int32
		doubt doubt
		saved bool // on some path
	}
	// replaced is a replacement whose lost keys have not been put back.
	replaced struct{ *model.Replacement }
	// added is an unsaved finalizer.
	added struct {
		*model.FinalizerAdd
		name      string
		decisions *assumption
		checked   bool // something may stop the write when the finalizer is there
		written   bool
	}
	// erased is a change that a call wiped out.
	erased struct{ model.Erasure }
	// keyEdit is an unsaved edit of labels or annotations.
	keyEdit struct {
		*model.KeyEdit
		time int32
	}
	// mergedKeys says that the helper package has restored a map's foreign keys.
	mergedKeys struct{ part kube.Part }
)

// doubt says how sure it is that a change was made.
type doubt uint8

const (
	certain  doubt = iota
	possible       // an unknown function had the object
	unlikely       // likewise, but it was called for the value that it returns
)

// On other values:
type (
	// flattened is on text made from the Conflict under trial.
	flattened struct{ site *model.Site }
	// unordered is on the elements of a list filled in map order.
	unordered struct{ site *model.Site }
	// appended is on a live object's finalizers with one more at the end.
	appended struct {
		read *model.Read
		name string
	}
	// paired is on a non-zero Result and the error that was returned beside it.
	paired struct{ site *model.Site }
	// patchBase is on a patch made by MergeFrom.
	patchBase struct {
		site   *model.Site
		base   *value
		locked bool
		time   int32
	}
	// refreshes is on the option that names a second object to bring up to date.
	refreshes struct{ object *value }
	// rangedKey is on the key of a loop over a live map.
	rangedKey struct{ *model.KeyUse }
	// keyCopy is on the elements of a map that has a live map's keys, or some of them.
	keyCopy struct {
		model.Keys
		filtered bool
	}
	// snapshotOf is on the helper package's Snapshot of some of an object's maps.
	snapshotOf struct {
		object *value
		names  []string
	}
)

func (*change) isMark()     {}
func (*replaced) isMark()   {}
func (*added) isMark()      {}
func (*erased) isMark()     {}
func (*flattened) isMark()  {}
func (*unordered) isMark()  {}
func (*appended) isMark()   {}
func (*paired) isMark()     {}
func (*patchBase) isMark()  {}
func (*refreshes) isMark()  {}
func (*keyEdit) isMark()    {}
func (*mergedKeys) isMark() {}
func (*rangedKey) isMark()  {}
func (*keyCopy) isMark()    {}
func (*snapshotOf) isMark() {}

func marksOf[M mark](v *value) iter.Seq[M] {
	return func(yield func(M) bool) {
		if v == nil {
			return
		}
		for _, m := range v.marks {
			if m, ok := m.(M); ok && !yield(m) {
				return
			}
		}
	}
}

func firstMark[M mark](v *value) (first M, ok bool) {
	for m := range marksOf[M](v) {
		return m, true
	}
	return first, false
}

func (v *value) marked(m mark) *value {
	c := &value{}
	if v != nil {
		*c = *v
	}
	c.marks = union(c.marks, []mark{m}, maxMarks)
	return c
}

// dropMarks removes the matching marks from a value that is not yet shared.
func dropMarks[M mark](v *value, match func(M) bool) {
	matches := func(m mark) bool {
		typed, ok := m.(M)
		return ok && match(typed)
	}
	if slices.ContainsFunc(v.marks, matches) {
		v.marks = slices.DeleteFunc(slices.Clone(v.marks), matches)
	}
}
