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
	{Name: "dropped", Severity: config.Error},
	{Name: "returned", Severity: config.Warning},
}}

func check(pass *rule.Pass) {
	earlier := map[*model.Write]*earlierWrite{}
	for _, o := range engine.Observers[*observer](pass.Result) {
		maps.Copy(earlier, o.earlier)
	}
	writes := sortWrites(pass.Result.Writes, earlier, pass.Config.Conflicts)
	for _, judged := range pass.Result.Judgements {
		if judged.Unhandled != model.Yes {
			pass.Silent(judged.Site, judged.Reason)
		}
	}
	var requeued []*model.Write
	for _, write := range pass.Result.Writes {
		switch outcome := write.Fate.Outcome; {
		case earlier[write] != nil:
			reportSelf(pass, secondWrite{write, earlier[write]})
		case outcome == model.Dropped && write.Fate.Terminal:
			writes.report(pass, write, "dropped", "the error is terminal, so a Conflict loses this write", "the error is not retried from here")
		case outcome == model.Dropped && write.Fate.Shrugged:
			writes.report(pass, write, "dropped", "a Conflict counts as success and the type is not watched, so a stale read loses this write", "the error ends here")
		case outcome == model.Dropped && write.Fate.MovesOn == model.Yes:
			writes.report(pass, write, "dropped", "the pass goes on to save a state in which no later one repeats it, so a stale read loses this write", "the error ends here")
		case outcome == model.Dropped && !write.Read.Source.IsCached():
			writes.report(pass, write, "dropped", "the error goes no further, so anyone else's write in between loses this one", "the error ends here")
		case outcome == model.Dropped:
			writes.report(pass, write, "dropped", "the error goes no further, so a stale read loses this write", "the error ends here")
		case outcome != model.Returned && outcome != model.Logged:
		case write.Root.Role == model.Runnable:
			writes.report(pass, write, "returned", "a stale read stops the whole manager with a 409", "the Conflict is returned here")
		case pass.Config.Conflicts == config.Allow:
			pass.Silent(write.Site, "the configuration allows a returned Conflict")
		case writes.retriedFurtherOut[write]:
			pass.Silent(write.Site, "a reconciler further out retries the pass")
		case pass.Config.Conflicts == config.Requeue && write.Root.Role == model.Reconcile && outcome == model.Returned && write.Fate.Recognisable:
			requeued = append(requeued, write)
		case outcome == model.Logged:
			writes.report(pass, write, "returned", "a stale read logs a 409 as an error and repeats this reconcile", "the Conflict is logged as an error here")
		default:
			writes.report(pass, write, "returned", "a stale read fails this reconcile with a 409", "the Conflict is returned here")
		}
	}
	reportPerReconcile(pass, requeued)
}

func (s sorted) report(pass *rule.Pass, write *model.Write, kind, consequence, end string) {
	read := "read"
	if write.Read.Source.IsCached() {
		read = "read from the cache"
	}
	written := "written with no conflict retry"
	if write.Fate.Quieted && write.Fate.Outcome == model.Logged {
		written, consequence = "written", "the pass is retried, but a stale read still reports a 409 as an error"
	}
	pass.Report(rule.Finding{
		Kind: kind, Site: write.Site,
		Message: fmt.Sprintf("%s is %s (%s) and %s; %s",
			pass.Argument(write.Site, write.Read), read, pass.Where(write.Read.Site, write.Site), written, consequence),
		Evidence: []rule.Evidence{rule.ReadEvidence(write.Read), {Site: write.Fate.End, Message: end}},
		SharedAs: s.sharedAs(write),
		Fix:      func(b *fix.Builder) error { return s.retry(b, write) },
	})
}

func reportSelf(pass *rule.Pass, write secondWrite) {
	first := write.Earlier.Site
	if first.Pos == write.Site.Pos {
		// One helper made both writes, so the calls are what tells them apart.
		for first = range write.Earlier.Site.Chain() {
			if !slices.ContainsFunc(write.Site.Path(), func(s *model.Site) bool { return s.Pos == first.Pos }) {
				break
			}
		}
	}
	pass.Report(rule.Finding{
		Kind: "self", Site: write.Site,
		Message: fmt.Sprintf("%s still has the version that an earlier write (%s) used up; this write conflicts whenever that one changed anything",
			pass.Argument(write.Site, write.Read), pass.Where(first, write.Site)),
		Evidence: []rule.Evidence{rule.ReadEvidence(write.Read), {Site: first, Message: "that version is first written here"}},
		Fix:      func(b *fix.Builder) error { return carryVersion(b, write) },
	})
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
