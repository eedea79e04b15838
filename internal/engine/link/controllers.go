package link

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

type (
	// controllerMark is on a builder, and on the controller that it makes.
	controllerMark struct {
		value.TimelessMarker
		*model.Controller
	}
	// watchMark is on a source or an option, with its part of a watch.
	watchMark struct {
		value.TimelessMarker
		types            []string
		isOwn, isChannel bool
		// byOwner is set for a handler that goes by owner references, and byAnyOwner if those need not be to a controller.
		byOwner, byAnyOwner bool
		dropsDeletes        bool
		filters             []model.Filter
		predicates          []string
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
		l.noteHeld(made.Controller, e.Point, reconciler)
		give(e, made)
	case knowledge.Unknown:
		l.observeCombination(e)
		noteKept(e.Args...)
		if e.GivesReconciler {
			l.observeUnknownWrapper(e)
		}
	case knowledge.KindSource:
		const firstPredicate = 3 // after the cache, the object and the handler
		give(e, &watchMark{
			types: e.Object().PossibleTypes(), isOwn: e.Arg(0).Is(value.OwnIdentity),
			byOwner: slices.ContainsFunc(e.Args, goesByOwner), byAnyOwner: goesByAnyOwner(e),
			filters:    l.filtersOf(e, e.Args[min(firstPredicate, len(e.Args)):]),
			predicates: namesOf(e.Args[min(firstPredicate, len(e.Args)):]), dropsDeletes: l.dropsDeletes(e),
		})
	case knowledge.ChannelSource:
		give(e, &watchMark{types: []string{""}, isChannel: true})
	case knowledge.OwnerHandler:
		const option = 3 // after the scheme, the mapper and the owner. The only one there is narrows it to controllers.
		give(e, &watchMark{byOwner: true, byAnyOwner: e.Arg(option).IsZeroConstant()})
	case knowledge.WithPredicates:
		give(e, &watchMark{predicates: namesOf(e.Args), filters: l.filtersOf(e, e.Args), dropsDeletes: l.dropsDeletes(e)})
	case knowledge.Watch, knowledge.FilterEvents, knowledge.Complete:
		for controller := range value.MarksOf[*controllerMark](e.Arg(0)) {
			l.configure(controller.Controller, e)
			// Complete only returns an error, which may go anywhere.
			if e.Library.Op != knowledge.Complete || len(e.Results) > 1 {
				give(e, controller)
			}
		}
	}
}

// noteKept is told of values that are stored in a field, or go to code that is not seen.
func noteKept(values ...*value.Value) {
	for _, v := range values {
		for controller := range value.MarksOf[*controllerMark](v) {
			controller.MayWatchMore = true
		}
	}
}

func (l *linker) newController(e *flow.Called) *controllerMark {
	controller := &model.Controller{Site: e.Site(), Manager: managerOf(e.Arg(e.Library.Client)), Conditions: countConditions(e.Point)}
	l.Controllers = append(l.Controllers, controller)
	return &controllerMark{Controller: controller}
}

func countConditions(at flow.Point) int {
	return len(slices.DeleteFunc(at.Deciders(), func(d flow.Decider) bool { return d.IsOfError || d.IsLoop || len(d.Inputs)+len(d.Calls) == 0 }))
}

func (l *linker) configure(controller *model.Controller, e *flow.Called) {
	switch e.Library.Op {
	case knowledge.Complete:
		controller.Reconciler, controller.Wrapped = nameOf(e.Object()), l.reconcilersIn(e.Point, e.Object())
		l.noteHeld(controller, e.Point, e.Object())
	case knowledge.FilterEvents:
		controller.Predicates = append(controller.Predicates, nameOf(e.Object()))
		controller.Filters = append(controller.Filters, l.filtersOf(e, e.Args[1:])...)
		controller.DropsDeletes = controller.DropsDeletes || l.dropsDeletes(e)
	default:
		controller.Watches = append(controller.Watches, l.watchesOf(e)...)
	}
}

// watchesOf returns one watch for each type that a call may be given.
func (l *linker) watchesOf(e *flow.Called) []*model.Watch {
	watch, types := model.Watch{Site: e.Site(), Verb: e.Library.Verb, IsOwn: true, DropsDeletes: l.dropsDeletes(e)}, e.Object().PossibleTypes()
	if source, ok := value.FirstMark[*watchMark](e.Object()); ok && source.types != nil {
		types, watch.IsOwn, watch.IsChannel = source.types, source.isOwn, source.isChannel
	} else if name := e.Object().TypeName(); kube.Within(program.PackageOf(name), kube.RuntimeModule) {
		// Before controller-runtime 0.15, sources were structs.
		types, watch.IsChannel = e.Contents(e.Object()).Child("Type").PossibleTypes(), kube.ShortName(name) == "Channel"
	} else if e.Library.OfSource {
		types = []string{""} // the type is the source's own
	}
	if slices.ContainsFunc(e.Args, goesByOwner) {
		watch.Verb = "owns"
	}
	watch.Conditions = countConditions(e.Point)
	watch.IsForAnyOwner, watch.IsRaw = goesByAnyOwner(e), e.Library.OfSource
	// Before controller-runtime 0.18, a controller's Watch took the predicates itself.
	if e.Library.OfSource {
		watch.Filters = l.filtersOf(e, e.Args[e.Library.Object+1:])
	}
	for _, arg := range e.Args {
		for part := range value.MarksOf[*watchMark](arg) {
			watch.Filters = append(watch.Filters, part.filters...)
			watch.Predicates, watch.DropsDeletes = append(watch.Predicates, part.predicates...), watch.DropsDeletes || part.dropsDeletes
		}
	}
	for i := range watch.Filters {
		watch.Filters[i].Site = cmp.Or(watch.Filters[i].Site, watch.Site)
	}
	var watches []*model.Watch
	for _, typeName := range types {
		typed := watch
		typed.Type, watches = typeName, append(watches, &typed)
	}
	return watches
}

func goesByOwner(handler *value.Value) bool {
	mark, ok := value.FirstMark[*watchMark](handler)
	return ok && mark.byOwner || handler.TypeName() == kube.RuntimeModule+"/pkg/handler.EnqueueRequestForOwner"
}

// goesByAnyOwner reports whether a call's arguments make a watch follow references to other owners than the controller.
func goesByAnyOwner(e *flow.Called) bool {
	return slices.ContainsFunc(e.Args, func(arg *value.Value) bool {
		if mark, ok := value.FirstMark[*watchMark](arg); ok {
			return mark.byAnyOwner
		}
		return arg.Text == kube.MatchEveryOwner || goesByOwner(arg) && fieldOf(e.Point, arg, "IsController").Truth == value.Zero
	})
}

// nameOf names the function that v is, or else its type. It returns "" if neither is known.
func nameOf(v *value.Value) string {
	if funcs := v.FuncIDs(); len(funcs) == 1 {
		return funcs[0]
	}
	return v.TypeName()
}

func namesOf(values []*value.Value) []string {
	var names []string
	for _, v := range slices.DeleteFunc(slices.Clone(values), (*value.Value).IsZeroConstant) {
		names = append(names, nameOf(v))
	}
	return names
}
