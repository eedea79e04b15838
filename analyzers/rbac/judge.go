package rbac

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// judge compares needs with the grants that apply to them.
type judge struct {
	pass   *rule.Pass
	needs  []request.Need
	owners map[*model.Manager]ownership
}

// gapOf returns what a need lacks, at the place where that is reported.
func (j *judge) gapOf(need request.Need) (gap, bool) {
	switch owner := j.ownershipAt(need.Site, need.Package); owner.answer {
	case model.No:
		j.pass.Silent(need.Site, owner.cause)
		return gap{}, false
	case model.Unknown:
		j.pass.Unknown(need.Site, owner.cause)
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
