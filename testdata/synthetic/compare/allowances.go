package compare

// This file holds every way in which a fixed pass may differ from an unfixed one.
// Each is the cure of some rule. Do not widen one to let a fix through.

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// ownedKeysRecord is the annotation in which fixed code records its own keys.
const ownedKeysRecord = "reconcileutil/owned-keys.v1"

const (
	recordPath     = "metadata/annotations/" + ownedKeysRecord
	finalizersPath = "metadata/finalizers"
	containersPath = "spec/template/spec/containers"
)

// normalized leaves out of a body what is never compared: the record (templateassign, ownmetadata),
// further copies of a finalizer (finalizeradd/duplicate), and the order of variables and flags (maporder).
func normalized(f fields) fields {
	f = maps.Clone(f)
	delete(f, recordPath)
	var finalizers []string
	if json.Unmarshal([]byte(f[finalizersPath]), &finalizers) == nil {
		f[finalizersPath] = toJSON(withoutRepeats(finalizers))
	}
	var containers []corev1.Container
	if json.Unmarshal([]byte(f[containersPath]), &containers) == nil {
		for _, container := range containers {
			slices.SortFunc(container.Env, func(a, b corev1.EnvVar) int { return strings.Compare(a.Name, b.Name) })
			sortFlags(container.Args)
		}
		f[containersPath] = toJSON(containers)
	}
	return f
}

func withoutRepeats(names []string) (distinct []string) {
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// sortFlags sorts the first run of flags, and leaves the other arguments where they are.
func sortFlags(args []string) {
	isFlag := func(arg string) bool { return strings.HasPrefix(arg, "--") }
	if start := slices.IndexFunc(args, isFlag); start >= 0 {
		end := start
		for end < len(args) && isFlag(args[end]) {
			end++
		}
		slices.Sort(args[start:end])
	}
}

// mayVanish allows a write that changed nothing to be left out (finalizeradd/everypass, maporder).
func mayVanish(unfixed event) bool {
	return unfixed.request != nil && (unfixed.verb == update || unfixed.verb == patch) && len(unfixed.changes()) == 0
}

// mayAppear allows a new write that only saves lost changes (mutateoutside), or only puts a list
// in order, which the unfixed version happened to find as it wanted it (maporder).
func mayAppear(fixed event, lost losses) bool {
	if fixed.request == nil || fixed.verb != update && fixed.verb != patch {
		return false
	}
	changes := fixed.changes()
	if len(changes) == 0 {
		return fixed.stored[containersPath] != fixed.wanted[containersPath]
	}
	return !slices.ContainsFunc(changes, func(path string) bool { return !lost.includes(fixed, path) })
}

// mayLeaveOutRefusal allows a pass to take another course where its next request was refused for adding
// a finalizer during deletion (finalizeradd/deleting). It may go on or return, but must still clean up.
func mayLeaveOutRefusal(unfixed []event) bool {
	next := slices.IndexFunc(unfixed, func(e event) bool { return e.request != nil })
	return next >= 0 && apierrors.IsInvalid(unfixed[next].err) && slices.Contains(unfixed[next].changes(), finalizersPath)
}

// mayEmptyResult allows the Result beside an error to become empty (resulterror).
func mayEmptyResult(fixed *pass) bool { return fixed.err != nil && fixed.result.IsZero() }

// maySave allows a write to store a value that the unfixed version had set and then lost (lostchange, emptypatch,
// mutateoutside, staleupdate/self), unless the unfixed write deliberately stores another.
func maySave(unfixed, fixed event, path string, lost losses) bool {
	if unfixed.stale {
		lost = lost.with(unfixed)
	} else if slices.Contains(unfixed.changes(), path) && unfixed.wanted[path] != fixed.wanted[path] {
		return false
	}
	// An empty patch is itself where the change is lost: it was meant to store what the caller's object held.
	return lost.includes(fixed, path) || unfixed.verb == patch && fixed.wanted[path] == unfixed.given[path]
}

// losses holds, for each field, the values that the unfixed version had set and then lost.
type losses map[field][]string

func (l losses) includes(write event, path string) bool {
	return slices.Contains(l[field{write.object, path}], write.wanted[path])
}

func lostChanges(unfixed []event) losses {
	lost := losses{}
	for _, e := range unfixed {
		lost = lost.with(e)
	}
	return lost
}

// with adds what one request lost: a value in the caller's object that the reply erased,
// and a stored value that a stale write undid.
func (l losses) with(unfixed event) losses {
	if unfixed.request == nil {
		return l
	}
	l = maps.Clone(l)
	add := func(path, value string) {
		f := field{unfixed.object, path}
		l[f] = append(slices.Clip(l[f]), value)
	}
	for _, path := range differing(unfixed.given, unfixed.returned) {
		// A Get fills in what was not set, and loses nothing by that, except in a ConfigMap's data, which is set as a whole.
		if unfixed.given[path] != "" || strings.HasPrefix(path, "data/") {
			add(path, unfixed.given[path])
		}
	}
	if unfixed.stale {
		for _, path := range unfixed.changes() {
			add(path, unfixed.stored[path])
		}
	}
	return l
}
