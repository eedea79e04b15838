package edit

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// group is fixes that a host has to make together.
type group struct {
	fixes    []*Fix
	finished Finished
}

type settler struct {
	order  map[*Fix]int
	groups []group
}

// Settle returns finished edits such that a host can apply any of the fixes alone
// or together. Fixes that depend on each other get one identical set. A fix that
// clashes with an earlier one gets none.
func Settle(fixes []*Fix) map[*Fix]Finished {
	fixes = Compatible(fixes)
	s := &settler{order: map[*Fix]int{}}
	for i, fix := range fixes {
		s.order[fix] = i
		s.absorb([]*Fix{fix}, func(other *Change) bool {
			return slices.ContainsFunc(fix.Changes, func(own *Change) bool {
				return own.File == other.File && anyPair(own.Edits, other.Edits, func(a, b Edit) bool { return a == b })
			})
		})
	}
	// An import that only several fixes together leave unused ties them.
	byFile := changesByFile(fixes)
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		file := byFile[name][0].File
		for _, spec := range orphans(file, combine(byFile[name])) {
			var uses []Edit
			for _, use := range usesOfImport(file, spec) {
				uses = append(uses, Edit{Start: file.Offset(use.Pos()), End: file.Offset(use.End())})
			}
			s.absorb(nil, func(other *Change) bool { return other.File == file && anyPair(other.Edits, uses, clash) })
		}
	}
	settled := map[*Fix]Finished{}
	for _, g := range s.groups {
		for _, fix := range g.fixes {
			settled[fix] = g.finished
		}
	}
	return settled
}

// absorb makes one group of the fixes and all that they are tied to. If those
// cannot be made together, the fixes are left out and the groups stay as they were.
func (s *settler) absorb(fixes []*Fix, tied func(*Change) bool) {
	g, others := group{fixes: fixes}, slices.Clone(s.groups)
	for {
		count := len(g.fixes)
		others = slices.DeleteFunc(others, func(other group) bool {
			joins := touches(g.finished, other.finished) ||
				slices.ContainsFunc(other.fixes, func(fix *Fix) bool { return slices.ContainsFunc(fix.Changes, tied) })
			if joins {
				g.fixes = append(g.fixes, other.fixes...)
			}
			return joins
		})
		if len(g.fixes) == count && g.finished != nil {
			s.groups = append(others, g)
			return
		}
		slices.SortFunc(g.fixes, func(a, b *Fix) int { return s.order[a] - s.order[b] })
		var err error
		if g.finished, err = Finish(g.fixes...); err != nil {
			return
		}
	}
}

// touches reports whether a host could apply two different edits in the wrong
// order, or formatting could make one depend on the other.
func touches(a, b Finished) bool {
	return slices.ContainsFunc(a.Files(), func(file *source.File) bool {
		return anyPair(a[file], b[file], func(a, b Edit) bool { return a != b && a.Start <= b.End && b.Start <= a.End })
	})
}
