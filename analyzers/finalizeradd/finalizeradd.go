// Package finalizeradd finds finalizers added without their guards.
package finalizeradd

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
var Rule = &rule.Rule{Name: "finalizeradd", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "duplicate", Severity: config.Error},
	{Name: "everypass", Severity: config.Error},
	{Name: "deleting", Severity: config.Error},
}}

func check(pass *rule.Pass) {
	var all []*addition
	adds := map[*model.Read][]*addition{}
	for _, o := range engine.Observers[*observer](pass.Result) {
		// The path that shows a guarded add's needless write does not come to the add.
		for _, write := range o.idle {
			pass.Report(rule.Finding{Kind: "everypass", Site: write, Path: &rule.Path{}})
		}
		for _, add := range o.additions {
			adds[add.Read] = append(adds[add.Read], add)
			if add.Root.TakesObject {
				pass.Unknown(add.Site, "its callers are not seen, and may hold the guards")
			} else {
				all = append(all, add)
			}
		}
	}
	// One edit serves every way to a site, so it supplies what any of them lacks.
	sites := map[model.Pos]*needs{}
	for i, findings := range confirmed(pass, all) {
		add := all[i]
		if sites[add.Site.Pos] == nil {
			sites[add.Site.Pos] = &needs{read: add.Read, write: add.Write, inReconcile: true}
		}
		need := sites[add.Site.Pos]
		need.note(add)
		need.repeated = need.repeated || len(adds[add.Read]) > 1
		need.calledTwice = need.calledTwice || slices.ContainsFunc(adds[add.Read], func(other *addition) bool {
			return other.Site.Pos == add.Site.Pos && !other.Site.IsSameWay(add.Site)
		})
		for _, finding := range findings {
			finding.Fix = func(b *fix.Builder) error { return need.supply(b, add) }
			pass.Report(finding)
		}
	}
}

// confirmed returns the findings that stand for each add. A guard that no path is found to lack becomes unknown, so that no fix supplies it.
func confirmed(pass *rule.Pass, adds []*addition) [][]rule.Finding {
	var candidates []rule.Finding
	var of []int
	for i, add := range adds {
		found := candidatesOf(pass, add)
		candidates, of = append(candidates, found...), append(of, slices.Repeat([]int{i}, len(found))...)
		if len(found) == 0 {
			explainSilence(pass, add)
		}
	}
	findings := make([][]rule.Finding, len(adds))
	for i, stands := range pass.Confirm(candidates) {
		switch add := adds[of[i]]; {
		case stands:
			findings[of[i]] = append(findings[of[i]], candidates[i])
		case candidates[i].Kind == "deleting":
			add.NotDeleting = model.Unknown
		default:
			add.Always = false
			if !add.IsGuarded {
				add.Absent = model.Unknown
			}
		}
	}
	return findings
}

func explainSilence(pass *rule.Pass, add *addition) {
	if add.NotDeleting == model.Unknown || add.Absent == model.Unknown && (add.Raw || add.Write != nil) {
		pass.Unknown(add.Site, add.Doubt)
		return
	}
	if add.isChecked && !add.isTested && add.Absent == model.No && add.Write != nil {
		pass.Unknown(add.Site, "the add has no test for the finalizer, but a test of the status may skip it")
		return
	}
	staying := "the object is not being deleted"
	if add.DeletionTest != nil {
		staying = "the test at " + add.DeletionTest.Short() + " shows that " + staying
	}
	pass.Silent(add.Site, staying+", and nothing is written only to add the finalizer again")
}

// candidatesOf returns each kind that fits an add, once for each write that may follow.
func candidatesOf(pass *rule.Pass, add *addition) []rule.Finding {
	var candidates []rule.Finding
	object := fmt.Sprintf("%s (%s)", rule.Object(add.Read), pass.Where(add.Read.Site, add.Site))
	propose := func(kind, message string, denied flow.Guard, state string, writes []*model.Site, outcome string) {
		if len(writes) == 0 {
			writes = []*model.Site{nil} // code that is not seen may save it
		}
		for _, write := range writes {
			candidates = append(candidates, rule.Finding{
				Kind: kind, Site: add.Site, Origin: add.Read.Site, Message: message,
				Evidence: []rule.Evidence{rule.ReadEvidence(add.Read), {Site: write, Message: "written here"}},
				Path: &rule.Path{
					Steps:    []rule.Evidence{rule.ReadStep(add.Read, state), {Site: add.Site, Message: "the finalizer is added"}, {Site: write, Message: outcome}},
					Premises: []flow.Premise{flow.Unless(denied)},
				},
			})
		}
	}
	lacks := flow.LacksFinalizer(add.Read, add.Name)
	if add.Raw && add.Absent == model.No {
		propose("duplicate", "a finalizer is appended to "+object+" with no membership test; each pass stores another copy",
			lacks, "has the finalizer already", add.SavedBy, "it is written with a second copy")
	}
	if add.Always {
		propose("everypass", "a finalizer is added to "+object+" and written whether or not it was there; every reconcile makes a needless write that can conflict",
			lacks, "has the finalizer already", []*model.Site{add.Write}, "it is written, though nothing has changed")
		if path := candidates[len(candidates)-1].Path; add.IsGuarded {
			path.Steps, path.Witness = slices.Delete(path.Steps, 1, 2), add.Write
		}
	}
	if add.NotDeleting == model.No {
		propose("deleting", "a finalizer is added to "+object+" with no deletion test; the API server refuses that write once the object is being deleted",
			flow.NotDeleting(add.Read), "is being deleted", add.SavedBy, "it is written, and the server refuses a new finalizer")
	}
	return candidates
}
