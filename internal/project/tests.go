package project

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// testFrameworks are the beginnings of import paths that only tests have a use for.
var testFrameworks = []string{
	`"testing"`, `"github.com/onsi/`, `"github.com/stretchr/testify/`, `"sigs.k8s.io/controller-runtime/pkg/envtest`,
}

// IsTest reports whether the named file is a test.
func IsTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// ServesTests reports whether the named file is a test, or in a package of test
// support: one that imports a test framework, and that only tests import.
func (x *Index) ServesTests(name string) bool { return x.servesTests(name, nil) }

// servesTests is given the folders that led here, since a cycle of imports must end.
func (x *Index) servesTests(name string, through []string) bool {
	dir := filepath.Dir(name)
	if IsTest(name) || slices.Contains(through, dir) {
		return true
	}
	if known, ok := x.supports.Load(dir); ok {
		return known.(bool)
	}
	supports := x.importsTestFramework(dir) && !slices.ContainsFunc(x.importers(dir), func(importer string) bool {
		return !x.servesTests(importer, append(through, dir))
	})
	x.supports.Store(dir, supports)
	return supports
}

func (x *Index) importsTestFramework(dir string) bool {
	for _, framework := range testFrameworks {
		for _, name := range x.Containing(framework) {
			if filepath.Dir(name) == dir && !IsTest(name) && x.Syntax(name).Name.Name != "main" && imports(x.Syntax(name), framework) {
				return true
			}
		}
	}
	return false
}

func (x *Index) importers(dir string) []string {
	folder, _ := filepath.Rel(x.Root, dir) // both are absolute
	quoted := strconv.Quote(x.ImportPath(filepath.ToSlash(folder)))
	return slices.DeleteFunc(slices.Clone(x.Containing(quoted)), func(name string) bool { return !imports(x.Syntax(name), quoted) })
}

func imports(file *ast.File, quotedPrefix string) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return strings.HasPrefix(spec.Path.Value, quotedPrefix) })
}
