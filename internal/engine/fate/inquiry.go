package fate

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// inquiry makes the trials of one way to one write.
type inquiry struct {
	*Judge
	sending *flow.Sending
	write   *model.Write
	// successes holds the trials in which the write succeeds. Few fates need one.
	successes map[flow.Extent]*flow.Trial
}

type loopedWrite struct {
	write model.Pos
	loop  *program.Func
}

func (q *inquiry) failure(extent flow.Extent) *flow.Trial {
	return q.sending.Try(flow.Plan{Extent: extent})
}

// successBeside returns the trial that runs as far as another, but with no Conflict.
func (q *inquiry) successBeside(failed *flow.Trial) *flow.Trial {
	if q.successes == nil {
		q.successes = map[flow.Extent]*flow.Trial{}
	}
	if q.successes[failed.Extent] == nil {
		q.successes[failed.Extent] = q.sending.Try(flow.Plan{Extent: failed.Extent, Succeeds: true})
	}
	return q.successes[failed.Extent]
}

// follow gives the write its retry or its fate. If that stays unresolved for a reason of its own, it returns the reason.
func (q *inquiry) follow() (doubt string) {
	if q.sending.IsBesideCourse() {
		return ""
	}
	role := q.write.Root.Role
	needsFate := role != model.Library && q.write.Read != nil
	plan := flow.Plan{Extent: flow.ThroughRoot}
	if !needsFate {
		if !q.isFirstInLoop() {
			return ""
		}
		plan.Extent = flow.ThroughLoops
	}
	if q.sending.FailsOnCourse() {
		plan.IsOnPath, plan.Stale, plan.Aftermath = true, q.sending.Versions, q.sending.NewAftermath()
	}
	failed := q.sending.Try(plan)

	switch retried := q.nextAttempt(failed); {
	case retried != nil:
		q.settleRetry(failed, retried)
	case q.sending.SpentLimit() != "":
		return "following its error met " + q.sending.SpentLimit()
	case failed.Limit != "":
		return "following its error met " + failed.Limit
	case failed.IsPolled:
		q.write.Fate.Outcome = model.Handled
	case role == model.Runnable && len(failed.Rounds) > 0 && (q.write.Read == nil || q.write.Read.IsInLoop):
		return "the runnable's loop may make up for it"
	case needsFate:
		q.settleFate(failed)
	}
	return ""
}

// isFirstInLoop reports whether the write is in a loop that has not been looked at. Whether
// a loop retries hardly depends on how it was reached, so a later way gets the first one's answer.
func (q *inquiry) isFirstInLoop() bool {
	at := loopedWrite{q.write.Site.Pos, q.sending.Loop()}
	if at.loop == nil {
		return false
	}
	if earlier := q.inLoops[at]; earlier != nil {
		q.write.Retry = earlier.Retry
		return false
	}
	q.inLoops[at] = q.write
	return true
}

// settleFate gives the write its fate, and the one that it has if no path drops its Conflict.
func (q *inquiry) settleFate(failed *flow.Trial) {
	write := q.write
	write.Fate = q.complete(q.fateOf(failed, mayStop), failed)
	if write.Fate.Outcome != model.Dropped || failed.IsOnPath {
		return
	}
	// A later write of the same version meets a Conflict too, and that one may bring another pass.
	echoed := failed
	if failed.WroteAgain {
		echoed = q.sending.Try(flow.Plan{Extent: failed.Extent, Stale: q.sending.Versions})
	}
	if len(echoed.Echoes) == 0 || !isFollowed(echoed) {
		echoed = failed
	}
	write.Otherwise = q.complete(q.fateOf(echoed, neverStops), echoed)
	if echoed != failed && !sumUp(echoed).stops {
		write.Fate = write.Otherwise
	}
}

// complete adds to a fate what follows from the read, and from the rest of the pass.
func (q *inquiry) complete(fate model.Fate, failed *flow.Trial) model.Fate {
	read := q.write.Read
	// Ending the pass on a Conflict leaves the rest to the event of the other writer's change.
	needsEvent := failed.IsTested && !failed.IsNoted
	fate.IsEventless = q.write.Root.Role == model.Runnable || q.watchesOnly(read, isForNewGenerations) && !q.mayWakeItself(failed)
	if needsEvent && q.watchesOnly(read, neverMatches) && endsInSuccess(q.failure(flow.PastRetries)) {
		fate.Outcome, fate.Shrugged = model.Dropped, true
	}
	if fate.Outcome != model.Dropped && !read.Source.IsCached() {
		fate.Outcome = model.Handled // a rare Conflict may well be returned
	}
	if fate.Outcome == model.Dropped && (failed.IsOnPath && failed.Aftermath.IsNeedless || q.isRedone()) {
		fate.Outcome = model.Handled // the later write is judged by itself
	}
	if fate.Outcome == model.Dropped && q.links.WrapperMayRequeue {
		fate.Outcome = model.Unresolved // the wrapper is a root too, and shows that
	}
	q.addAftermath(&fate, failed)
	return fate
}

// endsInSuccess reports whether the pass does nothing more about a Conflict, and is not run again.
func endsInSuccess(t *flow.Trial) bool {
	mayAct := t.WroteAgain || t.HasEscaped || t.Enqueued != nil
	if mayAct || t.Limit != "" || !isFollowed(t) {
		return false
	}
	return !slices.ContainsFunc(t.Endings(), func(end flow.Ending) bool { return end.Err != value.Zero || end.Requeue != value.Zero })
}

// isRedone reports whether the function that drops the error goes on to read the object afresh and make the same write.
func (q *inquiry) isRedone() bool {
	read := q.write.Read
	if q.sending.IsInRoot() || read.Type == "" {
		return false
	}
	isSameRead := func(again *model.Read) bool {
		return again != read && again.Site.Pos == read.Site.Pos && again.Type == read.Type
	}
	return slices.ContainsFunc(q.failure(flow.ThroughDrop).Redone, isSameRead)
}

// addAftermath looks at the later writes of a pass whose Conflict is reported.
func (q *inquiry) addAftermath(fate *model.Fate, failed *flow.Trial) {
	fate.MovesOn, fate.Step = model.No, q.sending.StepBefore()
	isQuiet := fate.Outcome == model.Handled && fate.Quieted
	if !isQuiet && (fate.Outcome == model.Handled || fate.Outcome == model.Unresolved) {
		return
	}
	after := failed.Aftermath
	if !failed.IsOnPath {
		after = q.sending.NewAftermath()
		q.followLaterWrites(fate, failed, after)
	}
	fate.MovesOn, fate.MovedOn, fate.Move = after.MovesOn, after.MovedOn, after.Move
	switch {
	case isQuiet && len(fate.Complaints) > 0:
		fate.Outcome, fate.End = model.Logged, fate.Complaints[0]
	case fate.Outcome == model.Logged && fate.MovesOn == model.Yes && !failed.IsQuieted:
		fate.Outcome = model.Dropped
	}
}

// followLaterWrites makes the trial that fills in an aftermath, if it can show anything.
func (q *inquiry) followLaterWrites(fate *model.Fate, failed *flow.Trial, after *flow.Aftermath) {
	plan := flow.Plan{Extent: failed.Extent, Aftermath: after}
	// A pass that goes on as if nothing had happened has a finding at each of its later writes.
	if fate.IsReturned || failed.IsQuieted {
		plan.Stale = q.sending.Versions
	}
	mayWrite := failed.WroteAgain || failed.MayBeRefreshed
	if !mayWrite || len(plan.Stale) == 0 && !after.HasConditions() {
		return
	}
	t := q.sending.Try(plan)
	if len(t.Echoes) == 0 || t.IsLost {
		return
	}
	fate.Echoes = t.Echoes
	for _, complaint := range t.Complaints() {
		if complaint.Conflict != nil {
			addComplaint(fate, complaint)
		}
	}
}
