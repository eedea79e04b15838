// Package resulterror finds a Result that is ignored because an error comes with it.
package resulterror

import (
	_ "embed"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "resulterror", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Warning}}}

// firstToWarn is the first controller-runtime that logs a warning about such a pair.
const firstToWarn = "v0.16.0"

func check(pass *rule.Pass) {
	var returns []*pair
	for _, o := range engine.Observers[*observer](pass.Result) {
		returns = append(returns, o.ignored...)
		for _, mark := range o.paired {
			pass.Silent(mark.site, "the Result and the error do not both leave a Reconcile")
		}
	}
	for _, ret := range returns {
		if ret.mark.isSingledOut {
			pass.Unknown(ret.Site, "a caller tests for a certain error, which may be this one")
			continue
		}
		if c := pass.Contract(ret.Site); c != nil && !ret.mark.mayHaveDelay && !c.Index.AtLeast(kube.RuntimeModule, firstToWarn) {
			pass.Silent(ret.Site, "no delay is lost, and this controller-runtime logs no warning about the pair")
			continue
		}
		pass.Report(rule.Finding{
			Site:     ret.Site,
			Message:  "a requeue is returned with an error that is not nil; controller-runtime ignores the Result, and backs off",
			Evidence: []rule.Evidence{{Site: ret.Exit, Message: "both leave Reconcile here"}},
			Path: &rule.Path{Steps: []rule.Evidence{
				{Site: ret.Site, Message: "a requeue and an error are returned together"}, {Site: ret.Exit, Message: "a requeue and an error leave Reconcile together"},
			}},
			Fix: func(b *fix.Builder) error { return emptyResult(b, ret) },
		})
	}
}
