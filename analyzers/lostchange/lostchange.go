// Package lostchange finds changes that a later call erases before they are saved.
package lostchange

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "lostchange", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	var erasures []*erasure
	for _, o := range engine.Observers[*observer](pass.Result) {
		erasures = append(erasures, o.erasures...)
	}
	for _, erasure := range erasures {
		if erasure.Write == nil {
			pass.Silent(erasure.Site, "a change is erased, but it is made again, or no later write was to save it")
			continue
		}
		cause := "this write fills %s with the server's reply"
		if erasure.Call.Reads() {
			cause = "this reads %s again"
		}
		change := "the status that it was built with"
		if erasure.Change != nil {
			change = fmt.Sprintf("the unsaved change to %s (%s)", kube.Display(erasure.Path), pass.Where(erasure.Change, erasure.Site))
		}
		pass.Report(rule.Finding{
			Site: erasure.Site,
			Message: fmt.Sprintf(cause+", which erases %s; the later write (%s) saves the old value",
				pass.Argument(erasure.Site, nil), change, pass.Where(erasure.Write, erasure.Site)),
			Evidence: []rule.Evidence{{Site: erasure.Change, Message: "changed here"}, {Site: erasure.Write, Message: "written without the change here"}},
			Fix:      func(b *fix.Builder) error { return cure(b, erasure, erasures) },
		})
	}
}
