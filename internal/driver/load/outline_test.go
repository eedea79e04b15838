package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func parsedNames(t *testing.T, src []byte) []string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, src)
	}
	var names []string
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			names = append(names, fn.Name.Name)
			continue
		}
		for _, spec := range decl.(*ast.GenDecl).Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// checkOutline compares the outline with go/parser, before and after it is put together again.
func checkOutline(t *testing.T, name string, src []byte) {
	t.Helper()
	file := outline(src)
	var got []string
	for _, decl := range file.declarations {
		decl.kept = true
		got = append(got, decl.names...)
	}
	want := parsedNames(t, src)
	if !slices.Equal(got, want) || len(want) > 0 && !slices.Equal(parsedNames(t, file.source("p")), want) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}

func TestOutlineOfOddSyntax(t *testing.T) {
	const src = "\ufeffpackage p; import (. \"a\"; b `b`)\n" +
		"func f() struct{ x int } { _ = `\n}\nfunc no() {`; _ = '}'; /* } */ return g() } // }\n" +
		"func (t *T[K, V]) m(interface{ n() }) {}\n" +
		"func external()\n" +
		"var a, b = 1., func() { var c int }\nvar d = 2.\n" +
		"const (e = iota /* x */; g\n h)\n" +
		"type (I[T any] []T\n J = struct{ k, l int })\n" +
		"var last = x.\n\ty"
	checkOutline(t, "LF", []byte(src))
	checkOutline(t, "CRLF", []byte(strings.ReplaceAll(src, "\n", "\r\n")))
}

func TestOutlineOfStandardLibrary(t *testing.T) {
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, pkg := range []string{"net/http", "go/types", "reflect", "math", "syscall", "text/template"} {
		found, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", pkg, "*.go"))
		names = append(names, found...)
	}
	if len(names) < 100 {
		t.Fatalf("found only %d files", len(names))
	}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		checkOutline(t, name, src)
	}
}

func TestNewerGoIsRefused(t *testing.T) {
	if problems := checkGoVersion("1.99.0"); len(problems) != 1 || !strings.Contains(problems[0].Error(), "needs go 1.99.0") {
		t.Errorf("got %v", problems)
	}
	if problems := checkGoVersion("1.26.99"); problems != nil {
		t.Errorf("a later patch release gave %v", problems)
	}
}
