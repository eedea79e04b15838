package link

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

type (
	// controllerMark is on a builder, and on the controller that it makes.
	controllerMark struct {
		flow.TimelessMarker
		*model.Controller
	}
	// watchMark is on a source or an option, with its part of a watch.
	watchMark struct {
		flow.TimelessMarker
		typeName   string
		predicates []string
	}
)

func (l *linker) observeController(e *flow.Called) {
	switch e.Library.Op {
	case knowledge.NewBuilder:
		give(e, l.newController(e))
	case knowledge.NewController:
		made := l.newController(e)
		reconciler := e.Object().Child("Reconciler")
		made.Reconciler, made.Wrapped = nameOf(reconciler), l.reconcilersIn(e.Point, reconciler)
		give(e, made)
	case knowledge.Unknown:
		if e.GivesReconciler {
			l.observeUnknownWrapper(e)
		}
	case knowledge.KindSource:
		const firstPredicate = 3 // after the cache, the object and the handler
		give(e, &watchMark{typeName: e.Object().TypeName(), predicates: namesOf(e.Args[min(firstPredicate, len(e.Args)):])})
	case knowledge.WithPredicates:
		give(e, &watchMark{predicates: namesOf(e.Args)})
	case knowledge.Watch, knowledge.FilterEvents, knowledge.Complete:
		for controller := range flow.MarksOf[*controllerMark](e.Arg(0)) {
			l.configure(controller.Controller, e)
			give(e, controller)
		}
	}
}

func (l *linker) newController(e *flow.Called) *controllerMark {
	controller := &model.Controller{Site: e.Site(), Manager: managerOf(e.Arg(e.Library.Client))}
	l.Controllers = append(l.Controllers, controller)
	return &controllerMark{Controller: controller}
}

func (l *linker) configure(controller *model.Controller, e *flow.Called) {
	switch e.Library.Op {
	case knowledge.Complete:
		controller.Reconciler, controller.Wrapped = nameOf(e.Object()), l.reconcilersIn(e.Point, e.Object())
	case knowledge.FilterEvents:
		controller.Predicates = append(controller.Predicates, nameOf(e.Object()))
	default:
		watch := &model.Watch{Site: e.Site(), Verb: e.Library.Verb, Type: e.Object().TypeName()}
		if source, ok := flow.FirstMark[*watchMark](e.Object()); ok {
			watch.Type = source.typeName
		} else if kube.Within(program.PackageOf(watch.Type), kube.RuntimeModule) {
			watch.Type = e.Contents(e.Object()).Child("Type").TypeName() // a source.Kind, before controller-runtime 0.15
		}
		for _, arg := range e.Args {
			for part := range flow.MarksOf[*watchMark](arg) {
				watch.Predicates = append(watch.Predicates, part.predicates...)
			}
		}
		controller.Watches = append(controller.Watches, watch)
	}
}

// nameOf names the function that v is, or else its type. It returns "" if neither is known.
func nameOf(v *flow.Value) string {
	if funcs := v.Funcs(); len(funcs) == 1 {
		return funcs[0]
	}
	return v.TypeName()
}

func namesOf(values []*flow.Value) []string {
	var names []string
	for _, v := range slices.DeleteFunc(slices.Clone(values), (*flow.Value).IsZeroConstant) {
		names = append(names, nameOf(v))
	}
	return names
}
