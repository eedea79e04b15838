package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A source is the operator's own code, with types.
type source struct {
	dir          string
	functions    []*function
	packageNames map[string]string // by import path
	uncached     []string          // the kinds under DisableFor
}

// A function is a top-level function or a method.
type function struct {
	span
	decl       *ast.FuncDecl
	callers    []*function
	reconciles bool // a Reconcile or a work queue's worker can reach it

	src     *source
	info    *types.Info
	tokens  *token.File
	content []byte // of its file
}

// A span is a range of lines.
type span struct {
	File     string // named from the module's root
	From, To int    // both included
}

func (s span) has(file string, line int) bool {
	return file == s.File && s.From <= line && line <= s.To
}

func within(spans []span, file string, line int) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.has(file, line) })
}

// functionAt returns the span of the function around a line, or else of the line.
func (s *source) functionAt(file string, line int) span {
	for _, f := range s.functions {
		if f.has(file, line) {
			return f.span
		}
	}
	return span{file, line, line}
}

var (
	wantedDependency   = regexp.MustCompile(`k8s\.io/(apimachinery|client-go|controller-runtime)|/apis?[/@]|/(clientset|listers)/|/src/context/`)
	unwantedDependency = regexp.MustCompile(`\.pb\.go$|swagger|/applyconfigurations?/|/aws/|google\.golang\.org`)
	testSupport        = regexp.MustCompile(`(^|/)(tests?|e2e|fakes?|mocks?|hack|examples?|test\w+|\w+test)/`)
)

// load reads the module in dir. It ignores type errors, since it reads the dependencies only in part.
func load(dir string) (*source, error) {
	roots, err := packages.Load(&packages.Config{
		Dir: dir, Mode: packages.LoadAllSyntax, Env: append(os.Environ(), "CGO_ENABLED=0"),
		ParseFile: func(fset *token.FileSet, name string, content []byte) (*ast.File, error) {
			if strings.HasPrefix(name, dir) && !strings.Contains(name, "/vendor/") {
				return parser.ParseFile(fset, name, content, parser.ParseComments|parser.SkipObjectResolution)
			}
			return parseDependency(fset, name, content)
		},
	}, "./...")
	if err != nil {
		return nil, err
	}
	src := &source{dir: dir, packageNames: map[string]string{}}
	for _, pkg := range roots {
		for path, imported := range pkg.Imports {
			src.packageNames[path] = imported.Name
		}
		for _, file := range pkg.Syntax {
			if err := src.addFile(pkg, file); err != nil {
				return nil, err
			}
		}
	}
	if len(src.functions) == 0 {
		return nil, errors.New("the checkout has no Go module with code at its root")
	}
	src.link()
	src.findUncached()
	return src, nil
}

// parseDependency keeps only the declarations of the packages whose types seeds need, which saves most of the time.
func parseDependency(fset *token.FileSet, name string, content []byte) (*ast.File, error) {
	if !wantedDependency.MatchString(name) || unwantedDependency.MatchString(name) {
		return parser.ParseFile(fset, name, content, parser.PackageClauseOnly)
	}
	file, err := parser.ParseFile(fset, name, content, parser.SkipObjectResolution)
	for decl := range all[*ast.FuncDecl](file) {
		decl.Body = nil
	}
	return file, err
}

func (s *source) addFile(pkg *packages.Package, file *ast.File) error {
	tokens := pkg.Fset.File(file.FileStart)
	name, err := filepath.Rel(s.dir, tokens.Name())
	if err != nil {
		return err
	}
	name = filepath.ToSlash(name)
	if ast.IsGenerated(file) || testSupport.MatchString(name) {
		return nil
	}
	content, err := os.ReadFile(tokens.Name())
	if err != nil {
		return err
	}
	for decl := range all[*ast.FuncDecl](file) {
		if decl.Body != nil {
			lines := span{name, tokens.Line(decl.Pos()), tokens.Line(decl.End())}
			s.functions = append(s.functions, &function{span: lines, decl: decl, src: s, info: pkg.TypesInfo, tokens: tokens, content: content})
		}
	}
	return nil
}
