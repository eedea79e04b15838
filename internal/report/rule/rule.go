// Package rule is what a rule implements: a page, an observer of the engine's
// events, and a check that turns what that saw into findings.
package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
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
	// Survey, if not nil, makes the observers that Check gets from engine.Observers.
	Survey *engine.Survey
	Check  func(*Pass)
}

// Kind is a variety of finding with its default severity.
type Kind struct {
	Name     string
	Severity config.Severity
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
	// Severity, if set, replaces that of the kind.
	Severity config.Severity
	Site     *model.Site
	Message  string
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

// Defaults spells the rule's kinds and severities.
func (r *Rule) Defaults() string {
	var kinds []string
	for _, kind := range r.Kinds {
		kinds = append(kinds, strings.TrimPrefix(kind.Name+": "+kind.Severity.String(), ": "))
	}
	if r.OffByDefault {
		kinds = append(kinds, "off by default")
	}
	return strings.Join(kinds, ", ")
}

// Section returns the rule's page under its heading, as explain and the manual show it.
func (r *Rule) Section() string {
	summary, rest, _ := strings.Cut(r.Page, "\n\n")
	return fmt.Sprintf("## %s\n\n%s\n\nSeverity: %s.\n\n%s", r.Name, summary, r.Defaults(), rest)
}
