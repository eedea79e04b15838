package rbac

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/audit"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// gap is a need, less the verbs that every install grants.
type gap struct {
	request.Need

	contract *contract.Contract
	// call is where the request is made. The need's own site is where it is reported.
	call *model.Site
	// lacking holds, for each verb, the installs that lack it.
	lacking map[string][]*audit.Standing
}

// installs returns those that lack any of the verbs.
func (g gap) installs() []*audit.Standing {
	var all []*audit.Standing
	for _, verb := range g.Verbs {
		for _, s := range g.lacking[verb] {
			if !slices.ContainsFunc(all, func(other *audit.Standing) bool { return other.Install == s.Install }) {
				all = append(all, s)
			}
		}
	}
	return all
}

// judge compares needs with the grants that apply to them.
type judge struct {
	*audit.Audit

	pass *rule.Pass
}

// standingsFor returns those of the installs that may run some code, by install. If there are none, it says why.
func (j *judge) standingsFor(need request.Need) [][]*audit.Standing {
	site, binaries := need.Site, j.BinariesOf(need)
	if len(binaries) == 0 || j.pass.Home(site) == nil {
		j.pass.Silent(site, "no manager is seen to run this code")
		return nil
	}
	var byInstall [][]*audit.Standing
	for _, b := range binaries {
		for _, s := range b.Judged() {
			i := slices.IndexFunc(byInstall, func(others []*audit.Standing) bool { return others[0].Install == s.Install })
			if i < 0 {
				i, byInstall = len(byInstall), append(byInstall, nil)
			}
			byInstall[i] = append(byInstall[i], s)
		}
	}
	switch cause := binaries[0].WhyNotJudged(); {
	case len(byInstall) > 0:
	case cause == audit.NoGrants:
		j.pass.Silent(site, cause)
	default:
		j.pass.Unknown(site, cause)
	}
	return byInstall
}

// gapOf returns what a need lacks, at the place where that is reported.
func (j *judge) gapOf(need request.Need) (gap, bool) {
	g := gap{Need: need, contract: j.pass.Contract(need.Site), call: need.Site, lacking: map[string][]*audit.Standing{}}
	described := strings.Join(need.Verbs, ", ") + " on " + need.Right("").Target()
	var granting []string
	for _, standings := range j.standingsFor(need) {
		s := standings[0]
		verbs, doubt := lackingInAll(standings, need)
		switch {
		case len(verbs) == 0 && doubt == nil:
			granting = append(granting, s.Name)
		case need.IsOptional && !j.electsAllTheSame(need, s):
			j.pass.Silent(need.Site, "the code may well do without "+described)
		case j.followsRefusal(need, s):
			j.pass.Silent(need.Site, "an earlier call on that resource is refused too, and the code expects that")
		case s.Flood != nil:
			j.pass.Silent(need.Site, described+" is among the many rights that are missing from "+s.Name)
		case len(verbs) == 0:
			j.doubt(need, s, fmt.Sprintf("nothing in %s is seen to grant %s, but %s %s", s.Name, described, g.contract.Relative(doubt.File), doubt.Doubt))
		case s.WhyMayNotRun(need) != "":
			j.doubt(need, s, fmt.Sprintf("nothing in %s grants %s, but %s", s.Name, described, s.WhyMayNotRun(need)))
		default:
			for _, verb := range verbs {
				g.lacking[verb] = append(g.lacking[verb], s)
			}
		}
	}
	if len(granting) > 0 {
		j.pass.Silent(need.Site, described+" is granted by "+list(granting))
	}
	g.Verbs = slices.DeleteFunc(slices.Clone(need.Verbs), func(verb string) bool { return g.lacking[verb] == nil })
	if len(g.Verbs) == 0 {
		return gap{}, false
	}
	g.Site = j.pass.Supplier(need.Site, need.Type)
	return g, true
}

// doubt records that an install may or may not do for a need.
func (j *judge) doubt(need request.Need, s *audit.Standing, cause string) {
	verdict := verdictOf(j.pass.Contract(need.Site), s)
	for _, verb := range need.Verbs {
		verdict.Doubts = append(verdict.Doubts, need.Right(verb))
	}
	j.pass.Unknown(need.Site, cause)
}

// lackingInAll is for code that any of several binaries may run, each under its own account of one install.
func lackingInAll(standings []*audit.Standing, need request.Need) (verbs []string, doubt *manifest.Rule) {
	verbs, doubt = standings[0].Lacking(need)
	for _, s := range standings[1:] {
		if fewer, otherDoubt := s.Lacking(need); len(fewer) < len(verbs) {
			verbs, doubt = fewer, otherDoubt
		}
	}
	return verbs, doubt
}

// followsRefusal reports whether a need's function has already tried its resource, and has tested for the 403 that an install gives it.
func (j *judge) followsRefusal(need request.Need, s *audit.Standing) bool {
	return slices.ContainsFunc(j.Resolved, func(earlier request.Need) bool {
		isBefore := earlier.Site.Func == need.Site.Func && earlier.Site.Offset < need.Site.Offset
		if !isBefore || !earlier.ExpectsRefusal || earlier.Right("") != need.Right("") {
			return false
		}
		lacking, _ := s.Lacking(earlier)
		return len(lacking) > 0
	})
}

// electsAllTheSame reports whether a need is for an election that a flag turns on, and that the install shows to be meant.
func (j *judge) electsAllTheSame(need request.Need, s *audit.Standing) bool {
	i := slices.IndexFunc(j.pass.Result.Link.Managers, func(m *model.Manager) bool { return m.Site == need.Site })
	if i < 0 || need.Purpose != request.ForEvents && need.Purpose != request.ForElection {
		return false
	}
	lacking, doubt := s.Lacking(request.Need{Group: "coordination.k8s.io", Resource: "leases", Verbs: []string{"update"}})
	return s.TurnsElectionOn(j.pass.Result.Link.Managers[i]) || need.Purpose == request.ForEvents && len(lacking) == 0 && doubt == nil
}

// possible leaves out the gaps whose call no path is found to make.
func possible(pass *rule.Pass, gaps []gap) []gap {
	var candidates []rule.Finding
	for _, g := range gaps {
		candidates = append(candidates, rule.Finding{Kind: g.kind(), Site: g.Site, Path: g.path()})
	}
	var kept []gap
	for i, stands := range pass.Confirm(candidates) {
		if stands {
			kept = append(kept, gaps[i])
		}
	}
	return kept
}

// path is nil for what set-up code needs.
func (g gap) path() *rule.Path {
	if !g.IsOfRoot {
		return nil
	}
	step := rule.Evidence{Site: g.call, Message: "this needs " + strings.Join(g.Verbs, ", ") + " on " + g.Right("").Target()}
	return &rule.Path{Steps: []rule.Evidence{step}}
}

// reportCalls is the check of one path, which only has to show that a call is made.
func reportCalls(pass *rule.Pass) {
	for _, r := range request.All(pass.Result) {
		site := pass.Supplier(r.Site, r.Type)
		for _, kind := range kindNames {
			if site != nil {
				pass.Report(rule.Finding{Kind: kind, Site: site, Path: &rule.Path{}})
			}
		}
	}
}

func list(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
