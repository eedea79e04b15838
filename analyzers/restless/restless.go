// Package restless finds passes that write something new every time.
package restless

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"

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
var Rule = &rule.Rule{Name: "restless", Page: page, RestsOnMain: true, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: inTemplate, Severity: config.Error},
	{Name: inSecret, Severity: config.Error},
	{Name: growing, Severity: config.Error},
	{Name: counting, Severity: config.Error},
	{Name: flipping, Severity: config.Error},
	{Name: stamping, Severity: config.Warning},
}}

// The kinds.
const (
	inTemplate = "template"
	inSecret   = "secret"
	growing    = "grows"
	counting   = "counter"
	flipping   = "flip"
	stamping   = "clock"
)

func check(pass *rule.Pass) {
	for _, o := range engine.Observers[*observer](pass.Result) {
		for _, n := range slices.Concat(o.saved, o.flips) {
			switch answer, reason := o.repeats(pass, n); answer {
			case model.Yes:
				pass.Report(findingOf(pass, n))
			case model.No:
				pass.Silent(n.site, reason)
			default:
				pass.Unknown(n.site, reason)
			}
		}
		for _, spared := range o.spared {
			pass.Silent(spared.Site, spared.Cause)
		}
	}
}

// repeats says whether every pass makes a change again, and that starts another pass or does harm by itself.
func (o *observer) repeats(pass *rule.Pass, n savedNovelty) (_ model.Answer, reason string) {
	if cause := o.whyOnce(n); cause != "" && !pass.Result.IsOfOnePath() {
		return model.No, cause
	}
	controllers := pass.Result.Link.ControllersOf(o.root)
	switch n.kind {
	case inSecret, growing:
		return model.Yes, ""
	case inTemplate:
		if len(controllers) == 0 {
			return model.Unknown, "its watches are not seen, and may start a pass only for a new generation"
		}
		if !o.requeues && !slices.ContainsFunc(controllers, wakesWithoutNewSpec) && !pass.Result.IsOfOnePath() {
			return model.No, "only a new generation of the primary starts a pass"
		}
		return model.Yes, ""
	}
	if len(controllers) == 0 {
		return model.Unknown, "its watches are not seen, and may drop the event of a status write"
	}
	if !slices.ContainsFunc(controllers, hasBareFor) {
		return model.No, "a predicate may drop the event of the status write"
	}
	return model.Yes, ""
}

func wakesWithoutNewSpec(c *model.Controller) bool {
	return slices.ContainsFunc(c.Watches, func(w *model.Watch) bool { return len(c.FiltersOf(w)) == 0 })
}

func hasBareFor(c *model.Controller) bool {
	return slices.ContainsFunc(c.Watches, func(w *model.Watch) bool { return w.Verb == "for" && len(c.FiltersOf(w)) == 0 })
}

func findingOf(pass *rule.Pass, n savedNovelty) rule.Finding {
	part, object, saved := kube.Display(n.path), rule.Object(n.read), pass.Where(n.write, n.site)
	finding := rule.Finding{Kind: n.kind, Site: n.site, Evidence: []rule.Evidence{{Site: n.write, Message: "written here"}}}
	var step, advice string
	switch n.kind {
	case inTemplate:
		finding.Message = fmt.Sprintf("%s reaches the pod template of %s, which is written (%s) with no guard; every pass rolls its pods", n.source.Variation, object, saved)
		step, advice = "this gives "+string(n.source.Variation), "set it only when something else in the template has changed"
	case inSecret:
		finding.Message = fmt.Sprintf("%s overwrites the data of %s, which is written (%s) with no guard; every pass replaces it", n.source.Variation, object, saved)
		step, advice = "this gives "+string(n.source.Variation), "make the value only if the stored object has none"
	case stamping:
		finding.Message = fmt.Sprintf("%s reaches %s, which is written (%s) with no guard; the event of that write starts another pass whenever a second has gone by", n.source.Variation, part, saved)
		step, advice = "this gives "+string(n.source.Variation), "keep the stored time unless something else has changed, or give For a generation predicate"
	case growing:
		finding.Message = fmt.Sprintf("%s of %s is appended to with no search, and written (%s); every pass adds another", part, object, saved)
		step, advice = "an element is appended to the live "+part, "replace the element if it is there, or build the list anew"
	case counting:
		finding.Message = fmt.Sprintf("%s is stepped from its stored value and written (%s); the event of that write starts another pass at once, with no backoff", part, saved)
		step, advice = part+" is stepped from its stored value", "count in a metric, or give For a generation predicate"
	case flipping:
		finding.Message = fmt.Sprintf("one pass saves %s as %q and then as %q (%s); each write starts another pass, which does the same", part, n.first.constant, n.constant, saved)
		advice = "save only the outcome of the pass, or save the first value only for a new generation"
	}
	finding.Fix = func(*fix.Builder) error { return errors.New("only the author knows when it should change; " + advice) }
	if n.kind == growing {
		finding.Fix = func(b *fix.Builder) error { return setCondition(b, n.site, advice) }
	}
	steps := []rule.Evidence{{Site: n.site, Message: step}, {Site: n.stored, Message: "it goes into " + part}}
	if n.kind == flipping {
		steps = []rule.Evidence{
			{Site: n.first.stored, Message: fmt.Sprintf("%s is set to %q", part, n.first.constant)}, {Site: n.first.write, Message: "that is written"},
			{Site: n.stored, Message: fmt.Sprintf("it is then set to %q", n.constant)},
		}
	}
	steps = append(steps, rule.Evidence{Site: n.write, Message: "the object is written, and the next pass comes the same way"})
	finding.Path = &rule.Path{Steps: steps, IsRequired: true}
	if n.read != nil {
		finding.Path.Premises = []flow.Premise{flow.Unless(flow.Missing(n.read)), flow.Unless(flow.Deleting(n.primary))}
	}
	return finding
}
