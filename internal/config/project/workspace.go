package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// InWorkspace returns the module that holds dir, and those of a go.work in dir.
func InWorkspace(dir string) []*Module {
	return slices.DeleteFunc(append([]*Module{Find(dir)}, usedIn(dir)...), func(m *Module) bool { return m == nil })
}

// usedIn returns the modules of a go.work in dir, with nil for one that is not there.
func usedIn(dir string) (modules []*Module) {
	if text, err := os.ReadFile(filepath.Join(dir, "go.work")); err == nil {
		if work, err := modfile.ParseWork("go.work", text, nil); err == nil {
			for _, use := range work.Use {
				modules = append(modules, Find(filepath.Join(dir, use.Path)))
			}
		}
	}
	return modules
}

// IsOutsideWorkspace reports whether the nearest go.work leaves the module out, so that the go command refuses to work in it.
func (m *Module) IsOutsideWorkspace() bool {
	for dir := m.Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.work")) {
			return !slices.ContainsFunc(usedIn(dir), func(used *Module) bool { return used != nil && used.Root == m.Root })
		}
	}
	return false
}

// Below returns the modules in the folders below dir, at any depth.
func Below(dir string) (modules []*Module) {
	(&Module{Root: dir}).walk(func(string, fs.DirEntry) {}, func(nested *Module) {
		if module := Find(nested.Root); module != nil {
			modules = append(modules, module)
		}
		modules = append(modules, Below(nested.Root)...)
	})
	return modules
}
