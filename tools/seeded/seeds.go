package main

import (
	"fmt"
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strconv"
)

// A seed is an edit that plants a bug, and the finding that is then due.
type seed struct {
	Name string // of its seeder or sweep
	Rule string // of the finding
	Kind string `json:",omitempty"` // of the finding; if empty, any
	At   span   // where the finding is due

	says     *regexp.Regexp // if set, the finding is known by its message instead of its place
	sweep    string         // for a sweep, the name of the run that it needs to itself
	additive bool           // as for its seeder
	edits    []edit
}

// label is how the output and -seeds name a seed.
func (s seed) label() string { return fmt.Sprintf("%s@%s:%d", s.Name, s.At.File, s.At.From) }

// isDue reports whether f is the finding that the seed calls for.
func (s seed) isDue(f finding) bool {
	otherKind := s.Kind != "" && f.Kind != s.Kind
	if f.Rule != s.Rule || otherKind {
		return false
	}
	if s.says != nil {
		return s.says.MatchString(f.Message)
	}
	// A staleupdate finding names other writes as evidence, and says nothing against those.
	inEvidence := s.Rule != "staleupdate" && slices.ContainsFunc(f.Related, func(p place) bool { return s.At.has(p.File, p.Line) })
	return inEvidence || s.At.has(f.File, f.Line) || s.isBelow(f)
}

var sharedSite = regexp.MustCompile(`^in \S+ \(([^():]+):(\d+)\), `)

// isBelow reports whether f stands at one of several callers, and names the seed's site as its own.
func (s seed) isBelow(f finding) bool {
	match := sharedSite.FindStringSubmatch(f.Message)
	if match == nil || match[1] != path.Base(s.At.File) {
		return false
	}
	line, err := strconv.Atoi(match[2])
	return err == nil && s.At.has(s.At.File, line)
}

// isPreempted reports whether f, a finding in the code as it is, shows that the seed's bug is there already.
func (s seed) isPreempted(f finding) bool {
	dropsError := s.Name == "drop-error" || s.Name == "typed-drop-error"
	makesWorse := dropsError && f.Kind == "returned"
	return s.isDue(f) && !makesWorse
}

func editsOf(seeds []seed) (edits []edit) {
	for _, s := range seeds {
		edits = append(edits, s.edits...)
	}
	return edits
}

// A plant takes the edits for one seed, and where its finding is due.
type plant func(at ast.Node, edits ...edit)

// A finder finds the sites for one kind of bug in one function.
type finder func(f *function, add plant)

type seeder struct {
	name, rule, kind string
	find             finder
	additive         bool // it only adds code, so it can give the refactors findings to lose
}

var seeders = []seeder{
	{name: "assign-at-write", rule: "templateassign", find: atWorkloadChange(assignTemplate), additive: true},
	{name: "equal-at-write", rule: "templateequal", find: atWorkloadChange(compareTemplate), additive: true},
	{name: "assign-after-read", rule: "templateassign", find: afterRead(readsWorkload, assignTemplate), additive: true},
	{name: "equal-after-read", rule: "templateequal", find: afterRead(readsWorkload, compareTemplate), additive: true},
	{name: "typed-assign-at-write", rule: "templateassign", find: assignAtTypedWrite, additive: true},
	{name: "append-finalizer", rule: "finalizeradd", find: appendFinalizer, additive: true},
	{name: "drop-error", rule: "staleupdate", find: dropError},
	{name: "patch-to-update", rule: "staleupdate", find: patchToUpdate},
	{name: "unwrap-retry", rule: "staleupdate", find: unwrapRetry},
	{name: "update-after-read", rule: "staleupdate", find: afterRead(readsCacheOnce, setLabels)},
	{name: "typed-drop-error", rule: "staleupdate", find: dropTypedError},
	{name: "typed-write-twice", rule: "staleupdate", kind: "self", find: writeTwice, additive: true},
	{name: "hoist-reread", rule: "staleretry", kind: "noreread", find: hoistReread},
	{name: "flatten-conflict", rule: "staleretry", kind: "hidden", find: flattenConflict},
	{name: "typed-flatten-conflict", rule: "staleretry", kind: "hidden", find: flattenTypedConflict},
	{name: "uncopy-base", rule: "emptypatch", find: uncopyBase},
	{name: "uncopy-lister", rule: "cachemutation", find: uncopyLister},
	{name: "change-lister-get", rule: "cachemutation", find: changeListerGet, additive: true},
	{name: "change-lister-list", rule: "cachemutation", find: changeListerList, additive: true},
	{name: "change-in-handler", rule: "cachemutation", find: changeInHandler},
	{name: "env-from-map", rule: "maporder", find: envFromMap, additive: true},
	{name: "remove-sort", rule: "maporder", find: removeSort},
	{name: "requeue-with-error", rule: "resulterror", find: requeueWithError},
	{name: "filter-owned", rule: "deadwatch", find: filterOwned},
	{name: "new-password", rule: "restless", find: afterPrimary(newPassword)},
	{name: "compare-ports", rule: "neverequal", find: afterPrimary(comparePorts)},
	{name: "fight-scaler", rule: "replicafight", find: afterPrimary(fightScaler)},
	{name: "create-copy", rule: "refusedwrite", find: afterPrimary(createCopy)},
	{name: "use-missing", rule: "notfound", find: afterPrimary(useMissing)},
	{name: "save-status-only", rule: "finalizerleft", find: saveStatusOnly},
}

// findSeeds returns the sweeps, and at most limit seeds of each seeder, spread evenly over the code.
func findSeeds(src *source, limit int) (seeds []seed) {
	noConflictTests := removeConflictTests(src)
	for _, s := range seeders {
		candidates := s.candidates(src)
		n := min(limit, len(candidates))
		for i := range n {
			picked := candidates[i*len(candidates)/n]
			// A caller may handle the Conflict. That does not excuse one that the code brings on itself.
			if s.rule == "staleupdate" && s.kind != "self" {
				picked.edits = slices.Concat(picked.edits, noConflictTests)
			}
			seeds = append(seeds, picked)
		}
	}
	return append(seeds, findSweeps(src)...)
}

func (s seeder) candidates(src *source) (seeds []seed) {
	for _, f := range src.functions {
		// To change a cache's object is a bug in any code, and a watch is set up outside the pass.
		if f.reconciles || s.rule == "cachemutation" || s.rule == "deadwatch" {
			s.find(f, func(at ast.Node, edits ...edit) {
				seeds = append(seeds, seed{Name: s.name, Rule: s.rule, Kind: s.kind, At: f.lines(at), additive: s.additive, edits: edits})
			})
		}
	}
	return seeds
}
