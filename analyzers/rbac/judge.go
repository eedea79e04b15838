package rbac

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// judge compares needs with the grants that apply to them.
type judge struct {
	pass    *rule.Pass
	needs   []request.Need
	covered map[*model.Manager]bool
}

// judges reports whether the module's grants are those that a package runs under.
func (j *judge) judges(site *model.Site, pkg string) bool {
	c := j.pass.Contract(site)
	if c == nil || j.pass.Home(site) == nil {
		return false
	}
	if isCommand := j.pass.Files != nil; !isCommand {
		return c.Grants().HasMarkers() || j.grantsAWatch(c, pkg)
	}
	return slices.ContainsFunc(j.pass.Result.Link.RunningManagersOf(pkg), func(manager *model.Manager) bool {
		covered, ok := j.covered[manager]
		if !ok {
			covered = j.covers(c, manager)
			j.covered[manager] = covered
		}
		return covered
	})
}

// covers reports whether the grants are meant for a manager's binary. A repository may hold others.
func (j *judge) covers(c *contract.Contract, manager *model.Manager) bool {
	binary := manager.Site.Path()[0].Package
	if !c.Grants().HasMarkers() {
		return j.grantsAWatch(c, binary)
	}
	importsMarkers := func(manager *model.Manager) bool {
		return slices.ContainsFunc(c.Grants().Markers, func(m marker.RBAC) bool {
			pkg := c.Index.ImportPath(path.Dir(c.Relative(m.Pos.Filename)))
			return m.Idle == marker.NotIdle && j.pass.Result.Program.LinksTogether(manager.Site.Path()[0].Package, pkg)
		})
	}
	return importsMarkers(manager) || !slices.ContainsFunc(j.pass.Result.Link.Managers, importsMarkers) && j.grantsAWatch(c, binary)
}

// grantsAWatch reports whether some kind that a binary watches is granted. Roles that grant none are for something else.
func (j *judge) grantsAWatch(c *contract.Contract, pkg string) bool {
	return c.Grants().Unknown != "" || slices.ContainsFunc(j.needs, func(need request.Need) bool {
		return need.Purpose == request.ForWatch && j.pass.Result.Program.LinksTogether(pkg, need.Package) && c.Grants().Allow(need.Rights("list")[0])
	})
}

// gapOf returns what a need lacks, at the place where that is reported.
func (j *judge) gapOf(need request.Need) (gap, bool) {
	if !j.judges(need.Site, need.Package) {
		j.pass.Silent(need.Site, "no marker and no shipped role is seen to be for this code")
		return gap{}, false
	}
	c, called := j.pass.Contract(need.Site), need.Site
	grants := c.Grants()
	missing := func(verbs []string) []string {
		return slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return grants.Allow(need.Rights(verb)[0]) })
	}
	described := strings.Join(need.Verbs, ", ") + " on " + need.Rights("")[0].Target()
	isElection := need.Purpose == request.ForElection || need.Purpose == request.ForEvents
	switch need.Verbs = missing(need.Verbs); {
	case len(need.Verbs) == 0 || need.Instead != nil && len(missing(need.Instead)) == 0:
		j.pass.Silent(called, "what it needs is granted: "+described)
	case need.IsOptional && !j.electsAllTheSame(need, grants):
		j.pass.Silent(called, "the code may well do without "+described)
	case grants.Unknown != "":
		j.pass.Unknown(called, fmt.Sprintf("nothing is seen to grant %s, but %s", described, grants.Unknown))
	case isElection && grants.IsPartial:
		j.pass.Unknown(called, "a template that cannot be read may grant "+described)
	default:
		need.Site = j.pass.Supplier(need.Site, need.Type)
		return gap{need, c}, true
	}
	return gap{}, false
}

// electsAllTheSame reports whether a need is for the events of an election that a flag turns on, and whose lock is granted.
func (j *judge) electsAllTheSame(need request.Need, grants *contract.Grants) bool {
	return need.Purpose == request.ForEvents && grants.Allow(contract.Right{Group: "coordination.k8s.io", Resource: "leases", Verb: "update"}) &&
		slices.ContainsFunc(j.pass.Result.Link.Managers, func(m *model.Manager) bool { return m.Site == need.Site })
}
