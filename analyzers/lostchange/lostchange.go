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
		if len(erasure.Writes) == 0 {
			pass.Silent(erasure.Site, "a change is erased, but it is made again, or no later write was to save it")
			continue
		}
		if erasure.doubt != "" {
			pass.Unknown(erasure.Site, erasure.doubt)
			continue
		}
		for _, write := range erasure.Writes {
			finding := findingOf(pass, erasure, write.site)
			finding.Path.IsLongShot = write.mayHaveOwnPurpose
			if erasure.isByRetry {
				finding.Path = throughRetry(finding.Path.Steps)
			}
			finding.Fix = func(b *fix.Builder) error { return cure(b, erasure, erasures) }
			pass.Report(finding)
		}
	}
}

// throughRetry returns the path to a first attempt, from the steps of the change, the erasure and the second attempt.
func throughRetry(steps []rule.Evidence) *rule.Path {
	write := steps[len(steps)-1].Site
	return &rule.Path{
		Steps: []rule.Evidence{steps[0], {Site: write, Message: "it is written in a retry, and the server answers with a Conflict"}},
		Write: write, Then: steps[1:],
	}
}

func findingOf(pass *rule.Pass, lost *erasure, write *model.Site) rule.Finding {
	object, part := pass.Argument(lost.Site, nil), kube.Display(lost.Path)
	cause := "this write fills %s with the server's reply"
	erased := "with that change still unsaved, " + object + " is written without its status. The server's reply has the old " + part + ", and replaces it"
	switch {
	case lost.Call.Reads():
		cause, erased = "this reads %s again", "with that change still unsaved, "+object+" is read again, which brings back the old "+part
	case lost.Call.Status:
		erased = "with that change still unsaved, only the status of " + object + " is written. The server's reply has the old " + part + ", and replaces it"
	}
	change := "the status that it was built with"
	if lost.Change != nil {
		change = fmt.Sprintf("the unsaved change to %s (%s)", kube.Display(lost.Path), pass.Where(lost.Change, lost.Site))
	} else {
		erased = "the object is created and filled with the server's reply, which erases " + change
	}
	steps := []rule.Evidence{{Site: lost.Change, Message: part + " is changed in memory"}}
	if lost.failed != nil {
		steps = append(steps, rule.Evidence{Site: lost.failed.Site, Message: "the write of that change fails"})
	}
	return rule.Finding{
		Site: lost.Site,
		Message: fmt.Sprintf(cause+", which erases %s; the later write (%s) saves the old value",
			object, change, pass.Where(write, lost.Site)),
		Evidence: []rule.Evidence{{Site: lost.Change, Message: "changed here"}, {Site: write, Message: "written without the change here"}},
		Path: &rule.Path{Steps: append(steps,
			rule.Evidence{Site: lost.Site, Message: erased},
			rule.Evidence{Site: write, Message: "the write that was to save " + part + " sends the old value"},
		)},
	}
}
