package report

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// bug is all the ways on which a rule has found one site, for one caller.
type bug struct {
	// home is where a host shows the site. If several callers are at fault there, each bug is shown at its own.
	home *model.Site
	// gravest is the way that the finding describes.
	gravest rule.Finding
	ways    []rule.Finding
	// further holds its other sites.
	further []rule.Evidence
	// siblings holds all the bugs at its site, itself included.
	siblings *[]*bug
}

// callerOf returns what tells a finding from those of the site's other callers. Calls that pass on one object are one bug.
func callerOf(f rule.Finding) model.Pos {
	switch {
	case f.Culprit != nil:
		return f.Culprit.Pos
	case rule.Giver(f.Origin, f.Site) == nil:
		return model.Pos{}
	}
	return f.Origin.Path()[len(rule.Giver(f.Origin, f.Site).Path())-1].Pos
}

// faultyCall returns the call by which a finding's caller leads to its site, or nil.
func faultyCall(f rule.Finding) *model.Site {
	if f.Culprit != nil {
		return f.Culprit
	}
	return rule.Giver(f.Origin, f.Site)
}

// sift parts what a rule reports into the ways that are to be shown and those that directives silence. It drops the rest.
func (r *run) sift(checked *rule.Rule, reported []rule.Finding) (shown, silenced []rule.Finding) {
	for _, f := range reported {
		switch reason := r.hides(checked, f, r.home(f.Site)); {
		case reason != "":
			r.remark(checked.Name, f.Site, model.No, reason)
		case r.isSilenced(checked.Name, f):
			r.remark(checked.Name, f.Site, model.No, "a directive silences it")
			silenced = append(silenced, f)
		default:
			shown = append(shown, f)
		}
	}
	// A way has the first kind that fits. The milder ones that are reported with it must not come out from behind a directive.
	silencedAt := map[*model.Site][]rule.Finding{}
	for _, f := range silenced {
		silencedAt[f.Site] = append(silencedAt[f.Site], f)
	}
	shown = slices.DeleteFunc(shown, func(f rule.Finding) bool {
		return slices.ContainsFunc(silencedAt[f.Site], func(other rule.Finding) bool { return checked.Rank(other) < checked.Rank(f) })
	})
	return shown, silenced
}

// bugs sorts some ways by the bug that each shows.
func (r *run) bugs(checked *rule.Rule, reported []rule.Finding) []*bug {
	type place struct{ site, home, caller model.Pos }
	var bugs []*bug
	index, about, atSite := map[place]*bug{}, map[*model.Read]*bug{}, map[place]*[]*bug{}
	for _, f := range reported {
		home := r.home(f.Site)
		site := place{site: f.Site.Pos, home: home.Pos}
		own := place{site.site, site.home, callerOf(f)}
		b := index[own]
		if first := about[f.About]; first != nil && first != b {
			first.further = append(first.further, rule.Evidence{Site: f.Site, Message: "and again here"})
			r.remark(checked.Name, f.Site, model.No, "it is a further site of the finding at "+first.home.Short())
			continue
		}
		if b == nil {
			if atSite[site] == nil {
				atSite[site] = new([]*bug)
			}
			b = &bug{home: home, gravest: f, siblings: atSite[site]}
			index[own], bugs, *b.siblings = b, append(bugs, b), append(*b.siblings, b)
		} else if isGraver(checked, f, b.gravest) {
			b.gravest = f
		}
		b.ways = append(b.ways, f)
		if f.About != nil {
			about[f.About] = b
		}
	}
	return bugs
}

func isGraver(checked *rule.Rule, f, other rule.Finding) bool {
	rank, otherRank := checked.Rank(f), checked.Rank(other)
	return rank < otherRank || rank == otherRank && !f.IsMilder && other.IsMilder
}

// gravestAtSite returns the way whose fix serves all the callers of a bug's site.
func (b *bug) gravestAtSite(checked *rule.Rule) rule.Finding {
	gravest := (*b.siblings)[0].gravest
	for _, sibling := range *b.siblings {
		if isGraver(checked, sibling.gravest, gravest) {
			gravest = sibling.gravest
		}
	}
	return gravest
}

// hides returns the reason why one way to a finding is not shown, or "".
func (r *run) hides(checked *rule.Rule, f rule.Finding, home *model.Site) string {
	key := site{checked.Name, f.Site.Pos, callerOf(f)}
	if r.upstream.sites[key] {
		return "it is reported in the package that has all its evidence"
	}
	r.sites = append(r.sites, key)
	if home == nil || r.Config.Excludes(f.Site.File, r.owners[home.File].Module.Root) {
		return "the code is excluded or generated"
	}
	if !r.isOwn[f.Site.Package] && !r.concernsUser(f) {
		return "it lies within another module"
	}
	return ""
}

// concernsUser reports whether a finding in another module's code is about an object that the user's code has read.
func (r *run) concernsUser(f rule.Finding) bool {
	return len(f.Evidence) > 0 && f.Evidence[0].Site != nil && r.isOwn[f.Evidence[0].Site.Package]
}

// shownAt returns where a bug is shown, given the way that it describes.
func (r *run) shownAt(b *bug, way rule.Finding) *model.Site {
	call := faultyCall(way)
	if len(*b.siblings) == 1 || call == nil || !r.isReported(call.File) {
		return b.home
	}
	// A host that does not have the site's file may be at a caller already.
	if slices.ContainsFunc(b.home.Path(), func(link *model.Site) bool { return link.Pos == call.Pos }) {
		return call
	}
	return b.home
}
