// Package helpers looks after the package that fixes call: where it goes in a
// user's module, which of its files are needed, and whether a copy is current.
//
// Its source lives in _reconcileutil, which this module does not compile. The
// test module links to it, and builds, lints and tests it.
package helpers

import (
	"cmp"
	"fmt"
	"go/ast"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Package is the helper package at one place in a module. It need not exist yet.
type Package struct {
	// Folder is relative to the module's root, with slashes.
	Folder   string
	index    *project.Index
	settings *config.Config
	// stored reads the folder once, as the index does.
	stored func() []Stored
}

// At returns the helper package in a folder of the module.
func At(index *project.Index, settings *config.Config, folder string) Package {
	p := Package{Folder: folder, index: index, settings: settings}
	p.stored = sync.OnceValue(p.readFolder)
	return p
}

// Dir returns the package's folder on disk.
func (p Package) Dir() string { return filepath.Join(p.index.Root, p.Folder) }

// ImportPath returns the package's import path.
func (p Package) ImportPath() string { return p.index.ImportPath(p.Folder) }

// Candidates lists the folders in which the code in dir may find the helper package, best first.
func Candidates(module *project.Module, settings *config.Config, dir string) []string {
	relative, err := filepath.Rel(module.Root, dir)
	if settings.Helpers != "" || err != nil {
		return []string{settings.HelperFolder()}
	}
	folders, above := []string{settings.HelperFolder()}, ""
	// Where the code is spread over several top folders, this one can serve them all.
	if _, err := os.Stat(filepath.Join(module.Root, "pkg")); err == nil && !strings.HasPrefix(filepath.ToSlash(relative)+"/", "internal/") {
		folders = append(folders, path.Join("pkg", knowledge.HelperName))
	}
	for step := range strings.SplitSeq(filepath.ToSlash(relative), "/") {
		above = path.Join(above, step)
		if _, err := os.Stat(filepath.Join(module.Root, above, "internal")); err == nil {
			folders = append(folders, path.Join(above, "internal", knowledge.HelperName))
		}
		folders = append(folders, path.Join(above, knowledge.HelperName))
	}
	return folders
}

// For returns the helper package for the code in file: one that it may import, and
// that its image build sees. A copy that exists comes first.
func For(index *project.Index, settings *config.Config, file string) (Package, error) {
	var usable []Package
	problem := fmt.Errorf("this package cannot import %s; set helpers to another folder", settings.HelperFolder())
	for _, folder := range Candidates(index.Module, settings, filepath.Dir(file)) {
		p := At(index, settings, folder)
		parent, _, isInternal := strings.Cut(filepath.ToSlash(p.Dir())[len(index.Root):]+"/", "/internal/")
		switch {
		case isInternal && !strings.HasPrefix(filepath.ToSlash(file)[len(index.Root):], parent+"/"):
		case !index.ShipsWith(file, filepath.Join(p.Dir(), "pass.go")):
			problem = fmt.Errorf("a Dockerfile copies this package but not %s; copy that too, or set helpers to a folder that it copies", folder)
			if project.Imports(index.Syntax(file), func(path string) bool { return path == p.ImportPath() }) {
				return Package{}, problem
			}
		case p.Exists():
			return p, nil
		case settings.Helpers == "" && len(p.Inspect()) > 0:
			problem = fmt.Errorf("%s is a package of yours; set helpers to another folder", folder)
		default:
			usable = append(usable, p)
		}
	}
	if len(usable) == 0 {
		return Package{}, problem
	}
	return usable[0], nil
}

// Folders returns the folders of the module that are named like the helper package, and the configured one.
func Folders(module *project.Module, settings *config.Config) []string {
	folders := []string{settings.HelperFolder()}
	module.Walk(func(name string, entry fs.DirEntry) {
		if relative, err := filepath.Rel(module.Root, name); err == nil && entry.IsDir() && entry.Name() == knowledge.HelperName {
			folders = append(folders, filepath.ToSlash(relative))
		}
	})
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

// All returns the module's helper packages: those that it has, and those that it imports.
func All(index *project.Index, settings *config.Config) []Package {
	folders := map[string]bool{}
	for _, folder := range Folders(index.Module, settings) {
		folders[folder] = true
	}
	for _, name := range index.Containing("/" + knowledge.HelperName + `"`) {
		for _, spec := range index.Syntax(name).Imports {
			if folder, ok := strings.CutPrefix(importPath(spec), index.Path+"/"); ok && path.Base(folder) == knowledge.HelperName {
				folders[folder] = true
			}
		}
	}
	var all []Package
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		all = append(all, At(index, settings, folder))
	}
	return all
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// called returns the names that the module's files, under any build tags, and the modules within it take from the package.
func (p Package) called() []string {
	var names []string
	for _, name := range p.index.ContainingAnywhere(strconv.Quote(p.ImportPath())) {
		file := p.index.Syntax(name)
		for _, spec := range file.Imports {
			if importPath(spec) == p.ImportPath() {
				names = append(names, members(file, cmp.Or(spec.Name, ast.NewIdent(path.Base(p.Folder))).Name)...)
			}
		}
	}
	return names
}

// members returns the names that follow qualifier in a file. For "." that may be any name that follows no dot.
func members(file *ast.File, qualifier string) []string {
	var names []string
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok && id.Name == qualifier {
				names = append(names, node.Sel.Name)
			}
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			if qualifier == "." {
				names = append(names, node.Name)
			}
		}
		return true
	}
	ast.Inspect(file, visit)
	return names
}
