package apply

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
)

// File is the new text of a file. Before is nil if it does not exist yet, and After if it is to go.
type File = helpers.File

// Tree is the changes to the files on disk.
type Tree struct {
	// Helpers is in the order of writing. Code comes after it, so that it builds at every step.
	Helpers, Code []File
}

// Files returns the changes in the order of writing.
func (t Tree) Files() []File { return slices.Concat(t.Helpers, t.Code) }

// Overlay returns each changed file's text, which is nil for one that goes.
func (t Tree) Overlay() map[string][]byte {
	overlay := map[string][]byte{}
	for _, file := range t.Files() {
		overlay[file.Name] = file.After
	}
	return overlay
}

// With returns the tree after further fixes, which were found in it and are compatible.
func (t Tree) With(fixes []*edit.Fix) (Tree, error) {
	finished, err := edit.Finish(fixes...)
	if err != nil {
		return t, err
	}
	for file, edits := range finished {
		t.Code = changed(t.Code, File{Name: file.Name, Before: file.Content, After: edit.Apply(file.Content, edits)})
	}
	slices.SortFunc(t.Code, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })

	wanted := WantedHelpers(fixes)
	for _, dir := range slices.Sorted(maps.Keys(wanted)) {
		plan, err := wanted[dir].Update(helpers.Request{Names: wanted[dir].Names})
		if err != nil {
			return t, err
		}
		for _, file := range plan.Files {
			t.Helpers = changed(t.Helpers, file)
		}
	}
	return t, nil
}

// WantedHelpers returns, by folder, the helper packages that fixes need written.
func WantedHelpers(fixes []*edit.Fix) map[string]edit.Helpers {
	wanted := map[string]edit.Helpers{}
	for _, fix := range fixes {
		for _, need := range fix.Helpers {
			if !need.Present {
				need.Names = slices.Compact(slices.Sorted(slices.Values(slices.Concat(wanted[need.Dir()].Names, need.Names))))
				wanted[need.Dir()] = need
			}
		}
	}
	return wanted
}

// changed returns a list with one more change, which may build on an earlier one.
func changed(files []File, file File) []File {
	files = slices.Clone(files)
	if i := slices.IndexFunc(files, func(earlier File) bool { return earlier.Name == file.Name }); i >= 0 {
		files[i].After = file.After
		return files
	}
	return append(files, file)
}
