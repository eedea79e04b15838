package report

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/report/directive"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

//go:embed directive.md
var directivePage string

// Directive is the rule that reports faulty directives.
var Directive = &rule.Rule{Name: "directive", Page: directivePage, Kinds: []rule.Kind{
	{Name: "invalid", Severity: config.Error},
	{Name: "unused", Severity: config.Warning},
}}

var errNeedsAuthor = errors.New("only the author can say what was meant")

type usedName struct {
	directive *directive.Directive
	name      string
}

// directives returns those of a file, which may be an imported package's.
func (r *run) directives(name string) []*directive.Directive {
	found, ok := r.parsed[name]
	if ok {
		return found
	}
	if syntax := r.owners[name].syntax; syntax != nil && directive.Mentioned(syntax) && r.File(name) != nil {
		found = directive.Parse(r.File(name), rule.Names(r.Rules), r.IsCommand)
	}
	for _, reach := range r.upstream.directives[name] {
		found = append(found, &directive.Directive{Reach: reach})
	}
	r.parsed[name] = found
	return found
}

// covering returns the directives that silence a rule at a site.
func (r *run) covering(ruleName, kind string, s *model.Site) []usedName {
	if len(r.directives(s.File)) == 0 {
		return nil
	}
	line := s.Line
	if file := r.File(s.File); file != nil {
		start, _ := file.Span(file.At(s.Pos))
		line = file.Line(start)
	}
	return r.coveringLine(ruleName, kind, s.File, line)
}

func (r *run) coveringLine(ruleName, kind, file string, line int) []usedName {
	var found []usedName
	for _, d := range r.directives(file) {
		if name, ok := d.Covers(ruleName, kind, line); ok {
			found = append(found, usedName{d, name})
		}
	}
	return found
}

// use remembers that directives were needed, and reports whether there are any.
func (r *run) use(directives []usedName) bool {
	for _, used := range directives {
		r.used[used] = true
	}
	return len(directives) > 0
}

// silences reports whether a directive covers a finding's own line, and if so keeps the finding among the silenced.
func (r *run) silences(f *Finding) bool {
	directives := r.coveringLine(f.Rule, f.Kind, f.Pos.File, f.Pos.Line)
	if len(directives) > 0 && r.IsCommand {
		f.Excuse = directives[0].directive.Reason
		r.Silenced = append(r.Silenced, f)
	}
	return r.use(directives)
}

// isSilenced reports whether directives cover one way to a finding.
func (r *run) isSilenced(ruleName string, f rule.Finding) bool {
	call := faultyCall(f)
	// Both are asked, so that each directive counts as used.
	isOpen, isSilencedAtCall := r.isOpen(ruleName, f.Kind, f.Site), call != nil && r.use(r.covering(ruleName, f.Kind, call))
	return !isOpen || isSilencedAtCall
}

// excuseOf returns the reason of a directive that silences a way to a finding.
func (r *run) excuseOf(ruleName string, f rule.Finding) string {
	for _, stop := range append(stopsOf(f.Site), faultyCall(f)) {
		if stop == nil {
			continue
		}
		if directives := r.covering(ruleName, f.Kind, stop); len(directives) > 0 {
			return directives[0].directive.Reason
		}
	}
	return ""
}

// isOpen reports whether some way to a site has no directive at any of its stops.
func (r *run) isOpen(ruleName, kind string, s *model.Site) bool {
	return climb(s, func(stop *model.Site) bool { return !r.use(r.covering(ruleName, kind, stop)) })
}

// directiveProblems reports the directives that are malformed or silence nothing.
func (r *run) directiveProblems() []*Finding {
	var findings []*Finding
	for _, name := range slices.Sorted(maps.Keys(r.owners)) {
		for _, d := range r.directives(name) {
			report := func(kind rule.Kind, message string) {
				if r.isWanted(Directive, kind.Name, name) {
					finding := r.newFinding(Directive.Name, kind.Name, kind.Severity, r.File(name), d.Comment, message)
					finding.NoFix = errNeedsAuthor
					findings = append(findings, finding)
				}
			}
			if d.Problem != nil {
				report(Directive.Kinds[0], d.Problem.Error())
				continue
			}
			for _, silenced := range d.Names {
				if !r.used[usedName{d, silenced}] && r.wasChecked(silenced) && !r.mayHaveUnseenCallers(r.File(name), d) {
					report(Directive.Kinds[1], fmt.Sprintf("there is no %s finding here to ignore", silenced))
				}
			}
		}
	}
	return findings
}

// wasChecked reports whether everything that a directive names was looked for.
func (r *run) wasChecked(name string) bool {
	ruleName, kindName, _ := strings.Cut(name, "/")
	checked := r.Rules[slices.IndexFunc(r.Rules, func(r *rule.Rule) bool { return r.Name == ruleName })]
	return !r.failed[ruleName] && (r.IsCommand || !checked.RestsOnMain) && !slices.ContainsFunc(checked.Kinds, func(kind rule.Kind) bool {
		return (kindName == "" || kind.Name == kindName) && !checked.IsOn(r.Config, kind.Name)
	})
}

// mayHaveUnseenCallers reports whether code that was not analysed may bring about a finding where a directive applies.
func (r *run) mayHaveUnseenCallers(file *source.File, d *directive.Directive) bool {
	if r.IsCommand {
		return slices.ContainsFunc(r.Packages, func(p *Package) bool {
			return p.Broken && r.Engine.Program.LinksTogether(p.Types.Path(), file.Package.Path())
		})
	}
	return file.Package.Name() != "main" && slices.ContainsFunc(file.Syntax.Decls, func(decl ast.Decl) bool {
		first, last := file.Line(decl.Pos()), file.Line(decl.End())
		return first <= d.Last && d.First <= last && slices.ContainsFunc(r.Engine.Program.Funcs, func(fn *program.Func) bool {
			return fn.Exposed && fn.File == file.Name && first <= int(fn.Pos.Line) && int(fn.Pos.Line) <= last
		})
	})
}
