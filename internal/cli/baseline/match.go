package baseline

import (
	"errors"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/report"
)

var errUndecided = errors.New("the baseline does not show which of the equal findings in this function is new; fix the new one by hand")

// matching gives each entry at most one finding.
type matching struct {
	known map[*report.Finding]bool
	// taken holds the pair of each entry, or nil.
	taken []*pair
}

// pair is an entry that can stand for a finding, as that is at its own place or at a call that leads there.
type pair struct {
	entry          int
	finding, place *report.Finding
	likeness       int
}

// match makes the likeliest pairs first. So where a function has more equal findings than before, the old ones keep their entries.
func (b *Baseline) match(findings []*report.Finding) matching {
	pairs := b.pairs(findings)
	slices.SortStableFunc(pairs, func(x, y *pair) int { return y.likeness - x.likeness })
	m, isPlaced := matching{known: map[*report.Finding]bool{}, taken: make([]*pair, len(b.Entries))}, map[*report.Finding]bool{}
	for _, p := range pairs {
		if m.taken[p.entry] == nil && !isPlaced[p.place] {
			m.taken[p.entry], isPlaced[p.place], m.known[p.finding] = p, true, true
		}
	}
	for _, p := range pairs {
		if rival := m.taken[p.entry]; !m.known[p.finding] && rival.likeness == p.likeness {
			doubt(p.finding, rival.finding)
		}
	}
	return m
}

func (b *Baseline) pairs(findings []*report.Finding) []*pair {
	byCode, byLine := map[Entry][]int{}, map[Entry][]int{}
	for i, e := range b.Entries {
		if byCode[b.codeOf(e)] = append(byCode[b.codeOf(e)], i); e.Line > 0 {
			line := Entry{File: e.File, Name: e.Name, Line: e.Line}
			byLine[line] = append(byLine[line], i)
		}
	}
	var pairs []*pair
	for _, f := range findings {
		for _, place := range append([]*report.Finding{f}, f.Calls...) {
			e := b.EntryOf(place)
			// Being on the line only breaks a tie, because a diff cannot tell equal lines apart either.
			onLine := byLine[Entry{File: e.File, Name: e.Name, Line: place.Pos.Line}]
			for _, i := range onLine {
				pairs = append(pairs, &pair{i, f, place, e.Surroundings.Likeness(b.Entries[i].Surroundings) + 1})
			}
			for _, i := range byCode[b.codeOf(e)] {
				if recorded := b.Entries[i].Surroundings; !slices.Contains(onLine, i) && !e.Surroundings.IsElsewhere(recorded) {
					pairs = append(pairs, &pair{i, f, place, e.Surroundings.Likeness(recorded)})
				}
			}
		}
	}
	return pairs
}

// codeOf returns the part of an entry that a finding must share with it, unless that is on its line.
func (b *Baseline) codeOf(e Entry) Entry {
	if e.Surroundings, e.Line = "", 0; b.InAnyFile {
		e.File = ""
	}
	return e
}

// doubt keeps -fix from a finding that may be the old one, since that would let the new one through.
func doubt(reported, hidden *report.Finding) {
	rival := report.Related{Pos: hidden.Pos, Message: "or the new finding is this equal one"}
	if !slices.Contains(reported.Related, rival) {
		reported.Related = slices.Insert(reported.Related, 0, rival)
	}
	if !errors.Is(reported.NoFix, errUndecided) {
		reported.Message += "; this, or the equal finding at " + hidden.Pos.Short() + ", is new"
	}
	reported.Fix, reported.NoFix = nil, errUndecided
}
