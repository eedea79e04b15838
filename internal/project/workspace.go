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

// Workspace returns the GOWORK that the go command needs in the module, or "" for its usual one. It refuses
// to work in a module that the nearest go.work leaves out.
func (m *Module) Workspace() string {
	dir := m.Root
	for !exists(filepath.Join(dir, "go.work")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	if os.Getenv("GOWORK") != "" || slices.ContainsFunc(usedIn(dir), func(used *Module) bool { return used != nil && used.Root == m.Root }) {
		return ""
	}
	return "off"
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
