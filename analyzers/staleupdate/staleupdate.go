// Package staleupdate finds writes of cached objects whose Conflict nothing handles.
package staleupdate

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "staleupdate", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "self", Severity: config.Error},
	{Name: "dropped", Severity: config.Error, Milder: config.Warning},
	{Name: "returned", Severity: config.Warning},
}}

func check(pass *rule.Pass) {
	for _, judged := range pass.Result.Judgements {
		if judged.Unhandled != model.Yes {
			pass.Silent(judged.Site, judged.Reason)
		}
	}
	isSelf := reportSecondWrites(pass)
	all := withConfirmedFates(pass, isSelf)
	writes := sortWrites(all, isSelf, pass.Config.Conflicts)
	var requeued []*model.Write
	for _, write := range all {
		outcome := write.Fate.Outcome
		isReturned := outcome == model.Returned || outcome == model.Logged
		switch {
		case isSelf[write], outcome != model.Dropped && !isReturned:
		case outcome == model.Dropped, write.Root.Role == model.Runnable:
			writes.report(pass, write)
		case pass.Config.Conflicts == config.Allow:
			pass.Silent(write.Site, "the configuration allows a returned Conflict")
		case writes.retriedFurtherOut[write]:
			pass.Silent(write.Site, "a reconciler further out retries the pass")
		case pass.Config.Conflicts == config.Requeue && write.Root.Role == model.Reconcile && outcome == model.Returned && write.Fate.Recognisable:
			requeued = append(requeued, write)
		default:
			writes.report(pass, write)
		}
	}
	reportPerReconcile(pass, requeued)
}

// reportSecondWrites reports the writes whose version an earlier one has used up, and returns them.
func reportSecondWrites(pass *rule.Pass) map[*model.Write]bool {
	earlier := map[*model.Write][]*earlierWrite{}
	for _, o := range engine.Observers[*observer](pass.Result) {
		maps.Copy(earlier, o.earlier)
	}
	var writes []*model.Write
	var candidates []rule.Finding
	for _, write := range pass.Result.Writes {
		for _, first := range earlier[write] {
			if cause := doubtAboutFirst(pass, secondWrite{write, first}); cause != "" {
				pass.Unknown(write.Site, cause)
				continue
			}
			// Which read has given the version depends on the path.
			for _, read := range write.Reads {
				writes, candidates = append(writes, write), append(candidates, selfFinding(pass, secondWrite{write, first}, read))
			}
		}
	}
	isSelf := map[*model.Write]bool{}
	for i, stands := range pass.Confirm(candidates) {
		if stands {
			pass.Report(candidates[i])
			// One path may be about a milder kind.
			isSelf[writes[i]] = !pass.Result.IsOfOnePath()
		}
	}
	return isSelf
}

// withConfirmedFates returns the writes. One whose Conflict no path is found to drop has its other fate.
func withConfirmedFates(pass *rule.Pass, isSelf map[*model.Write]bool) []*model.Write {
	writes := slices.Clone(pass.Result.Writes)
	var open []int
	for i, write := range writes {
		if move := write.Fate.Move; move != nil && leadsBack(pass, move) {
			weaker := *write
			weaker.Fate.MovesOn, writes[i] = model.Unknown, &weaker
		}
		if write.Fate.Outcome == model.Dropped && !isSelf[write] {
			open = append(open, i)
		}
	}
	for len(open) > 0 {
		var again []int
		for _, i := range unconfirmed(pass, writes, open) {
			weaker := *writes[i]
			writes[i] = &weaker
			// A path may drop the Conflict, and still not come to the save that makes the loss certain.
			if weaker.Fate.IsLost() && !weaker.Fate.IsEventless {
				weaker.Fate.MovesOn, again = model.Unknown, append(again, i)
				continue
			}
			weaker.Fate = weaker.Otherwise
			if weaker.Fate.Outcome == model.Dropped {
				weaker.Fate.Outcome = model.Unresolved
			}
		}
		open = again
	}
	return writes
}

// unconfirmed returns those of some indexes whose write has no candidate that stands.
func unconfirmed(pass *rule.Pass, writes []*model.Write, indexes []int) []int {
	var of []int
	var candidates []rule.Finding
	for _, i := range indexes {
		for _, candidate := range conflictFindings(pass, writes[i]) {
			of, candidates = append(of, i), append(candidates, candidate)
		}
	}
	isConfirmed := map[int]bool{}
	for k, stands := range pass.Confirm(candidates) {
		isConfirmed[of[k]] = isConfirmed[of[k]] || stands
	}
	return slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return isConfirmed[i] })
}

func (s sorted) report(pass *rule.Pass, write *model.Write) {
	for _, finding := range conflictFindings(pass, write) {
		finding.SharedAs, finding.Fix = s.sharedAs(write), func(b *fix.Builder) error { return s.retry(b, write) }
		pass.Report(finding)
	}
}

func reportPerReconcile(pass *rule.Pass, writes []*model.Write) {
	evidence, inRoot := map[*model.Root][]rule.Evidence{}, map[*model.Root][]*model.Write{}
	for _, write := range writes {
		inRoot[write.Root] = append(inRoot[write.Root], write)
		evidence[write.Root] = append(evidence[write.Root], rule.Evidence{Site: write.Site, Message: "a cached object is written here"})
	}
	for _, write := range writes {
		root := write.Root.Site
		pass.Report(rule.Finding{
			Kind: "returned", Site: root, Evidence: evidence[write.Root],
			Message: fmt.Sprintf("a Conflict from writing a cached object (%s) is returned as an error; a stale read fails this reconcile with a 409",
				pass.Where(write.Site, root)),
			Fix: func(b *fix.Builder) error { return retryPass(b, inRoot[write.Root]) },
		})
	}
}
