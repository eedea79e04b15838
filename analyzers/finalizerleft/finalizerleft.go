// Package finalizerleft finds deletion branches that cannot release their finalizer.
package finalizerleft

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"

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
var Rule = &rule.Rule{Name: "finalizerleft", Page: page, RestsOnMain: true, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "unsaved", Severity: config.Error},
	{Name: "cleanup", Severity: config.Error},
	{Name: "misnamed", Severity: config.Error},
}}

func check(pass *rule.Pass) {
	observers := engine.Observers[*observer](pass.Result)
	names := sync.OnceValue(func() moduleNames { return namesIn(pass, observers) })
	for _, o := range observers {
		for _, r := range o.removals {
			if pass.Result.IsOfOnePath() {
				pass.Report(rule.Finding{Kind: "misnamed", Site: r.site, Path: &rule.Path{}})
			}
			o.judgeRemoval(pass, r, names)
		}
		for _, d := range o.deletions {
			o.judgeDeletion(pass, d)
		}
	}
}

func (o *observer) judgeRemoval(pass *rule.Pass, r *removal, names func() moduleNames) {
	stays := rule.Object(r.primary) + " stays in Terminating"
	path := &rule.Path{
		Steps:    []rule.Evidence{rule.ReadStep(r.primary, "is being deleted"), {Site: r.site, Message: "the finalizer is removed in memory"}},
		Premises: []flow.Premise{flow.Unless(flow.NotDeleting(r.primary))},
	}
	isSavedElsewhere := slices.ContainsFunc(o.removals, func(other *removal) bool { return other.site.Pos == r.site.Pos && (other.isSaved || other.doubt != "") })
	switch {
	case r.doubt != "":
		pass.Unknown(r.site, r.doubt)
	case !isSavedElsewhere && pass.Result.Cuts[o.root] == "" && (len(o.added) > 0 || r.statusWrite != nil || pass.Result.IsOfOnePath()):
		finding := rule.Finding{Kind: "unsaved", Site: r.site, Path: path, Message: "the finalizer is removed in memory, and no write follows; " + stays}
		if r.statusWrite != nil {
			finding.Message = fmt.Sprintf("only a status write (%s) follows the removal of the finalizer, and that does not save it; %s", pass.Where(r.statusWrite, r.site), stays)
		}
		finding.Fix = byHand("which write should save it, and when, is the author's choice; follow the removal with Update or Patch")
		pass.Report(finding)
	case !pass.Result.IsOfOnePath() && o.stranded(names) != "":
		pass.Report(rule.Finding{
			Kind: "misnamed", Site: r.site, Path: path, Fix: byHand("only the author knows which of the two names is meant; use one constant for both"),
			Message: fmt.Sprintf("this removes %q, which the module never adds, and nothing removes %q, which this reconciler adds; %s", r.name, o.stranded(names), stays),
		})
	default:
		pass.Silent(r.site, "a write follows, and the name may be one that is added")
	}
}

func byHand(advice string) func(*fix.Builder) error {
	return func(*fix.Builder) error { return errors.New(advice) }
}

func (o *observer) judgeDeletion(pass *rule.Pass, d *deletion) {
	site, isMerged := d.request.Site, !pass.Result.IsOfOnePath()
	switch {
	case d.removal == nil || len(o.added) == 0 && isMerged:
	case d.isTolerated:
		pass.Silent(site, "the finalizer is also removed after a NotFound")
	case o.wasRead[site.Pos] && !isMerged: // the merged paths may have that read on another branch
		pass.Silent(site, "an object of that type is read first, which may show whether it is there")
	case o.doubts[site.Pos] != "" && isMerged:
		pass.Unknown(site, o.doubts[site.Pos])
	default:
		pass.Report(rule.Finding{
			Kind: "cleanup", Site: site, Fix: func(b *fix.Builder) error { return ignoreNotFound(b, site) },
			Evidence: []rule.Evidence{{Site: d.removal.site, Message: "the finalizer is removed here"}},
			Message: fmt.Sprintf("once %s is gone, this Delete fails with NotFound and the pass ends before the finalizer is removed (%s); one retry leaves %s in Terminating",
				rule.Object(d.request), pass.Where(d.removal.site, site), rule.Object(d.removal.primary)),
			Path: &rule.Path{
				Steps: []rule.Evidence{
					rule.ReadStep(d.removal.primary, "is being deleted"), {Site: site, Message: "an object is deleted by name; a NotFound here would end the pass"},
					{Site: d.removal.site, Message: "only then is the finalizer removed"},
				},
				Premises: []flow.Premise{flow.Unless(flow.NotDeleting(d.removal.primary))},
			},
		})
	}
}

// ignoreNotFound lets the pass go on if the object is gone.
func ignoreNotFound(b *fix.Builder, site *model.Site) error {
	at, call, err := b.Call(site)
	if err != nil {
		return err
	}
	if !at.Index.AtLeast(kube.RuntimeModule, "v0.2.0") {
		return errors.New("the module does not use controller-runtime; go on if errors.IsNotFound holds for this error")
	}
	if mention, isShared := at.UnseenUse(call); isShared {
		at.Unsafe(mention.Where() + " does not count on a NotFound from here")
	}
	at.Wrap(call, at.Qualified(kube.ClientPackage, "client", "IgnoreNotFound", call.Pos())+"(", ")")
	b.Title("Take a NotFound from this Delete for success")
	b.Alters("a pass that failed here now goes on")
	return nil
}
