package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A pass that writes again after a Conflict can make two things worse. A write of the same
// version, an echo, meets a Conflict of its own, with its own complaints. And a write that
// succeeds may save a phase in which the next pass no longer comes to the one that failed.

// aftermath is what a trial needs to see both.
type aftermath struct {
	// conditions are those on the way to the write that depend on a live object.
	conditions []condition
	// changed holds the parts of live objects that have been changed since the write.
	changed []Origin
	movesOn model.Answer
	movedOn *model.Site
	// deadline is the step at which it stops looking into callees.
	deadline int
}

// condition is a branch, with one of the live parts that decided it.
type condition struct {
	*assumption
	part Origin
}

// followAftermath completes the fate of a Conflict that is reported.
func (m *machine) followAftermath(c call, fate *model.Fate, failed *trial, versions []Origin) {
	fate.MovesOn, fate.Step = model.No, m.stepBefore(c)
	isQuiet := fate.Outcome == model.Handled && fate.Quieted
	if !isQuiet && (fate.Outcome == model.Handled || fate.Outcome == model.Unresolved) {
		return
	}
	after := failed.aftermath
	if !failed.isOnPath {
		after = m.newAftermath()
		m.followLaterWrites(c, fate, failed, after, versions)
	}
	fate.MovesOn, fate.MovedOn = after.movesOn, after.movedOn
	switch {
	case isQuiet && len(fate.Complaints) > 0:
		fate.Outcome, fate.End = model.Logged, fate.Complaints[0]
	case fate.Outcome == model.Logged && fate.MovesOn == model.Yes && !failed.quieted:
		fate.Outcome = model.Dropped
	}
}

// newAftermath returns one that has seen the saves before the write.
func (m *machine) newAftermath() *aftermath {
	after := &aftermath{conditions: m.liveConditions(), movesOn: model.No, deadline: m.trace.Steps + aftermathSteps}
	m.noteEarlierSaves(after)
	return after
}

// followLaterWrites makes the trial that looks at those.
func (m *machine) followLaterWrites(c call, fate *model.Fate, failed *trial, after *aftermath, versions []Origin) {
	// A pass that goes on as if nothing had happened has a finding at each of its later writes.
	var stale []Origin
	if fate.IsReturned || failed.quieted {
		stale = versions
	}
	mayWrite := failed.wroteAgain || failed.mayBeRefreshed
	if !mayWrite || len(stale)+len(after.conditions) == 0 {
		return
	}
	t := m.runTrial(&trial{extent: failed.extent, aftermath: after, stale: stale}, c, c.ending(newConflict()))
	if len(t.echoes) > 0 && !t.lost {
		// Only what shows an echo is added, so no success is needed to compare with.
		m.addComplaints(fate, t, func() *trial { return t })
		fate.Echoes = t.echoes
	}
}

func (m *machine) liveConditions() []condition {
	var found []condition
	for a := m.known; a != nil; a = a.prior {
		if a.routine {
			continue
		}
		for _, part := range a.partsTested() {
			// No write changes a name, or takes a deletion back.
			if part.Path != "" && part.Path != kube.Name && !kube.Under(part.Path, kube.Deletion) {
				found = append(found, condition{a, part})
			}
		}
	}
	return found
}

// mattersToAftermath reports whether a callee may write, or change what a condition has looked at.
func (m *machine) mattersToAftermath(c call, fn *program.Func) bool {
	after := m.trial.aftermath
	matters := fn.Does&ir.Writes != 0 || slices.ContainsFunc(c.args, func(arg *Value) bool {
		return slices.ContainsFunc(arg.places, func(p *Place) bool {
			_, content := m.owner(p)
			origin, isLive := content.Live()
			return isLive && slices.ContainsFunc(after.conditions, func(cond condition) bool { return cond.part.Read.First == origin.Read.First })
		})
	})
	if matters && m.trace.Steps > after.deadline {
		if len(after.conditions) > 0 {
			after.note(model.Unknown, c.site())
		}
		return false
	}
	return matters
}

// isEcho reports whether a write sends a version that the trial has seen refused, and notes it.
func (m *machine) isEcho(c call, content *Value) bool {
	t := m.trial
	if len(t.stale) == 0 {
		return false
	}
	versions, isChecked := m.versionsSent(c, content)
	if !isChecked || !slices.EqualFunc(versions, t.stale, func(a, b Origin) bool { return a.version == b.version }) || versions[0].Read.Call.ReadsMany() {
		return false
	}
	t.echoes = append(t.echoes, c.site())
	return true
}

// noteLaterChange is told of each change that a trial makes.
func (m *machine) noteLaterChange(p *Place) {
	if m.trial.aftermath == nil {
		return
	}
	if owner, content := m.owner(p); owner != nil {
		origin, _ := content.Live()
		m.trial.aftermath.changed = append(m.trial.aftermath.changed, Origin{Read: origin.Read, Path: p.PathFrom(owner)})
	}
}

// noteLaterSave looks at a call that may save the parts of an object for which saves says so.
func (m *machine) noteLaterSave(c call, object *Value, saves func(path string) bool) {
	if m.trial == nil || m.trial.aftermath == nil {
		return
	}
	after, content := m.trial.aftermath, m.contents(object)
	origin, isLive := content.Live()
	if !isLive {
		return
	}
	for _, cond := range after.conditions {
		if cond.part.Read.SameObject(origin.Read) == model.No || !saves(cond.part.Path) || !after.hasChanged(content, origin.Read, cond.part.Path) {
			continue
		}
		// A workload's template is tested for drift. A save of another copy ends that test only by ending the drift.
		isSameObject := cond.part.Read.First == origin.Read.First || cond.part.Read.IsPrimary && origin.Read.IsPrimary
		isDriftTest := kube.IsWorkload(origin.Read.Type) && !kube.Under(cond.part.Path, kube.Status)
		if isDriftTest && !isSameObject {
			continue
		}
		turns := cond.turnsWith(content.At(cond.part.Path))
		// The same object's next write may well carry the change that failed.
		if turns == model.Yes && (m.trial.getsObject(c) || !isSameObject) {
			turns = model.Unknown
		}
		after.note(turns, c.site())
	}
}

// hasChanged reports whether a part of an object has been changed, before the write that failed or after it.
func (a *aftermath) hasChanged(content *Value, read *model.Read, path string) bool {
	for change := range MarksOf[*Change](content) {
		if change.Certainty == Certain && kube.Overlap(change.Path, path) {
			return true
		}
	}
	return slices.ContainsFunc(a.changed, func(part Origin) bool { return part.Read == read && kube.Overlap(part.Path, path) })
}

// turnsWith says whether a branch would go the other way if its part held a new value.
func (cond condition) turnsWith(now *Value) model.Answer {
	if t := cond.value.test; t != nil && t.observed != nil {
		// It is only ever set to mark the work as done.
		if wasBehind := cond.nonZero == t.negated; wasBehind {
			return model.Yes
		}
		return model.No
	}
	if cond.part.Path == kube.Finalizers && cond.finalizerFound() != nil {
		return model.Yes // the finalizer that was there is gone, and the object with it
	}
	// Each assumption comes with those that it rests on, so only the innermost needs an answer.
	if t := cond.value.test; t != nil && t.of != nil && !t.loose && cond.value.source == nil {
		return model.No
	}
	tested, holds := subjectTested(cond.value)
	if tested.field.Read == nil || now == nil {
		return model.Unknown
	}
	var isTrue bool
	switch {
	case tested.text == "" && now.truth.isDefinite():
		isTrue = now.truth == NonZero
	case tested.text != "" && (now == zero || now.isConstantText()):
		isTrue = (now.text == tested.text) == holds
	default:
		return model.Unknown
	}
	if isTrue == cond.nonZero {
		return model.No
	}
	return model.Yes
}

// note keeps the gravest answer so far.
func (a *aftermath) note(movesOn model.Answer, site *model.Site) {
	if movesOn != model.No && a.movesOn != model.Yes {
		a.movesOn, a.movedOn = movesOn, site
	}
}
