package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A retry only makes up for a Conflict if the next pass comes to the same write. This file
// looks at what the pass has done before that write, and that may send the next one another way.

// noteEarlierSaves looks for writes that have changed what a condition had tested before them.
func (m *machine) noteEarlierSaves(after *Aftermath) {
	for _, cond := range after.conditions {
		for _, f := range m.sometimes {
			isChanged := f.kind == spent && f.write.content != nil && f.write.hasChanged(cond.part)
			if isChanged && cond.len() <= commonAssumptions(f.write.known, m.known).len() {
				after.note(cond.turnsWith(f.write.content.At(cond.part.Path)), f.write.Site)
			}
		}
	}
}

func (w *PastWrite) hasChanged(part Origin) bool {
	isOfObject := w.versions[0].Read.SameObject(part.Read) != model.No
	return isOfObject && w.Library.SavesPart(part.Path) && slices.ContainsFunc(w.Changes, func(change *Change) bool {
		return change.Certainty == Certain && kube.Overlap(change.Path, part.Path)
	})
}

// A step is a request that is made because something is not done yet: it creates, deletes, or stands behind a
// condition. The next pass may find it done. A write that every path reaches by way of a step goes with it.

func stepAt(c call) claim { return claim{kind: stepped, write: &PastWrite{Site: c.site()}} }

// noteStep looks at a write.
func (m *machine) noteStep(c call) {
	isMissing := func(f *fact) bool { return f.kind == missing }
	if m.observing() && (slices.ContainsFunc(m.always, isMissing) || m.hasGate(func(*Value) bool { return true })) {
		m.takeStep(c)
	}
}

// takeStep keeps only the first on a path, since one is enough.
func (m *machine) takeStep(c call) {
	if m.observing() && !slices.ContainsFunc(m.always, isStep) {
		m.always = m.always.union(m.factsOf(stepAt(c)))
	}
}

func isStep(f *fact) bool { return f.kind == stepped }

// noteOutsideCall looks at a method of an interface that cannot be seen. One that another's answer has led to may change that answer.
func (m *machine) noteOutsideCall(c call, results []*Value) {
	if m.hasGate(func(v *Value) bool { return v.is(ofOutside) }) {
		m.takeStep(c)
	}
	if len(results) > 0 {
		results[0].flags |= ofOutside
	}
}

// hasGate reports whether a branch on the way here matches. Tests of errors, of deletion and for a present finalizer do not count.
func (m *machine) hasGate(match func(*Value) bool) bool {
	isOfDeletion := func(o Origin) bool { return kube.Under(o.Path, kube.Deletion) }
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
		return m.always[i].write.Site
	}
	if m.hasGate(func(v *Value) bool { return v.is(ofUpsert) }) {
		return s.Site()
	}
	return nil
}

func observedGenerationIn(operands ...*Value) *Origin {
	for _, v := range operands {
		if len(v.origins) == 1 && v.origins[0].Path == kube.Status+"."+kube.ObservedGeneration {
			return &v.origins[0]
		}
	}
	return nil
}

// partsTested returns the live parts that have decided a branch, as narrowly as they are known.
func (a *assumption) partsTested() []Origin {
	if t := a.value.test; t != nil && t.observed != nil {
		return []Origin{*t.observed}
	}
	if read := a.finalizerFound(); read != nil {
		return []Origin{{Read: read, Path: kube.Finalizers}}
	}
	if tested, _ := subjectTested(a.value); tested.field.Read != nil && kube.Under(tested.field.Path, kube.Status) {
		return []Origin{tested.field}
	}
	return a.value.Taints()
}

// finalizerFound returns the read whose object a branch has found to have some finalizer, or nil.
func (a *assumption) finalizerFound() *model.Read {
	if a.value.test == nil || !a.nonZero {
		return nil
	}
	for _, f := range a.value.test.whenZero.gains {
		if f.kind == finalizerAbsent {
			return f.read
		}
	}
	return nil
}
