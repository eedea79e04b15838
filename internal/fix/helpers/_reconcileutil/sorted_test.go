package reconcileutil

import (
	"slices"
	"testing"
)

func TestSortedKeys(t *testing.T) {
	if got := SortedKeys(map[int]bool{3: true, 1: true, 2: true}); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}
