package summarise

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

func listing(t *testing.T, source string) string {
	t.Helper()
	input := Input{Fset: token.NewFileSet(), Keep: func(*ast.File, *ast.FuncDecl) bool { return true }, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}}
	file, err := parser.ParseFile(input.Fset, "p.go", "package p\n"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	input.Files = []*ast.File{file}
	input.Types, _ = (&types.Config{Error: func(error) { input.IllTyped = true }}).Check("p", input.Fset, input.Files, input.Info)
	pkg, unreadable := Package(input)
	if len(unreadable) > 0 {
		t.Fatalf("%s cannot be read in %s", unreadable[0].Name, source)
	}
	var text strings.Builder
	for _, fn := range pkg.Funcs {
		text.WriteString(fn.String())
	}
	return text.String()
}

func TestListing(t *testing.T) {
	const want = `func p.label: function with unseen callers, 1 parameters, 0 free
0: from [], to [1 2]
	r1 = len r0  ; line 2
	r2 = zero r1
	if r2  ; line 2
1: from [0], to [2]
	mapstore r0 "a" "b"  ; line 2
	jump
2: from [0 1], to []
	return
func p.init: function with unseen callers, 0 parameters, 0 free
0: from [], to []
	return
`
	if got := listing(t, `func label(m map[string]string) { if len(m) == 0 { m["a"] = "b" } }`); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// Code whose types do not resolve keeps the calls that do.
func TestIllTypedCode(t *testing.T) {
	for _, body := range []string{
		"missing(); known(1)",
		"x := absent.New(); x.Do(known(1))",
		"if missing { known(1) }",
		"for _, v := range missing { _ = v; known(1) }",
		"switch missing { case Absent: known(1) }",
		"var x Absent; x.Field = known(1)",
		"defer missing(func() { known(1) })",
		"a, b := missing(); _, _ = a, b; known(1)",
		"_ = Absent{Field: known(1)}",
	} {
		if got := listing(t, "func known(n int) int { return n }\nfunc f() { "+body+" }"); !strings.Contains(got, "call p.known") {
			t.Errorf("%s gives\n%s", body, got)
		}
	}
}
