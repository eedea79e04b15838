package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Guard is something that branches can establish about an object that was read.
type Guard struct {
	kind   factKind
	read   *model.Read
	detail string
}

// NotDeleting is the guard that the object has no deletion timestamp.
func NotDeleting(read *model.Read) Guard { return Guard{kind: notDeleting, read: read} }

// Deleting is the guard that the object has a deletion timestamp.
func Deleting(read *model.Read) Guard { return Guard{kind: deleting, read: read} }

// Found is the guard that the read of a CreateOrUpdate or a CreateOrPatch found an object.
func Found(read *model.Read) Guard { return Guard{kind: found, read: read} }

// Missing is the guard that the read found nothing.
func Missing(read *model.Read) Guard { return Guard{kind: missing, read: read} }

// EmptyMap is the guard that the object's map at a path has no keys.
func EmptyMap(read *model.Read, path string) Guard { return Guard{emptyMap, read, path} }

// FilledMap is the guard that the object's map at a path is not nil.
func FilledMap(read *model.Read, path string) Guard { return Guard{filledMap, read, path} }

// LacksFinalizer is the guard that the object lacks a finalizer, whose name may be "" for unknown.
func LacksFinalizer(read *model.Read, name string) Guard { return Guard{finalizerAbsent, read, name} }

// isOfOneRead reports whether a guard says nothing of the next read of its object.
func (k factKind) isOfOneRead() bool {
	return k == missing || k == found || k == emptyMap || k == filledMap
}

// part returns the path of the field that the guard is about, if code may test that in ways of its own. Otherwise it returns "".
func (g Guard) part() string {
	switch g.kind {
	case notDeleting, deleting:
		return kube.Deletion
	case finalizerAbsent:
		return kube.Finalizers
	case filledMap:
		return g.detail
	}
	return ""
}

// fits reports whether a fact is the guard, for some object.
func (g Guard) fits(f *fact) bool {
	isAnyFinalizer := g.kind == finalizerAbsent && (f.detail == "" || g.detail == "")
	return f.kind == g.kind && (f.detail == g.detail || isAnyFinalizer)
}

// Holds says whether every path to this point has established a guard. An unknown comes with its cause.
//
// A merge forgets which path had which guard, so "no" is only a reason to look for a path without it.
func (at Point) Holds(g Guard) (_ model.Answer, cause string) {
	for _, f := range at.m.always {
		switch {
		case !g.fits(f):
		case f.read == g.read || !g.kind.isOfOneRead() && f.read.SameObject(g.read) == model.Yes:
			return model.Yes, ""
		case !g.kind.isOfOneRead() && f.read.SameObject(g.read) == model.Unknown:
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
	isGuard := func(f *fact) bool { return g.fits(f) && f.read.SameObject(g.read) == model.Yes }
	for a := at.m.known; a != nil; a = a.prior {
		if a.branch.Pos.Line > 0 && slices.ContainsFunc(at.m.lesson(a.value, a.nonZero, false).gains, isGuard) {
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
	case isMerged && g.part() != "" && m.always.about(opaqueTest, g.read) != nil:
		return "a branch depends on a function of the object that cannot be seen"
	case g.kind == finalizerAbsent && m.sometimes.about(finalizersInspected, g.read) != nil:
		return "code looks at the finalizers, and what it concludes is not known"
	case g.kind == finalizerAbsent && m.always.has(m.fact(claim{kind: strangerLacks, detail: g.detail})),
		g.kind == notDeleting && m.always.has(m.fact(claim{kind: strangerStays})):
		return "the test is on an object of unknown origin, which may be the same"
	}
	// Whether the read found something is told by its error, and not by the object.
	if f := m.sometimes.about(passedOver, g.read); f != nil && g.kind != missing && g.kind != found {
		return "a call that may test it was passed over at " + f.detail
	}
	return ""
}

// about returns a fact of one kind that may be about the object of a read, or nil.
func (s factSet) about(kind factKind, read *model.Read) *fact {
	for _, f := range s {
		if f.kind == kind && f.read.SameObject(read) != model.No {
			return f
		}
	}
	return nil
}

// DependsOnStatus reports whether every path to this point has branched on the object's status.
func (at Point) DependsOnStatus(read *model.Read) bool {
	return !at.IsOnOnePath() && at.m.always.about(statusTested, read) != nil
}

// DependsOnState reports whether a branch on the way here has looked at the object's status, labels or annotations.
func (at Point) DependsOnState(read *model.Read) bool {
	return at.DependsOnStatus(read) || at.m.hasGate(func(v *Value) bool {
		return v.is(ofKey) || slices.ContainsFunc(v.Taints(), func(o Origin) bool { return o.Read.First == read.First && o.Path != kube.Finalizers })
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
