// Package scope decides which code is analysed, and under which settings.
package scope

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/config/project"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Settings is what a host gives the analyzers.
type Settings struct {
	// Config returns the configuration for the package in dir.
	Config func(dir string) (*config.Config, error)
	// Stamp ends the names of the analyzers that have facts, for hosts whose
	// cache keys hold nothing else of ours.
	Stamp string
}

// Package is a package of the user's, with what was learnt about it.
type Package struct {
	Module *project.Module
	Dir    string
	Config *config.Config
	Model  *model.Model
	// Untyped holds the Kubernetes code that could not be summarised.
	Untyped []model.Cut

	pass           *analysis.Pass
	usesKubernetes bool
	skipped        map[*ast.File]bool
	generated      map[*ast.File]bool
}

// Of returns the package of a pass, or nil if it is someone else's code.
func Of(pass *analysis.Pass, settings Settings) (*Package, error) {
	if len(pass.Files) == 0 {
		return nil, nil
	}
	// Under cgo only a //line comment leads back to the package's folder.
	dir := filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename)
	module := project.Find(dir)
	if module == nil {
		return nil, nil
	}
	configuration, err := settings.Config(dir)
	if err != nil {
		return nil, err
	}
	p := &Package{
		Module: module, Dir: dir, Config: configuration, Model: &model.Model{}, pass: pass,
		skipped: map[*ast.File]bool{}, generated: map[*ast.File]bool{},
	}
	if p.IsHelpers() && slices.ContainsFunc(pass.Files, declaresReconcile) {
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
	var ordinary, support int
	for _, file := range p.pass.Files {
		p.generated[file] = !p.Config.Generated && ast.IsGenerated(file)
		isTest := strings.HasSuffix(p.pass.Fset.File(file.FileStart).Name(), "_test.go")
		isSupport := !isTest && imports(file, kube.IsTestFramework)
		p.skipped[file] = !p.Config.Tests && (isTest || isSupport)
		p.usesKubernetes = p.usesKubernetes || !p.skipped[file] && imports(file, kube.IsKubernetes)
		if isSupport {
			support++
		} else if !isTest {
			ordinary++
		}
	}
	if !p.Config.Tests && support > ordinary || p.IsHelpers() {
		for _, file := range p.pass.Files {
			p.skipped[file] = true
		}
	}
}

func imports(file *ast.File, match func(path string) bool) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return match(strings.Trim(spec.Path.Value, "\"`")) })
}

// Helpers says where the module's helper package can be.
func (p *Package) Helpers() kube.Helpers {
	return kube.Helpers{Module: p.Module.Path, Configured: p.Module.ImportPath(p.Config.HelperFolder())}
}

// IsHelpers reports whether this is the helper package.
func (p *Package) IsHelpers() bool {
	path := p.pass.Pkg.Path()
	return path == p.Helpers().Configured || p.Helpers().Covers(path) && slices.ContainsFunc(p.pass.Files, helpers.IsStamped)
}

// Reports says whether findings in a file of the package are wanted.
func (p *Package) Reports(file *ast.File) bool { return !p.skipped[file] && !p.generated[file] }

// accessorSize is the most source, in bytes, that a generated getter or setter has.
const accessorSize = 160

// Summarises reports whether a function's body can matter to a reconciler.
func (p *Package) Summarises(file *ast.File, fn *ast.FuncDecl, importsSummaries bool) bool {
	switch {
	case p.skipped[file], strings.HasPrefix(fn.Name.Name, "DeepCopy"):
		return false
	case p.callsC(fn):
		p.noteUntyped(fn)
		return false
	case p.generated[file]:
		return p.usesKubernetes && fn.Body.End()-fn.Body.Pos() <= accessorSize
	case p.usesKubernetes:
		return true
	}
	// A package that knows nothing of Kubernetes still gets handed errors, maps and lists.
	declared, ok := p.pass.TypesInfo.Defs[fn.Name].(*types.Func)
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
			return importsSummaries && kube.IsObject(t)
		}
		_, generic := param.Type().(*types.TypeParam)
		return generic || kube.IsError(param.Type())
	})
}

// Recover turns a panic into an error, so that one package cannot end the run
// and no host can mistake a crash for a clean result.
func Recover(pass *analysis.Pass, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error in %s, please report it: %v\n%s", pass.Pkg.Path(), cause, debug.Stack())
	}
}
