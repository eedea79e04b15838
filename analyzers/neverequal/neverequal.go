// Package neverequal finds comparisons of a live value with a built one that can never equal it.
package neverequal

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "neverequal", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "stalls", Severity: config.Error},
	{Name: "rewrites", Severity: config.Warning},
}}

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, c := range o.comparisons {
			if pass.Result.IsOfOnePath() {
				pass.Report(rule.Finding{Kind: "stalls", Site: c.site, Path: &rule.Path{}})
				pass.Report(rule.Finding{Kind: "rewrites", Site: c.site, Path: &rule.Path{}})
				continue
			}
			judge(pass, c)
		}
	}
}

func judge(pass *rule.Pass, c *comparison) {
	action, harm := c.stall()
	kind := "stalls"
	switch {
	case action != nil:
	case c.isByUpsert:
		pass.Silent(c.site, "the write that it repeats changes nothing, and nothing that is seen stalls on its result")
		return
	case c.action == nil:
		pass.Silent(c.site, "no write and no event is seen to depend on the difference")
		return
	default:
		kind, action, harm = "rewrites", c.action, "every pass repeats the write or the event"
	}
	cause := "the built value leaves " + kube.Display(c.field) + " empty, and the server fills that in"
	finding := rule.Finding{Kind: kind, Site: c.site, Fix: func(*fix.Builder) error { return errByHand }}
	if c.isOfPointers {
		cause = "two pointers are compared, and not their values"
		finding.Fix = func(b *fix.Builder) error { return compareValues(b, c.site) }
	}
	finding.Message = fmt.Sprintf("%s is live (%s) and never equals this: %s; %s (%s)",
		rule.Object(c.read), pass.Where(c.read.Site, c.site), cause, harm, pass.Where(action, c.site))
	finding.Evidence = []rule.Evidence{rule.ReadEvidence(c.read), {Site: action, Message: "the difference leads here"}}
	finding.Path = &rule.Path{
		Steps: []rule.Evidence{
			rule.ReadStep(c.read, "is as the last pass has left it"), {Site: c.site, Message: "it is found to differ, since " + cause}, {Site: action, Message: harm},
		},
		Premises: []flow.Premise{flow.Unless(flow.Missing(c.read)), flow.Differs(c.site)}, IsRequired: true,
	}
	pass.Report(finding)
}

// stall returns what the difference leads to that keeps the operator from settling, or nil.
func (c *comparison) stall() (at *model.Site, harm string) {
	switch {
	case c.deletion != nil:
		return c.deletion, "every pass deletes the object"
	case c.stamp != nil && c.action != nil:
		return c.stamp, "every pass stamps the template, and so rolls the pods"
	case c.passingStatus() != nil:
		return c.passingStatus(), "every pass saves a status that is meant to pass"
	case c.skipped != nil && (c.action != nil || c.isByUpsert):
		return cmp.Or(c.action, c.site), "every pass ends before the write at " + c.skipped.Short()
	}
	return nil, ""
}

var errByHand = errors.New("only the author knows which fields matter; compare just those, or a hash of the built value that is kept in an annotation")

// compareValues turns == on two pointers into a comparison of what they point to.
func compareValues(b *fix.Builder, site *model.Site) error {
	at, node, err := b.Locate(site)
	if err != nil {
		return err
	}
	for _, around := range at.Around(at.Tokens.Pos(site.Offset)) {
		test, isTest := around.(*ast.BinaryExpr)
		if !isTest || at.Offset(test.OpPos) != site.Offset {
			continue
		}
		call := at.Qualified("reflect", "reflect", "DeepEqual", node.Pos()) + "("
		if test.Op == token.NEQ {
			call = "!" + call
		}
		at.Wrap(test, call, ")")
		at.Splice(test.X.End(), test.Y.Pos(), ", ")
		b.Title("Compare the values")
		b.Alters("what follows a difference no longer runs on every pass, and so no longer saves other changes")
		return nil
	}
	return errors.New("the comparison is not written out here; compare the values")
}
