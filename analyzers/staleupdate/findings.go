package staleupdate

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// harm says what a Conflict leads to: in the message, where its error ends, and at the root's return.
type harm struct{ consequence, end, ending string }

func harmOf(write *model.Write) harm {
	const ends = "the error ends here"
	quietly := "the pass ends with no error and no requeue, and no watch passes the other writer's change on, so the write is lost"
	if write.Root.Role == model.Runnable {
		quietly = "the task ends, and is not run again, so the write is lost"
	}
	switch fate := write.Fate; {
	case fate.Outcome == model.Logged && fate.Quieted:
		return harm{"the pass is retried, but a stale read still reports a 409 as an error", "the Conflict is logged as an error here", "the pass is retried"}
	case fate.Outcome != model.Dropped && write.Root.Role == model.Runnable:
		return harm{"a stale read stops the whole manager with a 409", "the Conflict is returned here", "the Conflict is returned, which stops the manager"}
	case fate.Outcome == model.Logged:
		return harm{"a stale read logs a 409 as an error and repeats this reconcile", "the Conflict is logged as an error here", "the pass is repeated"}
	case fate.Outcome == model.Returned:
		return harm{"a stale read fails this reconcile with a 409", "the Conflict is returned here", "the Conflict is returned as the error of the pass"}
	case !fate.IsLost():
		return harm{
			"nothing requeues after a Conflict, so this write is skipped until some event starts another pass", ends,
			"the pass ends, and nothing requeues it; only a later event can make up for the write",
		}
	case fate.Terminal:
		return harm{"the error is terminal, so a Conflict loses this write", "the error is not retried from here", "it is returned as a terminal error, so the write is lost"}
	case fate.Shrugged:
		return harm{"a Conflict counts as success and the type is not watched, so a stale read loses this write", ends, quietly}
	case fate.MovesOn == model.Yes:
		return harm{"the pass goes on to save a state in which no later one repeats it, so a stale read loses this write", ends, "the pass ends, and the next one skips the write"}
	case !write.Read.Source.IsCached():
		return harm{"the error goes no further, so anyone else's write in between loses this one", ends, quietly}
	}
	return harm{"the error goes no further, so a stale read loses this write", ends, quietly}
}

// conflictFindings describes a write whose Conflict is dropped, returned or logged, once for each read that may lead to it. They have no fix yet.
func conflictFindings(pass *rule.Pass, write *model.Write) []rule.Finding {
	findings := []rule.Finding{conflictFinding(pass, write, write.Read)}
	for _, read := range write.Reads {
		if read != write.Read && read.Source.IsCached() == write.Read.Source.IsCached() {
			findings = append(findings, conflictFinding(pass, write, read))
		}
	}
	return findings
}

func conflictFinding(pass *rule.Pass, write *model.Write, from *model.Read) rule.Finding {
	fate, harm, object := write.Fate, harmOf(write), pass.Argument(write.Site, write.Read)
	read, written := "read", "written with no conflict retry"
	if write.Read.Source.IsCached() {
		read = "read from the cache"
	}
	if fate.Quieted && fate.Outcome == model.Logged {
		written = "written"
	}
	finding := rule.Finding{
		Kind: "returned", Site: write.Site, Origin: write.Read.Site,
		Message:  fmt.Sprintf("%s is %s (%s) and %s; %s", object, read, pass.Where(from.Site, write.Site), written, harm.consequence),
		Evidence: []rule.Evidence{rule.ReadEvidence(from), {Site: fate.End, Message: harm.end}},
		Path: &rule.Path{
			Steps:    []rule.Evidence{rule.ReadStep(from, ""), {Site: write.Site, Message: object + " is written, and the server answers with a Conflict"}},
			Premises: []flow.Premise{flow.Unless(flow.Missing(from))}, Write: write.Site, Ending: harm.ending,
		},
	}
	switch fate.Outcome {
	case model.Logged:
		finding.Path.Steps = append(finding.Path.Steps, rule.Evidence{Site: fate.End, Message: "the Conflict is logged as an error"})
	case model.Dropped:
		finding.Kind, finding.Path.Then = "dropped", dropSteps(fate)
		finding.IsMilder, finding.Path.IsRequired = !fate.IsLost(), true
		if fate.Holder.Func != write.Site.Func && !fate.Terminal {
			finding.Culprit = fate.Holder
		}
	}
	return finding
}

// dropSteps says what becomes of a dropped error.
func dropSteps(fate model.Fate) []rule.Evidence {
	var steps []rule.Evidence
	switch {
	case fate.Terminal:
	case len(fate.Complaints) > 0:
		steps = append(steps, rule.Evidence{Site: fate.End, Message: "the error is logged, and goes no further"})
	default:
		steps = append(steps, rule.Evidence{Site: fate.Holder, Message: "the error of this call is not passed on"})
	}
	if fate.MovesOn == model.Yes {
		steps = append(steps, rule.Evidence{Site: fate.MovedOn, Message: "this write saves a change to a field that was tested on the way to the failed one, so the next pass goes another way"})
	}
	return steps
}

// doubtAboutFirst returns why the first of two writes may have left the version as it was, or "".
func doubtAboutFirst(pass *rule.Pass, write secondWrite) string {
	first := write.Earlier.Site
	if write.Earlier.MayBeDry {
		return "the options of the write at " + first.Short() + " are not seen, and may ask for a dry run"
	}
	// An object that was read belongs to one cluster. One that is passed in may be meant for several.
	if write.Read == nil && first.Func == write.Site.Func && clientAt(pass, first) != clientAt(pass, write.Site) {
		return "the write at " + first.Short() + " goes through another client, which may be another cluster's"
	}
	return ""
}

// clientAt spells the variable or the field that the calls of a request start from.
func clientAt(pass *rule.Pass, site *model.Site) string {
	file := pass.File(site.File)
	if file == nil {
		return ""
	}
	client, _ := file.At(site.Pos).(ast.Expr)
	for {
		receiver, _, isCall := file.Method(client)
		if !isCall {
			return file.Text(client)
		}
		client = receiver
	}
}

// selfFinding describes a second write, whose version is from the given read on its path.
func selfFinding(pass *rule.Pass, write secondWrite, from *model.Read) rule.Finding {
	read := cmp.Or(write.Read, from)
	first := write.Earlier.Site
	if first.Pos == write.Site.Pos {
		// One helper made both writes, so the calls are what tells them apart.
		for first = range write.Earlier.Site.Chain() {
			if !slices.ContainsFunc(write.Site.Path(), func(s *model.Site) bool { return s.Pos == first.Pos }) {
				break
			}
		}
	}
	object, saved := pass.Argument(write.Site, read), pass.Argument(write.Earlier.Site, read)
	earlier, outcome := "write", "conflicts whenever that one changed anything"
	spending := saved + " is written with that version. Its new version does not reach " + object
	premises := []flow.Premise(nil)
	if write.Earlier.Call.Op == knowledge.Delete {
		earlier, outcome = "Delete", "conflicts, since a finalizer keeps the object and the Delete has changed it"
		spending, premises = "it is deleted, and stays under its finalizer with a new version, which Delete does not hand back", []flow.Premise{flow.Unless(flow.Deleting(from))}
	}
	return rule.Finding{
		Kind: "self", Site: write.Site, Origin: read.Site,
		Message:  fmt.Sprintf("%s still has the version that an earlier %s (%s) used up; this write %s", object, earlier, pass.Where(first, write.Site), outcome),
		Evidence: []rule.Evidence{rule.ReadEvidence(read), {Site: first, Message: "that version is first written here"}},
		Path: &rule.Path{
			Steps: []rule.Evidence{
				rule.ReadStep(from, ""),
				{Site: write.Earlier.Site, Message: spending},
				{Site: write.Site, Message: object + " is written with the old version, which the server refuses"},
			},
			Premises: premises, IsLongShot: write.Earlier.MayBeRefreshed,
		},
		Fix: func(b *fix.Builder) error { return carryVersion(b, write) },
	}
}
