// Package emptypatch finds merge patches whose base equals the patched object.
package emptypatch

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "emptypatch", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	var patches []*sentPatch
	for _, o := range engine.Observers[*observer](pass.Result) {
		patches = append(patches, o.patches...)
	}
	// A patch that has content on some way through the code is empty on others by design.
	works := map[model.Pos]bool{}
	for _, patch := range patches {
		works[patch.Site.Pos] = works[patch.Site.Pos] || !patch.SameObject && patch.LateCopy == nil
	}
	for _, patch := range patches {
		finding := rule.Finding{
			Site:     patch.Site,
			Evidence: []rule.Evidence{{Site: patch.FirstChange, Message: "changed here"}, {Site: patch.Sent, Message: "sent here"}},
			Fix:      func(b *fix.Builder) error { return copyFirst(b, patch) },
		}
		base := rule.Evidence{Site: patch.LateCopy, Message: "the base of the patch is copied, with that change"}
		switch {
		case patch.SameObject:
			base = rule.Evidence{Site: patch.Site, Message: "the object itself, and not a copy, becomes the base of the patch"}
			finding.Message = "the base of the patch is the patched object itself; the patch is empty and saves nothing"
		case !works[patch.Site.Pos]:
			finding.Message = fmt.Sprintf("the base of the patch is copied (%s) after the last change; the patch is empty and saves nothing",
				pass.Where(patch.LateCopy, patch.Site))
			finding.Evidence = append(finding.Evidence, rule.Evidence{Site: patch.LateCopy, Message: "copied here"})
		default:
			pass.Silent(patch.Site, "the base is another object, and a change may lie between the two")
			continue
		}
		finding.Path = &rule.Path{Steps: []rule.Evidence{
			{Site: patch.FirstChange, Message: "the object is changed"}, base, {Site: patch.Sent, Message: "the patch is sent, and has no difference in it"},
		}}
		pass.Report(finding)
	}
}
