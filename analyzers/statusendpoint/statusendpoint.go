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
		for _, r := range o.requests {
			if c := pass.Contract(r.site); c != nil && r.typeName != "" && r.call.Status {
				judgeStatusWrite(pass, c, r)
			}
		}
		for _, w := range o.partial {
			c := pass.Contract(w.site)
			if c == nil {
				continue
			}
			switch kind := c.KindOf(w.typeName); {
			case kind.HasStatus == model.Unknown && !kind.IsBuiltIn:
				pass.Unknown(w.site, unsettled(kind))
			case kind.HasStatus == model.No, kind.HasStatus == model.Unknown && w.call.Status:
			default:
				o.judgeUnsent(pass, kind, w)
			}
		}
	}
}

// judgeStatusWrite asks whether there is such an endpoint.
func judgeStatusWrite(pass *rule.Pass, c *contract.Contract, r request) {
	switch kind := c.KindOf(r.typeName); {
	case kind.HasStatus == model.No:
		reportAbsent(pass, c, kind, r)
	case kind.LacksStatusIn != "":
		kind.Source = kind.LacksStatusIn
		reportAbsent(pass, c, kind, r)
	case kind.HasStatus == model.Yes || kind.IsBuiltIn:
		pass.Silent(r.site, kind.Name+" has a status subresource")
	case c.DefinesKinds():
		pass.Unknown(r.site, unsettled(kind))
	default:
		pass.Silent(r.site, "the module has no CRDs and "+kind.Name+" no marker, so there is nothing to hold the code to")
	}
}

func unsettled(kind contract.Kind) string {
	return "the shipped CRDs and the markers do not settle whether " + kind.Name + " has a status subresource"
}

func byHand(advice string) func(*fix.Builder) error {
	return func(*fix.Builder) error { return errors.New(advice) }
}

func reportAbsent(pass *rule.Pass, c *contract.Contract, kind contract.Kind, w request) {
	evidence := "its type has no marker for one"
	advice := "the other writes depend on which endpoints there are; declare the subresource and regenerate the CRD, or use Update"
	if kind.IsBuiltIn {
		evidence, advice = "it is a built-in kind without one", "only the author knows what was to be saved; use Update or Patch"
	} else if kind.Source != "" {
		evidence = "see " + c.Relative(kind.Source)
	}
	pass.Report(rule.Finding{
		Kind: "absent", Site: cmp.Or(pass.Supplier(w.site, w.typeName), w.site),
		Message: fmt.Sprintf("%s has no status subresource (%s), so this write always fails with NotFound", kind.Name, evidence),
		Fix:     byHand(advice),
	})
}

// judgeUnsent looks at a write that leaves out a change.
func (o *observer) judgeUnsent(pass *rule.Pass, kind contract.Kind, w *partialWrite) {
	maySaveIt := func(other request) bool {
		mayBeOfType := other.typeName == w.typeName || other.typeName == "" || kube.IsUntyped(other.typeName)
		return mayBeOfType && (other.isVague || other.call.Status != w.call.Status || other.call.SavesPart(w.typeName, w.unsent.Path))
	}
	savesIt := func(other request) bool { return other.typeName == w.typeName && !other.isVague && maySaveIt(other) }
	// A write with a purpose of its own may leave the change to another pass, which takes another path.
	others := w.others
	isForAnotherPass := !kube.Under(w.unsent.Path, kube.Finalizers) || o.saved[w.unsent.Site.Pos]
	if w.savesSomething && isForAnotherPass {
		others = o.requests
	}
	finding := rule.Finding{Site: w.site, Evidence: []rule.Evidence{{Site: w.unsent.Site, Message: "changed here"}}}
	finding.Path = &rule.Path{Steps: []rule.Evidence{
		{Site: w.unsent.Site, Message: kube.Display(w.unsent.Path) + " is changed in memory"},
		{Site: w.site, Message: "the object is written to the endpoint that drops that, and no write to the other comes with it"},
	}}
	change := fmt.Sprintf("the change to %s (%s)", kube.Display(w.unsent.Path), pass.Where(w.unsent.Site, w.site))
	switch {
	case slices.ContainsFunc(others, savesIt):
		pass.Silent(w.site, "the other endpoint is written too")
	case w.call.Status && w.savesSomething && !w.isInPatch && !kube.Under(w.unsent.Path, kube.Finalizers):
		pass.Silent(w.site, "it saves a status, and the other change may be a default that is only for this pass")
	case slices.ContainsFunc(others, maySaveIt):
		pass.Unknown(w.site, "a write of an object whose type is unknown may save "+change)
	case !o.root.Role.Reconciles(), pass.Result.Cuts[o.root] != "", w.isHandedOut:
		pass.Unknown(w.site, "code that is not seen may save "+change)
	case !w.call.Status && o.root.Role == model.QuietHandler:
		pass.Unknown(w.site, "the framework that calls this handler may save "+change)
	case w.isOfRemoval:
		pass.Silent(w.site, "the removal of a finalizer that it does not save is left to finalizerleft")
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
