package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Premise is what a path takes as given.
type Premise struct {
	denied Guard
	// Each of these is nil for the premise of a guard.
	differing, absent *model.Site
}

// Unless returns the premise that a guard does not hold. The guard's read may be from another run. Any value that
// could establish the guard is assumed to be the other way as soon as it is made, so all that is computed from it agrees.
func Unless(g Guard) Premise { return Premise{denied: g} }

// Differs returns the premise that a call such as DeepEqual finds a difference.
func Differs(comparison *model.Site) Premise { return Premise{differing: comparison} }

// NotFound returns the premise that a read finds nothing.
func NotFound(read *model.Read) Premise { return Premise{absent: read.Site} }

// mustDiffer reports whether a call is the comparison of such a premise.
func (m *machine) mustDiffer(c call) bool {
	return slices.ContainsFunc(m.Course.Premises, func(p Premise) bool { return p.differing != nil && p.differing.IsSameWay(c.site()) })
}

// Given is the reason of an assumption that is a premise.
const Given term.Reason = -1

// isAbout reports whether a read of this run is of the premise's object.
func (p Premise) isAbout(read *model.Read) bool {
	wanted := p.denied.read
	switch {
	case read == nil || wanted == nil:
		return false
	case read.Site.IsSameWay(wanted.Site) && read.Type == wanted.Type:
		return true
	case p.denied.isOfOneRead:
		return false
	}
	return read.First.Site.IsSameWay(wanted.First.Site) || read.IsPrimary && wanted.IsPrimary
}

func (p Premise) denies(f *fact.Fact) bool { return p.denied.fits(f) && p.isAbout(f.Read) }

// applyPremises makes the assumptions that a new value needs to agree with them.
func (m *machine) applyPremises(v *value.Value) {
	if len(m.Course.Premises) == 0 || v.Test == nil && len(v.Origins) == 0 || v.HasFields() {
		return
	}
	for _, nonZero := range []bool{true, false} {
		gains := m.implied(v, nonZero, false).Gains
		isDenied := slices.ContainsFunc(m.Course.Premises, func(p Premise) bool { return slices.ContainsFunc(gains, p.denies) })
		if isDenied && !m.truthOf(v).IsDefinite() {
			m.reason = Given
			m.assume(v, !nonZero, true)
		}
	}
}

// mayTestPremise reports whether a condition that the premises leave open may follow from one all the same.
func (m *machine) mayTestPremise(condition *value.Value) bool {
	if len(m.Course.Premises) == 0 {
		return false
	}
	gains := slices.Concat(m.implied(condition, true, false).Gains, m.implied(condition, false, false).Gains)
	return slices.ContainsFunc(m.Course.Premises, func(p Premise) bool {
		part := p.denied.part
		if part == "" {
			return false
		}
		isUnseenTest := func(f *fact.Fact) bool { return f.Kind == opaqueTest && p.isAbout(f.Read) }
		// A test for another finalizer is understood, and says nothing of this one.
		isUnderstood := slices.ContainsFunc(gains, func(f *fact.Fact) bool { return f.Kind == p.denied.kind })
		isFromPart := func(o value.Origin) bool {
			isAround := p.denied.kind == filledMap && o.Path == kube.Meta && kube.Under(part, o.Path)
			return (kube.Under(o.Path, part) || isAround) && p.isAbout(o.Read)
		}
		return slices.ContainsFunc(gains, isUnseenTest) || !isUnderstood && slices.ContainsFunc(condition.Taints(), isFromPart)
	})
}
