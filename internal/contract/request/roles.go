package request

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

const rbacGroup = "rbac.authorization.k8s.io"

// addCreatedRoles adds the rights in the roles that the operator makes or binds, since the server refuses an escalation.
func (n *Needs) addCreatedRoles() {
	var packages []string
	for _, need := range slices.Clone(n.Resolved) {
		isStored := slices.ContainsFunc(need.Verbs, func(verb string) bool { return verb == "create" || verb == "update" || verb == "patch" })
		isBinding := strings.HasSuffix(need.Resource, "bindings")
		key := fmt.Sprint(need.Package, isBinding)
		if need.Group != rbacGroup || need.Purpose != ForRequest || !isStored || slices.Contains(packages, key) {
			continue
		}
		packages = append(packages, key)
		n.addEscalation(need, isBinding)
	}
}

func (n *Needs) addEscalation(stored Need, isBinding bool) {
	c := n.contractOf(stored.Site)
	need := Need{Site: stored.Site, Package: stored.Package, Purpose: ForRole, IsOptional: true, Managers: stored.Managers}
	rules := rulesToHold(c, stored.Site.Path()[0].File, isBinding)
	for _, rule := range rules {
		if rule.Doubt != "" {
			doubt := model.Doubt{Site: stored.Site, Cause: "the operator must hold the rights of the role, and " + c.Relative(rule.File) + " " + rule.Doubt}
			n.Unresolved = append(n.Unresolved, Unresolved{Doubt: doubt, Could: rule, IsHandOver: true})
			continue
		}
		for right := range rule.Rights() {
			need.Group, need.Resource, need.Verbs = right.Group, right.Resource, []string{right.Verb}
			n.Resolved = append(n.Resolved, need)
		}
	}
}

// rulesToHold returns what a binary with a file must have in order to store its roles, or its bindings.
func rulesToHold(c *contract.Contract, file string, isBinding bool) []manifest.Rule {
	waiver := "escalate"
	if isBinding {
		waiver = "bind"
	}
	if waived := grantsOf(c, waiver); len(waived) > 0 {
		return waived
	}
	built, unknown := c.RolesBuiltWith(file), anything
	unknown.File, unknown.Doubt = file, "leads to one whose rules are not seen"
	rules := built.Rules
	if len(rules) == 0 && (!isBinding || len(built.Bound) == 0) {
		return []manifest.Rule{unknown}
	}
	for _, name := range built.Bound {
		shipped, isShipped := shippedRole(c, name)
		isOwn := len(built.Rules) > 0 && !slices.Contains([]string{"view", "edit", "admin", "cluster-admin"}, name) && !strings.HasPrefix(name, "system:")
		switch {
		case !isBinding:
		case isShipped:
			rules = append(rules, shipped...)
		case !isOwn:
			rules = append(rules, unknown)
		}
	}
	return rules
}

// grantsOf returns the rules in which the module names a verb on roles, less their other verbs.
func grantsOf(c *contract.Contract, verb string) []manifest.Rule {
	var found []manifest.Rule
	for _, shipped := range c.Installs() {
		for _, account := range shipped.Accounts {
			for _, rule := range account.Rules {
				if shipped.Aside == "" && rule.Doubt == "" && slices.Contains(rule.Verbs, verb) && slices.Contains(rule.Groups, rbacGroup) {
					rule.Verbs = []string{verb}
					found = append(found, rule)
				}
			}
		}
	}
	return found
}

func shippedRole(c *contract.Contract, name string) (rules []manifest.Rule, isShipped bool) {
	for _, shipped := range c.Installs() {
		for _, o := range shipped.Objects {
			if name != "" && o.IsRole() && slices.Contains(o.Name(), name) {
				return o.Rules(), true
			}
		}
	}
	return nil, false
}
