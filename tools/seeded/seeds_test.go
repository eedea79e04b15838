package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

// An operator is testdata/operator.txtar, unpacked and loaded.
type operator struct {
	*source
	annotated, original string // operator.go, with and without the comments that name its seeds
	imports             map[string]*types.Package
}

func TestOperator(t *testing.T) {
	o := loadOperator(t)
	seeds := findSeeds(o.source, 100)

	t.Run("sites", func(t *testing.T) {
		for i, line := range strings.Split(o.annotated, "\n") {
			var names []string
			for _, s := range seeds {
				if s.At.From == i+1 {
					names = append(names, s.Name)
				}
			}
			slices.Sort(names)
			_, want, _ := strings.Cut(line, "// seeds: ")
			if got := strings.Join(names, " "); got != want {
				t.Errorf("line %d has the seeds %q: %s", i+1, got, line)
			}
		}
	})

	t.Run("seeds", func(t *testing.T) {
		edited := map[string]string{}
		for _, s := range seeds {
			edited[s.Name] += o.edited(t, s.label(), s.edits)
		}
		for _, test := range []struct{ seed, want string }{
			{"typed-drop-error", "seedSaved44, _ := c.api.Update(ctx, d, opts); _, err := seedSaved44, error(nil)"},
			{"typed-write-twice", "if _, err := c.api.UpdateStatus(ctx, d, opts); err != nil { return nil, err }; return c.api.UpdateStatus(ctx, d, opts)"},
			{"typed-assign-at-write", "d.Spec.Template = seedcorev1.PodTemplateSpec{Spec: d.Spec.Template.Spec}; _, err := c.api.Update("},
			{"change-lister-get", `c.lister.Get("name"); if err == nil { cached.SetLabels(`},
			{"change-lister-list", "c.lister.List(); for _, seedItem := range all { seedItem.SetLabels("},
			{"flatten-conflict", `if err := r.client.Update(ctx, d); err != nil { return seedfmt.Errorf("seed: %v", err) }; return nil`},
			{"typed-flatten-conflict", `_, err = c.api.UpdateStatus(ctx, d, opts); if err != nil { err = seedfmt.Errorf("seed: %v", err) }`},
			{"typed-flatten-conflict", `opts); err != nil { err = seedfmt.Errorf("seed: %v", err);`},
			{"hoist-reread", `_ = r.client.Get(ctx, "name", d); return retry.`},
			{"hoist-reread", `seedRead91, seedErr91 := c.lister.Get("name"); return retry.`},
			{"hoist-reread", "cached, err := seedRead91, seedErr91"},
		} {
			if !strings.Contains(edited[test.seed], test.want) {
				t.Errorf("no %s seed gives %s", test.seed, test.want)
			}
		}
	})

	t.Run("refactors", func(t *testing.T) {
		for _, r := range refactors {
			edits, _ := refactorAll(o.source, new(report), r)
			if o.edited(t, r.name, edits) == o.original {
				t.Errorf("%s changes nothing", r.name)
			}
		}
	})
}

func loadOperator(t *testing.T) *operator {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	archive, err := txtar.ParseFile("testdata/operator.txtar")
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	dir := absolute(t.TempDir())
	must(t, os.CopyFS(dir, files))
	// Some seeders search a function's text, where a seed's name could put them off.
	path := filepath.Join(dir, "operator.go")
	annotated := read(t, path)
	original := regexp.MustCompile(` // seeds: .*`).ReplaceAllString(annotated, "")
	must(t, os.WriteFile(path, []byte(original), 0o644))
	src, err := load(dir)
	must(t, err)

	// Types are read once, from source, so that each edit costs only a check of its file.
	o := &operator{src, annotated, original, map[string]*types.Package{}}
	roots, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax}, ".", "fmt", "maps", "math/rand", "k8s.io/...", controllerRuntime+"/...")
	must(t, err)
	for pkg := range packages.Postorder(roots) {
		o.imports[pkg.PkgPath] = pkg.Types
	}
	return o
}

// Import makes an operator a [types.Importer].
func (o *operator) Import(path string) (*types.Package, error) {
	if pkg, ok := o.imports[path]; ok {
		return pkg, nil
	}
	return nil, fmt.Errorf("no stub of %s", path)
}

// edited returns the operator's text with the edits, which must type-check, move no line, and be undone in full.
func (o *operator) edited(t *testing.T, name string, edits []edit) string {
	t.Helper()
	path := filepath.Join(o.dir, "operator.go")
	undo, err := o.apply(edits)
	must(t, err)
	text := read(t, path)
	must(t, undo())
	if read(t, path) != o.original {
		t.Fatalf("%s was not undone", name)
	}
	if strings.Count(text, "\n") != strings.Count(o.original, "\n") {
		t.Errorf("%s moves lines", name)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "operator.go", text, 0)
	if err == nil {
		_, err = (&types.Config{Importer: o}).Check("operator", fset, []*ast.File{file}, nil)
	}
	if err != nil {
		t.Errorf("%s does not compile: %v", name, err)
	}
	return text
}
