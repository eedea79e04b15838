package cachemutation

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct{ changes []sharedChange }

// sharedChange is a change through a pointer that can lead into an informer's cache.
type sharedChange struct {
	Site *model.Site
	Read *model.Read
	// MayBeOther is set if the pointer leads elsewhere on some paths, as to a copy.
	MayBeOther bool
	// Spared is why it is no finding, or "".
	Spared string
}

func (o *observer) Observe(event flow.Event) {
	e, ok := event.(*flow.Mutating)
	if !ok {
		return
	}
	var change sharedChange
	for _, p := range e.Pointer.Places {
		if kube.IsUnstructured(p.TypeName()) && p.Parent == nil {
			if content := e.Content(p).Child(kube.Content); content != nil && len(content.Places) == 1 {
				p = content.Places[0]
			}
		}
		if read := sharedBy(e.Point, p); read != nil {
			change.Read = read
		} else {
			change.MayBeOther = true
		}
	}
	// One place stands for all the elements of a lister's list, and still has the original once an element is replaced by its copy.
	if change.Read == nil || e.IsOnOnePath() && hasOriginalAndCopy(e.Pointer.Places) {
		return
	}
	if isMissing, _ := e.Holds(flow.Missing(change.Read)); isMissing == model.Yes {
		change.Spared = "it only runs when the read found nothing"
	}
	change.Site = e.Site()
	o.changes = append(o.changes, change)
}

func hasOriginalAndCopy(places []*value.Place) bool {
	return slices.ContainsFunc(places, func(p *value.Place) bool {
		isOriginal := func(other *value.Place) bool { return other.Whole() == p.Copy().Of }
		return p.Copy() != nil && slices.ContainsFunc(places, isOriginal)
	})
}

// sharedBy returns the read that handed out the informer's memory that p is in, or nil.
func sharedBy(at flow.Point, p *value.Place) *model.Read {
	if p.Informer() != nil {
		return p.Informer()
	}
	// In a shallow copy, only what lies behind a pointer, map or slice is shared.
	for ; p != nil; p = p.Parent {
		// What counts is where the container came from, not what has been put in it.
		var container *value.Value
		if p.Step == kube.Inside {
			container = at.Content(p.Parent)
		} else if known, isUnseen := p.Unseen(); p.Parent == nil && isUnseen {
			container = known
		}
		if container == nil {
			continue
		}
		origins := container.Origins
		if i := slices.IndexFunc(origins, func(o value.Origin) bool { return o.Shared }); i >= 0 {
			return origins[i].Read
		}
	}
	return nil
}
