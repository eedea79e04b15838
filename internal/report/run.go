package report

import (
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/config/project"
	"github.com/reconcilelint/reconcilelint/internal/config/scope"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/report/directive"
	"github.com/reconcilelint/reconcilelint/internal/report/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// run is the suite's work on one package.
type run struct {
	*scope.Package
	pass     *analysis.Pass
	options  Options
	syntax   map[string]*ast.File
	files    map[string]*source.File
	upstream map[site]bool
	sites    []site
	fixes    *fix.Context
	silencer *silencer
	err      error
}

func newRun(pass *analysis.Pass, pkg *scope.Package, options Options, index *project.Index) *run {
	r := &run{
		Package: pkg, pass: pass, options: options,
		syntax: map[string]*ast.File{}, files: map[string]*source.File{}, upstream: map[site]bool{},
	}
	for _, file := range pass.Files {
		r.syntax[pass.Fset.File(file.FileStart).Name()] = file
	}
	for _, imported := range pass.Pkg.Imports() {
		var fact reported
		if pass.ImportPackageFact(imported, &fact) {
			r.sites = append(r.sites, fact.Sites...)
		}
	}
	for _, s := range r.sites {
		r.upstream[s] = true
	}
	r.fixes = &fix.Context{Host: fixHost{r}, Index: index, Config: pkg.Config, Model: pkg.Model, Dir: pkg.Dir}
	r.silencer = &silencer{run: r, used: map[usedName]bool{}, parsed: map[*source.File][]*directive.Directive{}}
	return r
}

// file returns a file of the package, or nil.
func (r *run) file(name string) *source.File {
	syntax := r.syntax[name]
	if file, ok := r.files[name]; ok || syntax == nil {
		return file
	}
	read := r.pass.ReadFile
	if read == nil {
		read = os.ReadFile
	}
	var file *source.File
	if r.options.Files != nil {
		file = r.options.Files(name)
	}
	if file == nil || file.Syntax != syntax {
		tokens := r.pass.Fset.File(syntax.FileStart)
		content, err := read(name)
		if err == nil && len(content) != tokens.Size() {
			err = fmt.Errorf("%s changed while it was being analysed", name)
		}
		if err != nil {
			r.err = err
			return nil
		}
		file = &source.File{
			Name: name, Content: content, Syntax: syntax,
			Tokens: tokens, Positions: r.pass.Fset, Info: r.pass.TypesInfo, Package: r.pass.Pkg,
		}
	}
	r.files[name] = file
	return file
}

func (r *run) findings() []*Finding {
	var all []*Finding
	for _, checked := range r.options.Rules {
		if checked.Check == nil {
			continue
		}
		for _, found := range r.check(checked) {
			if finding := r.finish(checked, found); finding != nil {
				all = append(all, finding)
			}
		}
	}
	all = append(all, r.oldHelpers()...)
	all = append(all, r.silencer.problems()...)
	all = append(all, r.cuts()...)
	Sort(all)
	return all
}

// check runs a rule, and keeps the gravest finding for each site and way to it.
func (r *run) check(checked *rule.Rule) []rule.Finding {
	type place struct{ site, call model.Pos }
	var kept []rule.Finding
	index := map[place]int{}
	rank := func(f rule.Finding) int {
		return slices.IndexFunc(checked.Kinds, func(k rule.Kind) bool { return k.Name == f.Kind })
	}
	report := func(f rule.Finding) {
		if f.Severity == 0 {
			f.Severity = checked.Kinds[rank(f)].Severity
		}
		key := place{f.Site.Pos, f.Site.In(r.pass.Pkg.Path()).Pos}
		if i, ok := index[key]; !ok {
			index[key], kept = len(kept), append(kept, f)
		} else if rank(f) < rank(kept[i]) || rank(f) == rank(kept[i]) && f.Severity > kept[i].Severity {
			kept[i] = f
		}
	}
	checked.Check(&rule.Pass{Model: r.Model, Config: r.Config, Package: r.pass.Pkg.Path(), File: r.file, Report: report})
	return kept
}

// wanted reports whether the settings ask for findings of a kind in a file of the package.
func (r *run) wanted(checked *rule.Rule, kind, file string) bool {
	return r.syntax[file] != nil && r.Reports(r.syntax[file]) && !r.Config.Excludes(file, r.Module.Root) &&
		r.Config.Enabled(checked.Name, kind, !checked.OffByDefault)
}

// finish places a finding in this package and builds its fix. It returns nil
// for one that is not to be shown.
func (r *run) finish(checked *rule.Rule, found rule.Finding) *Finding {
	key, local := site{checked.Name, found.Site.Pos}, found.Site.In(r.pass.Pkg.Path())
	if r.upstream[key] {
		return nil
	}
	r.sites = append(r.sites, key)
	if !r.wanted(checked, found.Kind, local.File) || r.Config.Excludes(found.Site.File, r.Module.Root) {
		return nil
	}
	file := r.file(local.File)
	if file == nil {
		return nil
	}
	finding := r.newFinding(checked.Name, found.Kind, found.Severity, file, file.At(local.Pos), found.Message)
	finding.Func = local.Func
	if r.silencer.silences(finding) {
		return nil
	}
	if local != found.Site {
		finding.Message = fmt.Sprintf("in %s (%s:%d), %s", found.Site.Func, filepath.Base(found.Site.File), found.Site.Line, found.Message)
		finding.relate(found.Site, "the call leads here")
	}
	for _, evidence := range found.Evidence {
		finding.relate(evidence.Site, evidence.Message)
	}
	if found.Site.Caller != nil {
		for caller := range found.Site.Caller.Chain() {
			finding.relate(caller, "reached through this call")
		}
	}
	finding.Fix, finding.NoFix = r.fixFor(found, file)
	return finding
}

func (r *run) newFinding(name, kind string, severity config.Severity, file *source.File, node ast.Node, message string) *Finding {
	start, end := file.Span(node)
	return &Finding{
		Rule: name, Kind: kind, Severity: r.Config.Severity(name, kind, severity), Message: message,
		File: file, Pos: file.Pos(start), End: file.Pos(end),
	}
}

func (f *Finding) relate(s *model.Site, message string) {
	if s == nil {
		return
	}
	sameLine := func(p model.Pos) bool { return p.File == s.File && p.Line == s.Line }
	if !sameLine(f.Pos) && !slices.ContainsFunc(f.Related, func(r Related) bool { return sameLine(r.Pos) }) {
		f.Related = append(f.Related, Related{s.Pos, message})
	}
}

// cuts reports where a limit stopped the analysis, so that silence there is not taken for clean.
func (r *run) cuts() []*Finding {
	var findings []*Finding
	for _, cut := range r.Model.Cuts {
		root := cut.Root.Site
		if !r.wanted(Incomplete, "", root.File) || r.file(root.File) == nil {
			continue
		}
		file := r.file(root.File)
		message := fmt.Sprintf("the analysis of %s stopped at %s; findings below it may be missing", root.Func, cut.Limit)
		finding := r.newFinding(Incomplete.Name, "", Incomplete.Kinds[0].Severity, file, file.At(root.Pos), message)
		finding.Func, finding.NoFix = root.Func, errNeedsAuthor
		if !r.silencer.silences(finding) {
			findings = append(findings, finding)
		}
	}
	return findings
}
