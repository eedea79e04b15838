package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A pass that writes again after a Conflict can make two things worse. A write of the same
// version, an echo, meets a Conflict of its own, with its own complaints. And a write that
// succeeds may save a phase in which the next pass no longer comes to the one that failed.

// Aftermath is what a trial needs to see both.
type Aftermath struct {
	// conditions are those on the way to the write that depend on a live object.
	conditions []condition
	// isInDeletion is set if the primary is being deleted.
	isInDeletion bool
	// changed holds the parts of live objects that have been changed since the write.
	changed []value.Origin
	// MovesOn says whether the pass saves something, at MovedOn, that keeps the next one from the write.
	MovesOn model.Answer
	MovedOn *model.Site
	// Move is set if that save takes a field from one constant to another.
	Move *model.Move
	// IsNeedless is set if a later write saves all that the failed one was to, or lets its object go.
	IsNeedless bool
	// read is that of its object, and unsaved holds its changes.
	read    *model.Read
	unsaved []*Change
	// deadline is the step at which it stops looking into callees.
	deadline int
}

// condition is a branch, with one of the live parts that decided it.
type condition struct {
	*assumption
	part value.Origin
}

// NewAftermath returns one that has seen the saves before the write.
func (s *Sending) NewAftermath() *Aftermath {
	after := &Aftermath{conditions: s.m.liveConditions(), MovesOn: model.No, deadline: s.m.trace.Steps + aftermathSteps}
	after.isInDeletion = s.m.always.Has(s.m.facts.Of(fact.Claim{Kind: deleting, Read: s.Primary()}))
	if len(s.Versions) > 0 {
		after.read = s.Versions[0].Read
		after.unsaved = slices.DeleteFunc(slices.Collect(value.MarksOf[*Change](s.Content)), func(change *Change) bool {
			return change.Certainty != Certain || !s.Library.SavesPart(after.read.Type, change.Path)
		})
	}
	s.m.noteEarlierSaves(after)
	return after
}

// HasConditions reports whether a save could turn a branch on the way to the write, or let the primary go.
func (a *Aftermath) HasConditions() bool { return len(a.conditions) > 0 || a.isInDeletion }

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
	after := m.trial.Aftermath
	matters := fn.Does&ir.Writes != 0 || slices.ContainsFunc(c.args, func(arg *value.Value) bool {
		return slices.ContainsFunc(arg.Places, func(p *value.Place) bool {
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
func (m *machine) isEcho(s *Sending) bool {
	t := m.trial
	isRefused := len(t.Stale) > 0 && s.IsChecked && value.AreSameVersions(s.Versions, t.Stale)
	// One version stands for all the items of a list, and the write may be of another.
	if !isRefused || s.Versions[0].Read.Call.ReadsMany() {
		return false
	}
	t.Echoes = append(t.Echoes, s.Site())
	return true
}

// noteLaterChange is told of each change that a trial makes.
func (m *machine) noteLaterChange(p *value.Place) {
	owner, content := m.owner(p)
	if owner == nil {
		return
	}
	origin, _ := content.Live()
	m.trial.changed = append(m.trial.changed, origin.Read)
	if after := m.trial.Aftermath; after != nil {
		after.changed = append(after.changed, value.Origin{Read: origin.Read, Path: p.PathFrom(owner)})
	}
}

// noteLaterSave looks at a write of an object. An unknown call may save any part of it.
func (m *machine) noteLaterSave(c call, object *value.Value) {
	if m.trial == nil || m.trial.Aftermath == nil {
		return
	}
	after, content := m.trial.Aftermath, m.contents(object)
	origin, isLive := content.Live()
	if !isLive {
		return
	}
	for _, cond := range after.conditions {
		saves := c.Library.Op == knowledge.Unknown || c.Library.SavesPart(origin.Read.Type, cond.part.Path)
		if cond.part.Read.SameObject(origin.Read) == model.No || !saves || !after.hasChanged(content, origin.Read, cond.part.Path) {
			continue
		}
		// A workload's template is tested for drift. A save of another copy ends that test only by ending the drift.
		isSameObject := cond.part.Read.First == origin.Read.First || cond.part.Read.IsPrimary && origin.Read.IsPrimary
		isDriftTest := origin.Read.IsWorkload && !kube.Under(cond.part.Path, kube.Status)
		if isDriftTest && !isSameObject {
			continue
		}
		turns := cond.turnsWith(content.At(cond.part.Path))
		// The same object's next write may well carry the change that failed.
		if turns == model.Yes && (m.trial.getsObject(c) || !isSameObject) {
			turns = model.Unknown
		}
		after.noteTurn(cond, turns, content, c.site())
	}
	// Once its last finalizer is gone, the primary has no next pass.
	isLetGo := after.isInDeletion && origin.Read.IsPrimary && c.Library.SavesPart(origin.Read.Type, kube.Finalizers) &&
		after.hasChanged(content, origin.Read, kube.Finalizers)
	if isLetGo && !m.trial.getsObject(c) {
		after.note(model.Yes, c.site())
	}
	if after.read != nil && after.read.SameObject(origin.Read) != model.No {
		after.IsNeedless = after.IsNeedless || isLetGo && after.read.IsPrimary || after.isRepeatedBy(c, content, origin.Read)
	}
}

// isRepeatedBy reports whether a later write of the same object saves each part that the failed one had changed.
func (a *Aftermath) isRepeatedBy(c call, content *value.Value, read *model.Read) bool {
	var since value.Time
	if patch, isMerge := value.FirstMark[*PatchBase](c.patch()); isMerge && len(patch.Base.Places) == 1 && patch.Base.Places[0].Copy() != nil {
		since = patch.Base.Places[0].Copy().Time
	}
	isLeftOut := func(lost *Change) bool {
		isStillThere := lost.Time > since && slices.Contains(content.Marks, value.Mark(lost))
		isMadeAgain := slices.ContainsFunc(a.changed, func(part value.Origin) bool { return part.Read == read && kube.Overlap(part.Path, lost.Path) })
		return !c.Library.SavesPart(read.Type, lost.Path) || !isStillThere && !isMadeAgain
	}
	return len(a.unsaved) > 0 && !slices.ContainsFunc(a.unsaved, isLeftOut)
}

// hasChanged reports whether a part of an object has been changed, before the write that failed or after it.
func (a *Aftermath) hasChanged(content *value.Value, read *model.Read, path string) bool {
	for change := range value.MarksOf[*Change](content) {
		if change.Certainty == Certain && kube.Overlap(change.Path, path) {
			return true
		}
	}
	return slices.ContainsFunc(a.changed, func(part value.Origin) bool { return part.Read == read && kube.Overlap(part.Path, path) })
}

// turnsWith says whether a branch would go the other way if its part held a new value.
func (cond condition) turnsWith(now *value.Value) model.Answer {
	if t := cond.value.Test; t != nil && t.Observed != nil {
		// It is only ever set to mark the work as done.
		if wasBehind := cond.nonZero == t.IsNegated; wasBehind {
			return model.Yes
		}
		return model.No
	}
	if cond.part.Path == kube.Finalizers && cond.finalizerFound() != nil {
		return model.Yes // the finalizer that was there is gone, and the object with it
	}
	// Each assumption comes with those that it rests on, so only the innermost needs an answer.
	if t := cond.value.Test; t != nil && t.Of != nil && !t.IsLoose && cond.value.Source == nil {
		return model.No
	}
	tested, holds := subjectTested(cond.value)
	if tested.Field.Read == nil || now == nil {
		return model.Unknown
	}
	var isTrue bool
	switch {
	case tested.Text == "" && now.Truth.IsDefinite():
		isTrue = now.Truth == value.NonZero
	case tested.Text != "" && (now == value.ZeroConstant || now.IsConstantText()):
		isTrue = (now.Text == tested.Text) == holds
	default:
		return model.Unknown
	}
	if isTrue == cond.nonZero {
		return model.No
	}
	return model.Yes
}

// noteTurn is note for a save of an object that may turn a condition.
func (a *Aftermath) noteTurn(cond condition, turns model.Answer, object *value.Value, site *model.Site) {
	tested, holds := subjectTested(cond.value)
	if turns == model.Yes && a.MovesOn != model.Yes && tested.Text != "" && holds == cond.nonZero {
		a.Move = &model.Move{Type: cond.part.Read.Type, Path: cond.part.Path, From: tested.Text, To: object.At(cond.part.Path).ConstantText()}
	}
	a.note(turns, site)
}

// note keeps the gravest answer so far.
func (a *Aftermath) note(movesOn model.Answer, site *model.Site) {
	if movesOn != model.No && a.MovesOn != model.Yes {
		a.MovesOn, a.MovedOn = movesOn, site
	}
}
