// Package replicafight finds reconcilers that undo the work of their own autoscaler.
package replicafight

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
var Rule = &rule.Rule{Name: "replicafight", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

var errByHand = errors.New("only the author knows when the autoscaler is in charge; keep the live count then")

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, scaler := range o.autoscalers {
			for _, u := range o.updates {
				switch {
				case u.store == nil || kube.ShortName(u.typeName) != scaler.kind:
				case o.keepsCount(u):
					pass.Silent(u.store, "another write of that workload keeps its count")
				case pass.Result.IsOfOnePath() && u.name != scaler.name:
				default:
					pass.Report(findingOf(pass, scaler, u))
				}
			}
		}
	}
}

// keepsCount reports whether another write of the same object may leave its count alone. The code then tells the two cases apart.
func (o *observer) keepsCount(u update) bool {
	return slices.ContainsFunc(o.updates, func(other update) bool { return other.store == nil && other.read != nil && other.read == u.read })
}

func findingOf(pass *rule.Pass, scaler autoscaler, u update) rule.Finding {
	made := rule.Evidence{Site: scaler.site, Message: "an autoscaler is made for the " + scaler.kind}
	steps := []rule.Evidence{
		{Site: u.store, Message: "its replica count is replaced, and not by the live one"},
		{Site: u.write, Message: "it is written, which undoes what the autoscaler has chosen"},
	}
	if scaler.time < u.time {
		steps = slices.Insert(steps, 0, made)
	} else {
		steps = append(steps, made)
	}
	path := &rule.Path{Steps: steps}
	if u.read != nil {
		path.Premises = []flow.Premise{flow.Unless(flow.Missing(u.read))}
	}
	return rule.Finding{
		Site: u.store, Path: path, Fix: func(*fix.Builder) error { return errByHand },
		Evidence: []rule.Evidence{{Site: scaler.site, Message: "the autoscaler is made here"}, {Site: u.write, Message: "written here"}},
		Message: fmt.Sprintf("every update of the %s replaces its replica count, although the reconciler makes an autoscaler for it (%s); each one scales it back",
			scaler.kind, pass.Where(scaler.site, u.store)),
	}
}
