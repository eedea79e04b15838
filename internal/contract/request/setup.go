package request

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file adds what a manager and its libraries need on the operator's behalf.

// metricsFilter makes the metrics server ask the API server about each caller.
const metricsFilter = kube.RuntimeModule + "/pkg/metrics/filters.WithAuthenticationAndAuthorization"

func (n *Needs) addSetUp() {
	for _, manager := range n.result.Link.Managers {
		if manager.Elects != model.No && !manager.IsForeign {
			n.addElection(manager)
		}
		if n.mentions(manager.Site.Path()[0].Package, metricsFilter) {
			need := setUpNeed(manager.Site, ForMetrics, manager)
			need.IsOptional, need.Verbs = true, []string{"create"} // a flag usually decides
			for _, review := range [][2]string{{"authentication.k8s.io", "tokenreviews"}, {"authorization.k8s.io", "subjectaccessreviews"}} {
				need.Group, need.Resource = review[0], review[1]
				n.Resolved = append(n.Resolved, need)
			}
		}
	}
	for _, controller := range n.result.Link.Controllers {
		for _, watch := range controller.Watches {
			need := setUpNeed(watch.Site, ForWatch, controller.Manager)
			need.Type, need.IsPrimary, need.IsConditional = watch.Type, watch.Verb == "for", watch.Conditions > 0
			if watch.Conditions <= controller.Conditions {
				need.Primaries = n.primariesOf(controller)
			}
			if !watch.IsChannel {
				n.addInformer(need, watch.IsOwn)
			}
		}
	}
	for _, index := range n.result.Link.Indexes {
		if need := setUpNeed(index.Site, ForWatch, index.Manager); index.Manager != nil {
			need.Type, need.IsConditional = index.Type, index.Conditions > 0
			n.addInformer(need, true)
		}
	}
}

func (n *Needs) addElection(manager *model.Manager) {
	need := setUpNeed(manager.Site, ForElection, manager)
	need.IsOptional, need.IsAnywhere = manager.Elects == model.Unknown, false
	// Only an event that repeats is patched, and those of an election do not.
	n.addEvents(need, "", "create")
	need.Group, need.Resource, need.Verbs = "coordination.k8s.io", "leases", []string{"get", "create", "update"}
	n.Resolved = append(n.Resolved, need)
}

// mentions reports whether a package's binary takes a function as a value.
func (n *Needs) mentions(pkg, function string) bool {
	return slices.ContainsFunc(n.result.Program.Funcs, func(fn *program.Func) bool {
		isFunction := func(c ir.Const) bool { return c.Kind == ir.FuncConst && c.Text == function }
		return slices.ContainsFunc(fn.Consts, isFunction) && n.result.Program.LinksTogether(pkg, fn.Package)
	})
}

// setUpNeed starts one for a manager, which may be nil.
func setUpNeed(site *model.Site, purpose Purpose, manager *model.Manager) Need {
	return Need{
		Site: site, Package: site.Path()[0].Package, Purpose: purpose,
		Managers: []*model.Manager{manager}, IsAnywhere: manager != nil && !manager.MayNarrow,
	}
}

func (n *Needs) addInformer(need Need, isOwn bool) {
	n.judged[need.Site.Pos] = true
	if n.contractOf(need.Site) == nil {
		return
	}
	kind, informer := n.contractOf(need.Site).KindOf(need.Type), knowledge.Call{Op: knowledge.Watch, Verb: "watch"}
	need.Group, need.Resource, need.Verbs, need.IsGuessed = kind.Group, kind.Resource, cacheVerbs, kind.IsGuessed
	switch {
	case n.mayBeForOtherCluster(need):
		n.addUnresolved(need.Site, otherCluster, informer, kind, "")
	case !isOwn:
		n.addUnresolved(need.Site, "its cache is not known to be the manager's", informer, kind, "")
	case kind.Resource == "":
		n.addUnresolved(need.Site, whyUnknown(need.Type), informer, kind, "")
	default:
		n.Resolved = append(n.Resolved, need)
	}
}
