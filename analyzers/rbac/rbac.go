// Package rbac finds the calls that need a right which nothing grants.
package rbac

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "rbac", Page: page, RestsOnMain: true, Needs: needs, Survey: request.Survey, Check: check, Kinds: []rule.Kind{
	{Name: "denied", Severity: config.Error},
	{Name: "watch", Severity: config.Warning},
	{Name: "events", Severity: config.Warning},
	{Name: "finalizers", Severity: config.Warning},
}}

// gap is a need, less the verbs that are granted.
type gap struct {
	request.Need
	contract *contract.Contract
}

func check(pass *rule.Pass) {
	if pass.Files != nil && len(pass.Result.Link.Managers) == 0 {
		return
	}
	needs := request.NeedsOf(pass.Result, pass.Contract)
	j := &judge{pass: pass, needs: needs.Resolved, owners: map[*model.Manager]ownership{}}
	var gaps []gap
	for _, need := range needs.Resolved {
		if found, ok := j.gapOf(need); ok {
			gaps = append(gaps, found)
		}
	}
	for _, doubt := range needs.Unresolved {
		if j.ownershipAt(doubt.Site, doubt.Site.Path()[0].Package).answer != model.No {
			pass.Unknown(doubt.Site, doubt.Cause)
		}
	}
	gaps = firstOfEach(pass, gaps)
	for i, first := range gaps {
		if i == 0 || gaps[i-1].Site.Pos != first.Site.Pos {
			report(pass, slices.DeleteFunc(slices.Clone(gaps[i:]), func(g gap) bool { return g.Site.Pos != first.Site.Pos }), gaps)
		}
	}
}

// firstOfEach keeps each right at the first call that needs it.
func firstOfEach(pass *rule.Pass, gaps []gap) []gap {
	slices.SortStableFunc(gaps, func(a, b gap) int { return a.Site.Compare(b.Site.Pos) })
	type lack struct {
		*contract.Contract
		contract.Right
	}
	first := map[lack]*model.Site{}
	var kept []gap
	for _, g := range gaps {
		rights := g.Rights(g.Verbs...)
		g.Verbs = nil
		for _, right := range rights {
			if earlier := first[lack{g.contract, right}]; earlier == nil {
				first[lack{g.contract, right}], g.Verbs = g.Site, append(g.Verbs, right.Verb)
			} else if earlier.Pos != g.Site.Pos {
				pass.Silent(g.Site, fmt.Sprintf("%s on %s is missing, and is reported at %s", right.Verb, right.Target(), earlier.Short()))
			}
		}
		if len(g.Verbs) > 0 {
			kept = append(kept, g)
		}
	}
	return kept
}

// report reports the gaps of one call. The fix is for all those of its function.
func report(pass *rule.Pass, here, all []gap) {
	gravest := slices.MinFunc(here, func(a, b gap) int { return slices.Index(kindNames, a.kind()) - slices.Index(kindNames, b.kind()) })
	var lacks []string
	for _, g := range merged(here) {
		lacks = append(lacks, strings.Join(g.Verbs, ", ")+" on "+g.Rights("")[0].Target())
	}
	finding := rule.Finding{
		Kind: gravest.kind(), Site: gravest.Site, SharedAs: "rbac " + gravest.Site.File + " " + gravest.Site.Func,
		Message: fmt.Sprintf("nothing grants %s; %s", strings.Join(lacks, ", or "), gravest.consequence()),
		Fix: func(b *fix.Builder) error {
			return grant(b, slices.DeleteFunc(slices.Clone(all), func(g gap) bool {
				return g.Site.File != gravest.Site.File || g.Site.Func != gravest.Site.Func || b.Host.Ignores("rbac", g.Site) || !b.Config.Enabled("rbac", g.kind(), true)
			}))
		},
	}
	if idle, ok := gravest.idleMarker(); ok {
		at := &model.Site{Pos: model.Pos{File: idle.Pos.Filename, Offset: idle.Pos.Offset, Line: idle.Pos.Line, Column: idle.Pos.Column}, Package: gravest.Site.Package}
		finding.Message += fmt.Sprintf("; the marker at %s has no effect %s", pass.Where(at, gravest.Site), idle.Idle)
		finding.Evidence = append(finding.Evidence, rule.Evidence{Site: at, Message: "this marker would grant it"})
	}
	pass.Report(finding)
}

// merged joins the gaps that are on one resource.
func merged(gaps []gap) []gap {
	var joined []gap
	for _, g := range gaps {
		if i := slices.IndexFunc(joined, func(other gap) bool { return other.Group == g.Group && other.Resource == g.Resource }); i >= 0 {
			joined[i].Verbs = slices.Concat(joined[i].Verbs, g.Verbs)
		} else {
			joined = append(joined, g)
		}
	}
	return joined
}

var kindNames = []string{"denied", "watch", "events", "finalizers"}

func (g gap) kind() string {
	switch {
	case g.Purpose == request.ForEvents:
		return "events"
	case g.Purpose == request.ForOwner:
		return "finalizers"
	case g.Purpose != request.ForRequest && slices.Equal(g.Verbs, []string{"watch"}):
		return "watch"
	}
	return "denied"
}

func (g gap) consequence() string {
	switch {
	case g.kind() == "watch":
		return "the cache can only list again and again, so it lags and logs errors"
	case g.Purpose == request.ForCache && g.Instead != nil:
		return "this read is refused, or blocks if it goes through the cache"
	case g.Purpose == request.ForCache && g.IsLoneGet:
		return "this Get goes through the cache, which cannot start, so it blocks its worker; an uncached one would only need get"
	}
	return map[request.Purpose]string{
		request.ForRequest:  "the API server refuses this call",
		request.ForCache:    "this read goes through the cache, which cannot start, so it blocks its worker",
		request.ForWatch:    "the cache cannot start, so the manager exits",
		request.ForEvents:   "the events are lost",
		request.ForElection: "the manager never becomes the leader",
		request.ForOwner:    "a cluster that checks owner references, as OpenShift does, refuses the child",
	}[g.Purpose]
}

func (g gap) idleMarker() (marker.RBAC, bool) {
	return g.contract.Grants().IdleMarker(g.Rights(g.Verbs...)[0])
}
