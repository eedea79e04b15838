// Package rules is the suite's list.
package rules

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/cachemutation"
	"github.com/reconcilelint/reconcilelint/analyzers/deadwatch"
	"github.com/reconcilelint/reconcilelint/analyzers/deletingowner"
	"github.com/reconcilelint/reconcilelint/analyzers/emptypatch"
	"github.com/reconcilelint/reconcilelint/analyzers/finalizeradd"
	"github.com/reconcilelint/reconcilelint/analyzers/finalizerblocked"
	"github.com/reconcilelint/reconcilelint/analyzers/finalizerleft"
	"github.com/reconcilelint/reconcilelint/analyzers/lostchange"
	"github.com/reconcilelint/reconcilelint/analyzers/maporder"
	"github.com/reconcilelint/reconcilelint/analyzers/mutateoutside"
	"github.com/reconcilelint/reconcilelint/analyzers/neverequal"
	"github.com/reconcilelint/reconcilelint/analyzers/nilmap"
	"github.com/reconcilelint/reconcilelint/analyzers/notfound"
	"github.com/reconcilelint/reconcilelint/analyzers/ownerref"
	"github.com/reconcilelint/reconcilelint/analyzers/ownmetadata"
	"github.com/reconcilelint/reconcilelint/analyzers/rbac"
	"github.com/reconcilelint/reconcilelint/analyzers/refusedwrite"
	"github.com/reconcilelint/reconcilelint/analyzers/replicafight"
	"github.com/reconcilelint/reconcilelint/analyzers/restless"
	"github.com/reconcilelint/reconcilelint/analyzers/resulterror"
	"github.com/reconcilelint/reconcilelint/analyzers/staleretry"
	"github.com/reconcilelint/reconcilelint/analyzers/staleupdate"
	"github.com/reconcilelint/reconcilelint/analyzers/statusendpoint"
	"github.com/reconcilelint/reconcilelint/analyzers/templateassign"
	"github.com/reconcilelint/reconcilelint/analyzers/templateequal"
	"github.com/reconcilelint/reconcilelint/analyzers/unindexed"
	"github.com/reconcilelint/reconcilelint/analyzers/unregistered"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// All returns every rule.
func All() []*rule.Rule {
	return []*rule.Rule{
		staleupdate.Rule,
		staleretry.Rule,
		templateequal.Rule,
		templateassign.Rule,
		finalizeradd.Rule,
		lostchange.Rule,
		emptypatch.Rule,
		mutateoutside.Rule,
		cachemutation.Rule,
		maporder.Rule,
		resulterror.Rule,
		ownmetadata.Rule,
		deletingowner.Rule,
		finalizerblocked.Rule,
		nilmap.Rule,
		ownerref.Rule,
		rbac.Rule,
		statusendpoint.Rule,
		unregistered.Rule,
		unindexed.Rule,
		deadwatch.Rule,
		restless.Rule,
		neverequal.Rule,
		replicafight.Rule,
		refusedwrite.Rule,
		notfound.Rule,
		finalizerleft.Rule,
		report.Helpers,
		report.Directive,
		report.Incomplete,
	}
}

// Named returns the rule that has a name, which must be that of one.
func Named(name string) *rule.Rule {
	all := All()
	return all[slices.IndexFunc(all, func(r *rule.Rule) bool { return r.Name == name })]
}

// Names returns every rule and rule/kind.
func Names() []string { return rule.Names(All()) }
