// Package scope decides which code is analysed, and under which settings.
package scope

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/summarise"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Settings is what a host gives the analyzers.
type Settings struct {
	// Config returns the configuration for the package in dir.
	Config func(dir string) (*config.Config, error)
	// Stamp ends the names of the analyzers that have facts, for hosts whose
	// cache keys hold nothing else of ours.
	Stamp string
}

// Source is a type-checked package.
type Source struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// IllTyped is set if some of its expressions have no type.
	IllTyped bool
}

// folder returns the package's. Under cgo only a //line comment leads back to that, and any other may lead anywhere.
func (s Source) folder() string {
	for _, file := range s.Files {
		name := s.Fset.File(file.FileStart).Name()
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, ".cgo1.go") && !strings.HasPrefix(filepath.Base(name), "_cgo_") {
			return filepath.Dir(name)
		}
	}
	return filepath.Dir(s.Fset.Position(s.Files[0].Package).Filename)
}

// Package is a package of the user's.
type Package struct {
	Source
	Module *project.Module
	Config *config.Config
	// Summaries and Unreadable are set by Summarise. Unreadable holds the functions that had too many type errors.
	Summaries  *ir.Package
	Unreadable []*ast.FuncDecl
	// Workloads are those that it was summarised with.
	Workloads kube.Workloads
	// TestSupport holds the functions that are left out as such.
	TestSupport []*ast.FuncDecl
	// Imported holds the summaries of all that it imports, in a go/analysis host.
	Imported []ir.Unit

	usesKubernetes bool
	skipped        map[*ast.File]bool
	generated      map[*ast.File]bool
}

// Of returns a package with its settings, or nil if it is someone else's code.
func Of(source Source, settings Settings) (*Package, error) {
	if len(source.Files) == 0 {
		return nil, nil
	}
	dir := source.folder()
	module := project.Find(dir)
	if module == nil {
		return nil, nil
	}
	configuration, err := settings.Config(dir)
	if err != nil {
		return nil, err
	}
	p := &Package{
		Source: source, Module: module, Config: configuration,
		skipped: map[*ast.File]bool{}, generated: map[*ast.File]bool{},
	}
	if p.IsHelpers() && slices.ContainsFunc(source.Files, declaresReconcile) {
		return nil, fmt.Errorf("the helper package is not linted, and %s holds a reconciler; set helpers to a folder of its own", configuration.HelperFolder())
	}
	p.sortFiles()
	return p, nil
}

func declaresReconcile(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && fn.Name.Name == "Reconcile" && !helpers.IsStamped(file)
	})
}

func (p *Package) sortFiles() {
	// An API's own package, or its generated lister, is enough to get hold of objects.
	isKubernetes := func(imported *types.Package) bool { return kube.IsKubernetes(imported.Path()) }
	p.usesKubernetes = slices.ContainsFunc(p.Types.Imports(), func(imported *types.Package) bool {
		return isKubernetes(imported) || slices.ContainsFunc(imported.Imports(), isKubernetes)
	})
	isSupport := p.IsTestSupport()
	for _, file := range p.Files {
		p.generated[file] = !p.Config.Generated && ast.IsGenerated(file)
		isTest := p.isTest(file) && !p.Config.Tests
		p.skipped[file] = isTest || isSupport || p.IsHelpers()
		if !p.Config.Tests && !isTest && !p.IsHelpers() && !p.generated[file] {
			p.findTestSupport(file, isSupport)
		}
	}
}

// Helpers says where the module's helper package can be.
func (p *Package) Helpers() knowledge.Helpers {
	return knowledge.Helpers{Module: p.Module.Path, Configured: p.Module.ImportPath(p.Config.HelperFolder())}
}

// IsHelpers reports whether this is the helper package.
func (p *Package) IsHelpers() bool {
	path := p.Types.Path()
	return path == p.Helpers().Configured || p.Helpers().Covers(path) && slices.ContainsFunc(p.Files, helpers.IsStamped)
}

// Reports says whether findings in a file of the package are wanted.
func (p *Package) Reports(file *ast.File) bool { return !p.skipped[file] && !p.generated[file] }

// IsGenerated reports whether a file of the package is left out as generated.
func (p *Package) IsGenerated(file *ast.File) bool { return p.generated[file] }

// IsTestSupport reports whether the whole package is left out as such.
func (p *Package) IsTestSupport() bool { return !p.Config.Tests && p.isForTests() }

// isDeepCopy reports whether a method is one of those that the library tables know.
func isDeepCopy(name string) bool {
	return name == "DeepCopy" || name == "DeepCopyInto" || name == "DeepCopyObject"
}

// accessorSize is the most source, in bytes, that a generated getter or setter has.
const accessorSize = 160

// Summarise summarises the functions whose bodies can matter to a reconciler.
func (p *Package) Summarise(workloads kube.Workloads) {
	p.Workloads = workloads
	p.Summaries, p.Unreadable = summarise.Package(summarise.Input{
		Fset: p.Fset, Files: p.Files, Types: p.Types, Info: p.Info, IllTyped: p.IllTyped, Keep: p.matters, Helpers: p.Helpers(), Workloads: workloads,
	})
}

func (p *Package) matters(file *ast.File, fn *ast.FuncDecl) bool {
	switch {
	case p.skipped[file], slices.Contains(p.TestSupport, fn), isDeepCopy(fn.Name.Name):
		return false
	case p.generated[file]:
		return p.usesKubernetes && fn.Body.End()-fn.Body.Pos() <= accessorSize
	case p.usesKubernetes:
		return true
	}
	// A package that knows nothing of Kubernetes still gets handed errors, maps and lists.
	declared, ok := p.Info.Defs[fn.Name].(*types.Func)
	if !ok || !p.Module.UsesKubernetes() {
		return false
	}
	return slices.ContainsFunc(slices.Collect(declared.Signature().Params().Variables()), func(param *types.Var) bool {
		switch t := param.Type().Underlying().(type) {
		case *types.Map, *types.Signature:
			return fn.Recv == nil
		case *types.Slice:
			return fn.Recv == nil && !types.Identical(t.Elem(), types.Typ[types.Byte])
		case *types.Pointer:
			return kube.IsObject(t)
		}
		_, generic := param.Type().(*types.TypeParam)
		// A step behind one of the module's own interfaces may make requests.
		isStep := types.IsInterface(param.Type()) && strings.HasPrefix(kube.TypeName(param.Type()), p.Module.Path)
		return generic || isStep || kube.IsError(param.Type())
	})
}

// Recover turns a panic into an error, so that one package cannot end the run
// and no host can mistake a crash for a clean result.
func Recover(pkg string, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error in %s, please report it: %v\n%s", pkg, cause, debug.Stack())
	}
}
