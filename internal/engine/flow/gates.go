package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A retry only makes up for a Conflict if the next pass comes to the same write. This file
// looks at what the pass has done before that write, and that may send the next one another way.

// noteEarlierSaves looks for writes that have changed what a condition had tested before them.
func (m *machine) noteEarlierSaves(after *aftermath) {
	for _, f := range m.sometimes {
		if f.kind != spent || f.write.content == nil {
			continue
		}
		testedBefore := commonAssumptions(f.write.known, m.known).len()
		for _, cond := range after.conditions {
			if cond.len() <= testedBefore && f.write.hasChanged(cond.part) {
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

// noteCreation remembers, on the paths where err is nil, that a Create has succeeded.
func (m *machine) noteCreation(c call, err *Value) {
	if m.observing() {
		err.test = &test{whenZero: m.gaining(claim{kind: created, write: &PastWrite{Site: c.site()}})}
	}
}

// creationBefore returns a Create that has succeeded on every path to this point, or nil.
func (m *machine) creationBefore() *model.Site {
	if i := slices.IndexFunc(m.always, func(f *fact) bool { return f.kind == created }); i >= 0 {
		return m.always[i].write.Site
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
