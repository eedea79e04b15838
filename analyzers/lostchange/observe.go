package lostchange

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

var survey = &engine.Survey{New: func() flow.Observer { return &observer{mirrors: map[model.Pos]bool{}, copied: map[model.Pos]bool{}} }}

type observer struct {
	erasures []*erasure
	saves    []save
	byHand   []handMade
	// mirrors holds the assignments that repeat what the server has.
	mirrors map[model.Pos]bool
	// copied holds the changes of which a deep copy has been made.
	copied map[model.Pos]bool
}

// handMade is an apply, or a patch that is not worked out from its object.
type handMade struct {
	typeName string
	isStatus bool
	time     value.Time
}

// save is a write of a live object.
type save struct {
	read *model.Read
	call knowledge.Call
}

// erasure is a call that wipes out an unsaved change. It is a mark on the object until that part is set again.
type erasure struct {
	value.Marker
	Site   *model.Site
	Call   knowledge.Call
	Change *model.Site
	Path   string
	// Writes holds those that would have saved the change, which may be on different paths.
	Writes []lateWrite
	// LateBase is set if the first is a patch whose base is taken after the erasure. It is that copy.
	LateBase *model.Site
	time     value.Time
	// change is nil for the status of a new object.
	change *flow.Change
	// failed is the write that was to save the change, if there was one.
	failed *flow.PastWrite
	// retry is the loop whose attempt both makes and erases the change, if any.
	retry *model.Site
	// isByRetry is set if the erasure comes after a Conflict of its only write, which is then made again.
	isByRetry bool
	// erased is the version that had the change, and decisions are the branches that led to the erasure.
	erased    *value.Version
	decisions flow.Decisions
	// doubt is why the paths that do not set the part again may have no need to, or "".
	doubt string
}

// lateWrite is one that comes after an erasure.
type lateWrite struct {
	site *model.Site
	// mayHaveOwnPurpose is set if it saves another change on some path.
	mayHaveOwnPurpose bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Overwritten:
		o.erase(e)
	case *flow.Storing:
		o.observeStore(e)
		observeRestoring(e.Point, value.PointerTo(e.Place), e.Value)
	case *flow.Changed:
		o.observeChange(e)
	case *flow.Writing:
		if e.Library.Op == knowledge.Update || e.Library.Op == knowledge.Patch && !e.IsRawPatch() {
			observeWrite(e)
			o.eraseByRetry(e)
		}
		if origin, isLive := e.Content.Live(); isLive {
			o.saves = append(o.saves, save{origin.Read, e.Library})
		}
	case *flow.WriteFailed:
		// There is no reply then, so it has erased nothing.
		for _, p := range e.Write.Object {
			flow.Unmark(e.Point, p, func(lost *erasure) bool { return lost.Site.Pos == e.Write.Site.Pos })
		}
	case *flow.Called:
		if e.Library.Op == knowledge.Create && !e.Library.Typed {
			o.eraseByCreate(e)
		}
	case *flow.Mutating:
		forgetCreate(e.Point, e.Pointer)
	case *flow.Calling:
		if e.Library.Op == knowledge.DeepCopy {
			o.observeCopy(e)
		}
		if e.Library.Op == knowledge.Change {
			observeRestoring(e.Point, e.Object(), e.Arg(e.Library.Object+1))
		}
		if e.IsApply() || e.IsRawPatch() {
			subresource, _ := e.Subresource()
			typeName := kube.ObjectTypeOf(cmp.Or(e.Resource, e.Object().TypeName()))
			o.byHand = append(o.byHand, handMade{typeName, subresource == kube.StatusSubresource, e.Now()})
		}
		for _, arg := range e.Args {
			if e.Unseen || e.Library.Reads() {
				forgetCreate(e.Point, arg)
			}
		}
	}
}

// erase marks the object with the changes that a call wipes out, and with those that it had lost before.
func (o *observer) erase(e *flow.Overwritten) {
	if e.Library.Op == knowledge.Upsert {
		return
	}
	origin, _ := e.Before.Live()
	if !e.Library.Reads() && letsGo(e, origin.Read) {
		return
	}
	wipes := func(path string) bool { return e.Library.Reads() || !e.Library.SavesPart(origin.Read.Type, path) }
	for earlier := range value.MarksOf[*erasure](e.Before) {
		if wipes(earlier.Path) {
			e.Mark(e.Place, earlier)
		}
	}
	lose := func(change *flow.Change, failed *flow.PastWrite) {
		livesInOriginal := e.Place.Copy() != nil && change.Time < e.Place.Copy().Time
		if isState(change) && !livesInOriginal && !o.mayMirror(e.Before, change) && !o.maySaveByHand(e.Point, origin.Read, change) {
			o.note(e.Point, e.Place, &erasure{Call: e.Library, Change: change.Site, Path: change.Path, change: change, failed: failed, erased: origin.Version})
		}
	}
	for pending := range value.MarksOf[*flow.Change](e.Before) {
		if !e.IsSaved(pending) && !e.IsVoid(pending) && wipes(pending.Path) {
			lose(pending, nil)
		}
	}
	for _, failed := range e.FailedWrites() {
		for _, change := range failed.Changes {
			if e.Library.Reads() && slices.Contains(failed.Object, e.Place) && failed.Library.SavesPart(origin.Read.Type, change.Path) {
				lose(change, failed)
			}
		}
	}
}

// letsGo reports whether a write takes a finalizer off an object in deletion. What was not saved then goes with the object.
func letsGo(e *flow.Overwritten, read *model.Read) bool {
	isDeleting, _ := e.Holds(flow.Deleting(read))
	for change := range value.MarksOf[*flow.Change](e.Before) {
		if kube.Under(change.Path, kube.Finalizers) && e.IsSure(change) && e.Library.SavesPart(read.Type, kube.Finalizers) {
			return isDeleting == model.Yes
		}
	}
	return false
}

// mayMirror reports whether a change may only repeat in memory what another read and write of the object have saved.
func (o *observer) mayMirror(object *value.Value, change *flow.Change) bool {
	origin, _ := object.Live()
	return o.mirrors[change.Site.Pos] || slices.ContainsFunc(o.saves, func(s save) bool {
		return s.read.Serial > origin.Read.Serial && s.read.SameObject(origin.Read) != model.No && s.call.SavesPart(origin.Read.Type, change.Path)
	})
}

// observeStore notes an assignment that only brings an object up to date with the server's reply to a write of its copy,
// or that puts back what the object had.
func (o *observer) observeStore(e *flow.Storing) {
	if e.Owner == nil {
		return
	}
	own, _ := e.Content(e.Owner).Live()
	if path := e.Place.PathFrom(e.Owner); isReset(e.Content(e.Owner), path) && isCopyOf(e.Point, e.Value, own, path) {
		o.mirrors[e.Site().Pos] = true
	}
	if len(e.Value.Origins) != 1 || e.Value.HasFields() {
		return
	}
	from := e.Value.Origins[0]
	if from.Read == own.Read && from.Version != own.Version && from.Path == e.Place.PathFrom(e.Owner) && len(e.WritesOf(from.Read)) > 0 {
		o.mirrors[e.Site().Pos] = true
	}
}

// maySaveByHand reports whether one path has sent an apply or a patch since a change, whose content is not known.
func (o *observer) maySaveByHand(at flow.Point, read *model.Read, change *flow.Change) bool {
	return at.IsOnOnePath() && slices.ContainsFunc(o.byHand, func(sent handMade) bool {
		mayBeOfType := sent.typeName == "" || kube.IsUntyped(sent.typeName) || sent.typeName == read.Type
		return sent.time > change.Time && mayBeOfType && sent.isStatus == kube.Under(change.Path, kube.Status)
	})
}

// isState reports whether a change is surely made, and is to something that a write can be meant to save.
func isState(change *flow.Change) bool {
	path := change.Path
	return change.Certainty == flow.Certain && (kube.Under(path, kube.Status) || kube.Under(path, kube.Finalizers) || kube.IsDesiredState("", path))
}

// eraseByRetry notes the change that a write's next attempt has read over, and not made again.
func (o *observer) eraseByRetry(e *flow.Writing) {
	if e.Judged == nil || e.Judged.Retry == nil || !e.Judged.Retry.Unchanged || e.Judged.Retry.Reread == nil {
		return
	}
	again := e.Judged.Retry.Reread
	for change := range value.MarksOf[*flow.Change](e.Content) {
		if isState(change) && !e.IsSaved(change) && e.Library.SavesPart(e.Object().TypeName(), change.Path) {
			o.erasures = append(o.erasures, &erasure{
				Site: again.Site, Call: again.Call, Change: change.Site, Path: change.Path, Writes: []lateWrite{{site: e.Site()}}, isByRetry: true,
			})
			return
		}
	}
}

func (o *observer) note(at flow.Point, object *value.Place, lost *erasure) {
	lost.Site, lost.time, o.erasures = at.Site(), at.Now(), append(o.erasures, lost)
	lost.decisions = at.Decisions()
	if retry := at.Retry(); retry != nil && isWithin(lost.Change, retry) {
		lost.retry = retry
	}
	at.Mark(object, lost)
}

// eraseByCreate notes the status of a fresh object, which the server's reply lacks.
func (o *observer) eraseByCreate(e *flow.Called) {
	places, typeName := e.Object().Places, e.Object().TypeName()
	if len(places) == 1 && places[0].Parent == nil && typeName != "" && !kube.IsCreatedWithStatus(typeName) {
		if status := e.Content(places[0]).Child(kube.Status); status != nil && status.HasFields() {
			o.note(e.Point, places[0], &erasure{Call: e.Library, Path: kube.Status})
		}
	}
}

// forgetCreate takes that note off an object whose status may be set again. It is not live, so no Changed event tells.
func forgetCreate(at flow.Point, pointer *value.Value) {
	for _, p := range pointer.Places {
		flow.Unmark(at, p.Whole(), func(lost *erasure) bool { return lost.Call.Op == knowledge.Create })
	}
}

// observeWrite notes the erased changes that a write would have saved.
func observeWrite(e *flow.Writing) {
	// Code that reads, changes and writes a spec means to leave out defaults set in memory.
	changes := slices.Collect(value.MarksOf[*flow.Change](e.Content))
	mayHaveOwnPurpose := !e.Library.Status && len(changes) > 0
	for lost := range value.MarksOf[*erasure](e.Content) {
		if lost.retry != nil && !isWithin(e.Site(), lost.retry) {
			continue // the next attempt makes the change again
		}
		if e.IsVoid(lost.change) || e.IsBack(lost.change, e.Content) {
			continue // the reply has turned out to have it already
		}
		// An earlier change is only still there on the paths that have not erased it.
		isOwn := func(change *flow.Change) bool { return e.IsOnOnePath() || change.Time > lost.time && e.IsSure(change) }
		hasOwnPurpose := mayHaveOwnPurpose && slices.ContainsFunc(changes, isOwn)
		isSecondTry := len(changes) == 0 && slices.Contains(e.FailedWrites(), lost.failed)
		isFirstTry := lost.failed == nil && !hasOwnPurpose
		if !e.Library.SavesPart(e.Object().TypeName(), lost.Path) || !isFirstTry && !isSecondTry {
			continue
		}
		if len(lost.Writes) == 0 {
			lost.LateBase = baseTakenAfter(e, lost.time)
		}
		lost.Writes = append(lost.Writes, lateWrite{e.Site(), mayHaveOwnPurpose})
	}
}

// baseTakenAfter returns where a patch's base is copied, if that is after the given time.
func baseTakenAfter(e *flow.Writing, time value.Time) *model.Site {
	for patch := range value.MarksOf[*flow.PatchBase](e.Patch()) {
		for _, p := range patch.Base.Places {
			if copied := p.Copy(); copied != nil && copied.Time > time {
				return copied.Site
			}
		}
	}
	return nil
}

func isWithin(site, call *model.Site) bool {
	return slices.ContainsFunc(site.Path(), func(link *model.Site) bool { return link.Pos == call.Pos })
}
