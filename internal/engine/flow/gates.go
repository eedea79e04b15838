package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A retry only makes up for a Conflict if the next pass comes to the same write. This file
// looks at what the pass has done before that write, and that may send the next one another way.

// noteEarlierSaves looks for writes that have changed what a condition had tested before them.
func (m *machine) noteEarlierSaves(after *Aftermath) {
	for _, cond := range after.conditions {
		for _, f := range m.sometimes {
			isChanged := f.Kind == spent && writeOf(f).content != nil && writeOf(f).hasChanged(cond.part)
			if isChanged && cond.len() <= commonAssumptions(writeOf(f).known, m.known).len() {
				saved := writeOf(f).content
				after.noteTurn(cond, cond.turnsWith(saved.At(cond.part.Path)), saved, writeOf(f).Site)
			}
		}
	}
}

func (w *PastWrite) hasChanged(part value.Origin) bool {
	isOfObject := w.versions[0].Read.SameObject(part.Read) != model.No
	return isOfObject && w.Library.SavesPart(part.Read.Type, part.Path) && slices.ContainsFunc(w.Changes, func(change *Change) bool {
		return change.Certainty == Certain && kube.Overlap(change.Path, part.Path)
	})
}

// A step is a request that is made because something is not done yet: it creates, deletes, or stands behind a
// condition. The next pass may find it done. A write that every path reaches by way of a step goes with it.

func stepAt(c call) fact.Claim {
	return fact.Claim{Kind: stepped, Note: &PastWrite{Site: c.site(), Library: c.Library}}
}

// noteStep looks at a write.
func (m *machine) noteStep(c call) {
	isMissing := func(f *fact.Fact) bool { return f.Kind == missing }
	if m.observing() && (slices.ContainsFunc(m.always, isMissing) || m.hasGate(func(*value.Value) bool { return true })) {
		m.takeStep(c)
	}
}

// takeStep keeps only the first on a path, since one is enough.
func (m *machine) takeStep(c call) {
	if m.observing() && !slices.ContainsFunc(m.always, isStep) {
		m.always = m.always.Union(m.facts.SetOf(stepAt(c)))
	}
}

func isStep(f *fact.Fact) bool { return f.Kind == stepped }

// noteOutsideCall looks at a method of an interface that cannot be seen. One that another's answer has led to may change that answer.
func (m *machine) noteOutsideCall(c call, results []*value.Value) {
	if m.hasGate(func(v *value.Value) bool { return v.Is(value.OfOutside) }) {
		m.takeStep(c)
	}
	if len(results) > 0 {
		results[0].Flags |= value.OfOutside
	}
}

// hasGate reports whether a branch on the way here matches. Tests of errors, of deletion and for a present finalizer do not count.
func (m *machine) hasGate(match func(*value.Value) bool) bool {
	isOfDeletion := func(o value.Origin) bool { return kube.Under(o.Path, kube.Deletion) }
	for a := m.known; a != nil; a = a.prior {
		if !a.routine && match(a.value) && a.finalizerFound() == nil && !slices.ContainsFunc(a.value.Taints(), isOfDeletion) {
			return true
		}
	}
	return false
}

// StepBefore returns a step that lies on every path to a write, or nil. The write stands for a CreateOrUpdate whose answer has led to it.
func (s *Sending) StepBefore() *model.Site {
	m := s.m
	if i := slices.IndexFunc(m.always, isStep); i >= 0 {
		return writeOf(m.always[i]).Site
	}
	if m.hasGate(func(v *value.Value) bool { return v.Is(value.OfUpsert) }) {
		return s.Site()
	}
	return nil
}

func observedGenerationIn(operands ...*value.Value) *value.Origin {
	for _, v := range operands {
		if len(v.Origins) == 1 && v.Origins[0].Path == kube.Status+"."+kube.ObservedGeneration {
			return &v.Origins[0]
		}
	}
	return nil
}

// partsTested returns the live parts that have decided a branch, as narrowly as they are known.
func (a *assumption) partsTested() []value.Origin {
	if t := a.value.Test; t != nil && t.Observed != nil {
		return []value.Origin{*t.Observed}
	}
	if read := a.finalizerFound(); read != nil {
		return []value.Origin{{Read: read, Path: kube.Finalizers}}
	}
	if tested, _ := subjectTested(a.value); tested.Field.Read != nil && kube.Under(tested.Field.Path, kube.Status) {
		return []value.Origin{tested.Field}
	}
	return a.value.Taints()
}

// finalizerFound returns the read whose object a branch has found to have some finalizer, or nil.
func (a *assumption) finalizerFound() *model.Read {
	if a.value.Test == nil || !a.nonZero {
		return nil
	}
	for _, f := range a.value.Test.WhenZero.Gains {
		if f.Kind == finalizerAbsent {
			return f.Read
		}
	}
	return nil
}
