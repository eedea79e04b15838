// Package finalizeradd finds finalizers added without their guards.
package finalizeradd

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
var Rule = &rule.Rule{Name: "finalizeradd", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "duplicate", Severity: config.Error},
	{Name: "everypass", Severity: config.Error},
	{Name: "deleting", Severity: config.Error},
}}

func check(pass *rule.Pass) {
	var all []*addition
	for _, o := range engine.Observers[*observer](pass.Result) {
		all = append(all, o.additions...)
	}
	// One edit serves every way to a site, so it supplies what any of them lacks.
	sites, adds := map[model.Pos]*needs{}, map[*model.Read][]*addition{}
	for _, add := range all {
		adds[add.Read] = append(adds[add.Read], add)
	}
	for _, add := range all {
		if add.Root.TakesObject {
			pass.Unknown(add.Site, "its callers are not seen, and may hold the guards")
			continue
		}
		if sites[add.Site.Pos] == nil {
			sites[add.Site.Pos] = &needs{read: add.Read, write: add.Write, inReconcile: true}
		}
		need := sites[add.Site.Pos]
		need.note(add)
		need.repeated = need.repeated || len(adds[add.Read]) > 1
		need.calledTwice = need.calledTwice || slices.ContainsFunc(adds[add.Read], func(other *addition) bool {
			return other.Site.Pos == add.Site.Pos && !other.Site.IsSameWay(add.Site)
		})

		finding := rule.Finding{
			Site: add.Site, Evidence: []rule.Evidence{rule.ReadEvidence(add.Read)},
			Fix: func(b *fix.Builder) error { return need.supply(b, add) },
		}
		object := fmt.Sprintf("%s (%s)", rule.Object(add.Read), pass.Where(add.Read.Site, add.Site))
		switch {
		case add.Raw && add.Absent == model.No:
			finding.Kind = "duplicate"
			finding.Message = "a finalizer is appended to " + object + " with no membership test; each pass stores another copy"
		case add.Always:
			finding.Kind = "everypass"
			finding.Message = "a finalizer is added to " + object + " and written whether or not it was there; every reconcile makes a needless write that can conflict"
			finding.Evidence = append(finding.Evidence, rule.Evidence{Site: add.Write, Message: "written here"})
		case add.NotDeleting == model.No:
			finding.Kind = "deleting"
			finding.Message = "a finalizer is added to " + object + " with no deletion test; the API server refuses that write once the object is being deleted"
		case add.NotDeleting == model.Unknown || add.Absent == model.Unknown && (add.Raw || add.Write != nil):
			pass.Unknown(add.Site, add.Doubt)
			continue
		default:
			pass.Silent(add.Site, "the object is not being deleted, and nothing is written only to add the finalizer again")
			continue
		}
		pass.Report(finding)
	}
}
