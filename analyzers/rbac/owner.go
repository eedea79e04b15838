package rbac

import (
	"cmp"
	"path"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// ownership says whether a module's grants are those that some code runs under. A repository may hold
// the roles of other programs, and what those lack says nothing of this one.
type ownership struct {
	// answer is No for code that is not judged, since it runs under no manager, or its module declares no rights.
	answer model.Answer
	// cause comes with any answer but Yes.
	cause string
}

const noGrants = "the module has no RBAC markers and ships no role, so there is nothing to hold the code to"

var needs = &rule.Needs{ConcernsClientGo: true, Module: func(c *contract.Contract) string {
	if grants := c.Grants(); grants.InCode == "" && !grants.Exist() {
		return noGrants
	}
	return ""
}}

// ownershipAt judges the grants for a site that a package's root leads to.
func (j *judge) ownershipAt(site *model.Site, pkg string) ownership {
	best := ownership{model.No, "no manager is seen to run this code"}
	c := j.pass.Contract(site)
	if c == nil || j.pass.Home(site) == nil {
		return best
	}
	if isCommand := j.pass.Files != nil; !isCommand {
		if c.Grants().HasMarkers() {
			return ownership{answer: model.Yes}
		}
		return j.ownershipOfRoles(c, pkg)
	}
	for _, manager := range j.pass.Result.Link.RunningManagersOf(pkg) {
		if _, ok := j.owners[manager]; !ok {
			j.owners[manager] = j.ownershipFor(c, manager)
		}
		if best.answer != model.Yes {
			best = j.owners[manager]
		}
	}
	return best
}

// ownershipFor judges the grants for a manager's binary. Markers are those of the binaries that import them.
func (j *judge) ownershipFor(c *contract.Contract, manager *model.Manager) ownership {
	importsMarkers := func(manager *model.Manager) bool {
		return slices.ContainsFunc(c.Grants().Markers, func(m marker.RBAC) bool {
			pkg := c.Index.ImportPath(path.Dir(c.Relative(m.Pos.Filename)))
			return m.Idle == marker.NotIdle && j.pass.Result.Program.LinksTogether(manager.Site.Path()[0].Package, pkg)
		})
	}
	switch {
	case importsMarkers(manager):
		return ownership{answer: model.Yes}
	case slices.ContainsFunc(j.pass.Result.Link.Managers, importsMarkers):
		return ownership{model.Unknown, "the module's markers are another command's"}
	}
	return j.ownershipOfRoles(c, manager.Site.Path()[0].Package)
}

// ownershipOfRoles judges the grants for a package's binary by what they hold, where no import ties them to it.
func (j *judge) ownershipOfRoles(c *contract.Contract, pkg string) ownership {
	grants := c.Grants()
	switch {
	case grants.InCode != "" && !grants.HasMarkers():
		return ownership{model.Unknown, grants.InCode + " builds roles in Go, which may be the operator's"}
	case !grants.Exist():
		return ownership{model.No, noGrants}
	case !j.grantsPrimaries(c, pkg):
		return ownership{model.Unknown, cmp.Or(grants.Unknown, "no shipped role is shown to be this operator's")}
	}
	return ownership{answer: model.Yes}
}

// grantsPrimaries reports whether the grants let a binary list what it reconciles. One custom resource
// shows that they are meant for it. Many programs list Pods or Services, so of built-in kinds it takes all.
func (j *judge) grantsPrimaries(c *contract.Contract, pkg string) bool {
	primaries := j.primariesOf(pkg)
	granted := 0
	for _, need := range primaries {
		if !c.Grants().Allow(need.Rights("list")[0]) {
			continue
		}
		if !c.KindOf(need.Type).IsBuiltIn {
			return true
		}
		granted++
	}
	return granted > 0 && granted == len(primaries)
}

// primariesOf returns the needs of a binary's calls of For, or of all its watches if it has no such call.
func (j *judge) primariesOf(pkg string) []request.Need {
	isFor := map[model.Pos]bool{}
	for _, controller := range j.pass.Result.Link.Controllers {
		for _, watch := range controller.Watches {
			isFor[watch.Site.Pos] = watch.Verb == "for"
		}
	}
	var primaries, watches []request.Need
	for _, need := range j.needs {
		if need.Purpose != request.ForWatch || !j.pass.Result.Program.LinksTogether(pkg, need.Package) {
			continue
		}
		watches = append(watches, need)
		if isFor[need.Site.Pos] {
			primaries = append(primaries, need)
		}
	}
	if len(primaries) == 0 {
		return watches
	}
	return primaries
}
