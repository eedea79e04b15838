package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// erasures returns marks for the object's unsaved changes that a call wipes out,
// together with those that it already carries.
func (m *machine) erasures(c call, object *value, wipes func(path string) bool) []mark {
	if !m.observing() || c.Library.Op == kube.Upsert {
		return nil
	}
	var marks []mark
	for earlier := range marksOf[*erased](object) {
		if wipes(earlier.Path) {
			marks = append(marks, earlier)
		}
	}
	for pending := range marksOf[*change](object) {
		isState := kube.Under(pending.path, kube.Status) || kube.Under(pending.path, kube.Finalizers) || kube.IsDesiredState("", pending.path)
		if isState && pending.doubt == certain && !pending.saved && wipes(pending.path) {
			marks = append(marks, &erased{model.Erasure{Site: c.site(), Call: c.Library, Change: pending.site, Path: pending.path}})
		}
	}
	return marks
}

// observeErasures notes the erased changes that this write would have saved.
func (m *machine) observeErasures(c call, object *value) {
	// Code that reads, changes and writes a spec means to leave out defaults set in memory.
	_, hasOwnPurpose := firstMark[*change](object)
	for lost := range marksOf[*erased](object) {
		if kube.Under(lost.Path, kube.Status) == c.Library.Status && lost.Write == nil && (c.Library.Status || !hasOwnPurpose) {
			lost.Write = c.site()
			m.out.Erasures = append(m.out.Erasures, &lost.Erasure)
		}
	}
}
