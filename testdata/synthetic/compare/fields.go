package compare

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// fields is an object or a merge patch, as the JSON of each value by its path, such as
// "spec/image". A list is one value. A field that is not set reads as "".
type fields map[string]string

// removed is the value with which a merge patch removes a field.
const removed = "null"

// field is one path in one object.
type field struct{ object, path string }

func (f field) String() string { return f.path + " of " + f.object }

// serverManaged holds the paths that tell nothing about what a reconciler wants.
var serverManaged = []string{
	"apiVersion", "kind", "metadata/uid", "metadata/resourceVersion", "metadata/generation", "metadata/creationTimestamp",
}

func fieldsOf(obj any) fields {
	var tree map[string]any
	if err := json.Unmarshal([]byte(toJSON(obj)), &tree); err != nil {
		panic(err)
	}
	f := fields{}
	f.add("", tree)
	for _, path := range serverManaged {
		delete(f, path)
	}
	return f
}

func (f fields) add(prefix string, tree map[string]any) {
	for key, value := range tree {
		if subtree, ok := value.(map[string]any); ok {
			f.add(prefix+key+"/", subtree)
		} else {
			f[prefix+key] = toJSON(value)
		}
	}
}

func toJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// part returns the status alone, or all but the status.
func (f fields) part(status bool) fields {
	part := maps.Clone(f)
	maps.DeleteFunc(part, func(path, _ string) bool { return strings.HasPrefix(path, "status/") != status })
	return part
}

// patched returns the fields after a merge patch.
func (f fields) patched(patch fields) fields {
	result := maps.Clone(f)
	for path, value := range patch {
		maps.DeleteFunc(result, func(old, _ string) bool { return old == path || strings.HasPrefix(old, path+"/") })
		if value != removed {
			result[path] = value
		}
	}
	return result
}

// differing lists the paths at which two sets of fields differ.
func differing(a, b fields) []string {
	all := fields{}
	maps.Copy(all, a)
	maps.Copy(all, b)
	maps.DeleteFunc(all, func(path, _ string) bool { return a[path] == b[path] })
	return slices.Sorted(maps.Keys(all))
}

func (f fields) show(paths []string) string {
	var shown []string
	for _, path := range paths {
		shown = append(shown, fmt.Sprintf("%s=%s", path, f[path]))
	}
	return strings.Join(shown, " ")
}
