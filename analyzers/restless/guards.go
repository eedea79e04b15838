package restless

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/varying"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A pass only writes something new each time if nothing that it does can turn the next one away. So each branch
// that can keep it from the change has to be shown not to depend on the clock, nor on anything that may be written.

// guarded says which branches do not count as guards for one change.
type guarded struct {
	// mayFail is set if the code that handles an error counts as well, since a failure that lasts is then repeated.
	mayFail bool
	// change has only a site for a source, and is zero for a local variable.
	change change
}

func guardedFor(made change) guarded {
	return guarded{mayFail: kube.Under(made.path, kube.Status), change: made}
}

// isUnguarded reports whether every pass comes to a point. The merging run decides that, and one path only shows that it can.
func (o *observer) isUnguarded(at flow.Point, g guarded) bool {
	if at.IsOnOnePath() {
		return true
	}
	cause := g.cause(at)
	if cause != "" && g.change.site != nil && g.change.kind != flipping {
		o.spared = append(o.spared, model.Doubt{Site: g.change.site, Cause: cause})
	}
	return cause == ""
}

// cause names a guard, or is "".
func (g guarded) cause(at flow.Point) string {
	if primary := at.Primary(); primary != nil {
		isDeleting, _ := at.Holds(flow.Deleting(primary))
		isNew, _ := at.Holds(flow.LacksFinalizer(primary, ""))
		if isDeleting == model.Yes || isNew == model.Yes {
			return "it only runs during deletion, or before a finalizer is added"
		}
	}
	if at.FollowsCreation() {
		return "it only runs once something has been created or deleted"
	}
	for _, decider := range at.Deciders() {
		if !g.isSteady(at, decider) {
			return "the test at " + decider.Site.Short() + " may keep the next pass from it"
		}
	}
	return ""
}

// isSteady reports whether a branch is shown to go the same way in the next pass.
func (g guarded) isSteady(at flow.Point, d flow.Decider) bool {
	switch {
	case d.IsOfError:
		return g.mayFail || !at.HasFailedAt(d)
	case d.IsLoop && len(d.Inputs) > 0:
		return true // it goes through a list
	case slices.ContainsFunc(d.Inputs, value.HasMark[*differs]):
		return true
	case !d.IsFollowed:
		return false
	}
	isSteady := func(input *value.Value) bool { return isGiven(input) || g.onlySkipsRepeat(d, input) }
	return !slices.ContainsFunc(d.Inputs, func(input *value.Value) bool { return !isSteady(input) })
}

// isGiven reports whether a value is from what the primary's author has written, or is about its finalizers or its deletion.
func isGiven(input *value.Value) bool {
	mayBeWritten := func(o value.Origin) bool {
		isSpec := strings.HasPrefix(o.Path, "Spec") || o.Path == kube.Name || o.Path == kube.Namespace
		return !o.Read.IsPrimary || !isSpec && !kube.Under(o.Path, kube.Deletion) && !kube.Under(o.Path, kube.Finalizers)
	}
	isPart := len(input.Origins) > 0 && input.Truth == value.Opaque && !slices.ContainsFunc(input.Origins, mayBeWritten)
	return isPart || value.HasMark[*aboutFinalizer](input)
}

func dependsOnSpec(at flow.Point) bool {
	isOfSpec := func(o value.Origin) bool { return o.Read.IsPrimary && strings.HasPrefix(o.Path, "Spec") }
	return slices.ContainsFunc(at.Deciders(), func(d flow.Decider) bool { return d.LooksAt(isOfSpec) })
}

// onlySkipsRepeat reports whether an input is the field that is about to get the constant which it is compared with, or the key of a search.
func (g guarded) onlySkipsRepeat(d flow.Decider, input *value.Value) bool {
	if len(input.Origins) == 0 || d.IsOrdering {
		return false
	}
	path := input.Origins[0].Path
	if g.change.kind == flipping {
		return path == g.change.path && len(d.Constants) == 1 && d.Constants[0].Text == g.change.constant
	}
	return g.change.kind != growing && strings.HasSuffix(path, "Conditions."+kube.Inside+".Type")
}

// differs is on the answer of a comparison that has a novelty in it, and so only skips a write that would change nothing.
type differs struct{ value.TimelessMarker }

// aboutFinalizer is on the answer of a test for one.
type aboutFinalizer struct{ value.TimelessMarker }

var differsMark, aboutFinalizerMark = &differs{}, &aboutFinalizer{}

func markComparison(e *flow.Called) {
	switch e.Library.Op {
	case knowledge.HasFinalizer, knowledge.AddFinalizer:
		e.Results[0] = e.Results[0].Marked(aboutFinalizerMark)
	case knowledge.Equal:
		hasOptions := !e.Arg(e.Library.Object + 2).IsZeroConstant()
		if !hasOptions && (hasNovelty(e.Point, e.Object()) || hasNovelty(e.Point, e.Arg(e.Library.Object+1))) {
			e.Results[0] = e.Results[0].Marked(differsMark)
		}
	}
}

func hasNovelty(at flow.Point, operand *value.Value) (found bool) {
	varying.Find(at, operand, func(*varying.Source, string) { found = true })
	return found
}

// whyOnce returns why a change is not made again by each pass, as the rest of the root shows, or "".
func (o *observer) whyOnce(n savedNovelty) string {
	isCreated := func(read *model.Read) bool {
		return slices.Contains(o.created, read.Type) || slices.Contains(o.created, "")
	}
	isList := func(part value.Origin) bool { return part.Read.MayBe(n.read) && part.Path == n.path }
	switch {
	case n.mark != nil && n.mark.isUndone:
		return "that part is set again before it is written"
	case o.isOneShot:
		return "the pass deletes its primary"
	case o.editsSpec && n.dependsOnSpec:
		return "it depends on the primary's spec, which the pass may change"
	case o.unsure[n.source]:
		return "the value is only used under a test that may keep the next pass from it"
	case slices.ContainsFunc(n.missing, isCreated), slices.Contains(n.missing, n.read):
		return "it only runs when an object is created"
	case n.kind == growing && slices.ContainsFunc(o.examined, isList):
		return "the list is searched, or cut"
	}
	return ""
}
