package manifest

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Right is one verb on one resource, which may be "pods/log".
type Right struct{ Group, Resource, Verb string }

// Target spells the resource as kubectl does.
func (r Right) Target() string {
	resource, subresource, _ := strings.Cut(r.Resource, "/")
	return strings.TrimSuffix(strings.TrimSuffix(resource+"."+r.Group, ".")+"/"+subresource, "/")
}

// Rule grants some verbs on some resources.
type Rule struct {
	// Line is 0 where a template or a patch has made the rule.
	File string
	Line int

	// Role is the name of the role that has it, or "".
	Role string

	Groups, Resources, Verbs []string
	// IsLocal is set if it only holds in one fixed namespace.
	IsLocal bool
	// IsOptional is set if a chart only has it with other values than its default ones.
	IsOptional bool
	// Doubt is set for one that only stands for what something unread may grant. It names that.
	Doubt string
}

// Covers reports whether the rule grants a right, as the API server decides that.
func (r Rule) Covers(right Right) bool {
	has := func(list []string, value string) bool {
		return slices.Contains(list, value) || slices.Contains(list, "*")
	}
	_, subresource, isSub := strings.Cut(right.Resource, "/")
	hasResource := has(r.Resources, right.Resource) || isSub && slices.Contains(r.Resources, "*/"+subresource)
	return hasResource && has(r.Groups, right.Group) && has(r.Verbs, right.Verb)
}

// Locate returns the rule's line, or else that of the first in its file to name one of its resources.
func (r Rule) Locate() int {
	if r.Line > 0 {
		return r.Line
	}
	text, _ := ReadText(r.File) // it has been read before
	for _, wanted := range append(slices.Clip(r.Resources), "rules:") {
		if found := regexp.MustCompile(`(?m)(^|[\s\["'])` + regexp.QuoteMeta(wanted) + `($|[\s\]"',])`).FindIndex(text); found != nil {
			return 1 + bytes.Count(text[:found[0]+1], []byte("\n"))
		}
	}
	return 1
}

// Rights yields each that the rule spells out. A wildcard stays one.
func (r Rule) Rights() iter.Seq[Right] {
	return func(yield func(Right) bool) {
		for _, group := range r.Groups {
			for _, resource := range r.Resources {
				for _, verb := range r.Verbs {
					if !yield(Right{group, resource, verb}) {
						return
					}
				}
			}
		}
	}
}

// Includes reports whether a right, which may have wildcards, grants another.
func (r Right) Includes(other Right) bool {
	return Rule{Groups: []string{r.Group}, Resources: []string{r.Resource}, Verbs: []string{r.Verb}}.Covers(other)
}

var ruleFields = []string{"apiGroups", "resources", "verbs", "resourceNames", "nonResourceURLs", "<<"}

// check returns an error for a role whose rules the server would not take, or would take for other than they seem.
func (o *Object) check() error {
	if !o.IsRole() {
		return nil
	}
	for _, item := range o.content.at("rules").items() {
		if item.Kind != yaml.MappingNode {
			return fmt.Errorf("a role's rules hold %q, which is no rule", strings.ReplaceAll(item.Value, Unknown, "{{…}}"))
		}
		for pair := range slices.Chunk(item.Content, 2) {
			if !slices.Contains(ruleFields, pair[0].Value) {
				return fmt.Errorf("line %d: a rule has no field %q", pair[0].Line, pair[0].Value)
			}
		}
	}
	return nil
}

// Rules returns those of a role.
func (o *Object) Rules() []Rule { return o.rulesIn(o.content.at("rules")) }

func (o *Object) rulesIn(list nodes) []Rule {
	var rules []Rule
	for _, item := range list.items() {
		fields := nodes{item}
		rule := Rule{File: o.File, Groups: valuesOf(fields.at("apiGroups")), Resources: valuesOf(fields.at("resources")), Verbs: valuesOf(fields.at("verbs"))}
		rule.Role, rule.IsOptional = o.Name()[0], o.isOptional
		if o.hasLines {
			rule.Line = item.Line
		}
		rules = append(rules, rule.LimitedToNames(len(fields.at("resourceNames").items()) > 0)...)
	}
	return rules
}

// LimitedToNames returns what is left of the rule if it names some objects. The server does not know the name
// of one that is being created, and that of a list or a watch only if it selects on the name.
func (r Rule) LimitedToNames(hasNames bool) []Rule {
	if !hasNames || r.Doubt != "" || slices.ContainsFunc(r.Resources, func(name string) bool { return strings.Contains(name, "/") }) {
		return []Rule{r}
	}
	named, listed := r, r
	named.Verbs, listed.Verbs, listed.Doubt = nil, nil, "only grants that for some names"
	for _, verb := range r.Verbs {
		switch verb {
		case "create", "deletecollection":
		case "list", "watch":
			listed.Verbs = append(listed.Verbs, verb)
		default:
			named.Verbs = append(named.Verbs, verb)
		}
	}
	return []Rule{named, listed}
}

// valuesOf returns a list's values. One that could not be worked out may be any.
func valuesOf(list nodes) []string {
	var values []string
	isNull := func(item *yaml.Node) bool { return item.ShortTag() == "!!null" }
	for _, node := range list {
		if node.Kind == yaml.SequenceNode && slices.ContainsFunc(node.Content, isNull) {
			values = append(values, "") // the server takes it for the core group
		}
	}
	for _, value := range list.texts() {
		if isUnknown(value) {
			value = "*"
		}
		if !strings.Contains(value, Chosen) {
			values = append(values, value)
		}
	}
	return values
}

// Aggregates reports whether a role takes in the rules of another.
func (o *Object) Aggregates(other *Object) bool {
	labels := other.content.at("metadata", "labels")
	return other.Kind == "ClusterRole" && slices.ContainsFunc(o.content.at("aggregationRule", "clusterRoleSelectors").items(), func(selector *yaml.Node) bool {
		for _, wanted := range (nodes{selector}).at("matchLabels") {
			for pair := range slices.Chunk(wanted.Content, 2) {
				if wanted.Kind == yaml.MappingNode && labels.at(pair[0].Value).text() != pair[1].Value {
					return false
				}
			}
		}
		return true
	})
}

// Binding gives a role to some accounts.
type Binding struct {
	Role     Name
	Accounts []Name
	// IsForAll is set if it is to a group that any account may be in.
	IsForAll bool
	// IsOptional is as for a rule.
	IsOptional bool
	// IsLocal is set if it only holds in one fixed namespace.
	IsLocal bool
}

// Binding returns what a binding says.
func (o *Object) Binding() Binding {
	b := Binding{Role: o.spell(o.content.at("roleRef", "name").text()), IsOptional: o.isOptional}
	// One that is made for each of the user's namespaces holds wherever the operator works.
	b.IsLocal = o.Kind == "RoleBinding" && !strings.Contains(o.content.at("metadata", "namespace").text(), Chosen)
	for _, subject := range o.content.at("subjects").items() {
		kind, name := nodes{subject}.at("kind").text(), nodes{subject}.at("name").text()
		switch {
		case kind == "ServiceAccount" || isUnknown(kind):
			b.Accounts = append(b.Accounts, o.spell(name))
		case strings.HasPrefix(name, "system:serviceaccount:"):
			b.Accounts = append(b.Accounts, o.spell(name[strings.LastIndex(name, ":")+1:]))
		case strings.HasPrefix(name, "system:serviceaccounts"), name == "system:authenticated":
			b.IsForAll = true
		}
	}
	return b
}

// Permission is what a bundle gives to one account.
type Permission struct {
	Account Name
	Rules   []Rule
}

// Permissions returns those of a bundle. OLM copies the ones for a namespace to wherever the operator watches.
func (o *Object) Permissions() []Permission {
	var found []Permission
	spec := o.content.at("spec", "install", "spec")
	for _, item := range slices.Concat(spec.at("clusterPermissions"), spec.at("permissions")).items() {
		found = append(found, Permission{o.spell(nodes{item}.at("serviceAccountName").text()), o.rulesIn(nodes{item}.at("rules"))})
	}
	return found
}

// Likeness returns the share of their rights that two lists of rules have in common.
func Likeness(a, b []Rule) float64 {
	const inFirst, inSecond = 1, 2
	sides := map[Right]int{}
	for side, rules := range map[int][]Rule{inFirst: a, inSecond: b} {
		for _, rule := range rules {
			for right := range rule.Rights() {
				sides[right] |= side
			}
		}
	}
	shared := 0
	for _, side := range sides {
		if side == inFirst|inSecond {
			shared++
		}
	}
	return float64(shared) / float64(max(len(sides), 1))
}
