// Package ownerref finds hand-built owner references with a wrong kind or version.
package ownerref

import (
	_ "embed"
	"errors"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "ownerref", Page: page, RestsOnMain: true, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "empty", Severity: config.Error},
	{Name: "apiversion", Severity: config.Error},
}}

var errByHand = errors.New("the kind has to come from a scheme or from constants; use controllerutil.SetControllerReference")

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, r := range o.references {
			reportEmpty(pass, r)
		}
	}
	if !pass.Result.IsOfOnePath() {
		checkVersions(pass)
	}
}

func reportEmpty(pass *rule.Pass, r reference) {
	if r.isTested || isSetAgain(pass, r.site) {
		pass.Silent(r.site, "the code has tested the owner's TypeMeta, or sets the version again")
		return
	}
	pass.Report(rule.Finding{
		Kind: "empty", Site: r.site, Fix: func(*fix.Builder) error { return errByHand },
		Evidence: []rule.Evidence{{Site: r.emptied.site, Message: "this leaves TypeMeta empty"}},
		Path: &rule.Path{Steps: []rule.Evidence{
			{Site: r.emptied.site, Message: r.emptied.by + " leaves the owner's TypeMeta empty"},
			{Site: r.site, Message: "an owner reference takes its version from there"},
		}},
		Message: fmt.Sprintf("this owner reference takes its kind and version from a TypeMeta that %s (%s) leaves empty, "+
			"so the server refuses the child; use SetControllerReference", r.emptied.by, pass.Where(r.emptied.site, r.site)),
	})
}
