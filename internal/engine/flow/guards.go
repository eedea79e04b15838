package flow

import (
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

// LacksFinalizer is the guard that the object lacks a finalizer, whose name may be "" for unknown.
func LacksFinalizer(read *model.Read, name string) Guard { return Guard{finalizerAbsent, read, name} }

// Holds says whether every path to this point has established a guard. An unknown comes with its cause.
func (at Point) Holds(g Guard) (_ model.Answer, cause string) {
	m := at.m
	if g.kind == missing || g.kind == found || g.kind == emptyMap {
		// These are about one read, and say nothing of the next.
		if slices.ContainsFunc(m.always, func(f *fact) bool { return f.kind == g.kind && f.read == g.read && f.detail == g.detail }) {
			return model.Yes, ""
		}
	} else if answer := m.establishes(g, m.always, m.known, nil, map[*choice]model.Answer{}); answer == model.Yes {
		return model.Yes, ""
	} else if cause := m.doubt(g, answer); cause != "" {
		return model.Unknown, cause
	}
	if f := m.sometimes.about(passedOver, g.read); f != nil {
		return model.Unknown, "a call that may test it was passed over at " + f.detail
	}
	return model.No, ""
}

// doubt returns a reason why a guard that is not established may hold all the same, or "".
func (m *machine) doubt(g Guard, established model.Answer) string {
	switch {
	case established == model.Unknown:
		return "the test is on another read, which may be of the same object"
	case m.always.about(opaqueTest, g.read) != nil:
		return "a branch depends on a function of the object that cannot be seen"
	case g.kind != deleting && m.always.about(indirectTest[g.kind], g.read) != nil:
		return "a branch depends on a value that the test has decided"
	case g.kind == finalizerAbsent && m.sometimes.about(finalizersInspected, g.read) != nil:
		return "code looks at the finalizers, and what it concludes is not known"
	case g.kind == finalizerAbsent && m.always.has(m.fact(claim{kind: strangerLacks, detail: g.detail})),
		g.kind == notDeleting && m.always.has(m.fact(claim{kind: strangerStays})):
		return "the test is on an object of unknown origin, which may be the same"
	case g.kind == notDeleting && m.ambiguous > g.read.Ambiguous:
		return "a call on the way has several possible callees, and this one may never get the object"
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

// establishes looks for a guard in a path's facts, and in the splits that it has passed since an earlier assumption.
func (m *machine) establishes(g Guard, facts factSet, known, since *assumption, asked map[*choice]model.Answer) model.Answer {
	answer := model.No
	for _, f := range facts {
		if f.kind == g.kind && (f.detail == g.detail || f.detail == "" || g.detail == "") {
			answer = either(answer, f.read.SameObject(g.read))
		}
	}
	for a := known; a.len() > since.len() && answer != model.Yes; a = a.prior {
		if a.split != nil {
			answer = either(answer, m.splitEstablishes(g, a.split, asked))
		}
	}
	return answer
}

// splitEstablishes says whether all the paths of a merge that are still possible had a guard.
func (m *machine) splitEstablishes(g Guard, split *choice, asked map[*choice]model.Answer) model.Answer {
	answer, ok := asked[split]
	if ok {
		return answer
	}
	paths := split.possiblePaths(func(a *assumption) bool { return m.contradicts(a) || m.contradictsSubject(a) })
	paths = slices.DeleteFunc(paths, func(p choicePath) bool { return !m.allows(split, p) })
	if answer = model.Yes; len(paths) == 0 {
		answer = model.No
	}
	for _, p := range paths {
		m.trace.Steps++
		if answer = both(answer, m.establishes(g, p.always, p.known, split.before, asked)); answer == model.No {
			break
		}
	}
	if asked[split] = answer; answer != model.No {
		m.splitsUsed++
	}
	return answer
}

func either(a, b model.Answer) model.Answer {
	if a == model.Yes || b == model.No {
		return a
	}
	return b
}

func both(a, b model.Answer) model.Answer {
	if a == model.No || b == model.Yes {
		return a
	}
	return b
}

// DependsOnStatus reports whether every path to this point has branched on the object's status.
func (at Point) DependsOnStatus(read *model.Read) bool {
	return at.m.always.about(statusTested, read) != nil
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
	for a, common := earlier.known, commonAssumptions(at.m.known, earlier.known); a != common; a = a.prior {
		if a.split == nil {
			return false
		}
	}
	return true
}
