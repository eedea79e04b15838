package report

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/report/directive"
	"github.com/reconcilelint/reconcilelint/internal/report/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var (
	//go:embed directive.md
	directivePage string
	//go:embed incomplete.md
	incompletePage string
)

// The rules that the suite reports itself.
var (
	Directive = &rule.Rule{Name: "directive", Page: directivePage, Kinds: []rule.Kind{
		{Name: "invalid", Severity: config.Error},
		{Name: "unused", Severity: config.Warning},
	}}
	Incomplete = &rule.Rule{Name: "incomplete", Page: incompletePage, Kinds: []rule.Kind{{Severity: config.Warning}}}
)

var errNeedsAuthor = errors.New("only the author can say what was meant")

type usedName struct {
	directive *directive.Directive
	name      string
}

// silencer applies a package's directives, and remembers which were needed.
type silencer struct {
	*run
	parsed map[*source.File][]*directive.Directive
	used   map[usedName]bool
}

func (s *silencer) directives(file *source.File) []*directive.Directive {
	found, ok := s.parsed[file]
	if !ok {
		found = directive.Parse(file, rule.Names(s.options.Rules), s.options.Files != nil)
		s.parsed[file] = found
	}
	return found
}

func (s *silencer) silences(f *Finding) bool {
	silenced := false
	for _, d := range s.directives(f.File) {
		if name, ok := d.Covers(f.Rule, f.Kind, f.Pos.Line); ok {
			s.used[usedName{d, name}], silenced = true, true
		}
	}
	return silenced
}

// problems reports the directives that are malformed or silence nothing.
func (s *silencer) problems() []*Finding {
	var findings []*Finding
	for name, syntax := range s.syntax {
		if !directive.Mentioned(syntax) || s.file(name) == nil {
			continue
		}
		file := s.file(name)
		for _, d := range s.directives(file) {
			report := func(kind rule.Kind, message string) {
				if s.wanted(Directive, kind.Name, name) {
					finding := s.newFinding(Directive.Name, kind.Name, kind.Severity, file, d.Comment, message)
					finding.NoFix = errNeedsAuthor
					findings = append(findings, finding)
				}
			}
			if d.Problem != nil {
				report(Directive.Kinds[0], d.Problem.Error())
				continue
			}
			for _, silenced := range d.Names {
				if !s.used[usedName{d, silenced}] && s.isOn(silenced) {
					report(Directive.Kinds[1], fmt.Sprintf("there is no %s finding here to ignore", silenced))
				}
			}
		}
	}
	return findings
}

// isOn reports whether everything that a directive names was looked for.
func (s *silencer) isOn(name string) bool {
	ruleName, kindName, _ := strings.Cut(name, "/")
	checked := s.options.Rules[slices.IndexFunc(s.options.Rules, func(r *rule.Rule) bool { return r.Name == ruleName })]
	return !slices.ContainsFunc(checked.Kinds, func(kind rule.Kind) bool {
		return (kindName == "" || kind.Name == kindName) && !s.Config.Enabled(ruleName, kind.Name, !checked.OffByDefault)
	})
}
