package edit

import "slices"

type group struct {
	changes []*Change
	edits   []Edit
}

// Settle returns finished edits for the changes to one file, such that a host
// can apply any of them alone or together. Changes that depend on each other
// get one identical set. A change that clashes with an earlier one gets none.
func Settle(changes []*Change) (map[*Change][]Edit, error) {
	changes = Compatible(changes)
	if len(changes) == 0 {
		return nil, nil
	}
	file := changes[0].File
	var groups []group
	// absorb makes one group of g and all that it is tied to, until none is left.
	absorb := func(g group, tied func(other group) bool) error {
		for {
			var members []*Change
			groups = slices.DeleteFunc(groups, func(other group) bool {
				joins := tied(other) || isLinked(g.changes, other.changes) || anyPair(g.edits, other.edits, touch)
				if joins {
					members = append(members, other.changes...)
				}
				return joins
			})
			if members == nil && g.edits != nil {
				groups = append(groups, g)
				return nil
			}
			g.changes = append(members, g.changes...)
			slices.SortFunc(g.changes, func(a, b *Change) int { return slices.Index(changes, a) - slices.Index(changes, b) })
			edits, err := Render(g.changes)
			if err != nil || len(edits) == 0 {
				return err
			}
			g.edits = edits
		}
	}
	for _, change := range changes {
		if err := absorb(group{changes: []*Change{change}}, func(other group) bool {
			return anyPair(change.Edits, combine(other.changes), func(a, b Edit) bool { return a == b })
		}); err != nil {
			return nil, err
		}
	}
	// An import that only several changes together leave unused ties them.
	for _, spec := range orphans(file, combine(changes)) {
		var uses []Edit
		for _, use := range file.Uses(file.Info.PkgNameOf(spec)) {
			uses = append(uses, Edit{Start: file.Offset(use.Pos()), End: file.Offset(use.End())})
		}
		if err := absorb(group{}, func(other group) bool { return anyPair(combine(other.changes), uses, clash) }); err != nil {
			return nil, err
		}
	}
	settled := map[*Change][]Edit{}
	for _, g := range groups {
		for _, change := range g.changes {
			settled[change] = g.edits
		}
	}
	return settled, nil
}

// touch reports whether a host could apply two different edits in the wrong
// order, or formatting could make one depend on the other.
func touch(a, b Edit) bool { return a != b && a.Start <= b.End && b.Start <= a.End }

func isLinked(a, b []*Change) bool {
	return slices.ContainsFunc(a, func(x *Change) bool {
		return slices.ContainsFunc(b, func(y *Change) bool {
			return slices.Contains(x.Links, y.Site) || slices.Contains(y.Links, x.Site)
		})
	})
}
