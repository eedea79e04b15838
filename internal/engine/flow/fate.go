package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

type loopedWrite struct {
	write model.Pos
	loop  *program.Func
}

// followConflict works out what a Conflict from the write would lead to. If that
// stays unresolved for a reason of its own, it returns the reason.
func (m *machine) followConflict(c call, write *model.Write, versions []Origin) (doubt string) {
	if m.Course != nil && !m.isCourseWrite(c) {
		return ""
	}
	needsFate := m.trace.Root.Role != model.Library && write.Read != nil
	extent := throughRoot
	if !needsFate {
		extent = throughLoops
		// Whether a loop retries hardly depends on how it was reached.
		loop := innermostLoop(c.fr)
		if loop == nil {
			return ""
		}
		at := loopedWrite{c.site().Pos, loop.fn}
		if earlier := m.looked[at]; earlier != nil {
			write.Retry = earlier.Retry
			return ""
		}
		m.looked[at] = write
	}
	m.trials++
	failed := &trial{extent: extent}
	if m.Course != nil && m.Course.Fails {
		failed.isOnPath, failed.stale, failed.aftermath = true, versions, m.newAftermath()
	}
	m.runTrial(failed, c, c.ending(newConflict()))
	defer m.lookAside()()
	var succeeded *trial
	success := func() *trial {
		if succeeded == nil {
			succeeded = m.try(c, zero, extent)
		}
		return succeeded
	}
	if retried := m.followRetry(c, failed, success); retried != nil {
		write.Retry = retryOf(retried, versions)
		if write.Retry.SameVersion && m.trace.Root.Role != model.Library {
			write.Retry.After = m.fatePastLoop(c, pastRetries, versions)
			if failed.polled {
				write.Retry.IfEnded = m.fatePastLoop(c, pastPoll, versions)
			}
		}
	} else if m.exhausted() {
		return "following its error met " + stepLimit
	} else if failed.limit != "" {
		return "following its error met " + failed.limit
	} else if failed.polled {
		write.Fate.Outcome = model.Handled
	} else if m.trace.Root.Role == model.Runnable && len(failed.rounds) > 0 {
		return "the runnable's loop may make up for it"
	} else if needsFate {
		m.settleFate(c, write, failed, success, versions)
	}
	return ""
}

func (m *machine) isCourseWrite(c call) bool {
	return m.Course != nil && m.Course.Write != nil && c.site().IsSameWay(m.Course.Write)
}

// settleFate gives a write its fate, and the one that it has if no path drops its Conflict.
func (m *machine) settleFate(c call, write *model.Write, failed *trial, success func() *trial, versions []Origin) {
	write.Fate = m.finalFate(c, write.Read, m.fateOf(c, failed, success, true), failed, versions)
	if write.Fate.Outcome != model.Dropped || failed.isOnPath {
		return
	}
	// A later write of the same version meets a Conflict too, and that one may bring another pass.
	echoed := failed
	if failed.wroteAgain {
		after := &aftermath{deadline: m.trace.Steps + aftermathSteps}
		echoed = m.runTrial(&trial{extent: failed.extent, aftermath: after, stale: versions}, c, c.ending(newConflict()))
	}
	if len(echoed.echoes) == 0 || echoed.lost || len(echoed.exits) == 0 {
		echoed = failed
	}
	write.Otherwise = m.finalFate(c, write.Read, m.fateOf(c, echoed, success, false), echoed, versions)
	if echoed != failed && !m.endingsOf(echoed, &model.Fate{}).stops {
		write.Fate = write.Otherwise
	}
}

// finalFate completes a fate with what follows from the read, and from the rest of the pass.
func (m *machine) finalFate(c call, read *model.Read, fate model.Fate, failed *trial, versions []Origin) model.Fate {
	if failed.tested && !failed.noted && m.isUnwatched(read) && m.endsInSuccess(m.try(c, newConflict(), pastRetries)) {
		fate.Outcome, fate.Shrugged = model.Dropped, true
	}
	if fate.Outcome != model.Dropped && !read.Source.IsCached() {
		fate.Outcome = model.Handled // a rare Conflict may well be returned
	}
	if fate.Outcome == model.Dropped && m.isRedone(c, read) {
		fate.Outcome = model.Handled // the later write is judged by itself
	}
	m.followAftermath(c, &fate, failed, versions)
	return fate
}

// fatePastLoop says what becomes of a Conflict once its retry has ended.
func (m *machine) fatePastLoop(c call, extent extent, versions []Origin) model.Fate {
	ended := m.try(c, newConflict(), extent)
	ended.tested, ended.guessed = false, false // the retry's own test does not count
	fate := m.fateOf(c, ended, func() *trial { return m.try(c, zero, extent) }, true)
	m.followAftermath(c, &fate, ended, versions)
	return fate
}

// isUnwatched reports whether it is established that a change to the object of a read starts no pass.
func (m *machine) isUnwatched(read *model.Read) bool {
	mayWatch := func(w *model.Watch) bool { return w.Type == "" || w.Type == read.Type || kube.IsUntyped(w.Type) }
	return read.Type != "" && !kube.IsUntyped(read.Type) && len(m.Links.Controllers) > 0 &&
		!slices.ContainsFunc(m.Links.Controllers, func(c *model.Controller) bool {
			return len(c.Watches) == 0 || slices.ContainsFunc(c.Watches, mayWatch)
		})
}

// endsInSuccess reports whether the pass does nothing more about a Conflict, and is not run again.
func (m *machine) endsInSuccess(t *trial) bool {
	if t.wroteAgain || t.lost || t.escaped || t.enqueued != nil || t.limit != "" || len(t.exits) == 0 {
		return false
	}
	return !slices.ContainsFunc(t.exits, func(exit path) bool {
		err, requeue := m.verdict(exit)
		return err.truth != Zero || requeue != Zero
	})
}

// followRetry returns a trial of the next attempt, or nil if no loop makes one after a Conflict.
func (m *machine) followRetry(c call, failed *trial, success func() *trial) *trial {
	if failed.isOnPath {
		return nil // the merging run has looked for one
	}
	for i, depth := range failed.rounds {
		// A loop that goes round after a success too is going through items.
		isLibraryRetry := failed.retry != nil && i == len(failed.rounds)-1
		if !isLibraryRetry && !slices.Contains(failed.waiting, depth) && slices.Contains(success().rounds, depth) {
			continue
		}
		if t := m.runTrial(&trial{extent: throughRetry, retryDepth: depth}, c, c.ending(newConflict())); t.retry != nil || t.again != nil {
			return t
		}
	}
	return nil
}

// isRedone reports whether the function that drops the error goes on to read
// the object afresh and make the same write.
func (m *machine) isRedone(c call, read *model.Read) bool {
	return c.fr.parent != nil && slices.ContainsFunc(m.try(c, newConflict(), throughDrop).redone, func(again *model.Read) bool {
		return again != read && again.Site.Pos == read.Site.Pos && again.Type == read.Type && read.Type != ""
	})
}

func retryOf(t *trial, sent []Origin) *model.Retry {
	retry := &model.Retry{Loop: t.retry, Overwritten: t.overwritten}
	if t.flattened != nil {
		retry.Flattened, retry.Rewordings = t.flattened.site, t.flattened.rewordings
	}
	if t.again == nil || t.mayBeRefreshed || t.limit != "" {
		return retry
	}
	retry.Unchanged = t.again.isAsRead
	reread := false
	for _, o := range t.again.versions {
		if o.Read.Serial <= t.reads {
			continue
		}
		if !o.Read.Source.IsCached() {
			retry.CachedRead = nil
			return retry
		}
		reread, retry.CachedRead = true, o.Read
	}
	if len(sent) == 0 {
		retry.SameVersion = !reread && slices.Equal(originalOf(t.again.object), originalOf(t.object))
	} else {
		retry.SameVersion = !reread && len(t.again.versions) > 0
	}
	return retry
}

// originalOf returns the places that an object is, or is a deep copy of.
func originalOf(object *Value) []*Place {
	if len(object.places) == 1 && object.places[0].object.copy != nil {
		return []*Place{object.places[0].object.copy.Of}
	}
	return object.places
}

// mayEndQuietly reports whether what a root returns can be neither an error nor a requeue. Where a
// function has chosen the two together, each may be missing without both being so.
func (m *machine) mayEndQuietly(values []*Value) bool {
	if err, requeue := m.verdict(path{values: values}); err.truth == NonZero || requeue&Zero == 0 {
		return false
	}
	chosen := choiceOfBoth(values)
	return chosen == nil || slices.ContainsFunc(chosen.paths, func(p choicePath) bool { return m.allows(chosen, p) && m.mayEndQuietly(p.values) })
}

// afterWrappers returns what becomes of a Conflict that the root returns.
func (m *machine) afterWrappers() model.Outcome {
	if m.Links.HasUnseenWrapper {
		return model.Unresolved
	}
	outcome := model.Returned
	for _, controller := range m.Links.Controllers {
		switch controller.Wrapped[m.rootFunc.ID] {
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

// verdict returns the error that a way out of the root gives its caller, and
// whether it asks to be called again.
func (m *machine) verdict(exit path) (err *Value, requeue Truth) {
	switch last := len(exit.values) - 1; m.trace.Root.Role {
	case model.Reconcile:
		return exit.values[last], Requeues(exit.values[0])
	case model.KeyHandler, model.QuietHandler, model.Runnable:
		if last == 1 && m.trace.Root.Role == model.KeyHandler {
			return exit.values[last], Requeues(exit.values[0])
		}
		if m.rootFunc.ReturnsError {
			return exit.values[last], Zero
		}
	case model.WatchHandler:
		// A predicate that says yes, or a list of requests, brings a reconcile.
		if last == 0 {
			return zero, exit.values[0].truth
		}
	}
	return zero, Zero
}

func (m *machine) alwaysFails(t *trial) bool {
	return len(t.exits) > 0 && !slices.ContainsFunc(t.exits, func(exit path) bool {
		err, _ := m.verdict(exit)
		return err.truth != NonZero
	})
}
