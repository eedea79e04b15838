// Package project answers questions about the user's module from its files,
// which is the one view of it that all hosts share.
package project

import (
	"bytes"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Module is a Go module whose source the user maintains.
type Module struct {
	Root string
	Path string
	file *modfile.File
}

// isDownloaded reports whether dir is a module's folder in a module cache. The name alone could be a checkout's.
func isDownloaded(dir string) bool {
	if !strings.Contains(filepath.Base(dir), "@v") {
		return false
	}
	for above := dir; above != filepath.Dir(above); {
		above = filepath.Dir(above)
		if exists(filepath.Join(above, "cache", "download")) {
			return true
		}
	}
	return false
}

// Find returns the module that holds dir. It returns nil for the standard
// library, for downloaded and vendored code, and where there is no module.
func Find(dir string) *Module {
	for ; ; dir = filepath.Dir(dir) {
		if isDownloaded(dir) || filepath.Base(dir) == "vendor" && exists(filepath.Join(dir, "modules.txt")) {
			return nil
		}
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return remembered(dir, text)
		}
		if filepath.Dir(dir) == dir {
			return nil
		}
	}
}

// parsed holds the latest go.mod of each module, since every package asks for it.
var parsed sync.Map

type parsedModule struct {
	text   []byte
	module *Module
}

func remembered(root string, text []byte) *Module {
	if last, ok := parsed.Load(root); ok && bytes.Equal(last.(parsedModule).text, text) {
		return last.(parsedModule).module
	}
	module := parse(root, text)
	parsed.Store(root, parsedModule{text, module})
	return module
}

func parse(root string, text []byte) *Module {
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		// A directive from a newer Go must not hide the module.
		file, err = modfile.ParseLax("go.mod", text, nil)
	}
	if err != nil || file.Module == nil || file.Module.Mod.Path == "std" || file.Module.Mod.Path == "cmd" {
		return nil
	}
	return &Module{Root: root, Path: file.Module.Mod.Path, file: file}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ImportPath returns the import path of a folder of the module.
func (m *Module) ImportPath(folder string) string { return path.Join(m.Path, folder) }

// Owns reports whether an import path is in the module.
func (m *Module) Owns(pkg string) bool { return kube.Within(pkg, m.Path) }

// Version returns the version of a required module, or "" if it is not required.
func (m *Module) Version(module string) string {
	i := slices.IndexFunc(m.file.Require, func(r *modfile.Require) bool { return r.Mod.Path == module })
	if i < 0 {
		return ""
	}
	for _, r := range m.file.Replace {
		if r.Old.Path == module && r.New.Path == module {
			return r.New.Version
		}
	}
	return m.file.Require[i].Mod.Version
}

// UsesKubernetes reports whether the module requires any Kubernetes library.
func (m *Module) UsesKubernetes() bool {
	return slices.ContainsFunc(m.file.Require, func(r *modfile.Require) bool { return kube.IsKubernetes(r.Mod.Path) })
}

// GoAtLeast reports whether the module's language version is at least "1.N".
func (m *Module) GoAtLeast(minimum string) bool {
	return m.file.Go != nil && version.Compare(version.Lang("go"+m.file.Go.Version), "go"+minimum) >= 0
}

// Fixable returns an error if the module is too old for the fixes.
func (m *Module) Fixable() error {
	if !m.GoAtLeast("1.21") {
		return errors.New("fixes need go 1.21 or later in go.mod")
	}
	for _, need := range [][2]string{{kube.RuntimeModule, "v0.15.0"}, {kube.ClientGoModule, "v0.27.0"}} {
		if have := m.Version(need[0]); have != "" && semver.Compare(have, need[1]) < 0 {
			return fmt.Errorf("fixes need %s %s or later", path.Base(need[0]), need[1])
		}
	}
	return nil
}

// AtLeast reports whether the module requires at least a version of another.
func (m *Module) AtLeast(module, minimum string) bool {
	return semver.Compare(m.Version(module), minimum) >= 0
}

// CanImport reports whether a package of a dependency is there to be imported.
func (m *Module) CanImport(pkg string) bool {
	if host, _, _ := strings.Cut(pkg, "/"); !strings.Contains(host, ".") {
		return true
	}
	if vendor := filepath.Join(m.Root, "vendor"); exists(filepath.Join(vendor, "modules.txt")) {
		sources, _ := os.ReadDir(filepath.Join(vendor, pkg))
		return slices.ContainsFunc(sources, func(entry os.DirEntry) bool { return strings.HasSuffix(entry.Name(), ".go") })
	}
	return slices.ContainsFunc(m.file.Require, func(r *modfile.Require) bool {
		return kube.Within(pkg, r.Mod.Path)
	})
}

var declaredFunction = regexp.MustCompile(`(?m)^func (\w+)`)

// Functions returns the package-level functions in a folder of the module.
func (m *Module) Functions(folder string) []string {
	dir := filepath.Join(m.Root, folder)
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			for _, match := range declaredFunction.FindAllSubmatch(text, -1) {
				names = append(names, string(match[1]))
			}
		}
	}
	return names
}
