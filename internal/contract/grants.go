package contract

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
)

// Right is one verb on one resource, which may be "pods/log".
type Right struct{ Group, Resource, Verb string }

// Target spells the resource as kubectl does.
func (r Right) Target() string {
	resource, subresource, _ := strings.Cut(r.Resource, "/")
	return strings.TrimSuffix(strings.TrimSuffix(resource+"."+r.Group, ".")+"/"+subresource, "/")
}

// Grants is the union of a module's markers and its shipped roles.
type Grants struct {
	Markers []marker.RBAC
	Rules   []manifest.Rule
	// Unknown is the reason why the operator may have further rights, or "".
	Unknown string
	// IsPartial is set if markers stand in for a template that could not be read.
	IsPartial bool
	// InCode names a Go file that builds a role's rules, or is "".
	InCode string
}

func (c *Contract) readGrants() *Grants {
	g := &Grants{}
	if name := rolesInCode(c.Index); name != "" {
		g.InCode = c.Relative(name)
	}
	for name, text := range c.Index.Holding(marker.RBACPrefix) {
		g.Markers = append(g.Markers, marker.ReadRBAC(name, text)...)
	}
	roles := c.shipped().Roles()
	g.Rules = roles.Rules
	for _, unread := range c.shipped().Unread {
		g.IsPartial = g.IsPartial || !unread.IsDefinition
		if !unread.IsDefinition && (!unread.IsTemplate || !g.HasMarkers()) {
			g.Unknown = c.Relative(unread.File) + " cannot be read"
		}
	}
	for _, m := range g.Markers {
		if m.Err != nil && m.Idle == marker.NotIdle {
			g.Unknown = fmt.Sprintf("the marker at %s:%d cannot be read: %v", c.Relative(m.Pos.Filename), m.Pos.Line, m.Err)
		}
	}
	if roles.Stock != "" {
		g.Unknown = fmt.Sprintf("%s binds the cluster's own role %s", c.Relative(roles.StockFile), roles.Stock)
	}
	return g
}

// Relative spells a file's name from the module's root.
func (c *Contract) Relative(name string) string {
	if relative, err := filepath.Rel(c.Index.Root, name); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// HasMarkers reports whether the module has a marker that counts.
func (g *Grants) HasMarkers() bool {
	return slices.ContainsFunc(g.Markers, func(m marker.RBAC) bool { return m.Idle == marker.NotIdle })
}

// Exist reports whether the module says anything about its rights.
func (g *Grants) Exist() bool { return g.HasMarkers() || len(g.Rules) > 0 || g.Unknown != "" }

// All yields the rules, and the markers that count as rules.
func (g *Grants) All() iter.Seq[manifest.Rule] {
	return func(yield func(manifest.Rule) bool) {
		for _, m := range g.Markers {
			if m.Idle == marker.NotIdle && !yield(ruleOf(m)) {
				return
			}
		}
		slices.Values(g.Rules)(yield)
	}
}

func ruleOf(m marker.RBAC) manifest.Rule {
	return manifest.Rule{File: m.Pos.Filename, Line: m.Pos.Line, Groups: m.Groups, Resources: m.Resources, Verbs: m.Verbs}
}

// Allow reports whether something grants a right.
func (g *Grants) Allow(right Right) bool {
	for rule := range g.All() {
		if Covers(rule, right) {
			return true
		}
	}
	return false
}

// IdleMarker returns a marker that would grant a right if it stood elsewhere.
func (g *Grants) IdleMarker(right Right) (marker.RBAC, bool) {
	for _, m := range g.Markers {
		if m.Idle != marker.NotIdle && Covers(ruleOf(m), right) {
			return m, true
		}
	}
	return marker.RBAC{}, false
}

// Covers reports whether a rule grants a right, as the API server decides that.
func Covers(rule manifest.Rule, right Right) bool {
	has := func(list []string, value string) bool {
		return slices.Contains(list, value) || slices.Contains(list, "*")
	}
	_, subresource, isSub := strings.Cut(right.Resource, "/")
	return has(rule.Groups, right.Group) && has(rule.Verbs, right.Verb) &&
		(has(rule.Resources, right.Resource) || isSub && slices.Contains(rule.Resources, "*/"+subresource))
}
