// Package unindexed finds cached lists that select on a field which has no index.
package unindexed

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{
	Name: "unindexed", Page: page, RestsOnMain: true, Needs: &rule.Needs{}, Survey: request.Survey, Check: check,
	Kinds: []rule.Kind{{Severity: config.Error}},
}

var errByHand = errors.New("only the author knows what the index holds; call IndexField on mgr.GetFieldIndexer() before the manager starts")

func check(pass *rule.Pass) {
	unfollowed := newUnfollowed(pass)
	for _, r := range request.All(pass.Result) {
		for _, field := range r.Fields {
			if field.IsNegated {
				judgeNegated(pass, r, field.Name)
			} else {
				judge(pass, unfollowed, r, field.Name)
			}
		}
	}
}

// judgeNegated is for a selector that no index can serve.
func judgeNegated(pass *rule.Pass, r *request.Request, field string) {
	switch {
	case r.Cached == model.No:
		pass.Silent(r.Site, "the API server does the selecting")
	case r.Root.IsUnused:
		pass.Silent(r.Site, "nothing calls this code")
	case r.Cached == model.Unknown:
		pass.Unknown(r.Site, "a cache would refuse the selector on "+field+", but it is not known whether the list comes from one")
	default:
		pass.Report(rule.Finding{
			Site:    cmp.Or(pass.Supplier(r.Site, r.Type), r.Site),
			Message: fmt.Sprintf("this List selects on %q in the cache with !=, and a cache only takes exact matches; the call always fails", field),
			Fix: func(*fix.Builder) error {
				return errors.New("no index can serve it; filter the items after the List, or read past the cache")
			},
		})
	}
}

func judge(pass *rule.Pass, unfollowed *unfollowed, r *request.Request, field string) {
	pkg := r.Root.Site.Package
	candidates := slices.DeleteFunc(slices.Clone(pass.Result.Link.Indexes), func(index *model.Index) bool { return !mayServe(pass, index, r, field) })
	serves := func(index *model.Index) bool { return index.Field == field && index.Type == r.Type && r.Type != "" }
	isKindKnown := r.Type != "" && !kube.IsUntyped(r.Type)
	switch {
	case r.Cached == model.No:
		pass.Silent(r.Site, "the API server does the selecting")
	case r.Root.IsUnused:
		pass.Silent(r.Site, "nothing calls this code")
	case slices.ContainsFunc(candidates, serves):
		pass.Silent(r.Site, "an index is registered for "+field)
	case pass.Files == nil || len(pass.Result.Link.RunningManagersOf(pkg)) == 0:
		pass.Unknown(r.Site, "no main is seen to lead here, and one may register the index for "+field)
	case !isKindKnown || r.Cached == model.Unknown || r.Managers == nil:
		pass.Unknown(r.Site, "no index is seen for "+field+", but the list's kind or its cache is unknown")
	case len(candidates) > 0:
		pass.Unknown(r.Site, "the index at "+candidates[0].Site.Short()+", whose type or name is unknown, may be for "+field)
	default:
		if cause := unfollowed.mayIndex(pkg, field); cause != "" {
			pass.Unknown(r.Site, cause)
			return
		}
		pass.Report(rule.Finding{
			Site: cmp.Or(pass.Supplier(r.Site, r.Type), r.Site), Fix: func(*fix.Builder) error { return errByHand },
			Message: fmt.Sprintf("this List selects on %q in the cache, and no such index is registered for %s; the call always fails", field, kube.ShortName(r.Type)),
		})
	}
}

func mayServe(pass *rule.Pass, index *model.Index, r *request.Request, field string) bool {
	isOfType := index.Type == r.Type || index.Type == "" || r.Type == "" || kube.IsUntyped(r.Type) && kube.IsUntyped(index.Type)
	isOfField := index.Field == field || index.Field == ""
	isOfCache := index.Manager == nil || r.Managers == nil || slices.Contains(r.Managers, index.Manager)
	return !index.IsForwarded && isOfType && isOfField && isOfCache && pass.Result.Program.LinksTogether(index.Site.Path()[0].Package, r.Root.Site.Package)
}
