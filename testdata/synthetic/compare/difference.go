package compare

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// difference describes the first way in which two passes differ that no allowance covers, or returns "".
func difference(unfixed, fixed *pass) string {
	if fixed.crash != "" {
		return "the fixed version " + fixed.crash
	}
	if !slices.Equal(unfixed.held(), fixed.held()) || unfixed.counters["busy"] != fixed.counters["busy"] {
		return fmt.Sprintf("a clean-up is skipped: the mutexes %v are held, and busy is %d", fixed.held(), fixed.counters["busy"])
	}
	old, now := unfixed.events, fixed.events
	// cause is the first problem since two events matched. Those after it may only follow from skipping an event.
	var cause string
	for len(old) > 0 || len(now) > 0 {
		lost := lostChanges(unfixed.events[:len(unfixed.events)-len(old)])
		problem := firstEventDifference(old, now, lost)
		cause = cmp.Or(cause, problem)
		switch {
		case problem == "":
			if problem := undoneWrite(old[0], fixed.events[:len(fixed.events)-len(now)+1]); problem != "" {
				return problem
			}
			old, now, cause = old[1:], now[1:], ""
		case mayLeaveOutRefusal(old):
			return ""
		case len(old) > 0 && mayVanish(old[0]):
			old = old[1:]
		case len(now) > 0 && mayAppear(now[0], lost):
			now = now[1:]
		default:
			return cause
		}
	}
	switch {
	case fmt.Sprint(unfixed.err) != fmt.Sprint(fixed.err):
		return "the errors differ"
	case !reflect.DeepEqual(unfixed.result, fixed.result) && !mayEmptyResult(fixed):
		return "the results differ"
	case !maps.Equal(unfixed.counters, fixed.counters):
		return fmt.Sprintf("the counters %v became %v", unfixed.counters, fixed.counters)
	}
	return ""
}

func firstEventDifference(unfixed, fixed []event, lost losses) string {
	switch {
	case len(fixed) == 0:
		return fmt.Sprintf("%q is missing", unfixed[0])
	case len(unfixed) == 0:
		return fmt.Sprintf("%q is new", fixed[0])
	}
	old, now := unfixed[0], fixed[0]
	switch {
	case old.title != now.title || !slices.Equal(old.held, now.held):
		return fmt.Sprintf("%q became %q", old, now)
	case old.request == nil:
		return ""
	case now.stale && !old.stale:
		return now.title + " now sends an old version"
	}
	oldBody, newBody := normalized(old.body), normalized(now.body)
	paths := slices.DeleteFunc(differing(oldBody, newBody), func(path string) bool { return maySave(old, now, path, lost) })
	if len(paths) > 0 {
		return fmt.Sprintf("%s sent %s, and now sends %s", old.title, oldBody.show(paths), newBody.show(paths))
	}
	return ""
}

// undoneWrite catches a fix that gives a stale write, the last of the fixed events, a current version and nothing else.
// The server used to refuse that write, and now lets it undo an earlier one.
func undoneWrite(unfixed event, fixed []event) string {
	last := fixed[len(fixed)-1]
	if last.request == nil || !unfixed.stale || last.stale {
		return ""
	}
	for _, earlier := range fixed[:len(fixed)-1] {
		if earlier.request == nil || earlier.object != last.object || earlier.err != nil {
			continue
		}
		for _, path := range last.changes() {
			if slices.Contains(earlier.changes(), path) && last.wanted[path] == "" {
				return fmt.Sprintf("%s no longer conflicts, and removes %s", last.title, earlier.wanted.show([]string{path}))
			}
		}
	}
	return ""
}
