package maporder

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// inBuilder is on an apply configuration that holds a list in map order. Those are built from the
// inside out, so only a later call shows what kind of object the list is for.
type inBuilder struct {
	value.Marker
	order
	// runsOnce is set if it has gone into a Pod or a Job, and rolls if into a workload.
	runsOnce, rolls bool
}

// isBuilder reports whether a function is one of client-go's apply configurations. They keep their lists in order.
func isBuilder(id string) bool { return kube.IsApplyConfiguration(program.PackageOf(id)) }

// observeBuilder passes the marks of a With method's arguments on to its receiver, which is also its result.
func (o *observer) observeBuilder(e *flow.Called) {
	receiver, _, isMethod := strings.Cut(strings.TrimLeft(e.Func, "(*"), ")")
	if !isMethod || len(e.Results) == 0 {
		return
	}
	var held []*inBuilder
	if e.Library.Op == knowledge.FillPodList {
		held = o.filledBy(e)
	}
	for _, arg := range e.Args {
		held = slices.Concat(held, slices.Collect(value.MarksOf[*inBuilder](arg)), flow.MarksWithin[*inBuilder](e.Point, arg))
	}
	typeName := kube.ObjectTypeOf(receiver)
	for _, list := range held {
		list.runsOnce = list.runsOnce || kube.RunsOnce(typeName)
		list.rolls = list.rolls || e.Workloads().Has(typeName)
		e.Results[0] = e.Results[0].Marked(list)
		for _, p := range e.Arg(0).Places {
			e.Mark(p, list)
		}
	}
}

// filledBy returns a mark for each loop whose order a call gives to a list of a pod spec.
func (o *observer) filledBy(e *flow.Called) []*inBuilder {
	part := strings.TrimPrefix(kube.ShortName(e.Func), "With")
	var uses []order
	if r := e.Repetition(); r != nil && r.Loop != nil && slices.Contains(r.Kept, e.Arg(0)) {
		uses = append(uses, order{Site: r.Loop, Source: mapRange, Part: part, InPod: true, Used: e.Site()})
	}
	for _, arg := range e.Args[1:] {
		uses = append(uses, usesOf(e.Point, arg, part, true)...)
	}
	var marks []*inBuilder
	for _, use := range uses {
		marks = append(marks, &inBuilder{order: use})
	}
	o.built = append(o.built, marks...)
	return marks
}
