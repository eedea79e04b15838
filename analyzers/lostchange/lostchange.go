// Package lostchange finds changes that a later call erases before they are saved.
package lostchange

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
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
		for _, write := range erasure.Writes {
			finding := findingOf(pass, erasure, write)
			finding.Fix = func(b *fix.Builder) error { return cure(b, erasure, erasures) }
			pass.Report(finding)
		}
	}
}

func findingOf(pass *rule.Pass, lost *erasure, write *model.Site) rule.Finding {
	cause, erased := "this write fills %s with the server's reply", "a write that does not save that fills the object with the server's reply, which erases it"
	if lost.Call.Reads() {
		cause, erased = "this reads %s again", "the object is read again, which erases the change"
	}
	change := "the status that it was built with"
	if lost.Change != nil {
		change = fmt.Sprintf("the unsaved change to %s (%s)", kube.Display(lost.Path), pass.Where(lost.Change, lost.Site))
	} else {
		erased = "the object is created and filled with the server's reply, which erases " + change
	}
	steps := []rule.Evidence{{Site: lost.Change, Message: kube.Display(lost.Path) + " is changed in memory"}}
	if lost.failed != nil {
		steps = append(steps, rule.Evidence{Site: lost.failed.Site, Message: "the write of that change fails"})
	}
	return rule.Finding{
		Site: lost.Site,
		Message: fmt.Sprintf(cause+", which erases %s; the later write (%s) saves the old value",
			pass.Argument(lost.Site, nil), change, pass.Where(write, lost.Site)),
		Evidence: []rule.Evidence{{Site: lost.Change, Message: "changed here"}, {Site: write, Message: "written without the change here"}},
		Path: &rule.Path{Steps: append(steps,
			rule.Evidence{Site: lost.Site, Message: erased},
			rule.Evidence{Site: write, Message: "the write that was to save " + kube.Display(lost.Path) + " sends the old value"},
		)},
	}
}
