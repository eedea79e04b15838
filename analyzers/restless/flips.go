package restless

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// savedConstant is a note on the paths that have saved a constant in the primary's status.
type savedConstant struct {
	value.Marker
	savedNovelty
}

// observeSavedConstant looks for an earlier write of the same pass that has saved another.
func (o *observer) observeSavedConstant(at flow.Point, second savedNovelty) {
	for earlier := range flow.NotesOf[*savedConstant](at) {
		if earlier.path != second.path || earlier.constant == second.constant {
			continue
		}
		flip := second
		flip.first, flip.missing = &earlier.savedNovelty, slices.Concat(second.missing, earlier.missing)
		flip.site = parting(earlier.stored, second.stored)
		o.flips = append(o.flips, flip)
	}
	at.Note(&savedConstant{savedNovelty: second})
}

// parting returns the first link on the way to one site that does not lead to another.
func parting(first, second *model.Site) *model.Site {
	path := first.Path()
	if first.Pos != second.Pos {
		return first
	}
	return path[min(model.CountShared(path, second.Path()), len(path)-1)]
}

func isOfConditions(e *flow.Calling) bool {
	formula := knowledge.FormulaOf(program.PackageOf(e.Func), kube.ShortName(e.Func))
	return formula == knowledge.SetCondition || formula == knowledge.RemoveCondition
}

// observeCondition looks at a call of meta.SetStatusCondition. That keeps the stored time, but takes the status and the message as they are.
func (o *observer) observeCondition(e *flow.Calling) {
	if len(e.Object().Places) != 1 || e.Owner(e.Object().Places[0]) == nil {
		return
	}
	list, condition := e.Object().Places[0], e.Arg(1)
	owner := e.Owner(list)
	origin, _ := e.Content(owner).Live()
	path := list.PathFrom(owner)
	if !isOwnStatus(origin.Read, path) {
		return
	}
	o.observeVarying(e.Point, owner, kube.Join(path, "Message"), condition.Child("Message"))
	kind, status := condition.Child("Type").ConstantText(), condition.Child("Status").ConstantText()
	// A condition whose type is not known may be any.
	path = kube.Join(path, strings.ReplaceAll(kind, ".", "_"))
	flow.Unmark(e.Point, owner, func(n *novelty) bool { return n.kind == flipping && kube.Under(n.path, path) })
	if kind != "" && status != "" {
		o.note(e.Point, owner, change{kind: flipping, site: e.Site(), path: path, constant: status, read: origin.Read})
	}
}
