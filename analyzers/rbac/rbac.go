// Package rbac finds the calls that need a right which nothing grants.
package rbac

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/audit"
	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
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
	{Name: "install", Severity: config.Warning},
}}

func check(pass *rule.Pass) {
	if pass.Result.IsOfOnePath() {
		reportCalls(pass)
		return
	}
	seesMain := pass.Files != nil
	if seesMain && len(pass.Result.Link.Managers) == 0 {
		return
	}
	j := &judge{Audit: audit.New(pass.Result, pass.Contract, seesMain), pass: pass}
	j.recordVerdicts()
	for _, b := range j.Binaries {
		reportUnbound(pass, b)
		reportFlood(pass, b)
	}
	var gaps []gap
	for _, need := range j.Resolved {
		if found, ok := j.gapOf(need); ok {
			gaps = append(gaps, found)
		}
	}
	for _, call := range j.Unresolved {
		if !call.IsHandOver && len(j.standingsFor(request.Need{Site: call.Site, Package: call.Site.Path()[0].Package})) > 0 {
			pass.Unknown(call.Site, call.Cause)
		}
	}
	gaps = firstOfEach(pass, gaps)
	for i, first := range gaps {
		if i == 0 || gaps[i-1].Site.Pos != first.Site.Pos {
			report(pass, slices.DeleteFunc(slices.Clone(gaps[i:]), func(g gap) bool { return g.Site.Pos != first.Site.Pos }), gaps)
		}
	}
}

// firstOfEach keeps each right that an install lacks at the first call that needs it, and can be made.
func firstOfEach(pass *rule.Pass, gaps []gap) []gap {
	slices.SortStableFunc(gaps, func(a, b gap) int { return a.Site.Compare(b.Site.Pos) })
	type lack struct {
		*install.Install
		manifest.Right
	}
	first := map[lack]*model.Site{}
	var kept []gap
	for start, end := 0, 0; start < len(gaps); start = end {
		// The ways to one call are searched together, and only if it has something new.
		var news []gap
		for end = start; end < len(gaps) && gaps[end].Site.Pos == gaps[start].Site.Pos; end++ {
			g := gaps[end].without(func(s *audit.Standing, right manifest.Right) bool {
				earlier := first[lack{s.Install, right}]
				if earlier != nil {
					pass.Silent(gaps[end].Site, fmt.Sprintf("%s on %s is missing, and is reported at %s", right.Verb, right.Target(), earlier.Short()))
				}
				return earlier != nil
			})
			if len(g.Verbs) > 0 {
				news = append(news, g)
			}
		}
		for _, g := range possible(pass, news) {
			g = g.without(func(s *audit.Standing, right manifest.Right) bool {
				isRepeated := first[lack{s.Install, right}] != nil
				first[lack{s.Install, right}] = g.Site
				return isRepeated
			})
			if len(g.Verbs) > 0 {
				kept = append(kept, g)
			}
		}
	}
	return kept
}

// without returns the gap less what a test picks.
func (g gap) without(isPicked func(*audit.Standing, manifest.Right) bool) gap {
	rest := g
	rest.Verbs, rest.lacking = nil, map[string][]*audit.Standing{}
	for _, verb := range g.Verbs {
		rest.lacking[verb] = slices.DeleteFunc(slices.Clone(g.lacking[verb]), func(s *audit.Standing) bool { return isPicked(s, g.Right(verb)) })
		if len(rest.lacking[verb]) > 0 {
			rest.Verbs = append(rest.Verbs, verb)
		}
	}
	return rest
}

// report reports the gaps of one call. The fix is for all those of its function.
func report(pass *rule.Pass, here, all []gap) {
	gravest := slices.MinFunc(here, func(a, b gap) int { return slices.Index(kindNames, a.kind()) - slices.Index(kindNames, b.kind()) })
	finding := rule.Finding{
		Kind: gravest.kind(), Site: gravest.Site, Path: gravest.path(),
		Message: describe(pass, here) + "; " + gravest.consequence(),
		Fix:     func(*fix.Builder) error { return byHand(gravest) },
	}
	if slices.ContainsFunc(here, gap.isInMarkers) {
		finding.SharedAs = "rbac " + gravest.Site.File + " " + gravest.Site.Func
		finding.Fix = func(b *fix.Builder) error {
			return grant(b, slices.DeleteFunc(slices.Clone(all), func(g gap) bool {
				isElsewhere := g.Site.File != gravest.Site.File || g.Site.Func != gravest.Site.Func
				return isElsewhere || !g.isInMarkers() || b.Host.Ignores("rbac", g.Site) || !b.Config.Enabled("rbac", g.kind(), true)
			}))
		}
	}
	if idle, ok := gravest.idleMarker(); ok {
		at := &model.Site{Pos: model.Pos{File: idle.Pos.Filename, Offset: idle.Pos.Offset, Line: idle.Pos.Line, Column: idle.Pos.Column}, Package: gravest.Site.Package}
		finding.Message += fmt.Sprintf("; the marker at %s has no effect %s", pass.Where(at, gravest.Site), idle.Idle)
		finding.Evidence = append(finding.Evidence, rule.Evidence{Site: at, Message: "this marker would grant it"})
	}
	for _, s := range gravest.installs() {
		finding.Evidence = append(finding.Evidence, toEdit(s, gravest.Right(gravest.Verbs[0])))
	}
	pass.Report(finding)
}

// describe says which installs lack what, and records that. Those that lack the same are named together.
func describe(pass *rule.Pass, gaps []gap) string {
	var groups []string
	rights, isLocal := map[string][]manifest.Right{}, false
	for _, g := range gaps {
		for _, verb := range g.Verbs {
			var names []string
			for _, s := range g.lacking[verb] {
				names, isLocal = append(names, s.Name), isLocal || s.HasLocally(g.Right(verb))
				recordLack(pass, g.contract, s, g.Right(verb), g.Site)
			}
			group := list(names)
			if rights[group] == nil {
				groups = append(groups, group)
			}
			rights[group] = append(rights[group], g.Right(verb))
		}
	}
	for i, group := range groups {
		groups[i] = "nothing in " + group + " grants " + spell(rights[group])
	}
	if isLocal {
		return strings.Join(groups, ", and ") + " outside the operator's own namespace"
	}
	return strings.Join(groups, ", and ")
}

func (g gap) isInMarkers() bool {
	return slices.ContainsFunc(g.installs(), func(s *audit.Standing) bool { return s.Install.Sort == install.Markers })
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
	return g.contract.IdleMarker(g.Right(g.Verbs[0]))
}
