// Package maporder finds lists and texts in objects that are filled in map order.
package maporder

import (
	_ "embed"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "maporder", Page: page, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Severity: config.Error, Milder: config.Warning},
}}

func check(pass *rule.Pass) {
	var orders []order
	for _, o := range engine.Observers[*observer](pass.Result) {
		orders = append(orders, o.orders...)
		for _, list := range o.built {
			if list.rolls || !list.runsOnce {
				orders = append(orders, list.order)
			}
		}
		for _, loop := range o.loops {
			pass.Silent(loop, "the list is sorted afterwards, or is not seen to reach an object")
		}
	}
	for _, order := range orders {
		if order.Doubt != nil {
			pass.Unknown(order.Site, "the call at "+order.Doubt.Short()+" may sort the list")
			continue
		}
		if order.SetTest != nil {
			pass.Unknown(order.Site, "the test at "+order.SetTest.Short()+" may skip the write where only the order differs")
			continue
		}
		finding := rule.Finding{
			Site: order.Site,
			Message: fmt.Sprintf("this %s decides the order of a pod spec's %s (%s); the template changes between passes, so pods roll at random",
				order.Source, order.Part, pass.Where(order.Used, order.Site)),
			Evidence: []rule.Evidence{{Site: order.Used, Message: "the pod spec is used here"}},
			Fix:      func(b *fix.Builder) error { return sortKeys(b, order.Site, order.Source) },
		}
		if !order.InPod {
			finding.IsMilder, finding.Evidence[0].Message = true, "written here"
			finding.Message = fmt.Sprintf("this %s decides the order of %s in an object that is written (%s); most passes then change it",
				order.Source, order.Part, pass.Where(order.Used, order.Site))
		}
		use := "a pod template has that order in its " + order.Part + ", and nothing has sorted it. Another order is another template, which rolls the pods"
		if !order.InPod {
			use = "the object is written with that order in its " + order.Part + "; nothing has sorted it"
		}
		finding.Path = &rule.Path{Steps: []rule.Evidence{
			{Site: order.Site, Message: "this " + string(order.Source) + " fills a list or a text, in an order that differs each time"},
			{Site: order.Used, Message: use},
		}}
		pass.Report(finding)
	}
}
