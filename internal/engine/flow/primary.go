package flow

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// The primary is the object that a pass is for: the first that it reads by a name from its
// request. A reference is another object, which it reads by a name from the primary's fields.

// namingOf returns which of the two a name that is made from v comes from.
func namingOf(v *value.Value) value.Flags {
	from := v.Flags & (value.OfRequest | value.OfPrimary)
	for _, o := range v.Origins {
		if o.Read.IsPrimary && (o.Path == kube.Name || kube.MayNameAnother(o.Path)) && !kube.Under(o.Path, kube.Owners) {
			from |= value.OfPrimary
		}
	}
	return from
}

// Primary returns the first read of the primary on a path that leads here, or nil.
func (at Point) Primary() *model.Read { return at.m.primary() }

// PrimaryStays says whether the primary is known to have no deletion timestamp here.
func (at Point) PrimaryStays() model.Answer {
	stays, _ := at.Holds(NotDeleting(at.Primary()))
	return stays
}

// IsPrimary reports whether v may point to the primary, or to its metadata.
func (at Point) IsPrimary(v *value.Value) bool {
	for content := range at.EachContent(v) {
		if slices.ContainsFunc(content.Origins, func(o value.Origin) bool { return o.Read.IsPrimary && (o.Path == "" || o.Path == kube.Meta) }) {
			return true
		}
	}
	return false
}

// LeadsToPrimary reports whether v is or points to the primary, or a struct that points to it.
func (at Point) LeadsToPrimary(v *value.Value) bool {
	return at.Walk(v, Near, func(part *value.Value, _ []string) bool {
		o, isLive := part.Live()
		return isLive && o.Read.IsPrimary || at.IsPrimary(part)
	})
}

func (m *machine) primary() *model.Read {
	for _, f := range m.sometimes {
		if f.Kind == primary {
			return f.Read
		}
	}
	return nil
}

func (m *machine) makePrimary(read *model.Read) {
	read.IsPrimary = true
	m.perhapsHolds(fact.Claim{Kind: primary, Read: read})
}

// relateToPrimary notes what its name makes of a read.
func (m *machine) relateToPrimary(read *model.Read, name *value.Value) {
	if !m.observing() || !m.trace.Root.Role.Reconciles() || read.Call.Op == knowledge.Upsert {
		return
	}
	isOwnName := func(o value.Origin) bool { return o.Read.IsPrimary && o.Path == kube.Name }
	switch first, from := m.primary(), namingOf(name); {
	case first == nil:
		if from&value.OfRequest != 0 && m.mayBeFor(read.Type) {
			m.makePrimary(read)
			m.primaryNames = append(m.primaryNames, name)
		}
	case read.MayShareType(first) && (from == value.OfRequest || slices.ContainsFunc(name.Origins, isOwnName)):
		read.IsPrimary = read.Type == first.Type
	case from&value.OfPrimary != 0 && m.rootFunc.Does&ir.TouchesFinalizers != 0:
		if m.top.here().PrimaryStays() == model.No {
			m.perhapsHolds(fact.Claim{Kind: referenceRead, Read: read})
		}
	}
}

// mayBeFor reports whether the root's controllers can be for the named type.
func (m *machine) mayBeFor(typeName string) bool {
	isForAnother := func(w *model.Watch) bool { return w.Verb == "for" && w.Type != "" && w.Type != typeName }
	return typeName == "" || len(m.Links.Controllers) == 0 || slices.ContainsFunc(m.Links.Controllers, func(c *model.Controller) bool {
		return !slices.ContainsFunc(c.Watches, isForAnother)
	})
}

// References yields the references that a path to this point has read while the primary may have been in deletion,
// each with whether a NotFound can lead here. They are only tracked in a root that touches finalizers.
func (at Point) References() iter.Seq2[*model.Read, bool] {
	return func(yield func(*model.Read, bool) bool) {
		for _, f := range at.m.sometimes {
			if f.Kind == referenceRead && !yield(f.Read, at.MayBeMissing(f.Read)) {
				return
			}
		}
	}
}

// IsPrimarysName reports whether the run's one path has shown a text to be that.
func (at Point) IsPrimarysName(v *value.Value) bool {
	return slices.ContainsFunc(at.m.primaryNames, func(name *value.Value) bool { return at.Identity(v) == at.Identity(name) })
}
