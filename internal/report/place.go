package report

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// A stop is the innermost link of a call chain in one package. A finding is shown at
// the first stop that the host has a file for. The others are where hosts that know
// less show it, so a directive or a baseline entry works at any.

func stopsOf(s *model.Site) []*model.Site {
	stops := []*model.Site{s}
	for link := s; link.Caller != nil; link = link.Caller {
		if link.Caller.Package != link.Package {
			stops = append(stops, link.Caller)
		}
	}
	return stops
}

// home returns the stop at which a finding at s is shown, or nil.
func (r *run) home(s *model.Site) *model.Site {
	for _, stop := range stopsOf(s) {
		if r.isReported(stop.File) {
			return stop
		}
	}
	return nil
}

// climb goes up all the chains that lead to s, those through reused calls included.
// It reports whether one of them reaches its root past stops that all let it.
func climb(s *model.Site, lets func(stop *model.Site) bool) bool {
	type step struct {
		link   *model.Site
		isStop bool
	}
	seen := map[step]bool{}
	var from func(step) bool
	from = func(at step) bool {
		reaches, ok := seen[at]
		if ok {
			return reaches
		}
		// Every stop is asked, so that each directive on the way counts as used.
		passes := !at.isStop || lets(at.link)
		reaches = at.link.Caller == nil
		if !reaches {
			for _, caller := range append([]*model.Site{at.link.Caller}, at.link.Caller.Also...) {
				reaches = from(step{caller, caller.Package != at.link.Package}) || reaches
			}
		}
		seen[at] = passes && reaches
		return seen[at]
	}
	return from(step{s, true})
}

func isAmbiguous(way rule.Finding) bool {
	return slices.ContainsFunc(way.Site.Path(), func(link *model.Site) bool { return link.Ambiguous })
}

// callsTo returns a bug as it is at each stop of some of its ways, but for its home.
func (r *run) callsTo(checked *rule.Rule, home *model.Site, ways []rule.Finding) []*Finding {
	type place struct {
		pos  model.Pos
		kind string
	}
	var calls []*Finding
	seen := map[place]bool{}
	for _, way := range ways {
		climb(way.Site, func(stop *model.Site) bool {
			if at := (place{stop.Pos, way.Kind}); stop.Pos != home.Pos && !seen[at] && r.File(stop.File) != nil {
				seen[at], calls = true, append(calls, r.findingAt(checked, way, stop))
			}
			return true
		})
	}
	return calls
}

// explain gives a finding its related positions, and names its site if it is shown elsewhere.
func (r *run) explain(finding *Finding, found rule.Finding, home *model.Site) {
	related := slices.Clone(found.Evidence)
	if home.Pos != found.Site.Pos {
		finding.Message = fmt.Sprintf("in %s (%s), %s", found.Site.Func, found.Site.Short(), found.Message)
		related = slices.Insert(related, 0, rule.Evidence{Site: found.Site, Message: "the call leads here"})
	}
	links := found.Site.Path()
	for i, call := range links[:len(links)-1] {
		related = append(related, rule.Evidence{Site: call, Message: "reached through this call of " + calleeName(call, links[i+1])})
	}
	for _, evidence := range related {
		if evidence.Site != nil && evidence.Site.Line > 0 && r.isOwn[evidence.Site.Package] {
			finding.relate(evidence.Site, evidence.Message)
		}
	}
}
