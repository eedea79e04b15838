package helpers

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/project"
)

//go:embed _reconcileutil/*.go
var sources embed.FS

// unit is one file of the helper package's source.
type unit struct {
	name     string
	text     []byte
	declares []string
	imports  []string
	needs    []*unit
	// test is written along with the unit, if it has one.
	test *unit
}

var units = sync.OnceValue(func() []*unit {
	var all []*unit
	unresolved := map[*unit][]*ast.Ident{}
	// The files are embedded, and the test module compiles them, so they read and parse.
	names, _ := fs.Glob(sources, "*/*.go")
	for _, name := range names {
		text, _ := sources.ReadFile(name)
		file, _ := parser.ParseFile(token.NewFileSet(), "", text, 0)
		u := &unit{name: name[strings.Index(name, "/")+1:], text: text, declares: project.Declared(file)}
		for _, spec := range file.Imports {
			u.imports = append(u.imports, importPath(spec))
		}
		all, unresolved[u] = append(all, u), file.Unresolved //nolint:staticcheck // names alone are enough here
	}
	for _, u := range all {
		for _, other := range all {
			if slices.ContainsFunc(unresolved[u], func(id *ast.Ident) bool { return slices.Contains(other.declares, id.Name) }) {
				u.needs = append(u.needs, other)
			}
			if other.name == strings.TrimSuffix(u.name, ".go")+"_test.go" {
				u.test = other
			}
		}
	}
	return all
})

func unitWhere(match func(*unit) bool) *unit {
	if i := slices.IndexFunc(units(), match); i >= 0 {
		return units()[i]
	}
	return nil
}

func unitNamed(name string) *unit { return unitWhere(func(u *unit) bool { return u.name == name }) }

// unitDeclaring returns the file, not a test, that declares a name, or nil.
func unitDeclaring(name string) *unit {
	return unitWhere(func(u *unit) bool { return !project.IsTest(u.name) && slices.Contains(u.declares, name) })
}

// Buildable returns a name from each file that new fixes may call and that the module can build.
func (p Package) Buildable() []string {
	var names []string
	for _, u := range units() {
		lacksImport := slices.ContainsFunc(u.imports, func(path string) bool { return !p.index.CanImport(path) })
		if !project.IsTest(u.name) && !lacksImport {
			names = append(names, u.declares[0])
		}
	}
	return names
}
