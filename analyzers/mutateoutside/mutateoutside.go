// Package mutateoutside finds desired state that CreateOrUpdate applies only on create.
package mutateoutside

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "mutateoutside", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	var upserts []*upsert
	for _, o := range engine.Observers[*observer](pass.Result) {
		upserts = append(upserts, o.upserts...)
	}
	for _, upsert := range upserts {
		if len(upsert.Outside) == 0 || overlap(upsert.Outside, upsert.Inside) {
			pass.Silent(upsert.Site, "no desired state is set outside the mutate function, or that or a later write sets some of it too")
			continue
		}
		if overlap(upsert.Outside, upsert.Unseen) {
			pass.Unknown(upsert.Site, "code that cannot be seen may set the desired state again")
			continue
		}
		var fields []string
		for _, path := range upsert.Outside[:min(3, len(upsert.Outside))] {
			fields = append(fields, kube.Display(path))
		}
		pass.Report(rule.Finding{
			Site: upsert.Site,
			Message: fmt.Sprintf("desired state (%s) is set outside the mutate function, which sets none of it; an object that exists is never brought up to date",
				strings.Join(fields, ", ")),
			Path: &rule.Path{Steps: []rule.Evidence{{
				Site:    upsert.Site,
				Message: "an object with " + strings.Join(fields, ", ") + " set is read over, if it exists; the mutate function sets none of that again",
			}}},
			Fix: func(b *fix.Builder) error { return setInside(b, upsert) },
		})
	}
}

// overlap reports whether two lists of paths have a part of the object in common.
func overlap(paths, others []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return kube.Overlap(other, path) })
	})
}
