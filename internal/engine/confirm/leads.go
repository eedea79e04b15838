package confirm

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Leads keeps what the searches below one root have found out. Most of a search goes into getting past the root's
// early checks, and a later search for a site nearby has to get past the same ones. The zero value is empty.
type Leads struct {
	known []lead
	// hopeless holds the branches that a search has failed to get past.
	hopeless []*ir.Instr
}

// lead is what the best attempt of a search has done against its steering.
type lead struct {
	// links holds the calls that lead to the last site of the goal.
	links []*model.Site
	ways  map[choiceID]int
}

// nearest returns the ways of the lead that shares the most calls with a goal, and of those the latest. It may return nil.
func (l *Leads) nearest(goal Goal) map[choiceID]int {
	links := goal.Sites[len(goal.Sites)-1].Path()
	var ways map[choiceID]int
	most := 0
	for _, known := range slices.Backward(l.known) {
		if shared := model.CountShared(known.links, links); shared > most {
			most, ways = shared, known.ways
		}
	}
	return ways
}

func (l *Leads) add(best *attempt) {
	if best != nil && len(best.unsteered) > 0 {
		l.known = append(l.known, lead{best.waypoints[len(best.waypoints)-1].links, best.unsteered})
	}
}

func (l *Leads) giveUpAt(best *attempt) {
	if best != nil && best.obstacle != nil && !best.hasPassedAll() {
		l.hopeless = append(l.hopeless, best.obstacle.instr)
	}
}

func (l *Leads) hasGivenUpAt(best *attempt) bool {
	return best != nil && best.obstacle != nil && slices.Contains(l.hopeless, best.obstacle.instr)
}
