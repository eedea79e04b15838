package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

// The engine asks for a function of another module when a tracked value is passed to it. By then
// the types are made. So pruning keeps what such a body names, and the body is only checked on demand.

var (
	takesError = regexp.MustCompile(`^func\s*(\([^)]*\)\s*)?\w+(\[[^(]*\])?\(([^()]*[ ,.])?error[,)]`)
	makesError = regexp.MustCompile(`^func \w+\(\w+ string[^()]*\) error\b`)
	generated  = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.\r?$`)
)

// constructorSize is the most source, in bytes, that the body of an error's constructor has.
const constructorSize = 160

// chooseBodies drops the bodies that can do nothing with an object or a Conflict, or that the tables describe.
func (n *node) chooseBodies(file *outlinedFile, src []byte) {
	isReadable := len(file.declarations) > 0 && !n.Standard && !knowledge.IsTabled(n.path()) && !generated.Match(src[:file.declarations[0].start])
	usesKubernetes := slices.ContainsFunc(file.imports, func(spec *importSpec) bool { return kube.IsKubernetes(spec.path) })
	for _, decl := range file.declarations {
		if isReadable && (usesKubernetes || takesError.Match(decl.text) || len(decl.body) < constructorSize && makesError.Match(decl.text)) {
			decl.body = bytes.Clone(decl.body)
		} else {
			decl.body = nil
		}
	}
}

// forBodies returns what Bodies needs of a dependency, or nil if none of its bodies was kept.
func (d *dependency) forBodies() *dependency {
	slim, hasBodies := &dependency{}, false
	for _, file := range d.files {
		kept := &outlinedFile{name: file.name}
		for _, decl := range file.declarations {
			if decl.kept {
				kept.declarations = append(kept.declarations, &declaration{start: decl.start, body: decl.body})
				hasBodies = hasBodies || decl.body != nil
			}
		}
		if len(kept.declarations) > 0 {
			slim.files = append(slim.files, kept)
		}
	}
	if !hasBodies {
		return nil
	}
	return slim
}

// Bodies type-checks another module's package again, with the bodies that were kept.
// It reports false if it has none. It may be called for several packages at once.
func (p *Program) Bodies(path string) (scope.Source, bool) {
	n := p.readable[path]
	if n == nil {
		return scope.Source{}, false
	}
	source := scope.Source{Fset: token.NewFileSet(), Types: types.NewPackage(path, n.Name), Info: newInfo(), IllTyped: len(n.CgoFiles) > 0}
	for _, outlined := range n.dependency.files {
		file, err := parser.ParseFile(source.Fset, outlined.name, nil, parser.SkipObjectResolution)
		if err != nil {
			return scope.Source{}, false
		}
		outlined.trim(file, source.Fset.File(file.FileStart))
		source.Files = append(source.Files, file)
	}
	checker := n.checker()
	checker.Error = func(err error) {
		problem, _ := errors.AsType[types.Error](err)
		source.IllTyped = source.IllTyped || !problem.Soft
	}
	_ = types.NewChecker(checker, source.Fset, source.Types, source.Info).Files(source.Files) // Error has seen them all
	return source, true
}

// trim removes what pruning has left out, as that may name what was left out of other packages.
func (f *outlinedFile) trim(file *ast.File, tokens *token.File) {
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			return false
		}
		i, isKept := slices.BinarySearchFunc(f.declarations, tokens.Offset(decl.Pos()), func(d *declaration, offset int) int { return d.start - offset })
		if fn, ok := decl.(*ast.FuncDecl); ok && isKept && f.declarations[i].body == nil {
			fn.Body = nil
		}
		return !isKept
	})
}
