// Package survey prints what an operator needs of its cluster: its least role, and a map of its reconcilers.
package survey

import (
	"cmp"
	"fmt"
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
	// Unused holds what is granted, and no call needs or could use.
	Unused []Grant `json:"unused"`
	// Wildcards and Absent hold the grants that have a "*", and those on a resource that does not exist.
	Wildcards  []Grant `json:"wildcards"`
	Absent     []Grant `json:"absent"`
	Unresolved []Call  `json:"unresolved"`

	outcome   *driver.Outcome
	relative  func(string) string
	contracts []*contract.Contract
	// rights holds all that Rules has.
	rights []manifest.Right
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
	// Kept is set for an existing grant that the call, which is not resolved, could use.
	Kept bool `json:"kept,omitempty"`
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
	role := &Role{Rules: []Rule{}, Unused: []Grant{}, Wildcards: []Grant{}, Absent: []Grant{}, Unresolved: []Call{}, outcome: outcome, relative: relative}
	needs := request.NeedsOf(outcome.Engine, outcome.Contract)
	// A call that certainly needs a verb is the better witness.
	for _, isOptional := range []bool{false, true} {
		for _, need := range needs.Resolved {
			if need.IsOptional == isOptional {
				role.addNeed(need)
			}
		}
	}
	role.addUnresolved(needs.Unresolved)
	role.keepUncalled()
	slices.SortFunc(role.Rules, func(a, b Rule) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Resource, b.Resource)) })
	role.reviewGrants()
	return role
}

// callAt returns a call's innermost link in the named packages.
func (r *Role) callAt(site *model.Site, note string) (Call, bool) {
	for link := range site.Chain() {
		if r.outcome.Analysed[link.File] {
			return Call{r.relative(link.File), link.Line, note}, true
		}
	}
	return Call{}, false
}

func (r *Role) addNeed(need request.Need) {
	call, isNamed := r.callAt(need.Site, noteOn(need))
	if !isNamed {
		return
	}
	for _, verb := range slices.Concat(need.Verbs, need.Instead) {
		r.add(need.Right(verb), Verb{Name: verb, Call: call})
	}
	if c := r.outcome.Contract(need.Site); c != nil && !slices.Contains(r.contracts, c) {
		r.contracts = append(r.contracts, c)
	}
}

// addUnresolved lists some calls, and keeps each existing grant that one of them could use.
func (r *Role) addUnresolved(calls []request.Unresolved) {
	// The call that could use least says best what a grant is for.
	breadth := func(u request.Unresolved) int {
		return strings.Count(fmt.Sprint(u.Could.Groups, u.Could.Resources, u.Could.Verbs), "*")
	}
	slices.SortStableFunc(calls, func(a, b request.Unresolved) int { return breadth(a) - breadth(b) })
	granted := r.granted()
	for _, unresolved := range calls {
		call, isNamed := r.callAt(unresolved.Site, unresolved.Cause)
		if !isNamed {
			continue
		}
		if !slices.Contains(r.Unresolved, call) {
			r.Unresolved = append(r.Unresolved, call)
		}
		call.Note = "kept for this call, which is not resolved"
		for could := range unresolved.Could.Rights() {
			for _, grant := range granted {
				if right, overlap := common(could, grant.Right); overlap {
					r.add(right, Verb{Name: right.Verb, Kept: true, Call: call})
				}
			}
		}
	}
	slices.SortStableFunc(r.Unresolved, func(a, b Call) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
}

// keepUncalled keeps the grants that are not for calls of the operator's: verbs such as "use", which admission
// checks, and the reviews that a proxy beside it makes.
func (r *Role) keepUncalled() {
	for _, g := range r.granted() {
		isForAdmission := !slices.Contains(verbOrder, g.Verb) && g.Verb != "*"
		if isForAdmission || g.Verb == "create" && (g.Resource == "tokenreviews" || g.Resource == "subjectaccessreviews") {
			r.add(g.Right, Verb{Name: g.Verb, Kept: true, Call: Call{File: r.relative(g.file), Line: g.line, Note: "kept, since admission or a proxy may use it"}})
		}
	}
}

// common returns what two rights, which may have wildcards, both include.
func common(a, b manifest.Right) (_ manifest.Right, overlap bool) {
	narrower := func(x, y string) string {
		if x == "*" || strings.HasPrefix(x, "*/") && y != "*" {
			return y
		}
		return x
	}
	both := manifest.Right{Group: narrower(a.Group, b.Group), Resource: narrower(a.Resource, b.Resource), Verb: narrower(a.Verb, b.Verb)}
	return both, a.Includes(both) && b.Includes(both)
}

func noteOn(need request.Need) string {
	notes := map[request.Purpose]string{
		request.ForCache: "a cached read", request.ForWatch: "a watch", request.ForEvents: "events",
		request.ForElection: "leader election", request.ForOwner: "a blocking owner reference",
		request.ForMetrics: "the metrics filter", request.ForRole: "for a role that it creates or binds",
	}
	switch note := notes[need.Purpose]; {
	case need.Instead != nil:
		return "a read that may be cached"
	case need.IsOptional && need.Purpose != request.ForRole && need.Purpose != request.ForMetrics:
		return strings.TrimPrefix(note+", not always", ", ")
	default:
		return note
	}
}

// has reports whether the role includes a right.
func (r *Role) has(right manifest.Right) bool {
	return slices.ContainsFunc(r.rights, func(own manifest.Right) bool { return own.Includes(right) })
}

func (r *Role) add(right manifest.Right, verb Verb) {
	if r.has(right) {
		return
	}
	r.rights = append(r.rights, right)
	i := slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.Group == right.Group && rule.Resource == right.Resource })
	if i < 0 {
		i, r.Rules = len(r.Rules), append(r.Rules, Rule{Group: right.Group, Resource: right.Resource})
	}
	r.Rules[i].Verbs = append(r.Rules[i].Verbs, verb)
	slices.SortFunc(r.Rules[i].Verbs, func(a, b Verb) int { return compareVerbs(a.Name, b.Name) })
}

func compareVerbs(a, b string) int {
	return cmp.Or(cmp.Compare(uint(slices.Index(verbOrder, a)), uint(slices.Index(verbOrder, b))), cmp.Compare(a, b))
}
