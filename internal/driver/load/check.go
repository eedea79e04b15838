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
	"strings"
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
	if n.isRefused {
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

// check type-checks the package once its imports are done, as far as that goes. It reports
// whether the user's code had a type error that leaving out part of a dependency could explain.
func (n *node) check(fset *token.FileSet) (mistyped bool) {
	files := n.syntax
	if n.dependency != nil {
		files = n.parseKept(fset)
	}
	for _, imported := range n.imports {
		<-imported.done
		if n.broken == nil {
			n.broken = imported.broken
		}
	}
	if len(n.problems) > 0 {
		n.broken = n
	}
	if n.ImportPath == "unsafe" {
		n.types = types.Unsafe
	}
	if n.types != nil || len(files) == 0 && len(n.problems) > 0 {
		return false
	}
	var typeErrors []error
	checker := n.checker()
	checker.IgnoreFuncBodies, checker.Error = !n.own, func(err error) { typeErrors = append(typeErrors, err) }
	if n.own {
		n.info = newInfo()
	}
	n.types = types.NewPackage(n.path(), n.Name)
	err := types.NewChecker(checker, fset, n.types, n.info).Files(files)
	n.findTypesFromC()
	// What is left out of a dependency gives errors that are not its own.
	typeErrors = slices.DeleteFunc(typeErrors, n.isAboutC)
	if n.own && n.broken == nil && len(typeErrors) > 0 {
		n.problems, n.broken = typeErrors, n
		mistyped = slices.ContainsFunc(typeErrors, func(err error) bool { return !n.lacksOwnName(err) })
	}
	n.isIllTyped = err != nil || n.broken != nil || len(n.CgoFiles) > 0
	return mistyped
}

func (n *node) checker() *types.Config {
	checker := &types.Config{FakeImportC: true, Sizes: sizes, Importer: importer(func(path string) (*types.Package, error) {
		if imported := n.imported(path); slices.Contains(n.imports, imported) && imported.types != nil {
			return imported.types, nil
		}
		return nil, errors.New("go list did not find it")
	})}
	if n.own && n.Module != nil && n.Module.GoVersion != "" {
		checker.GoVersion = "go" + n.Module.GoVersion
	}
	return checker
}

// lacksOwnName reports whether an error is about a name that none of the user's packages declares.
func (n *node) lacksOwnName(err error) bool {
	problem, _ := errors.AsType[types.Error](err)
	name, isUndefined := strings.CutPrefix(problem.Msg, "undefined: ")
	qualifier, _, isQualified := strings.Cut(name, ".")
	if !isUndefined || !isQualified {
		return isUndefined
	}
	_, object := n.types.Scope().Innermost(problem.Pos).LookupParent(qualifier, problem.Pos)
	imported, ok := object.(*types.PkgName)
	return ok && slices.ContainsFunc(n.imports, func(other *node) bool { return other.own && other.types == imported.Imported() })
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
	n.dependency = n.dependency.forBodies()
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
