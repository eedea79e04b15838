package reconcileutil

import (
	"cmp"
	"slices"
)

// SortedKeys returns the keys of m in order. From Go 1.23, slices.Sorted(maps.Keys(m)) does the same.
func SortedKeys[Map ~map[Key]Value, Key cmp.Ordered, Value any](m Map) []Key {
	sorted := make([]Key, 0, len(m))
	for key := range m {
		sorted = append(sorted, key)
	}
	slices.Sort(sorted)
	return sorted
}
