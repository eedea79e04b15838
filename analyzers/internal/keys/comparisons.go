package keys

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func isLivePart(v *value.Value) bool {
	return v != nil && slices.ContainsFunc(v.Origins, func(o value.Origin) bool {
		_, ok := kube.PartAt(o.Path)
		return ok
	})
}

func isOwnAnnotations(o value.Origin) bool { return o.Path == kube.OwnAnnotations.Path }

// operand returns one side of a comparison, or what that points to.
func operand(e *flow.Calling, side int) *value.Value {
	v, other := e.Arg(e.Library.Object+side), e.Arg(e.Library.Object+1-side)
	if !isLivePart(v) && (isLivePart(e.Contents(other)) || isLivePart(e.Contents(v))) {
		return e.Contents(v)
	}
	return v
}

func (o *observer) observeComparison(e *flow.Calling) {
	looks := o.observeLook(e)
	isFound := false
	for side := range 2 {
		if side == 1 && e.Library.Lopsided {
			return
		}
		for _, s := range subjectsIn(e.Point, e.Arg(e.Library.Object+side)) {
			if s.Part == wholeObject {
				if !looks {
					o.observeUse(e.Point, s, Inspected)
				}
			} else if comparison := o.compares(e, side, s); comparison != nil {
				// Both sides may be live, and one finding is enough.
				comparison.Exact, isFound = comparison.Exact && !isFound, isFound || comparison.Exact
				comparison.AfterReplacement = looks
				break
			}
		}
	}
}

// observeLook reports whether a comparison sees an unsaved replacement, as one of before and after does.
func (o *observer) observeLook(e *flow.Calling) bool {
	for side := range 2 {
		for _, s := range subjectsIn(e.Point, e.Arg(e.Library.Object+side)) {
			owner, _ := o.replacedIn(e.Point, s.Read, s.Part)
			if owner == nil {
				continue
			}
			for _, edit := range slices.Collect(value.MarksOf[*edited](e.Content(owner))) {
				if edit.Kind == Replaced && edit.Part.Overlaps(s.Part) {
					noteEdit(e.Point, owner, edit.Part, Looked)
				}
			}
			return true
		}
	}
	return false
}

// compares records a comparison whose live keys are on the given side, if it is one.
func (o *observer) compares(e *flow.Calling, side int, s Subject) *Comparison {
	spare := func(reason string) *Comparison {
		if s.Part.Template {
			o.SparedComparisons = append(o.SparedComparisons, model.Doubt{Site: e.Site(), Cause: reason})
		}
		return nil
	}
	live, other, key := operand(e, side), operand(e, 1-side), s.Part.Key()
	if live == nil || other == nil || holds(e.Point, flow.Missing(s.Read)) {
		return spare("it only runs on create, or an operand is not known")
	}
	otherMap := below(e.Point, other, s.Part, key)
	isMutual := e.Walk(otherMap, flow.Near, func(v *value.Value, _ []string) bool {
		return slices.ContainsFunc(v.Taints(), func(o value.Origin) bool {
			return kube.Overlap(o.Path, key) && o.Read.MayShareType(s.Read)
		})
	})
	if isMutual && s.Part != kube.OwnAnnotations {
		return spare("the other side may hold the live keys too")
	}
	liveMap := below(e.Point, live, s.Part, key)
	copied, isCopy := value.FirstMark[*keyCopy](e.Contents(live))
	if !isMapAt(liveMap, key) && !isCopy {
		return spare("the live map has been replaced before it")
	}
	hasOptions := !e.Arg(e.Library.Object+2).IsZeroConstant() && !e.Library.TakesFunc
	isFiltered := isCopy && copied.filtered || e.Walk(liveMap, flow.Near, func(v *value.Value, _ []string) bool { return value.HasMark[*pruned](v) })
	_, lostRecord := o.replacedIn(e.Point, s.Read, kube.OwnAnnotations)
	comparison := &Comparison{
		Subject: s, Site: e.Site(), LiveArg: side, Mutual: isMutual, RecordLost: lostRecord != nil,
		Calls: o.calls, OtherIsLive: slices.ContainsFunc(otherMap.Taints(), isOwnAnnotations),
		HasOptions: hasOptions, Exact: !isFiltered && !carriesKeys(e.Point, otherMap, s.Read, key, false),
	}
	o.Comparisons = append(o.Comparisons, comparison)
	return comparison
}

// maxActions is the most that are kept for one comparison. Those nearest to it come first.
const maxActions = 8

// observeAction notes that an object of the named type, or of an unknown one, is written or deleted.
func (o *observer) observeAction(at flow.Point, typeName string) {
	for _, comparison := range o.Comparisons {
		mayBeOfType := typeName == "" || comparison.Read.Type == "" || comparison.Read.Type == typeName
		if mayBeOfType && len(comparison.Actions) < maxActions {
			comparison.Actions = append(comparison.Actions, at.Site())
		}
	}
}
