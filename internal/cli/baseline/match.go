package baseline

import (
	"errors"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

var errUndecided = errors.New("the baseline does not show which of the equal findings in this function is new; fix the new one by hand")

// sameCaller outweighs any likeness of surroundings, and otherKind outweighs both.
const (
	sameCaller = 100
	otherKind  = 1000
)

// matching gives each entry at most one finding, or one site if it names no caller.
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
func (b *Baseline) match(outcome *driver.Outcome) matching {
	findings, pairs := outcome.Findings, b.pairs(outcome)
	slices.SortStableFunc(pairs, func(x, y *pair) int { return y.likeness - x.likeness })
	m, isPlaced := matching{known: map[*report.Finding]bool{}, taken: make([]*pair, len(b.Entries))}, map[*report.Finding]bool{}
	for _, p := range pairs {
		if m.taken[p.entry] == nil && !isPlaced[p.place] {
			m.taken[p.entry], isPlaced[p.place], m.known[p.finding] = p, true, true
			if b.Entries[p.entry].Caller == "" && p.finding.IsOneOfSeveral {
				m.coverOtherCallers(p, findings, isPlaced)
			}
		}
	}
	for _, p := range pairs {
		if rival := m.taken[p.entry]; !m.known[p.finding] && rival.likeness == p.likeness {
			doubt(p.finding, rival.finding)
		}
	}
	return m
}

// coverOtherCallers lets the entry of a finding stand for those that share its site. It was made
// when they were all one finding, which had the gravest kind among them.
func (m matching) coverOtherCallers(p *pair, findings []*report.Finding, isPlaced map[*report.Finding]bool) {
	covered := p.finding
	for _, f := range findings {
		sharesSite := f.Rule == covered.Rule && f.AtSite().Pos == covered.AtSite().Pos
		if !sharesSite || f.Rank < covered.Rank {
			continue
		}
		// An entry at a call only stands for the callers that come through it.
		for _, place := range placesOf(f) {
			if place.Pos == p.place.Pos {
				m.known[f], isPlaced[place] = true, true
			}
		}
	}
}

// placesOf returns a finding as it is at each place where an entry may have it.
func placesOf(f *report.Finding) []*report.Finding {
	return append([]*report.Finding{f.AtSite()}, f.Calls...)
}

func (b *Baseline) pairs(outcome *driver.Outcome) []*pair {
	byCode, byLine := map[Entry][]int{}, map[Entry][]int{}
	for i, e := range b.Entries {
		byCode[b.codeOf(e)] = append(byCode[b.codeOf(e)], i)
		if e.Line > 0 {
			line := Entry{File: e.File, Name: e.Name, Line: e.Line}
			byLine[line] = append(byLine[line], i)
		}
	}
	var pairs []*pair
	for _, f := range outcome.Findings {
		// All the callers of a site are only loaded if its own package was named.
		isOnlyCaller := !f.IsOneOfSeveral && outcome.Analysed[f.AtSite().Pos.File]
		for _, place := range placesOf(f) {
			e := b.entryAt(place)
			for graver, name := range namesCovering(place) {
				e.Name = name
				add := func(i, onLine int) {
					if likeness, fits := b.likenessOfCallers(i, f, isOnlyCaller, byCode); fits {
						pairs = append(pairs, &pair{i, f, place, likeness + e.Surroundings.Likeness(b.Entries[i].Surroundings) + onLine - graver*otherKind})
					}
				}
				// Being on the line only breaks a tie, because a diff cannot tell equal lines apart either.
				onLine := byLine[Entry{File: e.File, Name: e.Name, Line: place.Pos.Line}]
				for _, i := range onLine {
					add(i, 1)
				}
				for _, i := range byCode[b.codeOf(e)] {
					if !slices.Contains(onLine, i) && !e.Surroundings.IsElsewhere(b.Entries[i].Surroundings) {
						add(i, 0)
					}
				}
			}
		}
	}
	return pairs
}

// namesCovering returns a finding's name, and then those of its rule's graver kinds.
// A site gets the first kind that fits, so one that has become milder is not new.
func namesCovering(f *report.Finding) []string {
	names := []string{f.Name()}
	for _, kind := range slices.Backward(rules.Named(f.Rule).Kinds[:f.Rank]) {
		names = append(names, f.Rule+"/"+kind.Name)
	}
	return names
}

// likenessOfCallers says how well an entry's caller fits a finding's. A site's only caller may be renamed or split up, so any fits there.
func (b *Baseline) likenessOfCallers(i int, f *report.Finding, isOnlyCaller bool, byCode map[Entry][]int) (likeness int, fits bool) {
	e := b.Entries[i]
	if f.Caller != nil && f.Caller.Func == e.Caller {
		return sameCaller + f.Caller.Surroundings().Likeness(e.AroundCall), true
	}
	hadAnother := slices.ContainsFunc(byCode[b.codeOf(e)], func(other int) bool {
		return b.Entries[other].Surroundings == e.Surroundings && b.Entries[other].Caller != e.Caller
	})
	return 0, e.Caller == "" || isOnlyCaller && !hadAnother
}

// codeOf returns the part of an entry that a finding must share with it, unless that is on its line.
func (b *Baseline) codeOf(e Entry) Entry {
	code := Entry{File: e.File, Name: e.Name, Func: e.Func, Code: e.Code}
	if b.InAnyFile {
		code.File = ""
	}
	return code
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
