// Package survey prints what an operator needs of its cluster: its least role, and a map of its reconcilers.
package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Role is the least that the code needs.
type Role struct {
	Rules []Rule `json:"rules"`
	// Unused holds what is granted, and no resolved call needs.
	Unused     []Grant `json:"unused"`
	Unresolved []Call  `json:"unresolved"`
}

// Rule is the verbs on one resource.
type Rule struct {
	Group    string `json:"group"`
	Resource string `json:"resource"`
	Verbs    []Verb `json:"verbs"`
}

// Verb is one verb, with the first call that needs it.
type Verb struct {
	Name string `json:"verb"`
	Call
}

// Call is a place in the code, with what there is to say about it.
type Call struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Note string `json:"note,omitempty"`
}

// Grant is some verbs on one resource, with the first place that grants them.
type Grant struct {
	Group    string   `json:"group"`
	Resource string   `json:"resource"`
	Verbs    []string `json:"verbs"`
	File     string   `json:"file"`
}

var verbOrder = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"}

// LeastRole returns the role of the named packages. relative spells a file's name.
func LeastRole(outcome *driver.Outcome, relative func(string) string) *Role {
	role, needs := &Role{Rules: []Rule{}, Unused: []Grant{}, Unresolved: []Call{}}, request.NeedsOf(outcome.Engine, outcome.Contract)
	// A call's place is its innermost link in the user's code.
	callAt := func(site *model.Site, note string) (Call, bool) {
		for link := range site.Chain() {
			if outcome.Analysed[link.File] {
				return Call{relative(link.File), link.Line, note}, true
			}
		}
		return Call{}, false
	}
	var needed []contract.Right
	var contracts []*contract.Contract
	// A call that certainly needs a verb is the better witness.
	for _, isOptional := range []bool{false, true} {
		for _, need := range needs.Resolved {
			call, isNamed := callAt(need.Site, noteOn(need))
			if need.IsOptional != isOptional || !isNamed {
				continue
			}
			for _, right := range need.Rights(slices.Concat(need.Verbs, need.Instead)...) {
				if !slices.Contains(needed, right) {
					needed = append(needed, right)
					role.add(right, call)
				}
			}
			if c := outcome.Contract(need.Site); c != nil && !slices.Contains(contracts, c) {
				contracts = append(contracts, c)
			}
		}
	}
	slices.SortFunc(role.Rules, func(a, b Rule) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Resource, b.Resource)) })
	for _, doubt := range needs.Unresolved {
		if call, ok := callAt(doubt.Site, doubt.Cause); ok && !slices.Contains(role.Unresolved, call) {
			role.Unresolved = append(role.Unresolved, call)
		}
	}
	slices.SortStableFunc(role.Unresolved, func(a, b Call) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for _, c := range contracts {
		role.findUnused(c.Grants(), needed, relative)
	}
	return role
}

func noteOn(need request.Need) string {
	notes := map[request.Purpose]string{
		request.ForCache: "a cached read", request.ForWatch: "a watch", request.ForEvents: "events",
		request.ForElection: "leader election", request.ForOwner: "a blocking owner reference",
	}
	switch note := notes[need.Purpose]; {
	case need.Instead != nil:
		return "a read that may be cached"
	case need.IsOptional:
		return strings.TrimPrefix(note+", not always", ", ")
	default:
		return note
	}
}

func (r *Role) add(right contract.Right, call Call) {
	i := slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.Group == right.Group && rule.Resource == right.Resource })
	if i < 0 {
		i, r.Rules = len(r.Rules), append(r.Rules, Rule{Group: right.Group, Resource: right.Resource})
	}
	r.Rules[i].Verbs = append(r.Rules[i].Verbs, Verb{right.Verb, call})
	slices.SortFunc(r.Rules[i].Verbs, func(a, b Verb) int { return slices.Index(verbOrder, a.Name) - slices.Index(verbOrder, b.Name) })
}

func (r *Role) findUnused(grants *contract.Grants, needed []contract.Right, relative func(string) string) {
	seen := map[contract.Right]bool{}
	for rule := range grants.All() {
		for _, group := range rule.Groups {
			for _, resource := range rule.Resources {
				unused := Grant{Group: group, Resource: resource, File: relative(rule.File)}
				for _, verb := range rule.Verbs {
					single, right := manifest.Rule{Groups: []string{group}, Resources: []string{resource}, Verbs: []string{verb}}, contract.Right{Group: group, Resource: resource, Verb: verb}
					if !seen[right] && !slices.ContainsFunc(needed, func(need contract.Right) bool { return contract.Covers(single, need) }) {
						seen[right], unused.Verbs = true, append(unused.Verbs, verb)
					}
				}
				if len(unused.Verbs) > 0 {
					r.Unused = append(r.Unused, unused)
				}
			}
		}
	}
}
