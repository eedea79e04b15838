package report

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// bug is all the ways on which a rule has found one site.
type bug struct {
	home *model.Site
	// gravest is the way that the finding describes.
	gravest rule.Finding
	ways    []rule.Finding
	// further holds its other sites.
	further []rule.Evidence
}

// check runs a rule. If that panics, only its own findings are lost.
func (r *run) check(checked *rule.Rule) (findings []*Finding) {
	fail := func(cause string) {
		r.failed[checked.Name], findings = true, nil
		r.Faults = append(r.Faults, Fault{"the rule " + checked.Name, cause})
	}
	if fault := r.Engine.Faults[checked.Survey]; fault != nil {
		fail(fault.Error())
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			fail(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
	}()
	for _, b := range r.bugs(checked) {
		if finding := r.finish(checked, b); finding != nil {
			findings = append(findings, finding)
		}
	}
	return findings
}

// bugs returns what a rule reports, less the ways that are not to be shown.
func (r *run) bugs(checked *rule.Rule) []*bug {
	type place struct{ site, home model.Pos }
	var bugs []*bug
	index, about := map[place]*bug{}, map[*model.Read]*bug{}
	rank := checked.Rank
	report := func(f rule.Finding) {
		home := r.home(f.Site)
		if reason := r.hides(checked, f, home); reason != "" {
			r.remark(checked.Name, f.Site, model.No, reason)
			return
		}
		b := index[place{f.Site.Pos, home.Pos}]
		if first := about[f.About]; first != nil && first != b {
			first.further = append(first.further, rule.Evidence{Site: f.Site, Message: "and again here"})
			r.remark(checked.Name, f.Site, model.No, "it is a further site of the finding at "+first.home.Short())
			return
		}
		if b == nil {
			b = &bug{home: home, gravest: f}
			index[place{f.Site.Pos, home.Pos}], bugs = b, append(bugs, b)
		} else if rank(f) < rank(b.gravest) || rank(f) == rank(b.gravest) && !f.IsMilder && b.gravest.IsMilder {
			b.gravest = f
		}
		if b.ways = append(b.ways, f); f.About != nil {
			about[f.About] = b
		}
	}
	checked.Check(&rule.Pass{
		Result: r.Engine, Config: r.Config, File: r.File, Home: r.home, Report: report,
		Files: r.Files, Importers: r.Importers, Contract: r.contractOf,
		Silent: func(s *model.Site, reason string) { r.remark(checked.Name, s, model.No, reason) },
		Unknown: func(s *model.Site, cause string) {
			if r.remark(checked.Name, s, model.Unknown, cause); checked.IsOn(r.Config, "") {
				r.doubt(checked.Name, s, cause)
			}
		},
	})
	return bugs
}

// hides returns the reason why one way to a finding is not shown, or "".
func (r *run) hides(checked *rule.Rule, f rule.Finding, home *model.Site) string {
	key := site{checked.Name, f.Site.Pos}
	if r.upstream.sites[key] {
		return "it is reported in the package that has all its evidence"
	}
	r.sites = append(r.sites, key)
	switch {
	case home == nil || r.Config.Excludes(f.Site.File, r.owners[home.File].Module.Root):
		return "the code is excluded or generated"
	case !r.isOwn[f.Site.Package] && !r.concernsUser(f):
		return "it lies within another module"
	case !r.isOpen(checked.Name, f.Kind, f.Site):
		return "a directive silences it"
	}
	return ""
}

// concernsUser reports whether a finding in another module's code is about an object that the user's code has read.
func (r *run) concernsUser(f rule.Finding) bool {
	return len(f.Evidence) > 0 && f.Evidence[0].Site != nil && r.isOwn[f.Evidence[0].Site.Package]
}

// finish makes a bug a finding with its fix. It returns nil for one that was not asked for.
func (r *run) finish(checked *rule.Rule, b *bug) *Finding {
	found, file := b.gravest, r.File(b.home.File)
	calls := r.callsTo(checked, b.home, b.ways)
	isNamed := func(f *Finding) bool { return r.owners[f.Pos.File].Named }
	if !checked.IsOn(r.Config, found.Kind) {
		r.remark(checked.Name, found.Site, model.No, "it is turned off")
		return nil
	}
	if file == nil || !r.owners[file.Name].Named && !slices.ContainsFunc(calls, isNamed) {
		return nil
	}
	finding := r.newFinding(checked.Name, found.Kind, checked.SeverityOf(found), file, file.At(b.home.Pos), found.Message)
	finding.Func, finding.Calls = b.home.Func, calls
	found.Evidence = slices.Concat(found.Evidence, b.further)
	r.explain(finding, found, b.home)
	for _, call := range r.callsTo(checked, b.home, slices.DeleteFunc(slices.Clone(b.ways), isAmbiguous)) {
		finding.relate(&model.Site{Pos: call.Pos}, OtherWay)
	}
	r.remark(checked.Name, found.Site, model.Yes, fmt.Sprintf("%s (%s, %s)", finding.Message, finding.Name(), finding.Severity))
	finding.Fix, finding.NoFix = r.fixFor(found, file)
	return finding
}
