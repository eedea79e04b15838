// Package templateassign finds replacements of a live pod template's metadata.
package templateassign

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/foreign"
	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "templateassign", Page: page, Survey: keys.Survey, Check: check, Kinds: []rule.Kind{
	{Severity: config.Error, Milder: config.Warning},
}}

func check(pass *rule.Pass) {
	observed := keys.Observed(pass.Result)
	groups := foreign.Sort(observed)
	keys.NoteReflections(pass)
	for _, spared := range observed.SparedAssignments {
		pass.Silent(spared.Site, spared.Cause)
	}
	for _, replacement := range observed.Replacements {
		part := replacement.Part
		if !part.Template {
			continue
		}
		if replacement.Saved == nil {
			pass.Silent(replacement.Site, "the live keys are put back, or the object is not saved")
			continue
		}
		action, lost := "this replaces its "+part.Describe(), "keys that others wrote, such as kubectl's restartedAt, are stripped"
		finding := rule.Finding{
			Site: replacement.Site, Origin: replacement.Read.Site,
			SharedAs: groups.Of(replacement.Subject).Key, Fix: groups.Of(replacement.Subject).Fix,
		}
		if replacement.ByVersion {
			action = "a fresh object is written over it"
		}
		if part.Annotations == "" {
			finding.IsMilder, lost = true, "labels that others wrote are stripped"
		}
		if replacement.IsBehindStamp {
			finding.IsMilder, lost = true, lost+" whenever the stamp that it is compared by has changed"
		}
		finding.Message = fmt.Sprintf("%s is live (%s) and %s; %s",
			rule.Object(replacement.Read), pass.Where(replacement.Read.Site, replacement.Site), action, lost)
		for _, save := range replacement.Saves {
			finding.Evidence = []rule.Evidence{rule.ReadEvidence(replacement.Read), {Site: save, Message: "saved here"}}
			finding.Path = replacement.PathTo(save, false)
			pass.Report(finding)
		}
	}
}
