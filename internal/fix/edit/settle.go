package edit

import (
	"slices"
)

// group is fixes that a host has to make together.
type group struct {
	// members are positions in the list of fixes.
	members []int
	// finished is nil until the members have been rendered together.
	finished Finished
}

type settler struct {
	fixes   []*Fix
	groupOf []*group
}

// Settle returns finished edits such that a host can apply any of the fixes alone
// or together. Fixes that depend on each other get one identical set. A fix that
// clashes with an earlier one gets none.
func Settle(fixes []*Fix) map[*Fix]Finished {
	s := &settler{fixes: Compatible(fixes)}
	for i := range s.fixes {
		s.groupOf = append(s.groupOf, &group{members: []int{i}})
	}
	s.tieChanges()
	for again := true; again; again = s.tieTouching() {
		if culprit := s.finish(); culprit != nil {
			return Settle(slices.DeleteFunc(s.fixes, func(fix *Fix) bool { return fix == culprit }))
		}
	}
	settled := map[*Fix]Finished{}
	for i, fix := range s.fixes {
		settled[fix] = s.groupOf[i].finished
	}
	return settled
}

// tie puts fixes into one group, and reports whether they were in several.
func (s *settler) tie(members []int) (merged bool) {
	for _, member := range members {
		small, large := s.groupOf[members[0]], s.groupOf[member]
		if small == large {
			continue
		}
		if len(small.members) > len(large.members) {
			small, large = large, small
		}
		for _, moved := range small.members {
			s.groupOf[moved] = large
		}
		large.members, large.finished, merged = append(large.members, small.members...), nil, true
	}
	return merged
}

// tieChanges ties the fixes that share an edit, and those that only together leave an import unused.
func (s *settler) tieChanges() {
	made := newIndex()
	for i, fix := range s.fixes {
		for _, change := range fix.Changes {
			made.add(change.File, change.Edits, i)
		}
	}
	for _, owners := range made.owners {
		s.tie(owners)
	}
	for _, changes := range changesByFile(s.fixes) {
		file := changes[0].File
		for _, spec := range orphans(file, combine(changes)) {
			var removers []int
			for _, use := range usesOfImport(file, spec) {
				name := Edit{Start: file.Offset(use.Pos()), End: file.Offset(use.End())}
				for _, e := range made.touching(file, name) {
					if clash(e, name) {
						removers = append(removers, made.owners[located{file, e}]...)
					}
				}
			}
			s.tie(removers)
		}
	}
}

// finish renders the groups that have changed. If one cannot be, it returns the last fix in it.
func (s *settler) finish() (culprit *Fix) {
	for _, g := range s.groupOf {
		if g.finished != nil {
			continue
		}
		var fixes []*Fix
		for _, member := range slices.Sorted(slices.Values(g.members)) {
			fixes = append(fixes, s.fixes[member])
		}
		var err error
		g.finished, err = Finish(fixes...)
		if err != nil {
			return fixes[len(fixes)-1]
		}
	}
	return nil
}

// tieTouching ties the groups whose different edits a host could apply in the
// wrong order, or of which formatting could make one depend on the other.
func (s *settler) tieTouching() (merged bool) {
	made := newIndex()
	for i, g := range s.groupOf {
		if g.members[0] == i {
			for file, edits := range g.finished {
				made.add(file, edits, i)
			}
		}
	}
	for at := range made.owners {
		for _, other := range made.touching(at.file, at.Edit) {
			if other != at.Edit {
				merged = s.tie(slices.Concat(made.owners[at], made.owners[located{at.file, other}])) || merged
			}
		}
	}
	return merged
}
