// Package report is the step between rules and hosts. It runs the rules, places their
// findings, applies the configuration and directives, and builds and settles the fixes.
package report

import (
	"fmt"
	"go/ast"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/report/directive"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/scope"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Input is what a host has: the whole program for the command, and one package for the others.
type Input struct {
	Rules    []*rule.Rule
	Config   *config.Config
	Engine   *engine.Result
	Packages []*Package
	// File returns a file of one of the packages, or nil.
	File func(name string) *source.File

	// Dir returns the folder of any package, or "". Files and Importers are those of rule.Pass.
	Dir       func(path string) string
	Files     map[string]*source.File
	Importers func(path string) []string
	// IsCommand is set for the command, which can edit any file of the project, create the helper package, and honours //nolint.
	IsCommand bool
	// Index, if not nil, returns a module's index.
	Index        func(*project.Module) *project.Index
	EditsPackage bool
	// Upstream holds what the imports have reported, in any other host.
	Upstream []Reported
	// Asks, if not nil, picks the sites about which remarks are wanted.
	Asks func(*model.Site) bool
}

// Package is a package whose files the host has.
type Package struct {
	*scope.Package
	// Named is set if findings in it were asked for. Others are only there because they lead to it.
	Named bool
	// Broken is set if it, or one that it imports, does not type-check.
	Broken bool
}

// Result is what the rules found.
type Result struct {
	Findings []*Finding
	// Silenced holds what directives have kept from Findings, with no fixes. Only the command has it.
	Silenced []*Finding
	Coverage Coverage
	// Remarks say why the rules spoke or kept silent at the sites that were asked about.
	Remarks []Remark
	// Faults are the panics of the engine and the rules.
	Faults []Fault
	// Downstream is for the packages that import this one. The command has Coverage in its place.
	Downstream Reported
	// Contract is that of rule.Pass.
	Contract func(*model.Site) *contract.Contract
}

// Remark is what a rule, or the engine, has to say about a site.
type Remark struct {
	// About is a rule's name, "write" or "limit".
	About string
	Pos   model.Pos
	// Spoke is Yes for a finding, and Unknown if the site could not be judged.
	Spoke model.Answer
	Text  string
	// Root is the declaration at which the way to the site starts, and Trace is that of a finding.
	Root  string
	Trace []Step
}

// Fault is a panic that has cost a rule, or a root.
type Fault struct {
	Lost  string
	Cause string
}

type run struct {
	Input
	Result
	owners   map[string]ownedFile
	isOwn    map[string]bool // by import path
	upstream inherited
	sites    []site
	// unconfirmed holds the candidates for which no path was found, and none was ruled out.
	unconfirmed []Remark
	// doubts holds the rules' unknowns.
	doubts    []Remark
	fixes     map[string]*fix.Context       // by module root
	contracts map[string]*contract.Contract // likewise
	parsed    map[string][]*directive.Directive
	used      map[usedName]bool
	// failed holds the rules that have panicked.
	failed map[string]bool
	// turn is held by the rule that is running. It gives that up while it waits for its searches.
	turn sync.Mutex
}

type ownedFile struct {
	*Package
	syntax *ast.File
}

// Run checks all the rules.
func Run(input Input) *Result {
	r := newRun(input)
	r.Findings = r.findings()
	r.Contract = r.contractOf
	if r.IsCommand {
		r.Coverage = r.coverage()
	} else {
		r.Downstream = r.reported()
	}
	return &r.Result
}

func newRun(input Input) *run {
	r := &run{
		Input: input, owners: map[string]ownedFile{}, isOwn: map[string]bool{}, fixes: map[string]*fix.Context{},
		parsed: map[string][]*directive.Directive{}, used: map[usedName]bool{}, failed: map[string]bool{},
		contracts: map[string]*contract.Contract{}, upstream: inherit(input.Upstream),
	}
	for _, pkg := range input.Packages {
		for _, file := range pkg.Files {
			r.owners[pkg.Fset.File(file.FileStart).Name()] = ownedFile{pkg, file}
		}
	}
	for _, fn := range input.Engine.Program.Funcs {
		r.isOwn[fn.Package] = true
	}
	return r
}

func (r *run) findings() []*Finding {
	all := r.checkAll()
	for _, pkg := range r.Packages {
		if pkg.Named {
			all = append(all, r.oldHelpers(pkg)...)
		}
	}
	all = append(all, r.incomplete()...)
	all = append(all, r.directiveProblems()...)
	Sort(all)
	Sort(r.Silenced)
	return all
}

// isReported says whether findings are ever shown in a file.
func (r *run) isReported(name string) bool {
	owner := r.owners[name]
	return owner.Package != nil && owner.Reports(owner.syntax) && !r.Config.Excludes(name, owner.Module.Root)
}

// isWanted says whether the settings ask for findings of a kind in a file.
func (r *run) isWanted(checked *rule.Rule, kind, file string) bool {
	return r.isReported(file) && r.owners[file].Named && checked.IsOn(r.Config, kind)
}

func (r *run) newFinding(name, kind string, severity config.Severity, file *source.File, node ast.Node, message string) *Finding {
	start, end := file.Span(node)
	return &Finding{
		Rule: name, Kind: kind, Severity: r.Config.Severity(name, kind, severity), Message: message,
		Config: r.Config, File: file, Pos: file.Pos(start), End: file.Pos(end),
	}
}

// remark records what is said about a site, if that was asked about.
func (r *run) remark(about string, s *model.Site, spoke model.Answer, text string) {
	if r.Asks != nil && slices.ContainsFunc(stopsOf(s), r.Asks) {
		r.Remarks = append(r.Remarks, Remark{About: about, Pos: s.Pos, Spoke: spoke, Text: text, Root: s.Path()[0].Func})
	}
}

// remarkFinding records a finding, if its site or the place where it is shown was asked about.
func (r *run) remarkFinding(s, shown *model.Site, f *Finding) {
	if r.Asks != nil && slices.ContainsFunc(append(stopsOf(s), shown), r.Asks) {
		text := fmt.Sprintf("%s (%s, %s)", f.Message, f.Name(), f.Severity)
		r.Remarks = append(r.Remarks, Remark{About: f.Rule, Pos: s.Pos, Spoke: model.Yes, Text: text, Root: s.Path()[0].Func, Trace: f.Trace})
	}
}
