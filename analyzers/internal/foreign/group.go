// Package foreign writes the fix that keeps other people's labels and annotations.
//
// The fix takes a snapshot of the live keys before the first edit, merges them
// back after the last, and shows each comparison the map without them. So the code
// behaves as it did when nobody else wrote. That only holds if every edit and every
// reader of the map is accounted for, so they are fixed together or not at all.
package foreign

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Group is all that reconcilers do with the keys of one type of object. Two
// reads of one type may be of one object, and reconcilers may share code.
type Group struct {
	// Key is the same for all findings of the group.
	Key          string
	typeName     string
	roots        []*model.Root
	comparisons  []*keys.Comparison
	replacements []*keys.Replacement
	uses         []*keys.Use
	saves        []*keys.Save
	creations    []*keys.Creation
	// all is what every reconciler does, those of other groups too.
	all Groups
}

// class is one type of object in one reconciler. A package's functions with unseen callers count
// as one reconciler. So do all of its own that read a custom resource, which one often writes for another.
type class struct {
	pkg      string
	root     *model.Root
	typeName string
}

func classOf(root *model.Root, read *model.Read) class {
	if root.Role == model.Library || isCustom(read.Type) {
		return class{root.Site.Package, nil, read.Type}
	}
	return class{root.Site.Package, root, read.Type}
}

func isCustom(typeName string) bool { return typeName != "" && !kube.IsKubernetes(typeName) }

// Groups finds the group of an observation.
type Groups struct {
	joined   map[class]class
	groups   map[class]*Group
	suspects suspects
	observed *keys.Observations
}

// Of returns the group that a subject belongs to.
func (g Groups) Of(subject keys.Subject) *Group { return g.group(subject.Root, subject.Read) }

func (g Groups) leader(c class) class {
	for next, ok := g.joined[c]; ok; next, ok = g.joined[c] {
		c = next
	}
	return c
}

func (g Groups) group(root *model.Root, read *model.Read) *Group {
	leader := g.leader(classOf(root, read))
	if g.groups[leader] == nil {
		g.groups[leader] = &Group{all: g, typeName: read.Type, Key: "keys of " + read.Type + " read at " + read.Site.File + read.Site.Short() + " under " + root.Site.Func}
	}
	group := g.groups[leader]
	if !slices.Contains(group.roots, root) {
		group.roots = append(group.roots, root)
	}
	return group
}

// Sort puts observations into groups.
func Sort(m *keys.Observations) Groups {
	// The two operands of a comparison are places of their own.
	type place struct {
		model.Pos
		operand int
	}
	g, first := Groups{map[class]class{}, map[class]*Group{}, suspects{}, m}, map[place]class{}
	share := func(at place, c class) {
		if other, ok := first[at]; !ok {
			first[at] = c
		} else if g.leader(other) != g.leader(c) {
			g.joined[g.leader(c)] = g.leader(other)
		}
	}
	for _, comparison := range m.Comparisons {
		share(place{comparison.Site.Pos, comparison.LiveArg}, classOf(comparison.Root, comparison.Read))
	}
	for _, save := range m.Saves {
		for _, edit := range save.Edits {
			if edit.Kind == keys.Replaced {
				share(place{Pos: edit.Site.Pos}, classOf(save.Root, save.Read))
			}
		}
	}
	for _, comparison := range m.Comparisons {
		group := g.Of(comparison.Subject)
		group.comparisons = append(group.comparisons, comparison)
	}
	for _, replacement := range m.Replacements {
		group := g.Of(replacement.Subject)
		group.replacements = append(group.replacements, replacement)
	}
	for _, use := range m.Uses {
		group := g.Of(use.Subject)
		group.uses = append(group.uses, use)
	}
	for _, save := range m.Saves {
		group := g.group(save.Root, save.Read)
		group.saves = append(group.saves, save)
	}
	for _, creation := range m.Creations {
		if group := g.existing(creation.Root, creation.Type); group != nil {
			group.creations = append(group.creations, creation)
		}
	}
	return g
}

// existing returns the group for a type under a root, or nil if nothing is done with the keys of such an object.
func (g Groups) existing(root *model.Root, typeName string) *Group {
	return g.groups[g.leader(classOf(root, &model.Read{Type: typeName}))]
}

// mapSet is some of an object's four maps, by their names in the record.
type mapSet map[string]bool

func (s mapSet) add(part kube.Part) {
	for _, single := range part.Maps() {
		s[single.RecordName()] = true
	}
}

func (s mapSet) overlaps(part kube.Part) bool {
	return slices.ContainsFunc(part.Maps(), func(single kube.Part) bool { return s[single.RecordName()] })
}

// ruleOf returns the rule that reports a replacement, or "".
func ruleOf(r *keys.Replacement) string {
	switch {
	case r.Saved == nil:
		return ""
	case r.Part.Template:
		return "templateassign"
	case r.Compared != nil, r.IsComparedByUpsert():
		return "ownmetadata"
	}
	return ""
}

// merged returns the maps whose foreign keys are to be kept, or are already.
func (g *Group) merged(isOn func(rule string) bool) mapSet {
	set := mapSet{}
	for _, r := range g.replacements {
		switch rule := ruleOf(r); {
		case rule == "ownmetadata" && isOn(rule) && r.Compared == nil:
			set.add(kube.OwnAnnotations)
		case rule == "ownmetadata" && isOn(rule):
			set.add(r.Compared.Part)
		case rule == "templateassign" && (isOn(rule) || isOn("templateequal")):
			set.add(r.Part)
		}
	}
	for _, save := range g.saves {
		for _, edit := range save.Edits {
			if edit.Kind == keys.Merged {
				set.add(edit.Part)
			}
		}
	}
	// One comparison may cover a map that is replaced and one that is not.
	for _, comparison := range g.comparisons {
		if set.overlaps(comparison.Part) {
			set.add(comparison.Part)
		}
	}
	return set
}

// mergedAtMost is merged with all rules on.
func (g *Group) mergedAtMost() mapSet { return g.merged(func(string) bool { return true }) }

// Merges reports whether the group's fix covers a comparison: something replaces the map that it reads.
func (g *Group) Merges(comparison *keys.Comparison) bool {
	return g.mergedAtMost().overlaps(comparison.Part)
}
