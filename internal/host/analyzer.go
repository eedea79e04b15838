package host

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/scope"
	"github.com/reconcilelint/reconcilelint/internal/source"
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
	Findings []*report.Finding

	settled func() map[*edit.Fix]edit.Finished
}

// New returns the analyzer whose result is a *PackageResult. It emits nothing itself.
func New(options Options) *analysis.Analyzer {
	summaries := newSummariser(options.Settings)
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
	for _, typeName := range pkg.Config.NamedTypes() {
		// Only a direct import is known whole.
		for _, imported := range pass.Pkg.Imports() {
			if imported.Path() == program.PackageOf(typeName) && imported.Scope().Lookup(kube.ShortName(typeName)) == nil {
				return nil, pkg.Config.NoSuchType(typeName)
			}
		}
	}
	input := engine.Input{Only: pass.Pkg.Path(), Uncached: pkg.Config.Uncached, Workloads: pkg.Workloads, Surveys: rule.Surveys(options.Rules)}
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
	result := report.Run(report.Input{
		Rules: options.Rules, Config: pkg.Config, Engine: engine.Analyze(input), Packages: []*report.Package{{Package: pkg, Named: true}},
		File: files.file, Dir: func(path string) string { return folderOf(pass, path) }, EditsPackage: options.EditsPackage,
		Upstream: importUpstream(pass),
	})
	if fact := upstream(result.Downstream); len(fact.Sites)+len(fact.Directives) > 0 {
		pass.ExportPackageFact(&fact)
	}
	findings := result.Findings
	settle := func() map[*edit.Fix]edit.Finished { return edit.Settle(report.WantedFixes(findings)) }
	return &PackageResult{Findings: findings, settled: sync.OnceValue(settle)}, files.err
}

// upstream is the fact that tells a package what its imports have reported.
type upstream report.Reported

func (*upstream) AFact() {}

func (u *upstream) String() string { return fmt.Sprintf("%d reported sites", len(u.Sites)) }

func importUpstream(pass *analysis.Pass) []report.Reported {
	var all []report.Reported
	for _, imported := range pass.Pkg.Imports() {
		var fact upstream
		if pass.ImportPackageFact(imported, &fact) {
			all = append(all, report.Reported(fact))
		}
	}
	return all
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

// folderOf returns that of a package which a pass imports, however indirectly, or "".
func folderOf(pass *analysis.Pass, path string) string {
	seen := map[*types.Package]bool{}
	for queue := []*types.Package{pass.Pkg}; len(queue) > 0; queue = queue[1:] {
		pkg := queue[0]
		if names := pkg.Scope().Names(); pkg.Path() == path && len(names) > 0 {
			if name := pass.Fset.Position(pkg.Scope().Lookup(names[0]).Pos()).Filename; filepath.IsAbs(name) {
				return filepath.Dir(name)
			}
		}
		for _, imported := range pkg.Imports() {
			if !seen[imported] {
				seen[imported], queue = true, append(queue, imported)
			}
		}
	}
	return ""
}
