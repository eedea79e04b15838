package project

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// testFrameworks are imports that only tests have a use for, with the packages below them.
var testFrameworks = []string{"testing", "github.com/onsi", "github.com/stretchr/testify", "sigs.k8s.io/controller-runtime/pkg/envtest"}

// graph holds the imports of the module's files other than tests, by folder.
type graph struct {
	importers      map[string][]string
	importsTesting map[string]bool
}

func (x *Index) readGraph() graph {
	g := graph{map[string][]string{}, map[string]bool{}}
	for _, t := range x.texts() {
		if IsTest(t.name) {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), t.name, t.content, parser.ImportsOnly) // as much as parses
		dir := filepath.Dir(t.name)
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			if x.Owns(path) {
				imported := filepath.Join(x.Root, filepath.FromSlash(path[len(x.Path):]))
				g.importers[imported] = append(g.importers[imported], dir)
			} else if file.Name.Name != "main" && slices.ContainsFunc(testFrameworks, func(framework string) bool { return isBelow(path, framework) }) {
				g.importsTesting[dir] = true
			}
		}
	}
	return g
}

func isBelow(path, parent string) bool { return strings.HasPrefix(path+"/", parent+"/") }

// dependants returns a folder and all that import it, however indirectly.
func (g graph) dependants(dir string) []string {
	found := []string{dir}
	for i := 0; i < len(found); i++ {
		for _, importer := range g.importers[found[i]] {
			if !slices.Contains(found, importer) {
				found = append(found, importer)
			}
		}
	}
	return found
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
