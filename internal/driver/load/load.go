// Package load type-checks the user's packages without compiling anything. Of
// their dependencies it reads only the declarations that they can reach.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/reconcilelint/reconcilelint/internal/driver/interrupt"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/scope"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Request says what to load.
type Request struct {
	Dir      string
	Patterns []string
	// Context holds the folders of further packages that lead to those. No fault in one fails the run.
	Context []string
	// Leaves, if not nil, picks the folders that count as context although a pattern matches them.
	Leaves func(dir string) bool
	// Workspace, if not "", is the go command's GOWORK.
	Workspace string
	Tags      []string
	Tests     bool
	// Overlay replaces or adds files, by absolute path. A nil text removes one.
	Overlay map[string][]byte
	// Progress is told of each stage.
	Progress func(stage string)
}

// Program is the user's packages.
type Program struct {
	// Packages has imports first.
	Packages []*Package
	// Failures are those that were asked for, and do not type-check.
	Failures []Failure
	Files    map[string]*source.File
	// Left holds the folders that Request.Leaves picked.
	Left []string

	graph map[string]*node
	// readable holds the packages of other modules whose bodies can be had, by path.
	readable map[string]*node
}

// Dir returns the folder of any package, or "".
func (p *Program) Dir(path string) string {
	if n := p.graph[path]; n != nil {
		return n.Dir
	}
	return ""
}

// HasListed reports whether the go command takes a file to be a part of the build.
func (p *Program) HasListed(name string) bool {
	for _, n := range p.graph {
		if n.Dir == filepath.Dir(name) && slices.Contains(n.files(), name) {
			return true
		}
	}
	return false
}

// Importers returns the packages of other modules that import one.
func (p *Program) Importers(path string) []string {
	var found []string
	for _, n := range p.graph {
		if !n.own && slices.Contains(n.Imports, path) {
			found = append(found, n.path())
		}
	}
	slices.Sort(found)
	return found
}

// Package is one of the user's.
type Package struct {
	scope.Source
	// Imports holds the paths of the user's packages that it imports.
	Imports []string
	// Named is set if it was asked for.
	Named bool
	// Broken is set if it, or one that it imports, has an error.
	Broken bool
}

// Failure is a package that was not analysed in full, with the cause.
type Failure struct {
	Package string
	Causes  []string
	// Partly is set if it was analysed as far as its types resolve.
	Partly bool
}

// node is a package in the import graph.
type node struct {
	*listed
	own     bool
	graph   map[string]*node
	imports []*node

	syntax     []*ast.File // of the user's packages
	contents   [][]byte
	dependency *dependency // of the others, if anything of them is wanted

	done     chan struct{}
	types    *types.Package
	info     *types.Info
	problems []error
	// broken is the package, this one or an import, that has the problems.
	broken *node
	// isRefused is set if its Go is too new to read, and isIllTyped if some expression has no type.
	isRefused, isIllTyped bool
	// fromC holds the names of the types, its own and its imports', that only a C compiler could resolve.
	fromC []string
}

// imported resolves an import path as the package's source spells it.
func (n *node) imported(path string) *node { return n.graph[cmp.Or(n.ImportMap[path], path)] }

// Load loads the packages that the patterns match. It fails only if it cannot list them.
func Load(ctx context.Context, request Request) (*Program, error) {
	request.Progress("listing packages")
	all, err := list(ctx, request)
	if err != nil {
		return nil, err
	}
	var left []string
	for _, pkg := range all {
		if !pkg.DepOnly && pkg.Dir != "" && request.Leaves != nil && request.Leaves(pkg.Dir) {
			pkg.DepOnly, left = true, append(left, pkg.Dir)
		}
	}
	return interrupt.Run(ctx, func() *Program {
		program, mistyped := check(all, request, false)
		if mistyped {
			// A type error is only the user's if it remains with nothing left out.
			program, _ = check(all, request, true)
		}
		program.Left = left
		return program
	})
}

func check(all []*listed, request Request, everything bool) (_ *Program, mistyped bool) {
	nodes := link(all)
	fset := token.NewFileSet()
	request.Progress(fmt.Sprintf("reading %d packages", len(nodes)))
	inParallel(nodes, func(n *node) {
		if n.own {
			n.parse(fset, request.Overlay)
		}
	})
	prune(nodes, everything)

	request.Progress("type-checking")
	var group sync.WaitGroup
	var anyMistyped atomic.Bool
	for _, n := range nodes {
		group.Go(func() {
			defer close(n.done)
			if n.check(fset) {
				anyMistyped.Store(true)
			}
		})
	}
	group.Wait()
	return assemble(nodes, fset), anyMistyped.Load()
}

func link(all []*listed) []*node {
	graph := map[string]*node{}
	var nodes []*node
	for _, pkg := range all {
		if pkg.Name == "main" && strings.HasSuffix(pkg.ImportPath, ".test") {
			continue // generated by go test
		}
		n := &node{listed: pkg, own: pkg.isOwn(), graph: graph, done: make(chan struct{})}
		// Taking only earlier packages breaks an import cycle, which go list reports.
		for _, path := range pkg.Imports {
			if imported := graph[path]; imported != nil {
				n.imports = append(n.imports, imported)
			}
		}
		graph[pkg.ImportPath], nodes = n, append(nodes, n)
		if pkg.Error != nil {
			n.problems = append(n.problems, errors.New(strings.TrimPrefix(pkg.Error.Pos+": "+pkg.Error.Err, ": ")))
		} else if pkg.Module != nil && n.own {
			n.problems = checkGoVersion(pkg.Module.GoVersion)
			n.isRefused = len(n.problems) > 0
		}
	}
	return nodes
}

func assemble(nodes []*node, fset *token.FileSet) *Program {
	program := &Program{Files: map[string]*source.File{}, readable: map[string]*node{}}
	if len(nodes) > 0 {
		program.graph = nodes[0].graph
	}
	// With tests, a package has variants. The one with the most files stands for all.
	variants := map[string]*Package{}
	for _, n := range nodes {
		isForeign := !n.own || !n.DepOnly && project.Find(n.Dir) == nil
		switch {
		case n.DepOnly:
		case n.broken != nil:
			program.Failures = append(program.Failures, n.failure(!isForeign && len(n.syntax) > 0))
		case isForeign:
			program.Failures = append(program.Failures, Failure{Package: n.path(), Causes: []string{"it is not in a module of yours, but downloaded, vendored or standard"}})
		}
		if n.dependency != nil {
			program.readable[n.path()] = n
		}
		if isForeign || len(n.syntax) == 0 {
			continue
		}
		pkg := variants[n.path()]
		if pkg == nil {
			pkg = &Package{}
			variants[n.path()], program.Packages = pkg, append(program.Packages, pkg)
		}
		pkg.Named = pkg.Named || !n.DepOnly
		if len(n.syntax) > len(pkg.Files) {
			n.describe(pkg, fset, program.Files)
		}
	}
	return program
}

func (n *node) describe(pkg *Package, fset *token.FileSet, files map[string]*source.File) {
	pkg.Source = scope.Source{Fset: fset, Files: n.syntax, Types: n.types, Info: n.info, IllTyped: n.isIllTyped}
	pkg.Broken, pkg.Imports = n.broken != nil, nil
	for _, imported := range n.imports {
		if imported.own {
			pkg.Imports = append(pkg.Imports, imported.path())
		}
	}
	for i, syntax := range n.syntax {
		tokens := fset.File(syntax.FileStart)
		files[tokens.Name()] = &source.File{
			Name: tokens.Name(), Content: n.contents[i], Syntax: syntax,
			Tokens: tokens, Positions: fset, Info: n.info, Package: n.types,
		}
	}
}

// maxCauses keeps one missing symbol from filling the screen.
const maxCauses = 10

func (n *node) failure(partly bool) Failure {
	failure := Failure{Package: n.path(), Partly: partly}
	problems := n.broken.problems
	if n.broken != n {
		failure.Causes = []string{fmt.Sprintf("it imports %s: %v", n.broken.path(), problems[0])}
		return failure
	}
	for _, problem := range problems[:min(len(problems), maxCauses)] {
		failure.Causes = append(failure.Causes, problem.Error())
	}
	return failure
}

func inParallel(nodes []*node, work func(*node)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, n := range nodes {
		group.Go(func() error { work(n); return nil })
	}
	_ = group.Wait() // the work records its own problems
}
