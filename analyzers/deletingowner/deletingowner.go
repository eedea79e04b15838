// Package deletingowner finds children that are created while their owner is being deleted.
package deletingowner

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/ownership"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "deletingowner", Page: page, RestsOnMain: true, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "workload", Severity: config.Warning},
	{Name: "other", Severity: config.Note},
}}

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, r := range o.reconcilers {
			judge(pass, o.root, r)
		}
	}
}

// judge reports the first creation of the gravest kind that a deletion can come to.
func judge(pass *rule.Pass, root *model.Root, r *reconciler) {
	var workloads, others []rule.Finding
	for _, c := range r.creations {
		switch {
		case !isWatched(pass, root, r.primary, c.Child):
			pass.Silent(c.site, "no watch is seen that starts a pass when this child is deleted")
		case c.Controls == model.Unknown:
			pass.Unknown(c.site, "it is not known whether the owner is this child's controller")
		case c.doubt != "":
			pass.Unknown(c.site, c.doubt)
		case holdsUpDeletion(c.Child, pass.Result.Program.Workloads):
			workloads = append(workloads, findingOf(pass, r, c))
		default:
			others = append(others, findingOf(pass, r, c))
		}
	}
	for _, candidate := range slices.Concat(workloads, others) {
		if !pass.Confirm([]rule.Finding{candidate})[0] {
			continue
		}
		pass.Report(candidate)
		// One path may be steered to any of them.
		if !pass.Result.IsOfOnePath() {
			return
		}
	}
}

func findingOf(pass *rule.Pass, r *reconciler, c *creation) rule.Finding {
	kind, outcome := "other", "a foreground deletion creates it again"
	if holdsUpDeletion(c.Child, pass.Result.Program.Workloads) {
		kind, outcome = "workload", "a foreground deletion keeps creating it again, and may never end"
	}
	child := kube.ShortName(c.Type)
	return rule.Finding{
		Kind: kind, Site: c.site,
		Message: fmt.Sprintf("this %s is created with no test that its owner, %s (%s), is not being deleted; %s",
			child, rule.Object(r.primary), pass.Where(r.primary.Site, c.site), outcome),
		Evidence: []rule.Evidence{{Site: r.primary.Site, Message: "the owner is read here"}},
		Path: &rule.Path{
			Steps:    []rule.Evidence{rule.ReadStep(r.primary, "is being deleted"), {Site: c.site, Message: "a " + child + " that it owns is created"}},
			Premises: []flow.Premise{flow.Unless(flow.NotDeleting(r.primary))}, IsRequired: true,
		},
		Fix: func(b *fix.Builder) error { return endPassIfDeleting(b, r, c.site) },
	}
}

// holdsUpDeletion reports whether the owner waits for a child, and that takes long enough to go for a pass to replace it.
func holdsUpDeletion(c *ownership.Child, workloads kube.Workloads) bool {
	_, isBuiltIn := kube.GroupOf(program.PackageOf(c.Type))
	return c.Blocks == model.Yes && (!isBuiltIn || kube.RunsOnce(c.Type) || workloads.Has(c.Type))
}

// isWatched reports whether the deletion of a child is seen to start a pass for its owner, if that may be its controller.
func isWatched(pass *rule.Pass, root *model.Root, primary *model.Read, made *ownership.Child) bool {
	child, mayControl := made.Type, made.Controls != model.No
	if child == "" || kube.IsUntyped(child) {
		return false
	}
	startsPass := func(w *model.Watch) bool {
		return w.Verb == "owns" && w.Type == child && !w.DropsDeletes && (mayControl || w.IsForAnyOwner)
	}
	if controllers := pass.Result.Link.ControllersOf(root); len(controllers) > 0 {
		return slices.ContainsFunc(controllers, func(c *model.Controller) bool { return !c.DropsDeletes && slices.ContainsFunc(c.Watches, startsPass) })
	}
	// Nothing ties an informer's handler to a work queue, but for being in the package of the code that the queue runs.
	return mayControl && slices.ContainsFunc(pass.Result.Link.DeleteHandlers, func(h model.DeleteHandler) bool {
		return h.Type == child && slices.ContainsFunc(h.Site.Path()[max(len(h.Site.Path())-2, 0):], func(s *model.Site) bool { return s.Package == primary.Site.Package })
	})
}
