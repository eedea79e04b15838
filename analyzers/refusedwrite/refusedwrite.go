// Package refusedwrite finds writes that the API server refuses every time.
package refusedwrite

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "refusedwrite", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "noversion", Severity: config.Error},
	{Name: "version", Severity: config.Error},
	{Name: "immutable", Severity: config.Error},
}}

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, update := range o.unversioned {
			judgeUnversioned(pass, update)
		}
		for _, create := range o.versioned {
			pass.Report(versionFinding(pass, create))
		}
		for _, r := range o.replacements {
			switch {
			case o.testsInvalid:
				pass.Silent(r.site, "the code tests whether a write is refused as invalid")
			case slices.Contains(o.nameless, r.write.Pos):
				pass.Silent(r.site, "the object has no name, so it is always a new one")
			case r.isRestored:
				pass.Silent(r.site, "the field that the cluster has filled in is set again")
			default:
				pass.Report(immutableFinding(pass, r))
			}
		}
	}
}

func judgeUnversioned(pass *rule.Pass, update unversioned) {
	c := pass.Contract(update.site)
	if c == nil {
		return
	}
	kind := c.KindOf(update.typeName)
	row, _ := kube.BuiltInOf(update.typeName)
	switch {
	case kind.IsBuiltIn && !row.NeedsVersion:
		pass.Silent(update.site, "the server takes an update of a "+kind.Name+" with no version")
		return
	case !kind.IsBuiltIn && kind.HasStatus == model.Unknown && kind.Source == "" && !isOwnCustomKind(c, update.typeName):
		pass.Unknown(update.site, "no marker and no CRD shows "+kind.Name+" to be a custom resource, whose update needs a version")
		return
	}
	pass.Report(rule.Finding{
		Kind: "noversion", Site: cmp.Or(pass.Supplier(update.site, update.typeName), update.site),
		Message: "this " + kind.Name + " was built in memory and has no resourceVersion; the server refuses every such update of that kind",
		Path:    &rule.Path{Steps: []rule.Evidence{{Site: update.site, Message: "an object with no version is sent, and the server refuses it"}}},
		Fix:     func(b *fix.Builder) error { return takeVersion(b, update) },
	})
}

// isOwnCustomKind reports whether a module declares a type, and has no API server of its own that could serve it.
func isOwnCustomKind(c *contract.Contract, typeName string) bool {
	return c.Index.Owns(program.PackageOf(typeName)) && len(c.Index.Containing("k8s.io/apiserver/pkg/registry")) == 0
}

func versionFinding(pass *rule.Pass, create versioned) rule.Finding {
	return rule.Finding{
		Kind: "version", Site: create.site, Origin: create.read.Site, Evidence: []rule.Evidence{rule.ReadEvidence(create.read)},
		Message: fmt.Sprintf("%s still has the resourceVersion of %s that was read (%s); the server refuses to create it, and not with AlreadyExists",
			pass.Argument(create.site, nil), rule.Object(create.read), pass.Where(create.read.Site, create.site)),
		Path: &rule.Path{
			Steps:    []rule.Evidence{rule.ReadStep(create.read, ""), {Site: create.site, Message: "an object with that version is created, and the server refuses it"}},
			Premises: []flow.Premise{flow.Unless(flow.Missing(create.read))},
		},
		Fix: func(b *fix.Builder) error { return clearVersion(b, create) },
	}
}

func immutableFinding(pass *rule.Pass, r savedReplacement) rule.Finding {
	harm := "a built spec lacks the volumeName of a bound claim"
	if r.read.Type == kube.Job {
		harm = "a built spec or template lacks the selector and the labels that the server has given the Job"
	}
	return rule.Finding{
		Kind: "immutable", Site: r.site, Origin: r.read.Site, Evidence: []rule.Evidence{rule.ReadEvidence(r.read), {Site: r.write, Message: "written here"}},
		Message: fmt.Sprintf("%s is live (%s) and %s; the server refuses that write", rule.Object(r.read), pass.Where(r.read.Site, r.site), harm),
		Path: &rule.Path{
			Steps: []rule.Evidence{
				rule.ReadStep(r.read, "exists"), {Site: r.site, Message: "its spec is replaced by a built one"},
				{Site: r.write, Message: "it is written without what the cluster has filled in, and the server refuses that"},
			},
			Premises: []flow.Premise{flow.Unless(flow.Missing(r.read))},
		},
		Fix: func(*fix.Builder) error {
			return errors.New("only the author knows whether to keep the object or to make it anew; set the spec on creation only, and later just the fields that may change")
		},
	}
}
