package scope

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

var testFolder = regexp.MustCompile(`(^|/)(test[^/]*|[^/]*(test|tests|testing)|e2e[^/]*|fakes?|mocks?)(/|$)`)

// supportFolder is a name that nothing but test support has.
var supportFolder = regexp.MustCompile(`/(envtest|testutils?|testhelpers?)$`)

func (p *Package) isTest(file *ast.File) bool {
	return strings.HasSuffix(p.Fset.File(file.FileStart).Name(), "_test.go")
}

// isForTests reports whether the whole package supports tests: its folder says so, and where that leaves a doubt it uses a test framework.
func (p *Package) isForTests() bool {
	folder := strings.TrimPrefix(p.Types.Path(), p.Module.Path)
	return supportFolder.MatchString(folder) || testFolder.MatchString(folder) && slices.ContainsFunc(p.Files, func(file *ast.File) bool {
		return !p.isTest(file) && project.Imports(file, kube.IsTestFramework) && p.usesTestFramework(file)
	})
}

// findTestSupport notes all of a file's functions, or else those that use a test framework.
func (p *Package) findTestSupport(file *ast.File, all bool) {
	if !all && !project.Imports(file, kube.IsTestFramework) {
		return
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && (all || p.usesTestFramework(fn) && fn.Name.Name != "main" && fn.Name.Name != "Reconcile") {
			p.TestSupport = append(p.TestSupport, fn)
		}
	}
}

func (p *Package) usesTestFramework(code ast.Node) bool {
	for node := range ast.Preorder(code) {
		id, ok := node.(*ast.Ident)
		if !ok || id.Name == "Testing" { // with which ordinary code asks whether it is under test
			continue
		}
		if used := p.Info.Uses[id]; used != nil && used.Pkg() != nil && kube.IsTestFramework(used.Pkg().Path()) {
			return true
		}
	}
	return false
}
