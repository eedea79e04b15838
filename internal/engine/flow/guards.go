package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Guard is something that branches can establish about an object that was read. The engine's doc.go says how to add a kind.
type Guard struct {
	kind   fact.Kind
	read   *model.Read
	detail string
	// part is the path of the field that it is about, if code may test that in ways of its own.
	part string
	// isOfOneRead is set if it says nothing of the next read of its object.
	isOfOneRead bool
}

// NotDeleting is the guard that the object has no deletion timestamp.
func NotDeleting(read *model.Read) Guard {
	return Guard{kind: notDeleting, read: read, part: kube.Deletion}
}

// Deleting is the guard that the object has a deletion timestamp.
func Deleting(read *model.Read) Guard { return Guard{kind: deleting, read: read, part: kube.Deletion} }

// Found is the guard that the read of a CreateOrUpdate or a CreateOrPatch found an object.
func Found(read *model.Read) Guard { return Guard{kind: found, read: read, isOfOneRead: true} }

// Missing is the guard that the read found nothing.
func Missing(read *model.Read) Guard { return Guard{kind: missing, read: read, isOfOneRead: true} }

// EmptyMap is the guard that the object's map at a path has no keys.
func EmptyMap(read *model.Read, path string) Guard {
	return Guard{kind: emptyMap, read: read, detail: path, isOfOneRead: true}
}

// FilledMap is the guard that the object's map at a path is not nil.
func FilledMap(read *model.Read, path string) Guard {
	return Guard{kind: filledMap, read: read, detail: path, part: path, isOfOneRead: true}
}

// StampDiffers is the guard that one of the object's labels or annotations is not what the code has computed for it, as a hash is.
func StampDiffers(read *model.Read) Guard {
	return Guard{kind: stampDiffers, read: read, isOfOneRead: true}
}

// withStamp returns the test of x == y, or of x != y if negated, with that guard on the side where they differ.
func (m *machine) withStamp(t *value.Test, x, y *value.Value, negated bool) *value.Test {
	if x.Constant() != nil || y.Constant() != nil {
		return t
	}
	var claims []fact.Claim
	for _, o := range t.KeyOf.Origins {
		if _, isMetadata := kube.PartAt(o.Path); isMetadata {
			claims = append(claims, fact.Claim{Kind: stampDiffers, Read: o.Read})
		}
	}
	stamped := *t
	if negated {
		stamped.WhenNonZero = stamped.WhenNonZero.And(m.establishing(claims...))
	} else {
		stamped.WhenZero = stamped.WhenZero.And(m.establishing(claims...))
	}
	return &stamped
}

// LacksFinalizer is the guard that the object lacks a finalizer, whose name may be "" for unknown.
func LacksFinalizer(read *model.Read, name string) Guard {
	return Guard{kind: finalizerAbsent, read: read, detail: name, part: kube.Finalizers}
}

// fits reports whether a fact is the guard, for some object.
func (g Guard) fits(f *fact.Fact) bool {
	isAnyFinalizer := g.kind == finalizerAbsent && (f.Detail == "" || g.detail == "")
	return f.Kind == g.kind && (f.Detail == g.detail || isAnyFinalizer)
}

// Holds says whether every path to this point has established a guard. An unknown comes with its cause.
//
// A merge forgets which path had which guard, so "no" is only a reason to look for a path without it.
func (at Point) Holds(g Guard) (_ model.Answer, cause string) {
	// A root may have no primary, and then has tested nothing of that.
	if g.read == nil {
		return model.No, ""
	}
	for _, f := range at.m.always {
		switch {
		case !g.fits(f):
		case f.Read == g.read || !g.isOfOneRead && f.Read.SameObject(g.read) == model.Yes:
			return model.Yes, ""
		case !g.isOfOneRead && f.Read.SameObject(g.read) == model.Unknown:
			cause = "the test is on another read, which may be of the same object"
		}
	}
	cause = cmp.Or(cause, at.m.doubt(g))
	if cause != "" {
		return model.Unknown, cause
	}
	return model.No, ""
}

// Test returns the branch that has established a guard. It returns nil if there are several, or none.
func (at Point) Test(g Guard) *model.Site {
	isGuard := func(f *fact.Fact) bool { return g.fits(f) && f.Read.SameObject(g.read) == model.Yes }
	for a := at.m.known; a != nil; a = a.prior {
		if a.branch.Pos.Line > 0 && slices.ContainsFunc(at.m.implied(a.value, a.nonZero, false).Gains, isGuard) {
			return a.fn.Site(a.branch.Pos, nil)
		}
	}
	return nil
}

// doubt returns a reason why a guard that is not established may hold all the same, or "".
func (m *machine) doubt(g Guard) string {
	// One path has passed many branches that decide nothing. Its guide knows which of them it rests on.
	isMerged := !m.isOnPath()
	switch {
	case isMerged && g.part != "" && m.always.About(opaqueTest, g.read) != nil:
		return "a branch depends on a function of the object that cannot be seen"
	case g.kind == finalizerAbsent && m.sometimes.About(finalizersInspected, g.read) != nil:
		return "code looks at the finalizers, and what it concludes is not known"
	case g.kind == finalizerAbsent && m.always.Has(m.facts.Of(fact.Claim{Kind: unreadLacks, Detail: g.detail})),
		g.kind == notDeleting && m.always.Has(m.facts.Of(fact.Claim{Kind: unreadStays})):
		return "the test is on an object of unknown origin, which may be the same"
	}
	// Whether the read found something is told by its error, and not by the object.
	if f := m.sometimes.About(passedOver, g.read); f != nil && g.kind != missing && g.kind != found {
		return "a call that may test it was passed over at " + f.Detail
	}
	return ""
}

// DependsOnStatus reports whether every path to this point has branched on the object's status.
func (at Point) DependsOnStatus(read *model.Read) bool {
	return !at.IsOnOnePath() && at.m.always.About(statusTested, read) != nil
}

// DependsOnState reports whether a branch on the way here has looked at the object's status, labels or annotations.
func (at Point) DependsOnState(read *model.Read) bool {
	return at.DependsOnStatus(read) || at.m.hasGate(func(v *value.Value) bool {
		return v.Is(value.OfKey) || slices.ContainsFunc(v.Taints(), func(o value.Origin) bool { return o.Read.First == read.First && o.Path != kube.Finalizers })
	})
}

// IsInCallersLoop reports whether a loop in a caller leads here. What its other turns have done is not known.
func (at Point) IsInCallersLoop() bool { return innermostLoop(at.fr.parent) != nil }

// Decisions stands for the branches taken up to some point.
type Decisions struct{ known *assumption }

// Decisions returns those that lead here.
func (at Point) Decisions() Decisions { return Decisions{at.m.known} }

// DecidedSince reports whether a branch on anything but an error lies between the earlier point and this one.
func (at Point) DecidedSince(earlier Decisions) bool {
	for a, common := at.m.known, commonAssumptions(at.m.known, earlier.known); a != common; a = a.prior {
		if !a.routine {
			return true
		}
	}
	return false
}

// Follows reports whether every branch that led to the earlier point also leads here.
func (at Point) Follows(earlier Decisions) bool {
	return commonAssumptions(at.m.known, earlier.known) == earlier.known
}

// HasTestedSince reports whether a branch between the earlier point and this one has looked at a part of a read's object.
func (at Point) HasTestedSince(earlier Decisions, read *model.Read, path string) bool {
	isPart := func(o value.Origin) bool { return o.Read == read && o.Path != "" && kube.Overlap(o.Path, path) }
	for a, common := at.m.known, commonAssumptions(at.m.known, earlier.known); a != common; a = a.prior {
		isOfFinalizer := a.value.Test != nil && a.value.Test.WhenZero.Gains.About(finalizerAbsent, read) != nil && kube.Under(path, kube.Finalizers)
		if !a.routine && (isOfFinalizer || slices.ContainsFunc(a.value.Taints(), isPart)) {
			return true
		}
	}
	return false
}

// TextOf returns the constant that a branch on the way here has shown a field of a read's object to be, or "".
func (at Point) TextOf(read *model.Read, path string) string {
	for a := at.m.known; a != nil; a = a.prior {
		tested, holds := subjectTested(a.value)
		if tested.Text != "" && holds == a.nonZero && tested.Field.Path == path && tested.Field.Read.First == read.First {
			return tested.Text
		}
	}
	return ""
}
