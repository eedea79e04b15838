package lostchange

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Code often sets an erased part again on some paths only, because the others have no need to. One path
// can show that for a plain value that is tested. For a list, a map or a merge it cannot, so this file looks at why the code sets it.

// observeChange takes the erasures off a part that is set again.
func (o *observer) observeChange(e *flow.Changed) {
	origin, _ := e.Content(e.Owner).Live()
	flow.Unmark(e.Point, e.Owner, func(lost *erasure) bool {
		isSetAgain := kube.Overlap(lost.Path, e.Path)
		if isSetAgain && isContainer(lost.Path) && e.HasTestedSince(lost.decisions, origin.Read, lost.Path) {
			lost.doubt = "the code at " + e.Site().Short() + " sets it again after a test, which may be whether it is there already"
		}
		if isSetAgain && lost.Change != nil && o.copied[lost.Change.Pos] {
			lost.doubt = "the change was copied first, and the code at " + e.Site().Short() + " may merge it back"
		}
		return isSetAgain
	})
}

// observeCopy notes the unsaved changes that a deep copy keeps.
func (o *observer) observeCopy(e *flow.Calling) {
	for _, p := range e.Object().Places {
		owner := e.Owner(p)
		if owner == nil {
			continue
		}
		for change := range value.MarksOf[*flow.Change](e.Content(owner)) {
			if kube.Under(change.Path, p.PathFrom(owner)) && !change.Saved {
				o.copied[change.Site.Pos] = true
			}
		}
	}
}

func isContainer(path string) bool {
	return kube.Under(path, kube.Meta) || strings.HasSuffix(path, "."+kube.Inside) || strings.HasSuffix(path, "Conditions")
}

// observeRestoring looks at a value that goes into an object, and may come from a copy of what was erased.
func observeRestoring(at flow.Point, target, given *value.Value) {
	for _, p := range target.Places {
		owner := at.Owner(p)
		if owner == nil {
			continue
		}
		for lost := range value.MarksOf[*erasure](at.Content(owner)) {
			isErased := func(o value.Origin) bool { return o.Version == lost.erased && kube.Under(o.Path, lost.Path) }
			if isContainer(lost.Path) && slices.ContainsFunc(given.Origins, isErased) {
				lost.doubt = "the code at " + at.Site().Short() + " puts back parts of an earlier copy"
			}
		}
	}
}

// isReset reports whether the pass has replaced a part around a path. Otherwise a copy is only assigned there because it differs.
func isReset(object *value.Value, path string) bool {
	for change := range value.MarksOf[*flow.Change](object) {
		if change.Path != path && kube.Under(path, change.Path) {
			return true
		}
	}
	return false
}

// isCopyOf reports whether a map or a list that the code has made holds elements of one part of an object, and nothing else.
func isCopyOf(at flow.Point, made *value.Value, object value.Origin, path string) bool {
	elements := at.Contents(made)
	if len(made.Origins) > 0 || elements == nil || elements.HasFields() || len(elements.Origins) == 0 {
		return false
	}
	return !slices.ContainsFunc(elements.Origins, func(o value.Origin) bool {
		return o.Read != object.Read || o.Version != object.Version || o.Path != kube.Join(path, kube.Inside)
	})
}
