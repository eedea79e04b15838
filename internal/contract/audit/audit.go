// Package audit decides which installs deploy which of a module's binaries, and what each of those grants.
package audit

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Audit holds each binary that starts a manager.
type Audit struct {
	*request.Needs
	Binaries []*Binary

	result *engine.Result
}

// Binary is one command. In a host that does not see main, it is the package at hand.
type Binary struct {
	Contract *contract.Contract
	// Site is where it makes its first manager, or else needs its first right.
	Site *model.Site
	// Standings has one for each install.
	Standings []*Standing

	pkg      string
	managers []*model.Manager
	needs    []request.Need
	// reach is nil until it is needed.
	reach map[string]bool
}

// New audits a program. seesMain is false for a host that only has one package and its imports.
func New(result *engine.Result, contractOf func(*model.Site) *contract.Contract, seesMain bool) *Audit {
	a := &Audit{Needs: request.NeedsOf(result, contractOf), result: result}
	for _, manager := range result.Link.Managers {
		pkg := manager.Site.Path()[0].Package
		if seesMain && contractOf(manager.Site) != nil && slices.Contains(result.Link.RunningManagersOf(pkg), manager) {
			b := a.binaryOf(pkg, manager.Site, contractOf(manager.Site))
			b.managers = append(b.managers, manager)
		}
	}
	if i := slices.IndexFunc(a.Resolved, func(n request.Need) bool { return contractOf(n.Site) != nil }); !seesMain && i >= 0 {
		a.binaryOf(a.Resolved[i].Package, a.Resolved[i].Site, contractOf(a.Resolved[i].Site))
	}
	for _, need := range a.Resolved {
		for _, b := range a.BinariesOf(need) {
			b.needs = append(b.needs, need)
		}
	}
	for _, b := range a.Binaries {
		for _, candidate := range b.Contract.Installs() {
			b.Standings = append(b.Standings, a.standingOf(b, candidate))
		}
	}
	for _, b := range a.Binaries {
		for _, s := range b.Standings {
			a.weighLacks(b, s)
		}
	}
	return a
}

func (a *Audit) binaryOf(pkg string, site *model.Site, c *contract.Contract) *Binary {
	i := slices.IndexFunc(a.Binaries, func(b *Binary) bool { return b.pkg == pkg })
	if i < 0 {
		i, a.Binaries = len(a.Binaries), append(a.Binaries, &Binary{Contract: c, Site: site, pkg: pkg})
	}
	return a.Binaries[i]
}

// Judged returns the standings of the installs that are shown to be the binary's.
func (b *Binary) Judged() []*Standing {
	return slices.DeleteFunc(slices.Clone(b.Standings), func(s *Standing) bool { return s.Cause != "" })
}

// WhyNotJudged returns "" if some install is.
func (b *Binary) WhyNotJudged() string {
	switch inCode := b.Contract.RolesInCode(); {
	case len(b.Judged()) > 0:
		return ""
	case inCode != "":
		return inCode + " builds roles in Go, which may be the operator's"
	case len(b.Standings) == 0:
		return NoGrants
	}
	return "no install is shown to be this operator's"
}

// NoGrants is the cause for a module that says nothing of its rights.
const NoGrants = "the module has no RBAC markers and ships no role, so there is nothing to hold the code to"

// primaries returns the needs of the binary's calls of For, or of all its watches if it has no such call.
func (b *Binary) primaries() []request.Need {
	watches := slices.DeleteFunc(slices.Clone(b.needs), func(n request.Need) bool { return n.Purpose != request.ForWatch })
	if primaries := slices.DeleteFunc(slices.Clone(watches), func(n request.Need) bool { return !n.IsPrimary }); len(primaries) > 0 {
		return primaries
	}
	return watches
}
