// Package finalizerblocked finds finalizers that cannot be removed once another object is gone.
package finalizerblocked

import (
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{
	Name: "finalizerblocked", Page: page, OffByDefault: true, RestsOnMain: true, Survey: survey, Check: check,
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
			case o.holds(r.read.Type) || slices.ContainsFunc(all, func(other *observer) bool { return other.keepsOrder(r) }):
				pass.Silent(site, "the module keeps that object until this one is gone")
			case r.doubt != "":
				pass.Unknown(site, r.doubt)
			case slices.ContainsFunc(o.references, r.mayRepeat):
				pass.Unknown(site, "an earlier read, whose NotFound is dealt with, may be of the same object")
			case mayBeKeptElsewhere(pass, r):
				pass.Unknown(site, "a package that this host does not see may keep that object until this one is gone")
			default:
				pass.Report(findingOf(pass, r))
			}
		}
	}
}

func findingOf(pass *rule.Pass, r *reference) rule.Finding {
	other := "this object"
	if r.read.Type != "" && !kube.IsUntyped(r.read.Type) {
		other = "this " + kube.ShortName(r.read.Type)
	}
	return rule.Finding{
		Site: r.read.Site, Fix: func(*fix.Builder) error { return errByHand },
		Evidence: []rule.Evidence{{Site: r.removal, Message: "the finalizer is removed here"}},
		Message: fmt.Sprintf("if %s is gone, the pass ends before the finalizer is removed (%s), and %s stays in Terminating; "+
			"handle deletion first, or tolerate NotFound during deletion", other, pass.Where(r.removal, r.read.Site), rule.Object(r.primary)),
	}
}

// mayRepeat reports whether an earlier read, after whose NotFound the finalizer goes, may be of the same object.
func (r *reference) mayRepeat(earlier *reference) bool {
	return earlier.isTolerated && earlier.read.Serial < r.read.Serial && r.read.MayBe(earlier.read)
}

// holds reports whether the root may put a finalizer on an object of the named type, other than its primary.
func (o *observer) holds(typeName string) bool {
	return slices.ContainsFunc(o.held, func(held string) bool { return held == typeName || held == "" || typeName == "" })
}

// keepsOrder reports whether the root is a reconciler or a webhook for the referenced type that looks for objects like the primary.
func (o *observer) keepsOrder(r *reference) bool {
	// A list that comes after the root has let its own object go holds nothing back.
	if !slices.Contains(o.listed, r.primary.Type) || o.removes && !slices.Contains(o.awaited, r.primary.Type) {
		return false
	}
	isWebhook := strings.HasSuffix(o.root.ID, ".ValidateDelete") || strings.HasSuffix(o.root.ID, ".Handle")
	return isWebhook || o.primaryType == r.read.Type && o.primaryType != r.primary.Type
}

// mayBeKeptElsewhere reports whether such a root may be in a file that the host has not loaded.
func mayBeKeptElsewhere(pass *rule.Pass, r *reference) bool {
	c := pass.Contract(r.read.Site)
	if _, isBuiltIn := kube.GroupOf(program.PackageOf(r.read.Type)); c == nil || isBuiltIn {
		return false
	}
	return slices.ContainsFunc(c.Index.Containing(kube.ShortName(r.primary.Type)+"List{"), func(name string) bool {
		isOfAPI := strings.Contains(filepath.Base(name), "types") || strings.HasPrefix(filepath.Base(name), "zz_")
		return pass.File(name) == nil && !isOfAPI && !strings.HasSuffix(name, "_test.go") && slices.Contains(c.Index.Selecting(kube.ShortName(r.read.Type)), name)
	})
}
