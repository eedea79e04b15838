// Package rule is what a rule implements: a page, an observer of the engine's
// events, and a check that turns what that saw into findings.
package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
)

// Rule is one rule.
type Rule struct {
	Name string
	// Page is Markdown. Its first paragraph sums the rule up.
	Page string
	// Kinds is in order of precedence: a site gets the first that fits. A rule
	// without kinds has one entry with no name.
	Kinds []Kind
	// OffByDefault is set if the rule has to be enabled.
	OffByDefault bool
	// RestsOnMain is set if what it reports depends on main, so that only the command can call a directive unused.
	RestsOnMain bool
	// Needs is nil for a rule that can check any reconciler.
	Needs *Needs
	// Survey, if not nil, makes the observers that Check gets from engine.Observers.
	Survey *engine.Survey
	Check  func(*Pass)
}

// Needs says that a rule only checks what a controller-runtime manager runs, so that a run can say where it has not.
type Needs struct {
	// ConcernsClientGo is set if a controller that is built on client-go alone can have its bugs too.
	ConcernsClientGo bool
	// Module, if not nil, returns what else the module of a reconciler lacks, or "".
	Module func(*contract.Contract) string
}

// Lacking returns why the rule cannot check a reconciler that has a manager, or "".
func (n *Needs) Lacking(pass *Pass, reconciler *model.Site) string {
	if c := pass.Contract(reconciler); c != nil && n.Module != nil {
		return n.Module(c)
	}
	return ""
}

// Kind is a variety of finding with its default severity.
type Kind struct {
	Name     string
	Severity config.Severity
	// Milder is the severity of the cases that do less harm, if there are any.
	Milder config.Severity
}

// Summary returns the first paragraph of the page.
func (r *Rule) Summary() string {
	first, _, _ := strings.Cut(r.Page, "\n\n")
	return strings.Join(strings.Fields(first), " ")
}

// URL returns the address of the rule's page.
func (r *Rule) URL() string {
	return "https://github.com/reconcilelint/reconcilelint/blob/main/docs/rules.md#" + r.Name
}

// Names lists rules and their kinds as settings and directives spell them.
func Names(rules []*Rule) []string {
	var names []string
	for _, r := range rules {
		names = append(names, r.Name)
		for _, kind := range r.Kinds {
			if kind.Name != "" {
				names = append(names, r.Name+"/"+kind.Name)
			}
		}
	}
	return names
}

// Surveys returns those of the rules, each once.
func Surveys(rules []*Rule) []*engine.Survey {
	var surveys []*engine.Survey
	for _, r := range rules {
		if r.Survey != nil && !slices.Contains(surveys, r.Survey) {
			surveys = append(surveys, r.Survey)
		}
	}
	return surveys
}

// Finding is what a check reports. It may report a site once for each context.
type Finding struct {
	Kind string
	// IsMilder gives it the kind's milder severity.
	IsMilder bool
	Site     *model.Site
	Message  string
	// Path is nil if the finding claims no chain of events.
	Path *Path
	// Origin, if set, is where its object comes from. Each function that hands one down to the site then has a
	// finding of its own. Culprit, if set, is a call on the way to the site that is at fault by itself.
	Origin, Culprit *model.Site
	// About, if set, makes all findings about that read one bug. The first is reported, and the others are its related positions.
	About *model.Read
	// Evidence starts with where the object came from, if that is a part of it.
	Evidence []Evidence
	// Fix writes the fix, or returns the reason why there is none and what to do. It may be nil.
	Fix func(*fix.Builder) error
	// SharedAs, if set, names a fix that is the same for all findings with this name.
	SharedAs string
}

// Evidence is a related position.
type Evidence struct {
	Site    *model.Site
	Message string
}

// SeverityOf returns the default severity of a finding.
func (r *Rule) SeverityOf(f Finding) config.Severity {
	kind := r.Kinds[r.Rank(f)]
	if f.IsMilder {
		return kind.Milder
	}
	return kind.Severity
}

// Rank returns the position of a finding's kind.
func (r *Rule) Rank(f Finding) int {
	return slices.IndexFunc(r.Kinds, func(k Kind) bool { return k.Name == f.Kind })
}

// IsOn reports whether some settings leave a kind of the rule on, or the rule itself if kind is "".
func (r *Rule) IsOn(settings *config.Config, kind string) bool {
	return settings.Enabled(r.Name, kind, !r.OffByDefault)
}

// Severities spells the rule's kinds, with the severities that their findings have under some settings.
func (r *Rule) Severities(settings *config.Config) string {
	var kinds []string
	for _, kind := range r.Kinds {
		usual := settings.Severity(r.Name, kind.Name, kind.Severity)
		text := usual.String()
		if milder := settings.Severity(r.Name, kind.Name, cmp.Or(kind.Milder, kind.Severity)); milder != usual {
			text += " or " + milder.String()
		}
		if !r.IsOn(settings, kind.Name) {
			text += " (off)"
		}
		kinds = append(kinds, strings.TrimPrefix(kind.Name+": "+text, ": "))
	}
	return strings.Join(kinds, ", ")
}

// Section returns the rule's page under its heading, as explain and the manual show it.
func (r *Rule) Section() string {
	summary, rest, _ := strings.Cut(r.Page, "\n\n")
	return fmt.Sprintf("## %s\n\n%s\n\nSeverity: %s.\n\n%s", r.Name, summary, r.Severities(config.Default()), rest)
}
