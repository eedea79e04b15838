package knowledge

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var testdata = filepath.Join("..", "..", "testdata")

// member is an exported function, a variable that holds one, or a method of an exported type.
type member struct {
	method
	object types.Object
	// name is as a user would write it, with the whole import path.
	name string
}

func (m member) entry() *entry { return findEntry(m.object.Pkg().Path(), m.object.Name(), m.method) }

// release is the real libraries, at the versions that one go.mod names.
type release struct {
	packages map[string]*types.Package
	members  []member
}

// generated holds the packages that repeat one pattern for each API group. One group stands
// for all, beside those that have calls of their own.
var (
	generated    = []string{"kubernetes", "listers", "informers", "applyconfigurations"}
	listedGroups = []string{"/apps/v1", "applyconfigurations/core/v1", "typed/core/v1", "typed/certificates/v1"}
)

func isWorthListing(path string) bool {
	steps := strings.Split(path, "/")
	if slices.ContainsFunc(steps, func(step string) bool {
		return slices.Contains([]string{"internal", "examples", "fake", "envtest", "fuzzer", "vendor"}, step) || strings.Contains(step, "test")
	}) {
		return false
	}
	isGenerated := kube.Within(path, kube.ClientGoModule) && len(steps) > 3 && slices.Contains(generated, steps[2])
	return !isGenerated || slices.ContainsFunc(listedGroups, func(group string) bool { return strings.HasSuffix(path, group) })
}

// loadRelease type-checks the declarations of the packages that a test module imports, and of the base libraries.
func loadRelease(t *testing.T, dir, modfile string) release {
	t.Helper()
	config := &packages.Config{
		Context: t.Context(), Dir: dir, BuildFlags: []string{"-modfile=" + modfile}, Env: append(os.Environ(), "CGO_ENABLED=0"),
		Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedSyntax,
		ParseFile: func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok {
					fn.Body = nil
				}
			}
			return file, err
		},
	}
	roots, err := packages.Load(config, "./...", kube.RuntimeModule+"/pkg/...", kube.ClientGoModule+"/...", kube.Machinery+"/pkg/...")
	if err != nil {
		t.Fatal(err)
	}
	loaded := release{packages: map[string]*types.Package{}}
	for pkg := range packages.Postorder(roots) {
		if pkg.Types != nil && pkg.Name != "" && isWorthListing(pkg.PkgPath) {
			loaded.packages[pkg.PkgPath] = pkg.Types
			loaded.members = append(loaded.members, membersOf(pkg.Types)...)
		}
	}
	if loaded.packages[kube.ClientPackage] == nil {
		t.Fatalf("%s does not give controller-runtime: %v", modfile, roots[0].Errors)
	}
	return loaded
}

func membersOf(pkg *types.Package) []member {
	var members []member
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			members = append(members, member{method{Func: object}, object, pkg.Path() + "." + name})
		case *types.Var:
			if isFunction(object.Type()) {
				members = append(members, member{method{}, object, pkg.Path() + "." + name})
			} else if !token.IsExported(kube.ShortName(kube.TypeName(object.Type()))) {
				members = append(members, methodsOf(object)...)
			}
		case *types.TypeName:
			members = append(members, methodsOf(object)...)
		}
	}
	return members
}

func methodsOf(owner types.Object) []member {
	receiver := owner.Type()
	if _, isPointer := receiver.(*types.Pointer); !isPointer && !types.IsInterface(receiver) {
		receiver = types.NewPointer(receiver)
	}
	var members []member
	for selection := range types.NewMethodSet(receiver).Methods() {
		if fn := selection.Obj().(*types.Func).Origin(); fn.Exported() && fn.Pkg() != nil {
			members = append(members, member{method{fn, receiver}, fn, owner.Pkg().Path() + "." + owner.Name() + "." + fn.Name()})
		}
	}
	return members
}
