package maporder

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// order is a range over a map whose order ends up in an object.
type order struct {
	Site   *model.Site
	Source disorder
	// Part names the list or the text, and InPod is set if that is in a pod template.
	Part  string
	InPod bool
	Used  *model.Site
	// Doubt is a call on the way that may have sorted the list, or nil.
	Doubt *model.Site
	// SetTest is a branch on the way that compares a live list as a set, or nil.
	SetTest *model.Site
}

// observeObject looks for map order within an object. Only a pod spec counts, unless the call saves the part.
func (o *observer) observeObject(at flow.Point, object *value.Value, call knowledge.Call) {
	if len(o.loops) == 0 || kube.RunsOnce(object.TypeName()) && !call.Status {
		return
	}
	at.Walk(object, flow.Far, func(v *value.Value, steps []string) bool {
		if len(steps) == 0 || len(v.Places) == 0 && !value.HasMark[*inText](v) || slices.ContainsFunc(steps, kube.IsNeverRolled) {
			return false
		}
		path := strings.Join(steps, ".")
		part, _ := kube.PartAt(strings.TrimSuffix(path, "."+kube.Inside))
		if first := slices.IndexFunc(steps, kube.IsInPod); !call.Status && first >= 0 {
			o.observePart(at, v, kube.Display(steps[len(steps)-1]), true)
		} else if !call.Status && part.Template || call.SavesPart(object.TypeName(), path) {
			o.observePart(at, v, kube.Display(path), part.Template)
		}
		return false
	})
}

// maxWays is the most uses of one loop that are kept, for a path to be looked for to each.
const maxWays = 6

func (o *observer) observePart(at flow.Point, v *value.Value, name string, inPod bool) {
	for _, use := range usesOf(at, v, name, inPod) {
		use.SetTest = setTestBefore(at)
		// A use in a pod template is graver than any other.
		ways := 0
		for _, known := range o.orders {
			if known.Site.Pos == use.Site.Pos && known.Doubt == use.Doubt && (known.InPod || !inPod) {
				ways++
			}
		}
		if ways < maxWays {
			o.orders = append(o.orders, use)
		}
	}
}

// usesOf returns the loops whose order a list or a text brings into an object.
func usesOf(at flow.Point, v *value.Value, name string, inPod bool) []order {
	var found []*unordered
	if slices.ContainsFunc(v.Places, func(p *value.Place) bool { return p.IsElements() || p.Step == kube.Inside }) {
		found = ordersOf(at, v)
	}
	for text := range value.MarksOf[*inText](v) {
		found = append(found, text.order)
	}
	var uses []order
	for _, u := range found {
		if !u.extendsPods && (inPod || !u.extendsLive) {
			uses = append(uses, order{Site: u.loop, Source: u.source, Part: name, InPod: inPod, Used: at.Site(), Doubt: u.doubt})
		}
	}
	return uses
}

// setTestBefore returns a branch that may skip a write if a live list has the same members in another order.
func setTestBefore(at flow.Point) *model.Site {
	isOfSets := func(callee *ir.Callee) bool { return knowledge.IsOfSets(program.PackageOf(callee.Func)) }
	isLive := func(input *value.Value) bool {
		return slices.ContainsFunc(input.Origins, func(o value.Origin) bool { return !o.Read.IsPrimary || kube.Under(o.Path, kube.Status) })
	}
	for _, decider := range at.Deciders() {
		if slices.ContainsFunc(decider.Calls, isOfSets) && slices.ContainsFunc(decider.Inputs, isLive) {
			return decider.Site
		}
	}
	return nil
}
