package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

const (
	// These are kept while they hold on every path to a point.
	notDeleting fact.Kind = iota
	deleting
	missing         // the read found nothing
	found           // an Upsert's read did find something
	filledMap       // the map at detail is not nil
	emptyMap        // the map at detail is nil or empty
	finalizerAbsent // the finalizer named detail
	stampDiffers    // a label or an annotation is not what the code has computed
	statusTested    // a branch depended on the object's status
	opaqueTest      // a branch depended on an unknown function of the object
	unreadLacks     // an object of unknown origin lacks the finalizer named detail
	unreadStays     // an object of unknown origin is not being deleted
	failed          // a write has given an error
	stepped         // a request has been made that the next pass may not need

	// These are kept while they hold on some path.
	finalizersInspected // by code whose conclusion is not known
	changedByAlias      // through a map, list or pointer in a shallow copy of a part
	passedOver          // a call that had the object was not run, because of the limit in detail
	spent               // a write has used up a version
	primary             // the read is of the object that the pass is for
	referenceRead       // an object that the primary names has been looked for, perhaps during its deletion
	blindDelete         // an object that was not read has been deleted, likewise
	mayBeMissing        // the read, or that Delete, has given NotFound
	noted               // an observer's note
)

func (m *machine) perhapsHolds(c fact.Claim) { m.sometimes = m.sometimes.Union(m.facts.SetOf(c)) }

func (m *machine) establishing(claims ...fact.Claim) fact.Implication {
	return fact.Implication{Gains: m.facts.SetOf(claims...)}
}

// impliedBySet returns the guards that hold where a live part is not zero.
func (m *machine) impliedBySet(v *value.Value) fact.Implication {
	var claims []fact.Claim
	var follows fact.Implication
	for _, o := range v.Origins {
		if o.Path != "" && o.Path != kube.Name && o.Path != kube.Namespace {
			follows = follows.And(m.finding(o.Read))
		}
		if kube.Under(o.Path, kube.Deletion) {
			claims = append(claims, fact.Claim{Kind: deleting, Read: o.Read})
		} else if v.Is(value.APIMap) {
			claims = append(claims, fact.Claim{Kind: filledMap, Read: o.Read, Detail: o.Path})
		}
		if o.Read.Call.Op == knowledge.Upsert && o.Path != kube.Name {
			claims = append(claims, fact.Claim{Kind: found, Read: o.Read})
		}
	}
	return follows.And(m.establishing(claims...))
}

// impliedByEmpty returns the guards that hold where a live part is zero, or has no elements.
func (m *machine) impliedByEmpty(v *value.Value) fact.Implication {
	var claims []fact.Claim
	if len(v.Origins) == 0 && v.Source != nil && strings.Contains(v.Source.PathFrom(v.Source.Whole()), kube.Deletion) {
		claims = append(claims, fact.Claim{Kind: unreadStays})
	}
	for _, o := range v.Origins {
		// A pod template behind a nil pointer has no keys either.
		if part, ok := kube.PartAt(o.Path); ok && (part.IsMap() || part.IsPointer()) {
			claims = append(claims, fact.Claim{Kind: emptyMap, Read: o.Read, Detail: o.Path})
		} else if kube.Under(o.Path, kube.Deletion) {
			claims = append(claims, fact.Claim{Kind: notDeleting, Read: o.Read})
		} else if kube.ShowsCreation(o.Path) || kube.IsRequired(o.Read.Type, o.Path) {
			claims = append(claims, fact.Claim{Kind: missing, Read: o.Read})
		} else if o.Path == kube.Finalizers {
			claims = append(claims, fact.Claim{Kind: finalizerAbsent, Read: o.Read})
		}
	}
	return m.establishing(claims...)
}
