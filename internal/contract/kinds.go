package contract

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"

	"github.com/reconcilelint/reconcilelint/internal/contract/apis"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Kind is what a Go type stands for in the cluster.
type Kind struct {
	Group, Version, Name string
	// Resource is "" if it, or the group, is unknown.
	Resource  string
	IsBuiltIn bool
	// HasStatus says whether it has a status subresource, and Source is the CRD's file if that decides.
	HasStatus model.Answer
	Source    string
	// LacksStatusIn is the CRD's file in an install that has no such subresource, although another has, or "".
	LacksStatusIn string
	// IsGuessed is set if nothing but its name says what the resource is.
	IsGuessed bool
}

// KindOf returns the kind of the named type.
func (c *Contract) KindOf(typeName string) Kind {
	kind, ok := c.kinds[typeName]
	if !ok {
		kind = c.readKind(typeName)
		c.kinds[typeName] = kind
	}
	return kind
}

func (c *Contract) readKind(typeName string) Kind {
	pkg, kind := program.PackageOf(typeName), Kind{Name: kube.ShortName(typeName)}
	if group, ok := kube.GroupOf(pkg); ok {
		kind.Group, kind.Version, kind.Resource, kind.IsBuiltIn = group, path.Base(pkg), kube.Plural(kind.Name), true
		if row, isKnown := kube.BuiltInOf(typeName); isKnown {
			kind.HasStatus = answer(row.HasStatus)
		}
		return kind
	}
	if typeName == "" || kube.IsUntyped(typeName) {
		return kind
	}
	source := c.APIs.Package(pkg)
	if declaration := source.Type(kind.Name); declaration != nil && declaration.WrapsUnstructured() {
		return kind
	}
	declared, hasGroup := source.GroupVersion()
	for _, r := range c.Registrations {
		if r.Group != "" && slices.Contains(r.Types, typeName) {
			declared, hasGroup = apis.GroupVersion{Group: r.Group, Version: r.Version}, true
		}
	}
	var markers []string
	if declaration := source.Type(kind.Name); declaration != nil {
		markers = declaration.Markers
	}
	if slices.Contains(markers, "kubebuilder:object:root=true") || slices.Contains(markers, "kubebuilder:object:root") {
		kind.HasStatus = answer(slices.ContainsFunc(markers, func(m string) bool { return strings.HasPrefix(m, "kubebuilder:subresource:status") }))
	}
	if hasGroup {
		kind.Group, kind.Version = declared.Group, declared.Version
		kind.Resource = cmp.Or(markedPlural(markers), regularPlural(kind.Name))
		kind.IsGuessed = markedPlural(markers) == "" && kind.HasStatus == model.Unknown
	}
	return c.defined(kind, hasGroup)
}

// KindNamed returns the kind that an unstructured object is given.
func (c *Contract) KindNamed(group, version, name string) Kind {
	kind := Kind{Group: group, Version: version, Name: name, Resource: regularPlural(name)}
	kind.IsBuiltIn = !strings.Contains(group, ".")
	if kind.IsBuiltIn {
		kind.Resource = kube.Plural(name)
		return kind
	}
	_, isServed := kube.ResourcesOf(group)
	kind.IsGuessed = !isServed
	return c.defined(kind, true)
}

// defined lets the shipped CRDs of a kind decide, as far as they agree.
func (c *Contract) defined(kind Kind, hasGroup bool) Kind {
	var plurals []string
	var statuses []bool
	for _, d := range c.Definitions() {
		if d.Kind != kind.Name || hasGroup && d.Group != kind.Group {
			continue
		}
		if !hasGroup {
			kind.HasStatus = model.Unknown // it may be this one's
			return kind
		}
		plurals = append(plurals, d.Plural)
		if d.Version == kind.Version {
			statuses, kind.Source = append(statuses, d.HasStatus), d.File
		}
	}
	plurals = slices.Compact(plurals)
	if len(plurals) == 1 && plurals[0] == strings.ToLower(plurals[0]) {
		kind.Resource, kind.IsGuessed = plurals[0], false
	} else if len(plurals) > 0 {
		kind.Resource = ""
	}
	statuses = slices.Compact(statuses)
	if len(statuses) == 1 {
		kind.HasStatus = answer(statuses[0])
	} else if len(statuses) > 0 || c.hasUnreadDefinition() || kind.HasStatus == model.No && c.mayAddSubresource() {
		kind.HasStatus, kind.LacksStatusIn = model.Unknown, c.lackingStatus(kind)
	}
	return kind
}

// lackingStatus returns the file of a CRD that an install deploys without a status subresource, along with some roles. It may return "".
func (c *Contract) lackingStatus(kind Kind) string {
	for _, found := range c.shipped() {
		own := slices.DeleteFunc(found.Definitions(), func(d manifest.Definition) bool {
			return d.Kind != kind.Name || d.Group != kind.Group || d.Version != kind.Version
		})
		isDeployed := found.Aside == "" && len(found.Unread) == 0 && len(found.Accounts) > 0
		if isDeployed && len(own) > 0 && !slices.ContainsFunc(own, func(d manifest.Definition) bool { return d.HasStatus }) {
			return own[0].File
		}
	}
	return ""
}

// DefinesKinds reports whether the module has any CRD, whether or not that can be read.
func (c *Contract) DefinesKinds() bool {
	return len(c.Definitions()) > 0 || c.hasUnreadDefinition() || c.mayAddSubresource()
}

func (c *Contract) hasUnreadDefinition() bool {
	return slices.ContainsFunc(c.Unread(), func(u manifest.Unread) bool { return u.IsDefinition })
}

// mayAddSubresource reports whether a CRD may get a status subresource that the markers of its type lack.
func (c *Contract) mayAddSubresource() bool {
	return subresourcesInCode(c.Index) != ""
}

func answer(yes bool) model.Answer {
	if yes {
		return model.Yes
	}
	return model.No
}

func markedPlural(markers []string) string {
	for _, text := range markers {
		if rest, ok := strings.CutPrefix(text, "kubebuilder:resource:"); ok {
			if arguments, _ := marker.Arguments(rest); len(arguments["path"]) == 1 {
				return arguments["path"][0]
			}
		} else if name, ok := strings.CutPrefix(text, "resourceName="); ok {
			return name
		}
	}
	return ""
}

// regularPlural returns "" for a kind that controller-gen and client-gen would name differently.
func regularPlural(name string) string {
	if plural := kube.Plural(name); plural == flect.Pluralize(strings.ToLower(name)) {
		return plural
	}
	return ""
}
