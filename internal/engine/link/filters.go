package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file works out which updates a predicate lets through.

// filterMark is on a predicate that is made from others.
type filterMark struct {
	value.TimelessMarker
	model.Filter
}

// observeCombination looks at a call that may be of predicate.And or predicate.Or.
func (l *linker) observeCombination(e *flow.Called) {
	name, _, _ := strings.Cut(strings.TrimPrefix(e.Func, kube.PredicatePackage+"."), "[")
	if name != "And" && name != "Or" {
		return
	}
	// Of a list, only some members are known.
	if name == "Or" && slices.ContainsFunc(e.Args, isList) {
		return
	}
	parts := l.filtersOf(e, e.Args)
	combined := model.Filter{PassesNone: name == "Or" && len(parts) > 0}
	for _, part := range parts {
		switch {
		case name == "And":
			combined.PassesNone = combined.PassesNone || part.PassesNone
			if combined.Needs == 0 || part.Needs == model.NewGeneration {
				combined.Needs = part.Needs
			}
		case part.PassesNone:
		case part.Needs == 0:
			return // that is another way through
		default:
			combined = model.Filter{Needs: combined.Needs | part.Needs}
		}
	}
	give(e, &filterMark{Filter: combined})
}

func (l *linker) filtersOf(e *flow.Called, predicates []*value.Value) []model.Filter {
	var filters []model.Filter
	for _, predicate := range predicates {
		if !predicate.IsZeroConstant() {
			filter := l.filterOf(e.Point, predicate)
			// The value of a package-level variable has no position. It gets that of its watch.
			if e.Site().Line > 0 || e.Library.Op == knowledge.FilterEvents {
				filter.Site = e.Site()
			}
			filters = append(filters, filter)
		}
	}
	return filters
}

func isList(v *value.Value) bool {
	return len(v.Types) == 0 && slices.ContainsFunc(v.Places, (*value.Place).IsElements)
}

// neededByAll returns what the library's predicates need, where each of the lists that may be in some places has one.
func neededByAll(at flow.Point, lists []*value.Place) model.Changes {
	var needs model.Changes
	for _, list := range lists {
		own := neededBy(at, list)
		if own == 0 || needs != 0 && own != needs {
			return 0
		}
		needs = own
	}
	return needs
}

func neededBy(at flow.Point, list *value.Place) model.Changes {
	if grown := list.Growth(); grown != nil {
		return cmp.Or(changesFor(grown.Added.TypeName()), neededByAll(at, grown.Places))
	}
	isOfGeneration := func(typeName string) bool { return changesFor(typeName) == model.NewGeneration }
	if content := at.Content(list); content != nil && slices.ContainsFunc(content.Types, isOfGeneration) {
		return model.NewGeneration
	}
	return 0
}

func (l *linker) filterOf(at flow.Point, predicate *value.Value) model.Filter {
	if marks := slices.Collect(value.MarksOf[*filterMark](predicate)); len(marks) == 1 && len(predicate.Types) == 0 {
		return marks[0].Filter
	}
	if isList(predicate) && predicate.Truth == value.NonZero {
		return model.Filter{Needs: neededByAll(at, predicate.Places)}
	}
	typeName := predicate.TypeName()
	if needs := changesFor(typeName); needs != 0 || value.HasMark[*filterMark](predicate) {
		return model.Filter{Needs: needs}
	}
	decider := l.program.MethodNamed(typeName, "Update")
	if field := fieldOf(at, predicate, "UpdateFunc"); len(field.Funcs) == 1 && field.Truth == value.NonZero {
		decider = l.program.Own(program.WithoutWrapper(field.Funcs[0].ID))
	}
	if decider == nil || len(decider.Events) != 1 {
		return model.Filter{}
	}
	return l.filterIn(decider)
}

// changesFor returns what one of the library's predicates needs, or 0 for any other type.
func changesFor(typeName string) model.Changes {
	name, isOfLibrary := strings.CutPrefix(typeName, kube.PredicatePackage+".")
	if !isOfLibrary {
		return 0
	}
	return map[string]model.Changes{
		"GenerationChangedPredicate": model.NewGeneration, "LabelChangedPredicate": model.NewLabels, "AnnotationChangedPredicate": model.NewAnnotations,
	}[strings.TrimPrefix(name, "Typed")]
}

// filterIn runs a hand-written predicate on an update that leaves the generation as it is.
func (l *linker) filterIn(decider *program.Func) model.Filter {
	run := &sameGeneration{}
	trace := flow.Run(decider, flow.Options{Program: l.program, Links: &flow.Links{Slots: l.Slots}, Observers: []flow.Observer{run}})
	switch {
	case run.mayPass || trace.Cut != "" || trace.Faults[0] != nil:
		return model.Filter{}
	case run.isCompared:
		return model.Filter{Needs: model.NewGeneration}
	}
	return model.Filter{PassesNone: true}
}

// sameGeneration answers each comparison of generations as if they were equal.
type sameGeneration struct{ isCompared, mayPass bool }

func (s *sameGeneration) Observe(event flow.Event) {
	isGeneration := func(v *value.Value) bool { return len(v.Origins) == 1 && v.Origins[0].Path == kube.Generation }
	switch e := event.(type) {
	case *flow.Comparing:
		if isGeneration(e.X) && isGeneration(e.Y) {
			s.isCompared, e.Answer = true, value.Definite(e.HoldsIfEqual)
		}
	case *flow.Called:
		receiver, method, _ := strings.Cut(strings.TrimLeft(e.Func, "(*"), ").")
		receiver, _, _ = strings.Cut(receiver, "[")
		if method == "Update" && changesFor(receiver) == model.NewGeneration {
			s.isCompared, e.Results[0] = true, value.ZeroConstant
		}
	case *flow.Returning:
		s.mayPass = s.mayPass || e.FromRoot && e.Values[0].Truth != value.Zero
	}
}
