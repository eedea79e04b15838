// Package link finds what main and the set-up code decide: each manager's cache options and
// scheme, which client and implementation is in which field, watches, predicates and indexes.
//
// It runs that code in the interpreter, as an observer like any rule's.
package link

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Result is what the set-up code decides.
type Result struct {
	Slots       map[string]*flow.Slot
	Managers    []*model.Manager
	Controllers []*model.Controller
	Indexes     []*model.Index
	// DeleteHandlers holds those of client-go's informers.
	DeleteHandlers []model.DeleteHandler
	// Registrations leaves out those that no set-up code is seen to make.
	Registrations []*model.Registration
	// HandOvers lists the calls that give the operator's rights to code that is not seen.
	HandOvers []model.Doubt
	// Doubts lists where a limit kept set-up code from being seen.
	Doubts []model.Doubt

	program *program.Program
	// listed holds the types in lists of uncached ones, by the package that has the list.
	listed     map[string][]string
	configured []string
	// commands holds the packages that have a main function.
	commands []string
	makers   []maker
	// withForeignManager holds the packages that may make one for another cluster.
	withForeignManager []string
	// running holds the controllers that lead to each Reconcile function, by its ID.
	running  map[string][]*model.Controller
	handlers map[*program.Func]entry
	// wrapped holds the IDs of the Reconcile functions whose reconciler is given to a wrapper anywhere.
	wrapped map[string]bool

	syncFunctions, sharedWorkers map[*program.Func]bool
	// wirings is by slot, and held holds the instances that each controller's reconciler leads to.
	wirings map[string][]wiring
	held    map[*model.Controller]map[*value.Object]bool
}

type linker struct {
	*Result
	schemes      map[schemeOrigin]*schemeMark
	globalScheme *model.Scheme
	ownClients   map[model.Pos]bool
	configs      map[*model.Manager][]*configMark
	// electsByDefault is by the ID of a root.
	electsByDefault map[string]bool
	// isDead is set while a function is run that nothing uses.
	isDead bool
}

// Link runs a program's set-up code. uncached lists types that bypass every cache.
func Link(p *program.Program, uncached []string) *Result {
	result := &Result{
		Slots: map[string]*flow.Slot{}, program: p, listed: map[string][]string{}, configured: uncached,
		handlers: map[*program.Func]entry{}, wrapped: map[string]bool{},
		syncFunctions: map[*program.Func]bool{}, sharedWorkers: map[*program.Func]bool{},
		wirings: map[string][]wiring{}, held: map[*model.Controller]map[*value.Object]bool{},
	}
	l := &linker{Result: result, schemes: map[schemeOrigin]*schemeMark{}, globalScheme: &model.Scheme{}, ownClients: map[model.Pos]bool{}}
	l.configs, l.electsByDefault = map[*model.Manager][]*configMark{}, map[string]bool{}
	visited := map[*program.Func]bool{}
	// A function is best seen from its outermost caller, which knows its arguments.
	for _, isDue := range []func(*program.Func) bool{
		func(fn *program.Func) bool { return fn.Initialises },
		isMain,
		func(fn *program.Func) bool { return !fn.Called },
		func(fn *program.Func) bool { return !fn.CalledNearby },
		// What is left lies past a limit, or behind a call that could not be followed.
		func(fn *program.Func) bool { return fn.Effects&ir.SetsUp != 0 },
	} {
		for _, fn := range p.Funcs {
			isSetUp := fn.Does&ir.Wires != 0 && fn.Func.Role == model.Library && (fn.File != "" || fn.Initialises)
			if !isDue(fn) || visited[fn] || !isSetUp {
				continue
			}
			l.isDead = fn.IsUnused()
			trace := flow.Run(fn, flow.Options{Program: p, Links: &flow.Links{Slots: l.Slots}, Observers: []flow.Observer{l}, SetUpOnly: true})
			if trace.Faults[0] != nil {
				panic(trace.Faults[0])
			}
			for seen := range trace.Visited {
				visited[seen] = true
			}
			l.Doubts = append(l.Doubts, trace.Limits...)
		}
	}
	l.assignRoles()
	l.findSyncFunctions()
	l.keepMixedWirings()
	l.findMakers()
	l.findForeignManagers()
	l.findUnseenWrappers()
	for _, fn := range p.Funcs {
		if isMain(fn) {
			result.commands = append(result.commands, fn.Package)
		}
	}
	result.running = map[string][]*model.Controller{}
	for _, controller := range result.Controllers {
		for id := range controller.Wrapped {
			result.running[id] = append(result.running[id], controller)
		}
	}
	return result
}

func isMain(fn *program.Func) bool { return fn.ID == fn.Package+".main" }

// For returns what applies to a root. A module may have several binaries, which share no manager.
func (r *Result) For(root *program.Func) *flow.Links {
	pkg, links := root.Package, &flow.Links{Slots: r.Slots, Controllers: r.running[root.ID], Managers: r.ManagersOf(root.Package)}
	links.OwnSlots = r.ownSlots(root)
	links.ClientsAreOwn, links.ClientsAreManagers = r.provenance(pkg)
	links.HasUnseenWrapper, links.WrapperMayRequeue = r.HasUnseenWrapper(root.ID), r.wrapperMayRequeue(root)
	for lister, types := range r.listed {
		if r.program.LinksTogether(pkg, lister) {
			links.LooselyUncached = append(links.LooselyUncached, types...)
		}
	}
	links.LooselyUncached = slices.DeleteFunc(links.LooselyUncached, func(typeName string) bool {
		isOwn := func(m *model.Manager) bool { return slices.Contains(m.Uncached, model.Kind{Type: typeName}) }
		return kube.IsUntyped(typeName) || slices.ContainsFunc(links.Managers, isOwn)
	})
	links.Uncached = r.configured
	return links
}

// ManagersOf returns the managers of the binaries that have a package.
func (r *Result) ManagersOf(pkg string) []*model.Manager {
	return slices.DeleteFunc(slices.Clone(r.Managers), func(m *model.Manager) bool { return !r.program.LinksTogether(pkg, m.Site.Path()[0].Package) })
}

// RunningManagersOf is ManagersOf for the binaries that have a main, and so show all of their set-up.
func (r *Result) RunningManagersOf(pkg string) []*model.Manager {
	return slices.DeleteFunc(r.ManagersOf(pkg), func(m *model.Manager) bool {
		return !slices.ContainsFunc(r.commands, func(main string) bool { return r.program.LinksTogether(main, m.Site.Path()[0].Package) })
	})
}

// LimitsOf returns where a limit kept set-up code from being seen, in the binaries that have a package.
func (r *Result) LimitsOf(pkg string) []model.Doubt {
	return slices.DeleteFunc(slices.Clone(r.Doubts), func(d model.Doubt) bool { return !r.program.LinksTogether(pkg, d.Site.Path()[0].Package) })
}

// ControllersOf returns those that run a root.
func (r *Result) ControllersOf(root *model.Root) []*model.Controller { return r.running[root.ID] }

// HasUnseenWrapper reports whether a Reconcile function is given to a wrapper, by code that is not seen to set a controller up.
func (r *Result) HasUnseenWrapper(id string) bool { return len(r.running[id]) == 0 && r.wrapped[id] }

// IsRegistered reports whether a library is given the function, or a controller a wrapper around it.
func (r *Result) IsRegistered(fn *program.Func) bool {
	_, isHandler := r.handlers[fn]
	return isHandler || len(r.running[fn.ID]) > 0
}

// UncachedTypes returns the types that set-up code keeps out of some cache.
func (r *Result) UncachedTypes() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(r.listed))...))))
}

func (l *linker) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Wiring:
		l.wire(e)
	case *flow.StoringElement:
		observeByObject(e)
	case *flow.Calling:
		observeLoading(e)
	case *flow.Called:
		observeLoaded(e)
		l.observeManager(e)
		l.observeScheme(e)
		l.observeClient(e)
		l.observeController(e)
		l.observeInformer(e)
		if e.Library.Handler != knowledge.NoHandler {
			l.observeHandler(e)
		}
	}
}

func (l *linker) wire(e *flow.Wiring) {
	if kube.ListsUncachedTypes(e.Slot) {
		pkg := e.Root().Site.Package
		l.listed[pkg] = append(l.listed[pkg], typesIn(e.Point, e.Value)...)
		return
	}
	if l.Slots[e.Slot] == nil {
		l.Slots[e.Slot] = &flow.Slot{}
	}
	l.Slots[e.Slot].Add(e.Value, l.isDead)
	noteKept(e.Value)
	l.noteInstance(e)
}

// typesIn returns the types of a list's elements.
func typesIn(at flow.Point, list *value.Value) []string {
	if list == nil || at.Contents(list) == nil {
		return nil
	}
	return at.Contents(list).Types
}

// give puts a mark on a call's first result.
func give(e *flow.Called, mark value.Mark) {
	if len(e.Results) > 0 {
		e.Results[0] = e.Results[0].Marked(mark)
	}
}
