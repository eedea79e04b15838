package edit

import (
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Fix is one repair, made whole or not at all. Several findings may share it.
type Fix struct {
	// Title says what it does and, if it is unsafe, what to check.
	Title string
	Safe  bool
	// Changes holds one Change for each file.
	Changes []*Change
	// Helpers must be brought up to date with it.
	Helpers []Helpers
}

// Helpers is a helper package, and the names that a fix needs of it.
type Helpers struct {
	helpers.Package
	Names []string
	// Present is set if the package on disk has them all.
	Present bool
}

// NeedsHelpers reports whether the helper package has to be written before the fix builds.
func (f *Fix) NeedsHelpers() bool {
	return slices.ContainsFunc(f.Helpers, func(h Helpers) bool { return !h.Present })
}

// Finished holds formatted edits, in order, for each file.
type Finished map[*source.File][]Edit

// Files returns the edited files, by name.
func (f Finished) Files() []*source.File {
	return slices.SortedFunc(maps.Keys(f), func(a, b *source.File) int { return strings.Compare(a.Name, b.Name) })
}

// Compatible returns the fixes, each once, less those that clash with an earlier one, or would not build with those.
func Compatible(fixes []*Fix) []*Fix {
	var kept []*Fix
	seen, made := map[*Fix]bool{}, newIndex()
	for _, fix := range fixes {
		if seen[fix] || slices.ContainsFunc(fix.Changes, func(c *Change) bool { return c.clashesWith(made) || c.orphansVariable(made) }) {
			continue
		}
		seen[fix], kept = true, append(kept, fix)
		for _, change := range fix.Changes {
			made.add(change.File, change.Edits, len(kept))
		}
	}
	return kept
}

// clashesWith reports whether the change overlaps edits that are already to be
// made, or inserts where one does. Only one fix can know the order of two insertions.
func (c *Change) clashesWith(made index) bool {
	return slices.ContainsFunc(c.Edits, func(own Edit) bool {
		near := made.touching(c.File, own)
		return slices.ContainsFunc(near, func(other Edit) bool {
			competes := own.Start == own.End && other.Start == own.Start && other.End == own.End
			return clash(own, other) || competes && !slices.Contains(near, own) && !slices.Contains(c.Edits, other)
		})
	})
}

func changesByFile(fixes []*Fix) map[string][]*Change {
	files := map[string][]*Change{}
	for _, fix := range fixes {
		for _, change := range fix.Changes {
			files[change.File.Name] = append(files[change.File.Name], change)
		}
	}
	return files
}

// Finish returns the edits that make compatible fixes together.
func Finish(fixes ...*Fix) (Finished, error) {
	finished := Finished{}
	for _, changes := range changesByFile(fixes) {
		edits, err := render(changes)
		if err != nil {
			return nil, err
		}
		finished[changes[0].File] = edits
	}
	return finished, nil
}
