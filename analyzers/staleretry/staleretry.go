// Package staleretry finds conflict retries that cannot do their job.
package staleretry

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/conflict"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "staleretry", Page: page, Check: check, Kinds: []rule.Kind{
	{Name: "hidden", Severity: config.Error, Milder: config.Warning},
	{Name: "noreread", Severity: config.Error},
	{Name: "cached", Severity: config.Note},
}}

func check(pass *rule.Pass) {
	for _, write := range pass.Result.Writes {
		retry := write.Retry
		if retry == nil {
			continue
		}
		if retry.After.Quieted && retry.After.Outcome == model.Handled && retry.Flattened == nil && !retry.Overwritten {
			pass.Silent(write.Site, "the whole pass is retried, and reads again whatever its loops do")
			continue
		}
		object := pass.Argument(write.Site, write.Read)
		finding := rule.Finding{Site: write.Site}
		switch {
		case retry.Flattened != nil:
			finding.Kind, finding.Fix = "hidden", func(b *fix.Builder) error { return showConflict(b, write) }
			finding.Message = fmt.Sprintf("the error from writing %s is turned into text (%s); the retry never sees a Conflict and stops after one attempt",
				object, pass.Where(retry.Flattened, write.Site))
			finding.Evidence = []rule.Evidence{{Site: retry.Flattened, Message: "the error loses its type here"}}
			// The text may still fail the pass, and then the queue does what the loop was meant to.
			finding.IsMilder = retry.After.Outcome != model.Dropped
		case retry.Overwritten:
			finding.Kind, finding.Fix = "hidden", func(*fix.Builder) error { return errOverwritten }
			finding.Message = fmt.Sprintf("the attempt does not return the error from writing %s; the retry never sees a Conflict and stops after one attempt", object)
		case retry.SameVersion:
			finding.Kind, finding.Fix = "noreread", func(b *fix.Builder) error { return retryPass(b, write) }
			finding.Message = object + " is not read again between attempts; every retry sends the version that just conflicted"
			if write.Read != nil {
				finding.Evidence = []rule.Evidence{rule.ReadEvidence(write.Read)}
			}
		case retry.CachedRead != nil && retry.IsSlow == model.Unknown:
			pass.Unknown(write.Site, "the loop may wait long enough for the cache to catch up")
			continue
		case retry.CachedRead != nil && retry.IsSlow == model.Yes:
			pass.Silent(write.Site, "the loop waits long enough for the cache to catch up")
			continue
		case retry.CachedRead != nil:
			finding.Kind, finding.Fix = "cached", func(b *fix.Builder) error { return conflict.Reread(b, write) }
			finding.Message = fmt.Sprintf("each attempt reads %s from the cache (%s); while the cache lags, every retry sends the same stale version",
				object, pass.Where(retry.CachedRead.Site, write.Site))
			finding.Evidence = []rule.Evidence{rule.ReadEvidence(retry.CachedRead)}
		default:
			pass.Silent(write.Site, "each attempt reads from the API server, or may do so in code that cannot be seen")
			continue
		}
		if finding.Kind != "cached" {
			finding.Path = pathOf(write, object)
		}
		finding.Evidence = append(finding.Evidence, rule.Evidence{Site: retry.Loop, Message: "retried here"})
		pass.Report(finding)
	}
}

// pathOf returns the way to the first attempt. What follows its Conflict holds on every path from there.
func pathOf(write *model.Write, object string) *rule.Path {
	then := rule.Evidence{Site: write.Site, Message: "the next attempt has not read " + object + " again, and sends the same version"}
	switch retry := write.Retry; {
	case retry.Flattened != nil:
		then = rule.Evidence{Site: retry.Flattened, Message: "the error is turned into text, so the retry sees no Conflict and stops"}
	case retry.Overwritten:
		then = rule.Evidence{Site: retry.Loop, Message: "the attempt ends without that error, so the retry stops"}
	}
	return &rule.Path{
		Steps: []rule.Evidence{rule.ReadStep(write.Read, ""), {Site: write.Site, Message: object + " is written in a retry, and the server answers with a Conflict"}},
		Write: write.Site, Then: []rule.Evidence{then}, IsRequired: true,
	}
}
