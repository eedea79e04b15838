// Package driver is the command's own host: it loads the user's packages, and
// runs the engine and the rules on all of them together.
package driver

import (
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/apis"
	"github.com/reconcilelint/reconcilelint/internal/driver/interrupt"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/summarise"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/scope"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Outcome is the result of one run.
type Outcome struct {
	report.Result
	Engine *engine.Result
	// Failures are the packages, rules and roots that were not analysed in full.
	Failures []load.Failure
	// Analysed holds the files of the named packages that were.
	Analysed map[string]bool
	Packages int
	// Modules holds the roots of their modules, and Left the folders that the request has left to another run.
	Modules, Left []string
	// UnknownTypes are those that the settings name, and that do not exist.
	UnknownTypes []string
	// UncachedTypes are those that a DisableFor lists.
	UncachedTypes []string
}

// Project is loaded code, ready to be analysed.
type Project struct {
	*load.Program
	settings  *config.Config
	request   load.Request
	indexes   map[string]*project.Index
	workloads kube.Workloads
}

// Options says what to ask of a project. The zero value is an ordinary run.
type Options struct {
	// Rules replaces the list of all rules.
	Rules []*rule.Rule
	// Survey is one more, besides those of the rules. Asks picks the sites that remarks are wanted for.
	Survey *engine.Survey
	Asks   func(*model.Site) bool
	// NoReuse is the engine's.
	NoReuse bool
	// Hidden picks the user's functions whose summaries are withheld, so that tests can make code unseen.
	Hidden func(*ir.Func) bool
}

// Run lints the requested packages.
func Run(ctx context.Context, request load.Request, settings *config.Config, options Options) (*Outcome, error) {
	p, err := Load(ctx, request, settings)
	if err != nil {
		return nil, err
	}
	request.Progress(fmt.Sprintf("analysing %d packages", len(p.Packages)))
	outcome, err := interrupt.Run(ctx, func() *Outcome { return p.Analyze(options) })
	if err != nil {
		return nil, err
	}
	outcome.UnknownTypes = p.unknownTypes(ctx, request)
	return outcome, ctx.Err()
}

func (p *Project) unknownTypes(ctx context.Context, request load.Request) []string {
	sources := apis.Reader{Dir: func(path string) string {
		if dir := p.Dir(path); dir != "" {
			return dir
		}
		return load.FolderOf(ctx, request, path)
	}}
	return slices.DeleteFunc(p.settings.NamedTypes(), func(typeName string) bool {
		return sources.Named(typeName) != nil
	})
}

// Load loads the requested packages, and those that lead to them.
func Load(ctx context.Context, request load.Request, settings *config.Config) (*Project, error) {
	p := &Project{settings: settings, request: request, indexes: map[string]*project.Index{}}
	widened, err := interrupt.Run(ctx, func() load.Request { return p.widened(request) })
	if err != nil {
		return nil, err
	}
	p.Program, err = load.Load(ctx, widened)
	if err != nil {
		return nil, err
	}
	return p, p.findWorkloads()
}

func (p *Project) findWorkloads() (err error) {
	var packages []*types.Package
	for _, pkg := range p.Packages {
		packages = append(packages, pkg.Types)
	}
	if p.workloads, err = kube.FindWorkloads(p.settings.Workloads, packages...); err != nil {
		return p.settings.BadWorkload(err)
	}
	return nil
}

func (p *Project) widened(request load.Request) load.Request {
	for _, module := range project.InWorkspace(request.Dir) {
		request.Context = slices.Concat(request.Context, callersOf(request, p.index(module)))
		// Version 1 of the helpers can lose writes, so any run in its module reports it.
		if pkg := helpers.At(p.index(module), p.settings, p.settings.HelperFolder()); pkg.IsFirstVersion() {
			request.Patterns = append(slices.Clip(request.Patterns), pkg.ImportPath())
		}
	}
	return request
}

func (p *Project) index(module *project.Module) *project.Index {
	if p.indexes[module.Root] == nil {
		p.indexes[module.Root] = module.NewIndex(p.request.Overlay)
	}
	return p.indexes[module.Root]
}

// Analyze runs the engine and the rules.
func (p *Project) Analyze(options Options) *Outcome {
	outcome := &Outcome{Failures: slices.Clone(p.Failures), Analysed: map[string]bool{}, Left: p.Left}
	if options.Rules == nil {
		options.Rules = rules.All()
	}
	input := engine.Input{
		Imports: map[string][]string{}, Dependencies: p.dependency, Uncached: p.settings.Uncached, Workloads: p.workloads,
		Surveys: rule.Surveys(options.Rules), NoReuse: options.NoReuse,
	}
	if options.Survey != nil {
		input.Surveys = append(input.Surveys, options.Survey)
	}
	for _, pkg := range p.Packages {
		input.Imports[pkg.Types.Path()] = pkg.Imports
	}
	packages := p.summarise(outcome)
	for _, pkg := range packages {
		if options.Hidden != nil {
			pkg.Summaries.Funcs = slices.DeleteFunc(pkg.Summaries.Funcs, options.Hidden)
		}
		input.Packages = append(input.Packages, pkg.Summaries)
		// Test support may need what its _test.go files declare. Nothing in it is analysed, so nothing is lost.
		if pkg.Broken && pkg.IsTestSupport() {
			outcome.Failures = slices.DeleteFunc(outcome.Failures, func(f load.Failure) bool { return f.Package == pkg.Types.Path() })
		}
		if pkg.Named && !slices.Contains(outcome.Modules, pkg.Module.Root) {
			outcome.Modules = append(outcome.Modules, pkg.Module.Root)
		}
		if pkg.Named && !pkg.Broken {
			outcome.Packages++
			for _, file := range pkg.Files {
				outcome.Analysed[pkg.Fset.File(file.FileStart).Name()] = true
			}
		}
	}
	outcome.Engine = engine.Analyze(input)
	outcome.UncachedTypes = outcome.Engine.Link.UncachedTypes()
	outcome.Result = *report.Run(report.Input{
		Rules: options.Rules, Config: p.settings, Engine: outcome.Engine, Packages: packages, Asks: options.Asks,
		File: func(name string) *source.File { return p.Files[name] }, IsCommand: true, Index: p.index,
		Dir: p.Dir, Files: p.Files, Importers: p.Importers,
	})
	outcome.Coverage.Unseen = append(p.omitted(packages), outcome.Coverage.Unseen...)
	for _, fault := range outcome.Faults {
		outcome.Failures = append(outcome.Failures, load.Failure{Package: fault.Lost, Causes: []string{"internal error, please report it: " + fault.Cause}})
	}
	return outcome
}

// summarise returns the packages that could be summarised, and adds the others to the failures.
func (p *Project) summarise(outcome *Outcome) []*report.Package {
	packages, faults := make([]*report.Package, len(p.Packages)), make([]error, len(p.Packages))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, loaded := range p.Packages {
		group.Go(func() error {
			defer scope.Recover(loaded.Types.Path(), &faults[i])
			var pkg *scope.Package
			pkg, faults[i] = scope.Of(loaded.Source, host.Fixed(p.settings))
			if pkg != nil {
				pkg.Summarise(p.workloads)
				packages[i] = &report.Package{Package: pkg, Named: loaded.Named, Broken: loaded.Broken}
			}
			return nil
		})
	}
	_ = group.Wait() // each has its own place for a fault
	for i, fault := range faults {
		if fault != nil && !p.Packages[i].Broken {
			outcome.Failures = append(outcome.Failures, load.Failure{Package: p.Packages[i].Types.Path(), Causes: []string{fault.Error()}})
		}
	}
	return slices.DeleteFunc(packages, func(pkg *report.Package) bool { return pkg == nil })
}

// dependency summarises a package of another module. If that fails, its functions stay unknown.
func (p *Project) dependency(path string) *ir.Package {
	defer scope.Recover(path, new(error))
	loaded, ok := p.Bodies(path)
	if !ok {
		return nil
	}
	summaries, _ := summarise.Package(summarise.Input{
		Fset: loaded.Fset, Files: loaded.Files, Types: loaded.Types, Info: loaded.Info, IllTyped: loaded.IllTyped,
		Keep: func(*ast.File, *ast.FuncDecl) bool { return true }, IsDependency: true, Workloads: p.workloads,
	})
	return summaries
}
