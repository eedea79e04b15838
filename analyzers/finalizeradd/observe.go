package finalizeradd

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	additions []*addition
	// idle holds the writes that one path makes of an object in which it has changed nothing.
	idle []*model.Site
}

// addition adds a finalizer to a live object. It is a mark on the object until that is
// written, and a note on the path for as long as nothing has depended on deletion.
type addition struct {
	value.Marker
	Site *model.Site
	Root *model.Root
	Read *model.Read
	// Name is the finalizer's, or "".
	Name string
	// Raw is set for an append, which does not test membership by itself.
	Raw bool
	// Absent and NotDeleting say which guards hold, callers included. Doubt is the cause of an unknown.
	Absent, NotDeleting model.Answer
	Doubt               string
	// DeletionTest is the branch that has shown the object to be staying, or nil.
	DeletionTest *model.Site
	// Write is the first write that follows and saves nothing else, if any.
	Write *model.Site
	// SavedBy holds the writes that follow and send the finalizer.
	SavedBy []*model.Site
	// Always is set if nothing stops Write once the finalizer is present, and IsGuarded if a test then skips the add alone.
	Always, IsGuarded bool
	// StopsStale is set if Write sends a version, so that a pass on a stale object fails there.
	StopsStale bool
	// SavesOthers is set if Write also saves other finalizers, and MaySaveMore if
	// an unknown function had the object before it.
	SavesOthers, MaySaveMore bool
	// ResetsStatus is set if the reply to Write undoes a change to the status, and IsOneStep if Write is one turn of a loop over the same object.
	ResetsStatus, IsOneStep bool
	sequel

	decisions flow.Decisions
	// isTested is set if the code looks at the add's result, and isChecked if the status may stop the write when the finalizer is there.
	isTested, isChecked, isWritten bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		observeSequel(e)
		if e.Library.Op == knowledge.AddFinalizer {
			for _, p := range e.Object().Places {
				o.add(e.Point, p, e.Arg(1).Text, &addition{isTested: e.Used})
			}
		}
	case *flow.Called:
		markVarying(e)
	case *flow.Storing:
		if added := appendedFinalizer(e); added != nil {
			o.add(e.Point, e.Owner, added.Text, &addition{Raw: true})
		}
	case *flow.Branching:
		for _, origin := range e.Condition.Taints() {
			if kube.Under(origin.Path, kube.Deletion) {
				flow.DropNotes(e.Point, func(add *addition) bool { return add.Read.SameObject(origin.Read) != model.No })
			}
		}
	case *flow.Writing:
		observeWrite(e)
		if e.IsOnOnePath() && isIdle(e) {
			o.idle = append(o.idle, e.Site())
		}
	}
}

func isFinalizer(o value.Origin) bool { return kube.Under(o.Path, kube.Finalizers) }

// appendedFinalizer returns the new name, if an object is given its own finalizers with one more at the end.
func appendedFinalizer(e *flow.Storing) *value.Value {
	for _, p := range e.Value.Places {
		grown := p.Growth()
		if grown == nil || grown.Added == nil || grown.IsCut || e.Value.Is(value.CutList) || e.Owner == nil || e.Place.PathFrom(e.Owner) != kube.Finalizers {
			continue
		}
		isWholeList := func(o value.Origin) bool { return o.Path == kube.Finalizers }
		if slices.ContainsFunc(grown.Origins, isWholeList) && !slices.ContainsFunc(grown.Added.Taints(), isFinalizer) {
			return grown.Added
		}
	}
	return nil
}

func (o *observer) add(at flow.Point, object *value.Place, name string, add *addition) {
	origin, isLive := at.Content(object).Live()
	if !isLive {
		return
	}
	if isMissing, _ := at.Holds(flow.Missing(origin.Read)); isMissing == model.Yes {
		return
	}
	var presenceDoubt, deletionDoubt string
	add.Site, add.Root, add.Read, add.decisions = at.Site(), at.Root(), origin.Read, at.Decisions()
	add.Name = name
	add.Absent, presenceDoubt = at.Holds(flow.LacksFinalizer(add.Read, name))
	add.NotDeleting, deletionDoubt = at.Holds(flow.NotDeleting(add.Read))
	add.DeletionTest = at.Test(flow.NotDeleting(add.Read))
	add.Doubt, add.isChecked = cmp.Or(deletionDoubt, presenceDoubt), at.DependsOnStatus(add.Read)
	o.additions = append(o.additions, add)
	at.Mark(object, add)
	if add.NotDeleting == model.No {
		at.Note(add)
	}
	if add.NotDeleting == model.No || add.Absent == model.No && !add.isChecked && !add.isTested {
		at.Note(&passed{sequel: &add.sequel, read: add.Read})
	}
}

func observeWrite(e *flow.Writing) {
	op := e.Library.Op
	for add := range value.MarksOf[*addition](e.Content) {
		if !e.Library.Status {
			add.SavedBy = append(add.SavedBy, e.Site())
		}
	}
	savesFinalizer := !e.Library.Status && op != knowledge.Upsert && value.HasMark[*addition](e.Content)
	if !savesFinalizer {
		observeLaterWrite(e)
	} else if op != knowledge.Create && op != knowledge.SaveChanges {
		observeSave(e)
	}
}

// observeSave looks at a write of an object with unsaved finalizers.
func observeSave(e *flow.Writing) {
	savesMore, maySaveMore, resetsStatus, adds := false, false, false, 0
	for pending := range value.MarksOf[*flow.Change](e.Content) {
		isAdd := pending.Certainty == flow.Certain && pending.Path == kube.Finalizers
		savesMore = savesMore || !isAdd && pending.Certainty != flow.Unlikely && !kube.Under(pending.Path, kube.Status)
		maySaveMore = maySaveMore || pending.Certainty == flow.Unlikely
		resetsStatus = resetsStatus || kube.Under(pending.Path, kube.Status) && !e.Library.Typed
		if isAdd {
			adds++
		}
	}
	for add := range value.MarksOf[*addition](e.Content) {
		if add.isWritten {
			continue
		}
		add.isWritten = true
		if notDeleting, _ := e.Holds(flow.NotDeleting(add.Read)); notDeleting == model.Yes {
			add.NotDeleting = model.Yes
		}
		if !savesMore && !e.ChangedByAlias(add.Read) {
			add.Write, add.SavesOthers, add.MaySaveMore = e.Site(), adds > 1, maySaveMore
			add.ResetsStatus, add.IsOneStep = resetsStatus, add.Read.IsPrimary && e.IsInCallersLoop()
			add.StopsStale = e.Judged != nil
			// One path passes many branches that stop nothing.
			isUnconditional := e.IsOnOnePath() || !e.DecidedSince(add.decisions)
			add.Always = !add.isChecked && !add.isTested && add.Absent == model.No && isUnconditional
			if skipsOnlyTheAdd(e, add) && !maySaveMore {
				add.Always, add.IsGuarded = true, true
				e.Note(&passed{sequel: &add.sequel, read: add.Read})
			}
		}
	}
}

// skipsOnlyTheAdd reports whether the test for an add is over by the time of its write, and no other test has led to that.
func skipsOnlyTheAdd(e *flow.Writing, add *addition) bool {
	if e.IsOnOnePath() || add.Absent != model.Yes && !add.isTested {
		return false
	}
	isAbsent, _ := e.Holds(flow.LacksFinalizer(add.Read, add.Name))
	return isAbsent != model.Yes && !add.isChecked && !e.DecidedSince(add.decisions) && !e.DependsOnState(add.Read)
}

// isIdle reports whether a write saves nothing, or only a finalizer that the path has found to be there.
func isIdle(e *flow.Writing) bool {
	origin, isLive := e.Content.Live()
	if !isLive || e.Library.Status || e.ChangedByAlias(origin.Read) {
		return false
	}
	for add := range value.MarksOf[*addition](e.Content) {
		if add.Raw || add.Absent == model.Yes {
			return false
		}
	}
	for change := range value.MarksOf[*flow.Change](e.Content) {
		if change.Path != kube.Finalizers && !kube.Under(change.Path, kube.Status) {
			return false
		}
	}
	return true
}
