// Package deadwatch finds watches whose predicates drop the updates that they are there for.
package deadwatch

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "deadwatch", Page: page, RestsOnMain: true, Needs: &rule.Needs{}, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "deletion", Severity: config.Error},
	{Name: "never", Severity: config.Error},
	{Name: "partial", Severity: config.Warning},
}}

func check(pass *rule.Pass) {
	if pass.Result.IsOfOnePath() {
		return
	}
	for _, controller := range pass.Result.Link.Controllers {
		for _, watch := range controller.Watches {
			if filter, isNarrow := narrowest(controller.FiltersOf(watch)); isNarrow && !watch.IsChannel {
				judge(pass, filtered{controller, watch, filter})
			}
		}
	}
}

// filtered is a watch, with the predicate that asks most of an update.
type filtered struct {
	controller *model.Controller
	*model.Watch
	filter model.Filter
}

// narrowest reports false if none is shown to need a change, or one drops all updates on purpose.
func narrowest(filters []model.Filter) (found model.Filter, isNarrow bool) {
	for _, filter := range filters {
		if filter.PassesNone {
			return found, false
		}
		if filter.Needs != 0 && (found.Needs == 0 || filter.Needs == model.NewGeneration) {
			found = filter
		}
	}
	return found, found.Needs != 0
}

// passing returns the changes of which an update can have one.
func (w filtered) passing() model.Changes {
	if row, _ := kube.BuiltInOf(w.Type); row.LacksGeneration {
		return w.filter.Needs &^ model.NewGeneration
	}
	return w.filter.Needs
}

func judge(pass *rule.Pass, w filtered) {
	name := kube.ShortName(w.Type)
	finding := rule.Finding{Site: w.Site, Fix: func(b *fix.Builder) error { return letThrough(b, w) }}
	finding.Evidence = []rule.Evidence{{Site: w.filter.Site, Message: "the predicate is given here"}}
	cause := fmt.Sprintf("the predicate (%s) needs a new generation, and a %s has none", pass.Where(w.filter.Site, w.Site), name)
	isDead, removal := w.passing() != w.filter.Needs, waitingRemoval(pass, w)
	switch {
	case w.Type == "" || kube.IsUntyped(w.Type):
		pass.Unknown(w.Site, "the kind that it watches is chosen at run time, and may have no generation")
		return
	case w.passing()&model.NewGeneration != 0:
		pass.Silent(w.Site, "a change to the spec of a "+name+" raises its generation, and so does its deletion")
		return
	case w.hasSibling():
		pass.Silent(w.Site, "another watch of the controller may pass the updates of a "+name)
		return
	case w.Verb == "owns" && !isMade(pass, w):
		pass.Unknown(w.Site, "the predicate drops each update of a "+name+", but the reconciler is not seen to make and own one")
		return
	case removal != nil:
		if !isDead {
			cause = fmt.Sprintf("the predicate (%s) only passes a change of labels or annotations", pass.Where(w.filter.Site, w.Site))
		}
		finding.Kind, finding.Message = "deletion", cause+"; its deletion starts no pass, so the finalizer stays and it hangs in Terminating"
		finding.Evidence = append(finding.Evidence, rule.Evidence{Site: removal, Message: "the finalizer is removed here"})
	case isDead && w.passing() == 0 && w.Verb != "owns":
		finding.Kind, finding.Message = "never", cause+"; no change to one starts a pass"
	case isDead && w.passing() == 0:
		finding.Kind, finding.Message = "partial", cause+"; an edit of an owned one is not put right until something else starts a pass"
	case isDead && (w.Type == kube.ConfigMap || w.Type == kube.Secret):
		finding.Kind, finding.Message = "partial", cause+"; a change to its data starts no pass"
	default:
		pass.Silent(w.Site, "changes of labels or annotations pass, and may be all that matters")
		return
	}
	pass.Report(finding)
}

// hasSibling reports whether another watch of the controller may let updates of the same kind through.
func (w filtered) hasSibling() bool {
	return slices.ContainsFunc(w.controller.Watches, func(other *model.Watch) bool {
		filter, isNarrow := narrowest(w.controller.FiltersOf(other))
		return other.Site.Pos != w.Site.Pos && other.Type == w.Type && (!isNarrow || filter.Needs != w.filter.Needs)
	})
}

// clusterWide holds the kinds without a generation that a namespaced primary cannot own.
var clusterWide = []string{"Namespace", "Node", "PersistentVolume", "StorageClass", "ClusterRole", "ClusterRoleBinding"}

// isMade reports whether a watch by owner is seen to have any objects.
func isMade(pass *rule.Pass, w filtered) bool {
	return slices.ContainsFunc(engine.Observers[*observer](pass.Result), func(o *observer) bool {
		if o.root == nil || !slices.Contains(pass.Result.Link.ControllersOf(o.root), w.controller) {
			return false
		}
		mayBeOwned := slices.Contains(o.owned, w.Type) || !slices.Contains(clusterWide, kube.ShortName(w.Type))
		return mayBeOwned && slices.Contains(o.made, w.Type)
	})
}

// waitingRemoval returns where the reconciler of a For removes its primary's finalizer, if it never asks for another pass. It may return nil.
func waitingRemoval(pass *rule.Pass, w filtered) *model.Site {
	var removal *model.Site
	for _, o := range engine.Observers[*observer](pass.Result) {
		if o.root == nil || w.Verb != "for" || !slices.Contains(pass.Result.Link.ControllersOf(o.root), w.controller) {
			continue
		}
		if o.mayRequeue || pass.Result.Cuts[o.root] != "" {
			return nil
		}
		removal = cmp.Or(removal, o.removal)
	}
	return removal
}
