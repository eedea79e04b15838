// Package notfound finds objects that are used although their read has found nothing.
package notfound

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "notfound", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "nil", Severity: config.Error},
	{Name: "empty", Severity: config.Error},
}}

// maxUses is the most uses of one read to which a path is looked for. The first that can happen ends the pass.
const maxUses = 4

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		tried := map[*model.Read]int{}
		for _, u := range o.uses {
			if pass.Result.IsOfOnePath() {
				pass.Report(rule.Finding{Kind: "nil", Site: u.site, Path: &rule.Path{}})
				pass.Report(rule.Finding{Kind: "empty", Site: u.site, Path: &rule.Path{}})
				continue
			}
			if tried[u.read] == maxUses {
				continue
			}
			tried[u.read]++
			if finding := findingOf(pass, u); pass.Confirm([]rule.Finding{finding})[0] {
				pass.Report(finding)
				tried[u.read] = maxUses
			}
		}
	}
}

func findingOf(pass *rule.Pass, u use) rule.Finding {
	missing := fmt.Sprintf("when %s is not found (%s)", rule.Object(u.read), pass.Where(u.read.Site, u.site))
	finding := rule.Finding{
		Kind: "empty", Site: u.site, Origin: u.read.Site, Evidence: []rule.Evidence{rule.ReadEvidence(u.read)},
		Message: missing + ", its variable stays empty, and " + u.harm,
		Fix:     func(b *fix.Builder) error { return endPass(b, u) },
	}
	if u.isNil {
		finding.Kind, finding.Message = "nil", missing+", the pointer to it is nil, and "+u.harm
	}
	finding.Path = &rule.Path{
		Steps:    []rule.Evidence{{Site: u.read.Site, Message: rule.Object(u.read) + " is not found"}, {Site: u.site, Message: u.harm}},
		Premises: []flow.Premise{flow.NotFound(u.read)}, IsLongShot: true,
	}
	return finding
}
