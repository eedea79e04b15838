// Package cachemutation finds changes to objects that belong to an informer's cache.
package cachemutation

import (
	_ "embed"
	"fmt"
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
var Rule = &rule.Rule{Name: "cachemutation", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	reads := map[model.Pos][]*model.Read{}
	var changes []sharedChange
	for _, o := range engine.Observers[*observer](pass.Result) {
		changes = append(changes, o.changes...)
	}
	for _, change := range changes {
		if change.Spared != "" {
			pass.Silent(change.Site, change.Spared)
			continue
		}
		at := change.Site.Pos
		if !slices.ContainsFunc(reads[at], func(read *model.Read) bool { return read.Site.Pos == change.Read.Site.Pos }) {
			reads[at] = append(reads[at], change.Read)
		}
		pass.Report(rule.Finding{
			Site: change.Site, About: change.Read,
			Message: fmt.Sprintf("%s is the informer's own (%s) and is changed without DeepCopy; every reader of the cache sees the change, saved or not",
				rule.Object(change.Read), pass.Where(change.Read.Site, change.Site)),
			Evidence: []rule.Evidence{rule.ReadEvidence(change.Read)},
			Fix: func(b *fix.Builder) error {
				b.Title("Deep-copy the object where it is read")
				for _, read := range reads[at] {
					if err := copyAfter(b, read); err != nil {
						return err
					}
				}
				return nil
			},
		})
	}
}
