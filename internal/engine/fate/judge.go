// Package fate says what becomes of a write's Conflict: whether it is retried, handled, returned, logged or dropped.
// The machine only runs trials and records what happens in them. What that amounts to is decided here,
// once for the rules about Conflicts, for their fixes and for the count of judged writes.
package fate

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

const unknownOrigin = "the origin of its object is unknown"

// Judge is the flow.Judge of one run of a root.
type Judge struct {
	// Writes holds those that send a version, and Judgements is about every Update and Patch.
	Writes     []*model.Write
	Judgements []model.Judgement

	links *flow.Links
	// inLoops holds the first way to each write whose loop has been looked at.
	inLoops map[loopedWrite]*model.Write
}

// NewJudge returns one for a root with these links.
func NewJudge(links *flow.Links) *Judge {
	return &Judge{links: links, inLoops: map[loopedWrite]*model.Write{}}
}

// Judge implements flow.Judge.
func (j *Judge) Judge(s *flow.Sending) *model.Write {
	switch {
	case s.Content == nil:
		j.conclude(s, model.Unknown, unknownOrigin)
	case !s.IsStored:
		j.conclude(s, model.No, "it is a dry run, or is to another subresource")
	case s.Object().Is(value.Blurred) || s.Content.Is(value.Blurred):
		j.conclude(s, model.Unknown, "a limit has blurred its object")
	case !s.IsChecked:
		j.conclude(s, model.No, "it sends no version")
	case len(s.Versions) == 0 && !s.Content.Is(value.Open):
		j.conclude(s, model.No, "its object was built in memory, and has no version")
	default:
		return j.judgeVersions(s)
	}
	return nil
}

func (j *Judge) conclude(s *flow.Sending, unhandled model.Answer, reason string) {
	if s.Library.Op != knowledge.Create {
		j.Judgements = append(j.Judgements, model.Judgement{Site: s.Site(), Root: s.Root(), Unhandled: unhandled, Reason: reason})
	}
}

func (j *Judge) judgeVersions(s *flow.Sending) *model.Write {
	write := &model.Write{Site: s.Site(), Root: s.Root(), Call: s.Library}
	for _, origin := range s.Versions {
		if isMissing, _ := s.Holds(flow.Missing(origin.Read)); isMissing == model.Yes {
			continue
		}
		write.Reads = append(write.Reads, origin.Read)
		// A cached read is the one that makes a Conflict likely.
		if !origin.Read.IsAssumed && (write.Read == nil || !write.Read.Source.IsCached()) {
			write.Read = origin.Read
		}
	}
	if len(write.Reads) == 0 && len(s.Versions) > 0 {
		j.conclude(s, model.No, "it only runs when the read found nothing")
		return nil
	}
	doubt := (&inquiry{Judge: j, sending: s, write: write}).follow()
	j.Writes = append(j.Writes, write)
	unhandled, reason := isUnhandled(write, doubt)
	j.conclude(s, unhandled, reason)
	return write
}

// isUnhandled sums up a write whose Conflict has been followed. doubt is why that has failed, or "".
func isUnhandled(write *model.Write, doubt string) (_ model.Answer, reason string) {
	switch outcome := write.Fate.Outcome; {
	case write.Retry != nil:
		return model.No, "a loop makes it again after a Conflict"
	case write.Read == nil:
		return model.Unknown, unknownOrigin
	case outcome == model.Dropped:
		return model.Yes, "a Conflict is dropped"
	case write.Read.Source == knowledge.UnknownSource:
		return model.Unknown, "it is not known whether the reader of its object has a cache"
	case write.Read.Source == knowledge.Uncached:
		return model.No, "its object was read from the API server, at " + write.Read.Site.Short()
	case write.Root.Role == model.Library:
		return model.Unknown, "no reconciler is seen to lead to it"
	case outcome == model.Unresolved:
		return model.Unknown, cmp.Or(doubt, "its error goes to code that cannot be seen")
	case outcome == model.Handled:
		return model.No, howHandled(write.Fate)
	default:
		return model.Yes, "its object is cached, and a Conflict is " + outcome.String()
	}
}

// howHandled names what has decided that a Conflict is.
func howHandled(fate model.Fate) string {
	switch {
	case fate.Quieted:
		return "a Conflict is handled: the helper package retries the pass"
	case fate.Exits:
		return "a Conflict is handled: it ends the process"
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
