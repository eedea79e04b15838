package survey

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
)

// RoleFormats holds the ways to print a role, by the value of -format.
var RoleFormats = map[string]func(*Role) []string{"markers": (*Role).asMarkers, "yaml": (*Role).asYAML, "json": asJSON[*Role]}

func asJSON[T *Role | *Map](document T) []string {
	text, _ := json.MarshalIndent(document, "", "  ") // it holds only texts, numbers and bools
	return strings.Split(string(text), "\n")
}

func (r Rule) names() []string {
	var names []string
	for _, verb := range r.Verbs {
		names = append(names, verb.Name)
	}
	return names
}

func (c Call) String() string {
	if c.Note == "" {
		return fmt.Sprintf("%s:%d", c.File, c.Line)
	}
	return fmt.Sprintf("%s:%d (%s)", c.File, c.Line, c.Note)
}

// asMarkers ends with a blank line, without which the last marker could become part of a doc comment.
func (r *Role) asMarkers() []string {
	var lines []string
	for _, rule := range r.Rules {
		for _, verb := range rule.Verbs {
			lines = append(lines, fmt.Sprintf("// %s: %s", verb.Name, verb.Call))
		}
		lines = append(lines, marker.Spell(rule.Group, rule.Resource, rule.names()), "")
	}
	return append(lines, r.remarks("// ")...)
}

func (r *Role) asYAML() []string {
	lines := []string{"apiVersion: rbac.authorization.k8s.io/v1", "kind: ClusterRole", "metadata:", "  name: manager-role", "rules:"}
	for _, rule := range r.Rules {
		lines = append(lines, fmt.Sprintf("- apiGroups: [%q]", rule.Group), fmt.Sprintf("  resources: [%q]", rule.Resource), "  verbs:")
		for _, verb := range rule.Verbs {
			lines = append(lines, fmt.Sprintf("  - %s # %s", quotedIfWild(verb.Name), verb.Call))
		}
	}
	return append(lines, r.remarks("# ")...)
}

func (r *Role) remarks(comment string) []string {
	var lines []string
	if len(r.Unresolved) > 0 {
		lines = append(lines, comment+"Not resolved. The role keeps each existing grant that these could use, and may lack others:")
	}
	for _, call := range r.Unresolved {
		lines = append(lines, fmt.Sprintf("%s- %s:%d: %s", comment, call.File, call.Line, call.Note))
	}
	list := func(heading string, grants []Grant) {
		if len(grants) > 0 {
			lines = append(lines, comment+heading)
		}
		for _, grant := range grants {
			target := manifest.Right{Group: grant.Group, Resource: grant.Resource}.Target()
			lines = append(lines, fmt.Sprintf("%s- %s on %s (%s)", comment, strings.Join(grant.Verbs, ", "), target, grant.File))
		}
	}
	list("Granted, and not used:", r.Unused)
	list("Granted with a wildcard:", r.Wildcards)
	list("Granted on a resource that neither Kubernetes nor a shipped CRD has:", r.Absent)
	return lines
}

// quotedIfWild keeps YAML from taking a wildcard for an alias.
func quotedIfWild(verb string) string {
	if strings.Trim(verb, "abcdefghijklmnopqrstuvwxyz") != "" {
		return strconv.Quote(verb)
	}
	return verb
}
