package reconcileutil

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// fields is an object, or a part of one, as JSON.
type fields = map[string]any

// rebase returns latest with the changes that ours made to base, the version it
// was read at. It refuses if ours may have been decided on something that has
// changed since, or if either side's change would be lost.
func rebase(base, ours, latest fields, status bool) (fields, bool) {
	merged := maps.Clone(latest)
	meta := maps.Clone(metadata(latest))
	merged["metadata"] = meta
	sameGeneration := equal(metadata(base)["generation"], meta["generation"])
	if status && !sameGeneration {
		return nil, false
	}
	for _, name := range keys(base, ours, latest) {
		switch {
		case name == "metadata" || name == "apiVersion" || name == "kind":
		case name == "status" && !status && sameGeneration && meta["generation"] != nil && !equal(base[name], latest[name]):
			// It moved and the generation did not, so it is a subresource that this write cannot touch.
		case name != "status" && status:
			if !equal(base[name], latest[name]) {
				return nil, false
			}
		case !take(merged, name, base, ours):
			return nil, false
		}
	}
	return merged, rebaseMetadata(metadata(base), metadata(ours), meta, status)
}

func rebaseMetadata(base, ours, merged fields, status bool) bool {
	for _, name := range keys(base, ours, merged) {
		ok := true
		switch name {
		case "uid", "deletionTimestamp":
			ok = equal(base[name], merged[name])
		case "labels", "annotations":
			ok = rebaseKeys(merged, name, base, ours, status)
		case "ownerReferences":
			ok = status || take(merged, name, base, ours)
		case "finalizers":
			ok = status || rebaseFinalizers(base, ours, merged)
		}
		if !ok {
			return false
		}
	}
	return true
}

// take gives merged our value of a field if the other side left it alone. If they
// changed it too, the two must agree.
func take(merged fields, name string, base, ours fields) bool {
	if !equal(base[name], merged[name]) {
		return agree(base[name], ours[name], merged[name], "")
	}
	if merged[name] = ours[name]; ours[name] == nil {
		delete(merged, name)
	}
	return true
}

// rebaseKeys merges labels or annotations. A key that is new on the other side is
// kept and stops nothing; its own event brings another reconcile.
func rebaseKeys(merged fields, name string, base, ours fields, status bool) bool {
	before, mine, result := object(base[name]), object(ours[name]), fields{}
	maps.Copy(result, object(merged[name]))
	for _, key := range keys(before, mine) {
		// A status write is no statement about the keys that it leaves alone.
		if status && equal(before[key], mine[key]) {
			continue
		}
		if !take(result, key, before, mine) {
			return false
		}
	}
	if merged[name] = result; len(result) == 0 {
		delete(merged, name)
	}
	return true
}

// rebaseFinalizers treats the list as a set.
func rebaseFinalizers(base, ours, merged fields) bool {
	before, mine := list(base["finalizers"]), list(ours["finalizers"])
	result := slices.DeleteFunc(slices.Clone(list(merged["finalizers"])), func(name any) bool {
		return slices.Contains(before, name) && !slices.Contains(mine, name)
	})
	for _, name := range mine {
		if !slices.Contains(before, name) && !slices.Contains(result, name) {
			if merged["deletionTimestamp"] != nil {
				return false
			}
			result = append(result, name)
		}
	}
	if merged["finalizers"] = result; len(result) == 0 {
		delete(merged, "finalizers")
	}
	return true
}

// agree reports whether both sides made the same change, as happens when the
// cache hides an earlier write of our own. The times of conditions may differ.
// A number that both changed never agrees: two increments look like one.
func agree(base, ours, theirs any, path string) bool {
	switch mine := ours.(type) {
	case fields:
		for _, name := range keys(object(base), mine, object(theirs)) {
			if !agree(object(base)[name], mine[name], object(theirs)[name], path+"."+name) {
				return false
			}
		}
		return theirs != nil
	case []any:
		before, others := list(base), list(theirs)
		for i := range mine {
			var old any
			if i < len(before) {
				old = before[i]
			}
			if len(others) != len(mine) || !agree(old, mine[i], others[i], path) {
				return false
			}
		}
		return len(others) == len(mine)
	}
	if strings.Contains(path, ".conditions.") && strings.HasSuffix(path, "Time") {
		return true
	}
	mayCount := isNumber(ours) || ours == nil && isNumber(base)
	return equal(ours, theirs) && (!mayCount || equal(base, ours) || strings.HasSuffix(path, ".observedGeneration"))
}

func isNumber(value any) bool {
	switch value := value.(type) {
	case int64, float64:
		return true
	case string:
		_, err := strconv.Atoi(value)
		return err == nil
	}
	return false
}

func equal(a, b any) bool { return reflect.DeepEqual(a, b) }

func metadata(of fields) fields { return object(of["metadata"]) }

func object(value any) fields {
	found, _ := value.(fields)
	return found
}

func list(value any) []any {
	found, _ := value.([]any)
	return found
}

func keys(all ...fields) []string {
	var names []string
	for _, one := range all {
		for name := range one {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
