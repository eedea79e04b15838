package edit

import "github.com/reconcilelint/reconcilelint/internal/source"

// index finds edits by where they are, so that no fix is compared with all others.
type index struct {
	// owners holds, for each different edit, the numbers of those that make it.
	owners  map[located][]int
	buckets map[bucket][]Edit
}

type located struct {
	file *source.File
	Edit
}

type bucket struct {
	file   *source.File
	number int
}

const bucketBytes = 256

func newIndex() index { return index{map[located][]int{}, map[bucket][]Edit{}} }

func (x index) add(file *source.File, edits []Edit, owner int) {
	for _, e := range edits {
		at := located{file, e}
		if x.owners[at] == nil {
			for n := e.Start / bucketBytes; n <= e.End/bucketBytes; n++ {
				x.buckets[bucket{file, n}] = append(x.buckets[bucket{file, n}], e)
			}
		}
		x.owners[at] = append(x.owners[at], owner)
	}
}

// touching returns the edits that overlap e or border on it, some perhaps twice.
func (x index) touching(file *source.File, e Edit) []Edit {
	var found []Edit
	for n := e.Start / bucketBytes; n <= e.End/bucketBytes; n++ {
		for _, other := range x.buckets[bucket{file, n}] {
			if e.Start <= other.End && other.Start <= e.End {
				found = append(found, other)
			}
		}
	}
	return found
}
