package fate

import (
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// cacheLag is the pause in which a cache is taken to catch up.
const cacheLag = time.Second

// nextAttempt returns a trial of it, or nil if no loop makes one after a Conflict.
func (q *inquiry) nextAttempt(failed *flow.Trial) *flow.Trial {
	if failed.IsOnPath {
		return nil // the merging run has looked for one
	}
	for i, depth := range failed.Rounds {
		isLibraryRetry := failed.Retry != nil && i == len(failed.Rounds)-1
		// A loop that goes round after a success too is going through items.
		isOverItems := !isLibraryRetry && !slices.Contains(failed.Waiting, depth) && slices.Contains(q.successBeside(failed).Rounds, depth)
		if isOverItems {
			continue
		}
		t := q.sending.Try(flow.Plan{Extent: flow.ThroughRetry, RetryDepth: depth})
		if t.Retry != nil || t.Again != nil {
			return t
		}
	}
	return nil
}

// settleRetry gives the write its retry. One that can never succeed also gets the fate of its last Conflict.
func (q *inquiry) settleRetry(failed, retried *flow.Trial) {
	retry := q.retryOf(retried)
	q.write.Retry = retry
	// A loop that waits for a tick, and shows no shorter pause, is taken to be a periodic one.
	switch {
	case retried.Pause >= cacheLag, retried.Pause == 0 && len(failed.Waiting) > 0:
		retry.IsSlow = model.Yes
	case !retried.HasUnknownPause:
		retry.IsSlow = model.No
	}
	if !retry.SameVersion && retry.Flattened == nil || q.write.Root.Role == model.Library {
		return
	}
	retry.After = q.fatePastLoop(flow.PastRetries)
	if failed.IsPolled && retry.SameVersion {
		retry.IfEnded = q.fatePastLoop(flow.PastPoll)
	}
}

// fatePastLoop says what becomes of a Conflict once its retry has ended.
func (q *inquiry) fatePastLoop(extent flow.Extent) model.Fate {
	ended := q.failure(extent)
	ended.IsTested, ended.IsGuessed = false, false // the retry's own test does not count
	fate := q.fateOf(ended, mayStop)
	q.addAftermath(&fate, ended)
	return fate
}

// retryOf describes the attempt that a trial has come to.
func (q *inquiry) retryOf(t *flow.Trial) *model.Retry {
	retry := &model.Retry{Loop: t.Retry, Overwritten: t.IsOverwritten}
	retry.Flattened, retry.Rewordings = t.Flattening()
	if t.Again == nil || t.MayBeRefreshed || t.Limit != "" {
		return retry
	}
	retry.Unchanged = t.Again.IsAsRead
	for _, origin := range t.Again.Versions {
		if origin.Read.Serial <= t.LastRead {
			continue
		}
		retry.Reread = origin.Read
		if !origin.Read.Source.IsCached() {
			retry.CachedRead = nil
			return retry
		}
		retry.CachedRead = origin.Read
	}
	switch {
	case retry.CachedRead != nil:
	case len(q.sending.Versions) == 0 || q.sending.Versions[0].Read.IsAssumed:
		// With no origin to go by, the same object has the same version.
		retry.SameVersion = slices.Equal(originalOf(t.Again.Object), originalOf(q.sending.Object()))
	default:
		retry.SameVersion = len(t.Again.Versions) > 0
	}
	return retry
}

// originalOf returns the places that an object is, or is a deep copy of.
func originalOf(object *value.Value) []*value.Place {
	places := object.Places
	if len(places) == 1 && places[0].Copy() != nil {
		return []*value.Place{places[0].Copy().Of}
	}
	return places
}
