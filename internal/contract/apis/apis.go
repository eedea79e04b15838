// Package apis reads what the source of an API package says of its types: their group,
// their markers, and what its AddToScheme registers. It needs no types, so it works in any host.
package apis

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Reader reads each package once.
type Reader struct {
	// Dir returns the folder of a package, or "" if the host does not know it.
	Dir   func(path string) string
	cache map[string]*Package
}

// Package is one package's source.
type Package struct {
	Path string
	// IsRead is set if the source could be had.
	IsRead bool

	reader *Reader
	files  []*file
}

type file struct {
	text   []byte
	syntax *ast.File
}

// Package returns the package with an import path.
func (r *Reader) Package(path string) *Package {
	if r.cache[path] != nil {
		return r.cache[path]
	}
	p, dir := &Package{Path: path, reader: r}, r.Dir(path)
	entries, err := os.ReadDir(dir)
	p.IsRead = dir != "" && err == nil
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, ".pb.go") || strings.Contains(name, "deepcopy") {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		p.files, p.IsRead = append(p.files, &file{text: text}), p.IsRead && err == nil
	}
	if r.cache == nil {
		r.cache = map[string]*Package{}
	}
	r.cache[path] = p
	return p
}

// having yields the files in which one of some pieces of text occurs. Only those are parsed.
func (p *Package) having(pieces ...string) iter.Seq[*ast.File] {
	return func(yield func(*ast.File) bool) {
		for _, f := range p.files {
			if !slices.ContainsFunc(pieces, func(piece string) bool { return bytes.Contains(f.text, []byte(piece)) }) {
				continue
			}
			if f.syntax == nil {
				f.syntax, _ = parser.ParseFile(token.NewFileSet(), "", f.text, parser.ParseComments|parser.SkipObjectResolution) // as far as it goes
			}
			if !yield(f.syntax) {
				return
			}
		}
	}
}

// Mentions reports whether a piece of text occurs in the package.
func (p *Package) Mentions(piece string) bool {
	return slices.ContainsFunc(p.files, func(f *file) bool { return bytes.Contains(f.text, []byte(piece)) })
}

// Type is a type's declaration.
type Type struct {
	Markers []string
	Syntax  ast.Expr
}

// WrapsUnstructured reports whether the type embeds an unstructured object, and so gets its kind at run time.
func (t *Type) WrapsUnstructured() bool {
	fields, ok := t.Syntax.(*ast.StructType)
	return ok && slices.ContainsFunc(fields.Fields.List, func(field *ast.Field) bool {
		return len(field.Names) == 0 && strings.Contains(types.ExprString(field.Type), ".Unstructured")
	})
}

// Type returns a type of the package, or nil.
func (p *Package) Type(name string) *Type {
	for f := range p.having(name + " ") {
		for _, decl := range f.Decls {
			general, ok := decl.(*ast.GenDecl)
			if !ok {
				continue
			}
			for _, spec := range general.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && spec.Name.Name == name {
					return &Type{marker.OfType(f, general, spec), spec.Type}
				}
			}
		}
	}
	return nil
}

// importsOf returns the paths that a file may mean by a qualifier. A package's name is not always in its path.
func (p *Package) importsOf(f *ast.File, qualifier string) []string {
	var paths []string
	for _, spec := range f.Imports {
		imported := strings.Trim(spec.Path.Value, "\"`")
		if spec.Name == nil && path.Base(imported) == qualifier || spec.Name != nil && spec.Name.Name == qualifier {
			return []string{imported}
		}
		if spec.Name == nil && strings.Contains(imported, ".") && !kube.Within(imported, kube.Machinery, kube.RuntimeModule) {
			paths = append(paths, imported)
		}
	}
	return slices.DeleteFunc(paths, func(imported string) bool { return !p.reader.Package(imported).Mentions("package " + qualifier) })
}
