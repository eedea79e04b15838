// Package statusendpoint finds writes that go to the wrong one of an object's two endpoints.
package statusendpoint

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "statusendpoint", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "absent", Severity: config.Error},
	{Name: "status", Severity: config.Error},
	{Name: "spec", Severity: config.Error},
}}

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, w := range o.writes {
			c := pass.Contract(w.site)
			if c == nil || w.typeName == "" || !w.call.Status && w.unsent == nil {
				continue
			}
			switch kind := c.KindOf(w.typeName); {
			case kind.HasStatus == model.Unknown && !kind.IsBuiltIn:
				noteUnsettled(pass, c, kind, w)
			case kind.HasStatus == model.No && w.call.Status:
				reportAbsent(pass, c, kind, w)
			case kind.HasStatus == model.No || w.unsent == nil || kind.IsBuiltIn && w.call.Status:
				pass.Silent(w.site, "it goes to the right endpoint")
			default:
				o.judgeUnsent(pass, kind, w)
			}
		}
	}
}

// noteUnsettled is for a kind that may or may not have the subresource.
func noteUnsettled(pass *rule.Pass, c *contract.Contract, kind contract.Kind, w write) {
	if w.unsent == nil && !c.DefinesKinds() {
		pass.Silent(w.site, "the module has no CRDs and "+kind.Name+" no marker, so there is nothing to hold the code to")
	} else {
		pass.Unknown(w.site, "the shipped CRDs and the markers do not settle whether "+kind.Name+" has a status subresource")
	}
}

func byHand(advice string) func(*fix.Builder) error {
	return func(*fix.Builder) error { return errors.New(advice) }
}

func reportAbsent(pass *rule.Pass, c *contract.Contract, kind contract.Kind, w write) {
	evidence := "its type has no marker for one"
	if kind.Source != "" {
		evidence = "see " + c.Relative(kind.Source)
	}
	pass.Report(rule.Finding{
		Kind: "absent", Site: cmp.Or(pass.Supplier(w.site, w.typeName), w.site),
		Message: fmt.Sprintf("%s has no status subresource (%s), so this write always fails with NotFound", kind.Name, evidence),
		Fix:     byHand("the other writes depend on which endpoints there are; declare the subresource and regenerate the CRD, or use Update"),
	})
}

// judgeUnsent looks at a write that leaves out a change.
func (o *observer) judgeUnsent(pass *rule.Pass, kind contract.Kind, w write) {
	isOfType := func(typeName string) bool {
		return typeName == w.typeName || typeName == "" || kube.IsUntyped(typeName)
	}
	maySaveIt := func(other write) bool {
		return isOfType(other.typeName) && (other.call.Status != w.call.Status || other.call.SavesPart(w.unsent.Path))
	}
	savesIt := func(other write) bool { return other.typeName == w.typeName && maySaveIt(other) }
	isLimited := slices.ContainsFunc(pass.Result.Limits, func(limit model.Doubt) bool { return limit.Site.Path()[0].Func == o.root.Site.Func })
	finding := rule.Finding{Site: w.site, Evidence: []rule.Evidence{{Site: w.unsent.Site, Message: "changed here"}}}
	finding.Path = &rule.Path{Steps: []rule.Evidence{
		{Site: w.unsent.Site, Message: kube.Display(w.unsent.Path) + " is changed in memory"},
		{Site: w.site, Message: "the object is written to the endpoint that drops that, and no write goes to the other"},
	}}
	change := fmt.Sprintf("the change to %s (%s)", kube.Display(w.unsent.Path), pass.Where(w.unsent.Site, w.site))
	switch {
	case slices.ContainsFunc(o.writes, savesIt):
		pass.Silent(w.site, "the other endpoint is written too")
	case w.call.Status && w.savesSomething && !kube.Under(w.unsent.Path, kube.Finalizers):
		pass.Silent(w.site, "it saves a status, and the other change may be a default that is only for this pass")
	case slices.ContainsFunc(o.writes, maySaveIt):
		pass.Unknown(w.site, "a write of an object whose type is unknown may save "+change)
	case !o.root.Role.Reconciles(), isLimited, w.unsent.IsSaveUnseen, slices.ContainsFunc(o.mayWrite, isOfType):
		pass.Unknown(w.site, "code that is not seen may save "+change)
	case !w.call.Status && o.root.Role == model.QuietHandler:
		pass.Unknown(w.site, "the framework that calls this handler may save "+change)
	case w.call.Status:
		finding.Kind, finding.Fix = "spec", byHand("whether to add a write or to replace this one is the author's choice; save the change with Update or Patch")
		finding.Message = fmt.Sprintf("only a status write follows %s, and the server drops all but the status from that", change)
		pass.Report(finding)
	default:
		finding.Kind, finding.Fix = "status", byHand("whether to add a write or to replace this one is the author's choice; save the change with Status().Update")
		finding.Message = fmt.Sprintf("%s has a status subresource, so the server drops %s from this write, and no status write saves it", kind.Name, change)
		pass.Report(finding)
	}
}
