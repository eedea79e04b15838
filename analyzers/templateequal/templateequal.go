// Package templateequal finds exact comparisons of a live pod template's metadata.
package templateequal

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/foreign"
	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "templateequal", Page: page, Survey: keys.Survey, Check: check, Kinds: []rule.Kind{
	{Severity: config.Error, Milder: config.Warning},
}}

func check(pass *rule.Pass) {
	observed := keys.Observed(pass.Result)
	groups := foreign.Sort(observed)
	keys.NoteReflections(pass)
	for _, spared := range observed.SparedComparisons {
		pass.Silent(spared.Site, spared.Cause)
	}
	for _, comparison := range observed.Comparisons {
		part := comparison.Part
		if !part.Template {
			continue
		}
		if !comparison.Exact {
			pass.Silent(comparison.Site, "the comparison is filtered, or has the live keys on both sides")
			continue
		}
		if comparison.HasOptions && !isExactWithOptions(pass, comparison) {
			continue
		}
		if len(comparison.Actions) == 0 && comparison.Root.Role == model.Library {
			pass.Unknown(comparison.Site, "what its callers do with the answer is not seen")
			continue
		}
		if len(comparison.Actions) == 0 {
			pass.Silent(comparison.Site, "no change to a workload of that type follows")
			continue
		}
		if file := pass.File(comparison.Site.File); file != nil && isOnlyLogged(file, file.At(comparison.Site.Pos)) {
			pass.Silent(comparison.Site, "its answer is only logged")
			continue
		}
		finding := rule.Finding{
			Site: comparison.Site,
			Message: fmt.Sprintf("%s is live (%s) and an exact comparison covers its %s; a key that someone else adds looks like drift on every pass",
				rule.Object(comparison.Read), pass.Where(comparison.Read.Site, comparison.Site), part.Describe()),
			Evidence: []rule.Evidence{rule.ReadEvidence(comparison.Read)},
			Fix:      func(b *fix.Builder) error { return groups.Of(comparison.Subject).Relax(b, comparison) },
		}
		if group := groups.Of(comparison.Subject); group.Merges(comparison) {
			finding.SharedAs, finding.Fix = group.Key, group.Fix
		}
		finding.IsMilder = part.Annotations == ""
		if !part.IsMap() && kube.ShortName(part.Path) != kube.Meta {
			finding.Message += ", and server defaults may differ even once that is fixed"
		}
		for _, action := range comparison.Actions {
			finding.Path = comparison.PathTo(pass, action)
			pass.Report(finding)
		}
	}
}

// isExactWithOptions says why not, if a comparison is not known to be.
func isExactWithOptions(pass *rule.Pass, comparison *keys.Comparison) bool {
	answer := optionsKeepKeys(pass, comparison)
	switch answer {
	case model.No:
		pass.Silent(comparison.Site, "an option leaves the keys out")
	case model.Unknown:
		pass.Unknown(comparison.Site, "one of its options may leave the keys out")
	}
	return answer == model.Yes
}
