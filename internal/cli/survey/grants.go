package survey

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// grant is one right that the operator has today, with the first file that gives it.
type grant struct {
	manifest.Right

	file string
	line int
}

// granted returns what the judged installs give to the operator. If there are none, it goes by the markers.
func (r *Role) granted() []grant {
	var rules []manifest.Rule
	for _, verdict := range r.outcome.Coverage.Installs {
		rules = append(rules, verdict.Rules...)
	}
	for _, m := range r.markers() {
		rules = append(rules, contract.RuleOf(m))
	}
	var all []grant
	isSeen := map[manifest.Right]bool{}
	for _, rule := range rules {
		for right := range rule.Rights() {
			if rule.Doubt == "" && !isSeen[right] {
				isSeen[right], all = true, append(all, grant{right, rule.File, max(rule.Line, 1)})
			}
		}
	}
	return all
}

// markers returns those that count.
func (r *Role) markers() []marker.RBAC {
	var all []marker.RBAC
	for _, c := range r.contracts {
		all = append(all, c.Markers()...)
	}
	return slices.DeleteFunc(all, func(m marker.RBAC) bool { return m.Idle != marker.NotIdle || m.Err != nil })
}

// uses reports whether the role has any part of a grant.
func (r *Role) uses(granted manifest.Right) bool {
	return slices.ContainsFunc(r.rights, func(own manifest.Right) bool {
		_, overlap := common(own, granted)
		return overlap
	})
}

func (r *Role) reviewGrants() {
	for _, g := range r.granted() {
		if !r.uses(g.Right) {
			r.Unused = r.listed(r.Unused, g)
		}
		if strings.Contains(g.Group+g.Resource+g.Verb, "*") {
			r.Wildcards = r.listed(r.Wildcards, g)
		}
		if r.isAbsent(g.Right) {
			r.Absent = r.listed(r.Absent, g)
		}
	}
}

// listed returns a list with one more grant.
func (r *Role) listed(list []Grant, g grant) []Grant {
	file := r.relative(g.file)
	i := slices.IndexFunc(list, func(other Grant) bool {
		return other.Group == g.Group && other.Resource == g.Resource && other.File == file
	})
	if i < 0 {
		i, list = len(list), append(list, Grant{Group: g.Group, Resource: g.Resource, File: file})
	}
	list[i].Verbs = append(list[i].Verbs, g.Verb)
	return list
}

// isAbsent reports whether a grant's group is built in, or is defined by the shipped CRDs, and has no such resource.
func (r *Role) isAbsent(granted manifest.Right) bool {
	resource, _, _ := strings.Cut(granted.Resource, "/")
	known, _ := kube.ResourcesOf(granted.Group)
	for _, c := range r.contracts {
		for _, definition := range c.Definitions() {
			if definition.Group == granted.Group {
				known = append(known, definition.Plural)
			}
		}
	}
	// Another project may have further kinds in a group, which the code then shows.
	isNeeded := slices.ContainsFunc(r.Rules, func(rule Rule) bool {
		return rule.Group == granted.Group && rule.Resource == granted.Resource && slices.ContainsFunc(rule.Verbs, func(v Verb) bool { return !v.Kept })
	})
	return resource != "*" && len(known) > 0 && !slices.Contains(known, resource) && !isNeeded
}
