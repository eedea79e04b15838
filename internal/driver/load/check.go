package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"runtime"
	"slices"
)

var sizes = types.SizesFor("gc", build.Default.GOARCH)

// checkGoVersion refuses a language version that this binary's go/types does not know.
func checkGoVersion(needed string) []error {
	tags := build.Default.ReleaseTags
	if version.Compare(version.Lang("go"+needed), tags[len(tags)-1]) <= 0 {
		return nil
	}
	return []error{fmt.Errorf("its module needs go %s, but reconcilelint was built with %s; rebuild it with the newer Go", needed, runtime.Version())}
}

func (n *node) parse(fset *token.FileSet, overlay map[string][]byte) {
	if len(n.problems) > 0 {
		return
	}
	for _, name := range n.files() {
		content, ok := overlay[name]
		if !ok {
			var err error
			if content, err = os.ReadFile(name); err != nil {
				n.problems = append(n.problems, err)
				continue
			}
		}
		file, err := parser.ParseFile(fset, name, content, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			n.problems = append(n.problems, list[0])
			continue
		}
		n.syntax, n.contents = append(n.syntax, file), append(n.contents, content)
	}
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

// check type-checks the package once its imports are done, and reports whether
// the user's code had a type error.
func (n *node) check(fset *token.FileSet) (mistyped bool) {
	files := n.syntax
	if n.dependency != nil {
		files = n.parseKept(fset)
	}
	for _, imported := range n.imports {
		if <-imported.done; n.broken == nil {
			n.broken = imported.broken
		}
	}
	switch {
	case len(n.problems) > 0:
		n.broken = n
		return false
	case n.broken != nil:
		return false
	case n.ImportPath == "unsafe":
		n.types = types.Unsafe
		return false
	}
	checker := types.Config{
		IgnoreFuncBodies: !n.own, FakeImportC: true, Sizes: sizes,
		Importer: importer(func(path string) (*types.Package, error) {
			if imported := n.imported(path); slices.Contains(n.imports, imported) {
				return imported.types, nil
			}
			return nil, errors.New("go list did not find it")
		}),
		// What is left out of a dependency gives errors that are not its own.
		Error: func(err error) {
			if n.own {
				n.problems = append(n.problems, err)
			}
		},
	}
	if n.own {
		n.info = newInfo()
		if n.Module != nil && n.Module.GoVersion != "" {
			checker.GoVersion = "go" + n.Module.GoVersion
		}
	}
	n.types = types.NewPackage(n.path(), n.Name)
	if err := types.NewChecker(&checker, fset, n.types, n.info).Files(files); err != nil && n.own {
		n.broken = n
	}
	return n.broken != nil
}

func (n *node) parseKept(fset *token.FileSet) []*ast.File {
	var files []*ast.File
	for _, outlined := range n.dependency.files {
		if text := outlined.source(n.Name); text != nil {
			// A declaration that does not parse stays undefined, and its users get the error.
			file, _ := parser.ParseFile(fset, n.ImportPath, text, parser.SkipObjectResolution)
			files = append(files, file)
		}
	}
	n.dependency = nil
	return files
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}
