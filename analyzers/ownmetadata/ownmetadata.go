// Package ownmetadata finds an object's own metadata being compared exactly and replaced.
package ownmetadata

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/foreign"
	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "ownmetadata", Page: page, Survey: keys.Survey, Check: check, Kinds: []rule.Kind{
	{Severity: config.Error, Milder: config.Warning},
}}

func check(pass *rule.Pass) {
	observed := keys.Observed(pass.Result)
	groups := foreign.Sort(observed)
	for _, replacement := range observed.Replacements {
		part, compared := replacement.Part, replacement.Compared
		if part.Template {
			continue
		}
		if compared == nil && !replacement.IsComparedByUpsert() || replacement.Saved == nil {
			pass.Silent(replacement.Site, "no exact comparison leads up to it, or the replacement is not saved")
			continue
		}
		// CreateOrUpdate and CreateOrPatch compare the whole object with what they have read.
		comparedAt, comparesAnnotations := replacement.Saved, true
		if compared != nil {
			comparedAt, comparesAnnotations = compared.Site, compared.Part.Annotations != ""
		}
		isMilder, consequence := true, "a key that someone else adds is stripped, and fought over if they add it again"
		if replacement.Read.Type == kube.Deployment && part.Annotations != "" && comparesAnnotations {
			isMilder, consequence = false, "the deployment controller keeps writing its revision back, so this loops on any cluster"
		}
		finding := rule.Finding{
			Site: replacement.Site, IsMilder: isMilder,
			Message: fmt.Sprintf("%s's %s are compared exactly (%s) and replaced; %s", rule.Object(replacement.Read),
				strings.Replace(part.Describe(), "metadata", "labels and annotations", 1), pass.Where(comparedAt, replacement.Site), consequence),
			Evidence: []rule.Evidence{
				rule.ReadEvidence(replacement.Read),
				{Site: comparedAt, Message: "compared here"},
				{Site: replacement.Saved, Message: "saved here"},
			},
			SharedAs: groups.Of(replacement.Subject).Key, Fix: groups.Of(replacement.Subject).Fix,
		}
		for _, save := range replacement.Saves {
			finding.Path = replacement.PathTo(save, compared != nil)
			pass.Report(finding)
		}
	}
}
