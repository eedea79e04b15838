package fate

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// A Conflict has one end on each path from its write. This file sums those up:
// the write is handled only if the Conflict is on all of them.

// summary is what the ways out of a root do after a Conflict.
type summary struct {
	// returned and terminal are exits that give it as their error: one that is retried, and one that is not.
	returned, terminal *model.Site
	// wordings holds how each of those that are retried has it.
	wordings []*flow.Wording
	// quiet is set if the helper package has made a requeue of it.
	quiet bool
	// repeats is set if every exit fails the pass or asks for another.
	repeats bool
	// The rest is about the other exits. stops is set if one may neither fail nor requeue, and surelyStops if one does neither.
	stops, surelyStops, requeues bool
}

func sumUp(t *flow.Trial) summary {
	sum := summary{repeats: true}
	isEnqueued := t.Enqueued != nil
	for _, end := range t.Endings() {
		if end.Conflict != nil && end.IsTerminal && !isEnqueued {
			sum.terminal, sum.repeats = end.Site, false
			continue
		}
		sum.repeats = sum.repeats && (isEnqueued || t.IsNoted || end.SurelyRepeats)
		switch {
		case end.Conflict != nil && end.IsSilenced:
			sum.quiet = true
		case end.Conflict != nil:
			sum.returned, sum.wordings = cmp.Or(sum.returned, end.Site), append(sum.wordings, end.Conflict)
		case end.IsTerminal && !isEnqueued:
			// Another error ends the pass, and that one is not retried.
			sum.stops = true
		case end.Err == value.NonZero:
		case isEnqueued:
			sum.requeues = true
		default:
			sum.stops = sum.stops || end.MayBeQuiet
			// A pass may well stop where a later call has shown that the object is gone.
			isEmpty := end.Err == value.Zero && end.Requeue == value.Zero
			sum.surelyStops = sum.surelyStops || isEmpty && !end.FollowsOtherError
			sum.requeues = sum.requeues || end.Requeue&value.NonZero != 0 || end.Requeue == value.Opaque
		}
	}
	return sum
}

// isFollowed reports whether a trial has seen where the error goes, up to the root's end.
func isFollowed(t *flow.Trial) bool { return !t.IsLost && len(t.Endings()) > 0 }

// alwaysFails reports whether each way out of the root gives an error that is retried.
func alwaysFails(t *flow.Trial) bool {
	maySucceed := func(end flow.Ending) bool { return end.Err != value.NonZero || end.IsTerminal }
	return len(t.Endings()) > 0 && !slices.ContainsFunc(t.Endings(), maySucceed)
}

// stopping says whether to believe an exit that has neither an error nor a requeue. No path may lead to it.
type stopping bool

const (
	mayStop    stopping = true
	neverStops stopping = false
)

// fateOf says what becomes of the Conflict in a trial.
func (q *inquiry) fateOf(t *flow.Trial, stops stopping) model.Fate {
	fate := model.Fate{
		Holder: t.Holder, End: t.Holder, Test: t.TestedAt, Recognisable: true, Detached: q.sending.IsDetached(),
		Wrappings: t.Wrappings, Quieted: t.IsQuieted || t.IsNoted, Enqueued: t.Enqueued, Forgotten: t.IsForgotten,
		ReadAgain: t.IsTested && t.WroteAgain && slices.Contains(t.ReadAfterTest, q.sending.Object().TypeName()),
	}
	if endings := t.Endings(); len(endings) > 0 {
		fate.Exit = endings[0].Site
	}
	if t.IsGuessed || fate.ReadAgain || t.IsTested && !isFollowed(t) {
		fate.Outcome = model.Handled
		return fate
	}
	if t.HasExited && !t.IsLost && len(t.Endings()) == 0 {
		fate.Outcome, fate.Exits = model.Handled, true
	}
	if !isFollowed(t) {
		return fate
	}
	q.addComplaints(&fate, t)
	sum := sumUp(t)
	if stops == neverStops {
		sum.stops, sum.surelyStops = false, false
	}
	fate.IsReturned, fate.Repeats = sum.returned != nil, sum.repeats
	for _, wording := range sum.wordings {
		addRewordings(&fate, wording)
		fate.Recognisable = fate.Recognisable && wording.IsRecognisable
	}

	mayBeDropped := sum.surelyStops && !t.IsTested && !t.IsNoted
	switch {
	case sum.returned == nil && !sum.quiet:
		q.judgeSwallowed(&fate, t, sum)
	case mayBeDropped && !t.HasEscaped:
		fate.Outcome = model.Dropped
	case sum.returned != nil:
		fate.Outcome, fate.End = q.outcomeOfReturned(fate), sum.returned
	case mayBeDropped && len(fate.Complaints) == 0:
		fate.Outcome = model.Unresolved
	default:
		fate.Outcome = outcomeOfRequeued(fate)
	}
	return fate
}

// judgeSwallowed is for a Conflict that no path returns as an error to be retried.
func (q *inquiry) judgeSwallowed(fate *model.Fate, t *flow.Trial, sum summary) {
	switch {
	case t.IsNoted, t.IsTested && fate.Repeats:
		fate.Outcome = outcomeOfRequeued(*fate)
	case t.IsTested:
		fate.Outcome = model.Handled // whatever it then does is meant for a Conflict
	case t.HasEscaped:
	case sum.terminal != nil:
		fate.Outcome, fate.Terminal, fate.End = model.Dropped, true, sum.terminal
	case t.IsFailing && q.successBeside(t).IsFailing, alwaysFails(t) && alwaysFails(q.successBeside(t)):
		fate.Outcome, fate.BestEffort = model.Handled, true
	case sum.stops:
		fate.Outcome = model.Dropped
	case sum.requeues:
		fate.Outcome = outcomeOfRequeued(*fate)
	case alwaysFails(t):
		// The error is a new one, but only the Conflict brings it about.
		fate.Outcome, fate.End = model.Returned, fate.Exit
		fate.IsReturned, fate.Recognisable = true, false
	default:
		fate.Outcome = model.Handled
	}
}

func (q *inquiry) outcomeOfReturned(fate model.Fate) model.Outcome {
	switch {
	case q.write.Root.Role == model.QuietHandler:
		return model.Handled // it goes by the text
	case fate.Recognisable && len(fate.Rewordings) == 0:
		return q.afterWrappers()
	}
	return model.Returned
}

// afterWrappers returns what becomes of a Conflict that the root returns.
func (q *inquiry) afterWrappers() model.Outcome {
	if q.links.HasUnseenWrapper {
		return model.Unresolved
	}
	outcome := model.Returned
	for _, controller := range q.links.Controllers {
		switch controller.Wrapped[q.write.Root.ID] {
		case model.No:
			return model.Returned
		case model.Yes:
			outcome = model.Handled
		default:
			outcome = model.Unresolved
		}
	}
	return outcome
}

func outcomeOfRequeued(fate model.Fate) model.Outcome {
	if len(fate.Complaints) > 0 {
		return model.Logged
	}
	return model.Handled
}

// addComplaints gives a fate those that the Conflict causes: the ones that show it, and the ones that a success does not come to.
func (q *inquiry) addComplaints(fate *model.Fate, t *flow.Trial) {
	for _, complaint := range t.Complaints() {
		isAtSite := func(other flow.Complaint) bool { return other.Site.Pos == complaint.Site.Pos }
		isCaused := complaint.Conflict != nil || !t.IsTested && !slices.ContainsFunc(q.successBeside(t).Complaints(), isAtSite)
		if isCaused {
			addComplaint(fate, complaint)
			fate.End = fate.Complaints[len(fate.Complaints)-1]
		}
	}
}

func addComplaint(fate *model.Fate, complaint flow.Complaint) {
	if complaint.Conflict != nil {
		addRewordings(fate, complaint.Conflict)
	}
	if !slices.ContainsFunc(fate.Complaints, complaint.Site.IsSameWay) {
		fate.Complaints = append(fate.Complaints, complaint.Site)
	}
}

func addRewordings(fate *model.Fate, wording *flow.Wording) {
	for _, site := range wording.Rewordings {
		if !slices.ContainsFunc(fate.Rewordings, func(other *model.Site) bool { return other.Pos == site.Pos }) {
			fate.Rewordings = append(fate.Rewordings, site)
		}
	}
}
