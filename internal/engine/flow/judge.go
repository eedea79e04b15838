package flow

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

const unknownOrigin = "the origin of its object is unknown"

func (m *machine) conclude(c call, unhandled model.Answer, reason string) {
	if m.observing() && !m.SetUpOnly && c.Library.Op != knowledge.Create {
		m.trace.Judgements = append(m.trace.Judgements, model.Judgement{Site: c.site(), Root: m.trace.Root, Unhandled: unhandled, Reason: reason})
	}
}

// judgeUnsent is judge for a write that stores nothing in the object, or has none.
func (m *machine) judgeUnsent(c call, content *Value) {
	if content == nil {
		m.conclude(c, model.Unknown, unknownOrigin)
	} else {
		m.conclude(c, model.No, "it is a dry run, or is to another subresource")
	}
}

// versionsSent returns the origins of the version that goes with a write, and whether the server checks it.
func (m *machine) versionsSent(c call, content *Value) (versions []Origin, isChecked bool) {
	versions, isChecked = versionsOf(content), c.Library.Op == knowledge.Update || c.patch().text == kube.WholeMerge
	for patch := range MarksOf[*PatchBase](c.patch()) {
		if base := m.contents(patch.Base); patch.Locked && base != nil {
			versions, isChecked = versionsOf(base), true
		}
	}
	return versions, isChecked
}

// judge works out whether a write can meet a Conflict, and what then happens. It
// returns the write if it sends a version that can be stale, and the origins of that.
func (m *machine) judge(c call, content *Value) (*model.Write, []Origin) {
	versions, sendsVersion := m.versionsSent(c, content)
	switch {
	case m.SetUpOnly:
	case c.object().is(blurred) || content.is(blurred):
		m.conclude(c, model.Unknown, "a limit has blurred its object")
	case !sendsVersion:
		m.conclude(c, model.No, "it sends no version")
	case len(versions) == 0 && !content.is(open):
		m.conclude(c, model.No, "its object was built in memory, and has no version")
	default:
		return m.judgeVersions(c, versions), versions
	}
	return nil, versions
}

func (m *machine) judgeVersions(c call, versions []Origin) *model.Write {
	write := &model.Write{Site: c.site(), Root: m.trace.Root, Call: c.Library}
	for _, o := range versions {
		if isMissing, _ := c.at().Holds(Missing(o.Read)); isMissing == model.Yes {
			continue
		}
		write.Reads = append(write.Reads, o.Read)
		if write.Read == nil || !write.Read.Source.IsCached() {
			write.Read = o.Read
		}
	}
	if write.Read == nil && len(versions) > 0 {
		m.conclude(c, model.No, "it only runs when the read found nothing")
		return nil
	}
	doubt := m.followConflict(c, write, versions)
	m.trace.Writes = append(m.trace.Writes, write)
	switch outcome := write.Fate.Outcome; {
	case write.Retry != nil:
		m.conclude(c, model.No, "a loop makes it again after a Conflict")
	case write.Read == nil:
		m.conclude(c, model.Unknown, unknownOrigin)
	case outcome == model.Dropped:
		m.conclude(c, model.Yes, "a Conflict is dropped")
	case write.Read.Source == knowledge.UnknownSource:
		m.conclude(c, model.Unknown, "it is not known whether the reader of its object has a cache")
	case write.Read.Source == knowledge.Uncached:
		m.conclude(c, model.No, "its object was read from the API server, at "+write.Read.Site.Short())
	case write.Root.Role == model.Library:
		m.conclude(c, model.Unknown, "no reconciler is seen to lead to it")
	case outcome == model.Unresolved:
		m.conclude(c, model.Unknown, cmp.Or(doubt, "its error goes to code that cannot be seen"))
	case outcome == model.Handled:
		m.conclude(c, model.No, howHandled(write.Fate))
	default:
		m.conclude(c, model.Yes, "its object is cached, and a Conflict is "+outcome.String())
	}
	return write
}

// howHandled names what has decided that a Conflict is.
func howHandled(fate model.Fate) string {
	switch {
	case fate.Quieted:
		return "a Conflict is handled: the helper package retries the pass"
	case fate.Test != nil:
		return "a Conflict is handled: it is told apart at " + fate.Test.Short()
	case fate.Enqueued != nil:
		return "a Conflict is handled: the key goes back on the queue at " + fate.Enqueued.Short()
	case fate.BestEffort:
		return "a Conflict is handled: the pass fails with another error anyway"
	case fate.Exit != nil:
		return "a Conflict is handled: the pass is repeated after the return at " + fate.Exit.Short()
	}
	return "a Conflict is handled"
}
