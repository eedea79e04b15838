package link

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

type schemeMark struct {
	flow.TimelessMarker
	*model.Scheme
}

func (l *linker) observeManager(e *flow.Called) {
	switch e.Library.Op {
	case knowledge.NewManager:
		give(e, &flow.Managed{Manager: l.newManager(e)})
	case knowledge.NewScheme:
		give(e, &schemeMark{Scheme: &model.Scheme{Site: e.Site()}})
	case knowledge.ManagerScheme:
		if manager := managerOf(e.Arg(0)); manager != nil && manager.Scheme != nil {
			give(e, &schemeMark{Scheme: manager.Scheme})
		}
	case knowledge.AddToScheme:
		l.register(e)
	case knowledge.IndexField:
		index := &model.Index{Site: e.Site(), Manager: managerOf(e.Arg(0)), Type: e.Object().TypeName(), Field: e.Arg(e.Library.Key).Text()}
		l.Indexes = append(l.Indexes, index)
	case knowledge.Unknown:
		for _, arg := range e.Args {
			if mark, ok := flow.FirstMark[*schemeMark](arg); ok {
				mark.Escapes = true
			} else if scheme := l.schemes[arg.Text()]; scheme != nil {
				scheme.Escapes = true
			}
		}
	}
}

func managerOf(v *flow.Value) *model.Manager {
	if managed := slices.Collect(flow.MarksOf[*flow.Managed](v)); len(managed) == 1 {
		return managed[0].Manager
	}
	return nil
}

func (l *linker) newManager(e *flow.Called) *model.Manager {
	options := e.Object()
	manager := &model.Manager{
		Site: e.Site(), Scheme: l.schemeOf(e.Point, options.Child("Scheme")),
		Uncached: typesIn(e.Point, options.Child("ClientDisableCacheFor")), // before controller-runtime 0.15
	}
	if cache := e.Contents(options.At("Client.Cache")); cache != nil {
		manager.Uncached = slices.Concat(manager.Uncached, typesIn(e.Point, cache.Child("DisableFor")))
		manager.CachesUnstructured = cache.Child("Unstructured").Truth() == flow.NonZero
	}
	l.Managers = append(l.Managers, manager)
	return manager
}

// schemeOf returns the scheme that v is, or nil if that is unknown.
func (l *linker) schemeOf(at flow.Point, v *flow.Value) *model.Scheme {
	if mark, ok := flow.FirstMark[*schemeMark](v); ok {
		return mark.Scheme
	}
	// A package-level variable that nothing has set goes by its name.
	if name := v.Text(); name != "" && l.schemes[name] == nil {
		l.schemes[name] = &model.Scheme{Site: at.Site()}
	}
	return l.schemes[v.Text()]
}

func (l *linker) register(e *flow.Called) {
	scheme := l.schemeOf(e.Point, e.Object())
	switch pkg := program.PackageOf(e.Func); {
	case scheme == nil:
	case e.Library.Object > 0:
		scheme.Escapes = true // a builder's method, which may hold any package's types
	case !slices.Contains(scheme.Packages, pkg):
		scheme.Packages = append(scheme.Packages, pkg)
	}
}
