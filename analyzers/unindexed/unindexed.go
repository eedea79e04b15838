// Package unindexed finds cached lists that select on a field which has no index.
package unindexed

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "unindexed", Page: page, RestsOnMain: true, Survey: request.Survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

var errByHand = errors.New("only the author knows what the index holds; call IndexField on mgr.GetFieldIndexer() before the manager starts")

func check(pass *rule.Pass) {
	indexes := sync.OnceValue(func() []*model.Index { return slices.Concat(pass.Result.Link.Indexes, unreached(pass.Result)) })
	for _, r := range request.All(pass.Result) {
		for _, field := range r.Fields {
			managers := pass.Result.Link.RunningManagersOf(r.Root.Site.Package)
			switch {
			case r.Cached == model.No:
				pass.Silent(r.Site, "the API server does the selecting")
			case pass.Files == nil || len(managers) == 0 || r.Root.IsUnused:
				pass.Silent(r.Site, "no main is seen to lead here, and one may register the index")
			case slices.ContainsFunc(indexes(), func(index *model.Index) bool { return mayServe(pass, index, r, field) }):
				pass.Silent(r.Site, "an index is registered that can be for "+field)
			case r.Cached == model.Unknown || r.Managers == nil || r.Type == "" || kube.IsUntyped(r.Type):
				pass.Unknown(r.Site, "no index is seen for "+field+", but the list's kind or its cache is unknown")
			case mayBeIndexedElsewhere(pass.Contract(r.Site), r.Managers, field):
				pass.Unknown(r.Site, "another module may register the index for "+field)
			default:
				pass.Report(rule.Finding{
					Site: cmp.Or(pass.Supplier(r.Site, r.Type), r.Site), Fix: func(*fix.Builder) error { return errByHand },
					Message: fmt.Sprintf("this List selects on %q in the cache, and no such index is registered for %s; the call always fails", field, kube.ShortName(r.Type)),
				})
			}
		}
	}
}

func mayServe(pass *rule.Pass, index *model.Index, r *request.Request, field string) bool {
	isOfType := index.Type == r.Type || index.Type == "" || r.Type == "" || kube.IsUntyped(r.Type) && kube.IsUntyped(index.Type)
	isOfCache := index.Manager == nil || r.Managers == nil || slices.Contains(r.Managers, index.Manager)
	return isOfType && (index.Field == field || index.Field == "") && isOfCache && pass.Result.Program.LinksTogether(index.Site.Path()[0].Package, r.Root.Site.Package)
}

// unreached returns an index of unknown type and field for each IndexField that set-up code is not seen to call.
func unreached(result *engine.Result) []*model.Index {
	var found []*model.Index
	for _, fn := range result.Program.Funcs {
		for instr := range fn.Instrs() {
			if instr.Callee == nil || instr.Callee.Library.Op != knowledge.IndexField {
				continue
			}
			if site := fn.Site(instr.Pos, nil); !slices.ContainsFunc(result.Link.Indexes, func(seen *model.Index) bool { return seen.Site.Pos == site.Pos }) {
				found = append(found, &model.Index{Site: site})
			}
		}
	}
	return found
}

// mayBeIndexedElsewhere reports whether the field is another module's, or an index may be made in a way that is not followed.
func mayBeIndexedElsewhere(c *contract.Contract, managers []*model.Manager, field string) bool {
	if len(c.Index.Containing(field)) == 0 || len(c.Index.Containing(`"field:`)) > 0 {
		return true
	}
	return slices.ContainsFunc(managers, func(manager *model.Manager) bool {
		return slices.ContainsFunc(manager.HandedTo, func(pkg string) bool { return !kube.IsKubernetes(pkg) && c.APIs.Package(pkg).Mentions("IndexField(") })
	})
}
