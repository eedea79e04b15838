package report

import (
	"fmt"
	"os"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config/scope"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/report/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
	"github.com/reconcilelint/reconcilelint/passes"
)

// Options describes a go/analysis host.
type Options struct {
	scope.Settings
	Rules []*rule.Rule
	// EditsPackage is set if the host applies a fix's edits in any file of the finding's package.
	EditsPackage bool
}

// PackageResult is what was found in one package.
type PackageResult struct {
	Findings []*Finding

	settled func() map[*edit.Fix]edit.Finished
}

// New returns the analyzer whose result is a *PackageResult. It emits nothing itself.
func New(options Options) *analysis.Analyzer {
	summaries := passes.New(options.Settings)
	return &analysis.Analyzer{
		Name:       "reconcilefindings" + options.Stamp,
		Doc:        "run reconcilelint's rules",
		Requires:   []*analysis.Analyzer{summaries},
		FactTypes:  []analysis.Fact{new(upstream)},
		ResultType: reflect.TypeFor[*PackageResult](),
		Run: func(pass *analysis.Pass) (_ any, err error) {
			defer scope.Recover(pass.Pkg.Path(), &err)
			pkg := pass.ResultOf[summaries].(*scope.Package)
			if pkg == nil {
				return &PackageResult{}, nil
			}
			return checkPackage(pass, pkg, options)
		},
	}
}

func checkPackage(pass *analysis.Pass, pkg *scope.Package, options Options) (*PackageResult, error) {
	for _, typeName := range pkg.Config.Uncached {
		// Only a direct import is known whole.
		for _, imported := range pass.Pkg.Imports() {
			if imported.Path() == program.PackageOf(typeName) && imported.Scope().Lookup(kube.ShortName(typeName)) == nil {
				return nil, pkg.Config.NoSuchType(typeName)
			}
		}
	}
	input := engine.Input{Only: pass.Pkg.Path(), Uncached: pkg.Config.Uncached, Surveys: rule.Surveys(options.Rules)}
	if len(pkg.Summaries.Funcs) > 0 {
		for _, unit := range pkg.Imported {
			imported, err := unit.Open()
			if err != nil {
				return nil, err
			}
			input.Packages = append(input.Packages, imported)
		}
		input.Packages = append(input.Packages, pkg.Summaries)
	}
	files := &passFiles{pass: pass, read: map[string]*source.File{}}
	r := newRun(Input{
		Rules: options.Rules, Config: pkg.Config, Engine: engine.Analyze(input), Packages: []*Package{{Package: pkg, Named: true}},
		File: files.file, Dir: func(path string) string { return folderOf(pass, path) }, EditsPackage: options.EditsPackage,
	})
	r.upstream = importUpstream(pass)
	findings := r.findings()
	r.exportUpstream(pass)
	settle := func() map[*edit.Fix]edit.Finished { return edit.Settle(WantedFixes(findings)) }
	return &PackageResult{Findings: findings, settled: sync.OnceValue(settle)}, files.err
}

// passFiles reads the text of a pass's files when it is first needed.
type passFiles struct {
	pass *analysis.Pass
	read map[string]*source.File
	err  error
}

func (p *passFiles) file(name string) *source.File {
	file, ok := p.read[name]
	if ok {
		return file
	}
	read := p.pass.ReadFile
	if read == nil {
		read = os.ReadFile
	}
	for _, syntax := range p.pass.Files {
		tokens := p.pass.Fset.File(syntax.FileStart)
		if tokens.Name() != name {
			continue
		}
		content, err := read(name)
		if err == nil && len(content) != tokens.Size() {
			err = fmt.Errorf("%s changed while it was being analysed", name)
		}
		if err != nil {
			p.err = err
			break
		}
		file = &source.File{
			Name: name, Content: content, Syntax: syntax,
			Tokens: tokens, Positions: p.pass.Fset, Info: p.pass.TypesInfo, Package: p.pass.Pkg,
		}
	}
	p.read[name] = file
	return file
}
