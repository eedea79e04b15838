package manifest

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Rule grants some verbs on some resources.
type Rule struct {
	// Line is 0 in a template.
	File                     string
	Line                     int
	Groups, Resources, Verbs []string
}

type role struct {
	source
	names  []string
	labels nodes
	rules  []Rule
	// selects holds the labels of the roles that are aggregated into it.
	selects nodes
	// isBound is set for rules that need no binding: an OLM permission, or a patch.
	isBound bool
}

type binding struct {
	source
	roleName string
}

func (s *Shipped) readRBAC(from source, object nodes) error {
	if reference := object.at("roleRef"); len(reference) > 0 {
		subjects := object.at("subjects").items()
		if len(subjects) == 0 && from.chart != nil || slices.ContainsFunc(subjects, isWorkload) {
			for _, name := range reference.at("name").texts() {
				s.bindings = append(s.bindings, binding{from, name})
			}
		}
	}
	r := &role{source: from, names: object.at("metadata", "name").texts(), labels: object.at("metadata", "labels")}
	rules := object.at("rules")
	if install := object.at("spec", "install", "spec"); len(install) > 0 {
		rules, r.isBound = slices.Concat(install.at("permissions"), install.at("clusterPermissions")).items().at("rules"), true
	} else if strings.HasPrefix(object.at("path").text(), "/rules") {
		rules, r.isBound = object.at("value"), true
	} else if kind := object.at("kind").text(); !strings.HasSuffix(kind, "Role") && !isTemplated(kind) {
		return nil
	}
	r.selects = object.at("aggregationRule", "clusterRoleSelectors").items()
	s.roles = append(s.roles, r)
	for _, item := range rules.items() {
		rule := nodes{item}
		if item.Kind != yaml.MappingNode {
			return fmt.Errorf("a role's rules hold %q, which is no rule", strings.ReplaceAll(item.Value, templated, "{{…}}"))
		}
		granted := Rule{File: from.file, Groups: anyIfTemplated(rule.at("apiGroups")), Resources: anyIfTemplated(rule.at("resources")), Verbs: anyIfTemplated(rule.at("verbs"))}
		if from.chart == nil {
			granted.Line = item.Line
		}
		r.rules = append(r.rules, granted)
	}
	return nil
}

func isWorkload(subject *yaml.Node) bool {
	kind, name := nodes{subject}.at("kind").text(), nodes{subject}.at("name").text()
	return kind == "ServiceAccount" || isTemplated(kind) || strings.HasPrefix(name, "system:serviceaccount") || name == "system:authenticated"
}

// anyIfTemplated returns a list's values. One that is only known on installing may be any.
func anyIfTemplated(list nodes) []string {
	var values []string
	for _, node := range list {
		if node.Kind == yaml.SequenceNode && slices.ContainsFunc(node.Content, func(item *yaml.Node) bool { return item.ShortTag() == "!!null" }) {
			values = append(values, "") // the server takes it for the core group
		}
	}
	for _, value := range list.texts() {
		if isTemplated(value) || strings.Contains(value, "$") {
			value = "*"
		}
		values = append(values, value)
	}
	return values
}

// Roles is what the shipped roles grant to the workloads that come with them.
type Roles struct {
	Rules []Rule
	// Stock names a binding to one of the cluster's own wide roles, if there is one.
	Stock string
	// StockFile is where that is.
	StockFile string
}

var stockRoles = []string{"cluster-admin", "admin", "edit", "view"}

// Roles returns those that are bound to a ServiceAccount, or aggregated into one. With no bindings, all count.
func (s *Shipped) Roles() Roles {
	var found Roles
	var bound []*role
	for _, r := range s.roles {
		if r.isBound || len(s.bindings) == 0 || slices.ContainsFunc(s.bindings, func(b binding) bool { return s.mayBind(b, r) }) {
			bound = append(bound, r)
		}
	}
	for i := 0; i < len(bound); i++ {
		found.Rules = append(found.Rules, bound[i].rules...)
		for _, r := range s.roles {
			if slices.ContainsFunc(bound[i].selects, r.isSelectedBy) && !slices.Contains(bound, r) {
				bound = append(bound, r)
			}
		}
	}
	for _, b := range s.bindings {
		if slices.Contains(stockRoles, b.roleName) {
			found.Stock, found.StockFile = b.roleName, b.file
		}
	}
	return found
}

func (s *Shipped) mayBind(b binding, r *role) bool {
	isNamed := func(r *role) bool { return slices.Contains(r.names, b.roleName) }
	if isNamed(r) {
		return true
	}
	// Kustomize adds a prefix or a suffix, which a binding in an overlay spells out.
	if slices.ContainsFunc(r.names, func(name string) bool {
		return strings.Contains("-"+b.roleName+"-", "-"+name+"-")
	}) && !slices.ContainsFunc(s.roles, isNamed) {
		return true
	}
	// A template may spell one name in two ways.
	isVague := isTemplated(b.roleName) || slices.ContainsFunc(r.names, isTemplated) || len(r.names) == 0
	return isVague && !strings.HasPrefix(b.roleName, "system:") && (b.roleName == templated || slices.Contains(r.names, templated) || !slices.ContainsFunc(s.roles, isNamed))
}

func (r *role) isSelectedBy(selector *yaml.Node) bool {
	for _, wanted := range (nodes{selector}).at("matchLabels") {
		for pair := range slices.Chunk(wanted.Content, 2) {
			if value := r.labels.at(pair[0].Value).text(); wanted.Kind == yaml.MappingNode && r.chart == nil && value != pair[1].Value {
				return false
			}
		}
	}
	return true
}
