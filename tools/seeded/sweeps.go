package main

import (
	"go/ast"
	"regexp"
	"strings"
)

// A sweeper finds the sites that rely on something which a removal takes from
// the whole module, so that no caller or second copy makes up for it.
type sweeper struct {
	noDeletionTests, noPresenceTests, noConflictTests []edit
	noStatusWrites, noVerbs, noSchemes, noIndexes     []edit

	unregistered map[string]bool // the API packages that noSchemes removes, until each has its seed
	unindexed    map[string]bool // the indexes that noIndexes removes
	denied       map[string]bool // the verbs and kinds that have their seed
	seeds        []seed
}

func findSweeps(src *source) []seed {
	s := &sweeper{
		noDeletionTests: removeDeletionTests(src),
		noPresenceTests: removePresenceTests(src),
		noConflictTests: removeConflictTests(src),
		noStatusWrites:  removeStatusWrites(src),
		noVerbs:         removeVerbs(src.dir),
		denied:          map[string]bool{},
	}
	s.noSchemes, s.unregistered = removeSchemes(src)
	s.noIndexes, s.unindexed = removeIndexes(src)
	for _, f := range src.functions {
		if f.reconciles {
			s.atFinalizers(f)
			s.atWrites(f)
			s.atRequests(f)
		}
	}
	return s.seeds
}

func (s *sweeper) add(candidate seed) {
	if len(candidate.edits) > 0 {
		s.seeds = append(s.seeds, candidate)
	}
}

func (s *sweeper) atFinalizers(f *function) {
	for call := range f.calls("AddFinalizer") {
		if len(call.Args) != 2 || !f.mayBeLive(call.Args[0]) {
			continue
		}
		s.add(seed{Name: "no-deletion-test", Rule: "finalizeradd", At: f.lines(call), sweep: "deletion", edits: s.noDeletionTests})
		// In any other place, the call's result is still a test.
		stmt, _ := f.statement(call)
		if prefix := f.between(stmt.Pos(), call.Pos()); prefix == "" || prefix == "if " {
			s.add(seed{Name: "no-presence-test", Rule: "finalizeradd", At: f.lines(call), sweep: "presence", edits: s.noPresenceTests})
		}
	}
}

func (s *sweeper) atWrites(f *function) {
	for _, write := range f.writes() {
		mayConflict := write.verb == "Update" && !f.mayBeRetried(write) && f.isCached(write.object)
		if mayConflict && strings.Contains(f.between(write.End(), f.decl.End()), "IsConflict(") {
			s.add(seed{Name: "no-conflict-test", Rule: "staleupdate", At: f.lines(write), sweep: "set-up", edits: s.noConflictTests})
		}
		if write.status && f.kind(write.object) != nil {
			s.add(seed{Name: "status-to-plain", Rule: "statusendpoint", At: f.lines(write), sweep: "status", edits: s.noStatusWrites})
		}
	}
}

// atRequests seeds a missing grant or scheme only once, since the linter reports it once, at a site of its choice.
func (s *sweeper) atRequests(f *function) {
	for _, r := range f.requests(verbs...) {
		kind := f.kind(r.object)
		if kind == nil {
			continue
		}
		verb, path := strings.ToLower(r.verb), packagePath(kind)
		if writeVerb.MatchString(verb) && !r.status && !s.denied[verb+kind.Name()] {
			s.denied[verb+kind.Name()] = true
			stem := strings.TrimSuffix(strings.ToLower(kind.Name()), "y")
			says := regexp.MustCompile(`\b` + verb + `\b[^;]* on ` + stem + `(s|es|ies)?\b`)
			s.add(seed{Name: "no-verb", Rule: "rbac", At: f.lines(r), says: says, sweep: "set-up", edits: s.noVerbs})
		}
		if s.unregistered[path] {
			delete(s.unregistered, path)
			says := regexp.MustCompile(`\.` + strings.TrimSuffix(kind.Name(), "List") + `(List)?,`)
			s.add(seed{Name: "no-scheme", Rule: "unregistered", At: f.lines(r), says: says, sweep: "set-up", edits: s.noSchemes})
		}
		if r.verb == "List" && f.selectsOn(r, s.unindexed) {
			s.add(seed{Name: "no-index", Rule: "unindexed", At: f.lines(r), sweep: "set-up", edits: s.noIndexes})
		}
	}
}

// selectsOn reports whether the options of a List name one of the indexes.
func (f *function) selectsOn(list request, indexes map[string]bool) bool {
	for _, option := range list.Args[2:] {
		for e := range all[ast.Expr](f.definition(option)) {
			if value := f.info.Types[e].Value; value != nil && indexes[value.ExactString()] {
				return true
			}
		}
	}
	return false
}
