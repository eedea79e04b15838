// Package finalizerblocked finds finalizers that cannot be removed once another object is gone.
package finalizerblocked

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{
	Name: "finalizerblocked", Page: page, RestsOnMain: true, Survey: survey, Check: check,
	Kinds: []rule.Kind{{Severity: config.Warning}},
}

var errByHand = errors.New("only the author knows which part of the clean-up may be skipped")

func check(pass *rule.Pass) {
	all := engine.Observers[*observer](pass.Result)
	for _, o := range all {
		for _, r := range o.references {
			site := r.read.Site
			switch {
			case r.removal == nil:
			case r.isTolerated:
				pass.Silent(site, "a NotFound can reach the finalizer's removal")
			case r.isCreated:
				pass.Silent(site, "the object is created if it is missing")
			case o.holds(r) || slices.ContainsFunc(all, func(other *observer) bool { return other.keepsOrder(r, r.primary.Type) }):
				pass.Silent(site, "the module keeps that object until this one is gone")
			default:
				if cause := o.doubtAbout(pass, all, r); cause != "" {
					pass.Unknown(site, cause)
				} else {
					pass.Report(findingOf(pass, r))
				}
			}
		}
	}
}

// doubtAbout returns the reason why the finalizer may go all the same, or the other object outlast it, or "".
func (o *observer) doubtAbout(pass *rule.Pass, all []*observer, r *reference) string {
	switch {
	case r.doubt != "":
		return r.doubt
	case slices.ContainsFunc(o.references, r.mayRepeat):
		return "an earlier read, whose NotFound is dealt with, may be of the same object"
	case pass.Result.Cuts[o.root] != "":
		return "the reconciler reached " + pass.Result.Cuts[o.root] + ", and may remove the finalizer beyond that"
	case o.mayHold(r):
		return "the reconciler puts a finalizer on an object that may be this one"
	}
	for _, other := range all {
		if other.mayKeepOrder(pass, r) {
			return other.root.Site.Func + " may keep that object until this one is gone"
		}
	}
	if name := unseenKeeper(pass, r); name != "" {
		return name + " is not analysed with this code, and may keep that object until this one is gone"
	}
	return ""
}

func findingOf(pass *rule.Pass, r *reference) rule.Finding {
	other := "this object"
	if r.read.Type != "" && !kube.IsUntyped(r.read.Type) {
		other = "this " + kube.ShortName(r.read.Type)
	}
	return rule.Finding{
		Site: r.read.Site, Fix: func(*fix.Builder) error { return errByHand },
		Evidence: []rule.Evidence{{Site: r.removal, Message: "the finalizer is removed here"}},
		Path: &rule.Path{
			Steps: []rule.Evidence{
				rule.ReadStep(r.primary, "is being deleted"),
				{Site: r.read.Site, Message: other + " is read; a NotFound here would end the pass"},
				{Site: r.removal, Message: "only then is the finalizer removed"},
			},
			Premises: []flow.Premise{flow.Unless(flow.NotDeleting(r.primary))}, IsRequired: true,
		},
		Message: fmt.Sprintf("if %s is gone, the pass ends before the finalizer is removed (%s), and %s stays in Terminating; "+
			"handle deletion first, or tolerate NotFound during deletion", other, pass.Where(r.removal, r.read.Site), rule.Object(r.primary)),
	}
}

// mayRepeat reports whether an earlier read, after whose NotFound the finalizer goes, may be of the same object.
func (r *reference) mayRepeat(earlier *reference) bool {
	return earlier.isTolerated && earlier.read.Serial < r.read.Serial && r.read.MayBe(earlier.read)
}
