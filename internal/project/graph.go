package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// testFrameworks are imports that only tests have a use for, with the packages below them.
var testFrameworks = []string{"testing", "github.com/onsi", "github.com/stretchr/testify", "sigs.k8s.io/controller-runtime/pkg/envtest"}

// graph holds the imports of the module's files other than tests, by folder.
type graph struct {
	importers      map[string][]string
	importsTesting map[string]bool
	// usesKubernetes holds the folders that import a Kubernetes client or controller library.
	usesKubernetes map[string]bool
	sources        []Source
}

// Source is one of the module's Go files, under any build tags.
type Source struct {
	Name, Package string
	Imports       []string
}

// Sees reports whether the file can name the members of one of some packages.
func (s Source) Sees(packages ...string) bool {
	return slices.ContainsFunc(packages, func(pkg string) bool { return pkg == s.Package || slices.Contains(s.Imports, pkg) })
}

// SourcesSeeing returns the files, other than tests and their support, that are in a package or import it.
func (x *Index) SourcesSeeing(pkg string) []Source {
	var found []Source
	for _, source := range x.graph().sources {
		if source.Sees(pkg) && !x.ServesTests(source.Name) {
			found = append(found, source)
		}
	}
	return found
}

func (x *Index) readGraph() graph {
	g := graph{importers: map[string][]string{}, importsTesting: map[string]bool{}, usesKubernetes: map[string]bool{}}
	for _, t := range x.texts() {
		if IsTest(t.name) {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), t.name, t.content, parser.ImportsOnly) // as much as parses
		dir := filepath.Dir(t.name)
		source := Source{Name: t.name, Package: x.Path + filepath.ToSlash(strings.TrimPrefix(dir, x.Root))}
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			source.Imports = append(source.Imports, path)
			if x.Owns(path) {
				imported := filepath.Join(x.Root, filepath.FromSlash(path[len(x.Path):]))
				g.importers[imported] = append(g.importers[imported], dir)
			} else if file.Name.Name != "main" && kube.Within(path, testFrameworks...) {
				g.importsTesting[dir] = true
			} else if kube.Within(path, kube.RuntimeModule, kube.ClientGoModule) {
				g.usesKubernetes[dir] = true
			}
		}
		g.sources = append(g.sources, source)
	}
	return g
}

// Imports reports whether a file imports a package that matches.
func Imports(file *ast.File, match func(path string) bool) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return match(strings.Trim(spec.Path.Value, "\"`")) })
}

// dependants returns the folders and all that import one, however indirectly.
func (g graph) dependants(dirs ...string) []string {
	found, seen := slices.Clone(dirs), map[string]bool{}
	for _, dir := range dirs {
		seen[dir] = true
	}
	for i := 0; i < len(found); i++ {
		for _, importer := range g.importers[found[i]] {
			if !seen[importer] {
				seen[importer], found = true, append(found, importer)
			}
		}
	}
	return found
}

// Callers returns the other folders that may hold a reconciler or set-up code which leads to the chosen ones.
func (x *Index) Callers(isChosen func(dir string) bool) []string {
	g := x.graph()
	chosen := slices.DeleteFunc(slices.Sorted(maps.Keys(g.importers)), func(dir string) bool { return !isChosen(dir) })
	return slices.DeleteFunc(g.dependants(chosen...), func(dir string) bool { return isChosen(dir) || !g.usesKubernetes[dir] || g.importsTesting[dir] })
}

// IsTest reports whether the named file is a test.
func IsTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// ServesTests reports whether the named file is a test or test support: its
// package imports a test framework, and so does every package that depends on it.
func (x *Index) ServesTests(name string) bool {
	g, dir := x.graph(), filepath.Dir(name)
	return IsTest(name) || g.importsTesting[dir] && !slices.ContainsFunc(g.dependants(dir), func(user string) bool { return !g.importsTesting[user] })
}

// LinksTogether reports whether any package of the module is built from both named files.
// If none is, no value can pass from the one to the other.
func (x *Index) LinksTogether(a, b string) bool {
	ofA := x.graph().dependants(filepath.Dir(a))
	return slices.ContainsFunc(x.graph().dependants(filepath.Dir(b)), func(dir string) bool { return slices.Contains(ofA, dir) })
}
