package staleupdate

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// sorted holds the writes. One site may have thousands, one for each way to it.
type sorted struct {
	inRoot map[*model.Root]int
	// unhandled holds, for each site, the ways on which its Conflict is reported.
	unhandled map[model.Pos][]*model.Write
	// retriedFurtherOut holds the writes whose root is a step of another, which retries the pass.
	retriedFurtherOut map[*model.Write]bool
}

// passage is a call on the way to a write's site.
type passage struct{ site, call model.Pos }

// outerWay is a root whose way leads through a passage.
type outerWay struct {
	root    *model.Root
	quieted bool
}

func sortWrites(writes []*model.Write, isSelf map[*model.Write]bool, conflicts config.Conflicts) sorted {
	through := map[passage][]outerWay{}
	for _, write := range writes {
		way := outerWay{write.Root, write.Fate.Quieted && write.Fate.Outcome == model.Handled}
		for _, link := range write.Site.Path()[1:] {
			if at := (passage{write.Site.Pos, link.Pos}); !slices.Contains(through[at], way) {
				through[at] = append(through[at], way)
			}
		}
	}
	s := sorted{map[*model.Root]int{}, map[model.Pos][]*model.Write{}, map[*model.Write]bool{}}
	for _, write := range writes {
		s.inRoot[write.Root]++
		isStep := false
		for _, outer := range through[passage{write.Site.Pos, write.Site.Path()[0].Pos}] {
			if outer.root != write.Root {
				isStep, s.retriedFurtherOut[write] = true, s.retriedFurtherOut[write] || outer.quieted
			}
		}
		isReturned := write.Fate.Outcome == model.Returned || write.Fate.Outcome == model.Logged
		if !isSelf[write] && !isStep && (write.Fate.Outcome == model.Dropped || isReturned && conflicts != config.Allow) {
			s.unhandled[write.Site.Pos] = append(s.unhandled[write.Site.Pos], write)
		}
	}
	return s
}
