// Package cachemutation finds changes to objects that belong to an informer's cache.
package cachemutation

import (
	_ "embed"
	"fmt"
	"slices"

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
var Rule = &rule.Rule{Name: "cachemutation", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	var changes []sharedChange
	var candidates []rule.Finding
	reads := map[model.Pos][]*model.Read{}
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, change := range o.changes {
			if change.Spared != "" {
				pass.Silent(change.Site, change.Spared)
				continue
			}
			if change.Read.MayBeCopy {
				pass.Unknown(change.Site, "the lister's origin is not seen, and the module has one of its own that makes copies")
				continue
			}
			changes, candidates = append(changes, change), append(candidates, findingOf(pass, change, reads))
		}
	}
	for i, stands := range pass.Confirm(candidates) {
		if !stands {
			continue
		}
		at, read := changes[i].Site.Pos, changes[i].Read
		if !slices.ContainsFunc(reads[at], func(other *model.Read) bool { return other.Site.Pos == read.Site.Pos }) {
			reads[at] = append(reads[at], read)
		}
		pass.Report(candidates[i])
	}
}

// findingOf describes a change. By the time that its fix is built, reads holds all that lead to each site.
func findingOf(pass *rule.Pass, change sharedChange, reads map[model.Pos][]*model.Read) rule.Finding {
	return rule.Finding{
		Site: change.Site, About: change.Read, Origin: change.Read.Site,
		Message: fmt.Sprintf("%s is the informer's own (%s) and is changed without DeepCopy; every reader of the cache sees the change, saved or not",
			rule.Object(change.Read), pass.Where(change.Read.Site, change.Site)),
		Evidence: []rule.Evidence{rule.ReadEvidence(change.Read)},
		Path: &rule.Path{
			Steps: []rule.Evidence{
				rule.ReadStep(change.Read, ""),
				{Site: change.Site, Message: pass.Quote(change.Site, "this") + " changes memory that " + rule.Object(change.Read) + " in the cache still uses"},
			},
			Premises: []flow.Premise{flow.Unless(flow.Missing(change.Read))}, IsLongShot: change.MayBeOther,
		},
		Fix: func(b *fix.Builder) error {
			b.Title("Deep-copy the object where it is read")
			for _, read := range reads[change.Site.Pos] {
				if err := copyAfter(b, read); err != nil {
					return err
				}
			}
			return nil
		},
	}
}
