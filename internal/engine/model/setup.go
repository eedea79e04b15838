package model

import "slices"

// Manager is a controller-runtime manager, as set-up code makes it.
type Manager struct {
	Site *Site
	// Uncached holds the kinds that its client reads from the API server.
	Uncached []Kind
	// CopiesNothing is set if its cache hands out its own objects, unless CopyOptions says otherwise for a kind.
	CopiesNothing bool
	CopyOptions   []CopyOption
	// MaySelect is set if its cache may hold only the objects with certain labels.
	MaySelect bool
	// MayNarrow is set if its cache may hold only some namespaces.
	MayNarrow bool
	// ReadsOwnWrites is set if its client waits for the cache, and so starts an informer for each kind that it is used for.
	ReadsOwnWrites bool
	// IsForeign is set if it may be for another cluster: its config is built by hand, or is from a kubeconfig that another manager does not use.
	IsForeign bool
	// IsDry is set if its client only makes dry runs.
	IsDry bool
	// CachesUnstructured is set if its client reads unstructured objects from the cache too.
	CachesUnstructured bool
	// MayBypassCache is set if it may read further types from the API server, because some of its options are unknown.
	MayBypassCache bool
	// Elects says whether it takes part in a leader election with a Lease. It is Unknown if a flag decides.
	Elects Answer
	// ElectsByDefault is set if such a flag is on unless it is given.
	ElectsByDefault bool
	// Scheme is nil if its origin is unknown.
	Scheme *Scheme
	// HandedTo holds the packages of the unseen functions that it, or a client of its own, is given to.
	HandedTo []string
}

// CopyOption says whether a cache's deep copy is off for one kind.
type CopyOption struct {
	Kind  Kind
	IsOff bool
}

// Shares reports whether its cache is known to hand out its own objects of a kind.
func (m *Manager) Shares(kind Kind) bool {
	for _, option := range m.CopyOptions {
		if is := kind.Is(option.Kind); is != No {
			return is == Yes && option.IsOff
		}
	}
	return m.CopiesNothing
}

// Scheme is a runtime.Scheme.
type Scheme struct {
	// Site is where it is made. It is nil for client-go's global one.
	Site *Site
	// Escapes is set if it went to code that cannot be seen.
	Escapes bool
}

// Registration is a call that adds types to a scheme.
type Registration struct {
	Site *Site
	// Scheme is nil if it is unknown.
	Scheme *Scheme
	// Package is the one whose AddToScheme, or the like, is called. If that is "", the call names Types.
	Package string
	Types   []string
	// Group and Version are theirs, or "" if they are not constants.
	Group, Version string
}

// Controller is a reconciler with what it watches.
type Controller struct {
	Site *Site
	// Manager is nil, and Reconciler "", if unknown. That is a type's name, or a function's ID.
	Manager    *Manager
	Reconciler string
	// Wrapped holds the IDs of the user's Reconcile functions that it leads to, its own included.
	// Each has whether a wrapper on the way tells a Conflict apart.
	Wrapped map[string]Answer
	Watches []*Watch
	// Conditions counts the branches, on anything but an error, that can keep set-up code from making it.
	Conditions int
	// MayWatchMore is set if it is kept, or handed to code that is not seen, so that watches can be added later.
	MayWatchMore bool
	Filters      []Filter
	// Predicates filter the events of all its watches. DropsDeletes is set if one is seen to let no deletion through.
	Predicates   []string
	DropsDeletes bool
}

// Watch is a controller's watch of one type.
type Watch struct {
	Site *Site
	// Verb is "for", "owns" or "watches". One whose handler goes by the owner is "owns".
	Verb string
	// IsOwn is set if it is known to be of the operator's own cluster, and IsChannel if it is of no cluster.
	IsOwn, IsChannel bool
	// Conditions is as for a controller.
	Conditions int
	// IsRaw is set if it is given as a source, to which the controller's own predicates do not apply.
	IsRaw   bool
	Filters []Filter
	// IsForAnyOwner is set if it goes by every owner reference, and not only by that to a controller.
	IsForAnyOwner bool
	// DropsDeletes is set if a predicate is seen to let no deletion through.
	DropsDeletes bool
	// Type is "" if unknown, and so is each of Predicates.
	Type       string
	Predicates []string
}

// Index is a field index of a cache. Type and Field are "" if unknown.
type Index struct {
	Site        *Site
	Manager     *Manager
	Type, Field string
	// Conditions is as for a controller.
	Conditions int
	// IsForwarded is set if a wrapper around a cache passes on what its own IndexField is given.
	IsForwarded bool
}

// DeleteHandler is a function that a client-go informer calls when an object of one type is gone.
type DeleteHandler struct {
	Site *Site
	Type string
}

// Changes is a set of the ways in which an object can change.
type Changes uint8

// The members of that.
const (
	NewGeneration Changes = 1 << iota
	NewLabels
	NewAnnotations
)

// Filter is what one predicate is shown to ask of an update.
type Filter struct {
	// Site is the call that gives it to a watch or a controller, or to an option of that.
	Site *Site
	// Needs holds the changes of which the update must have one. It is empty if nothing is shown.
	Needs Changes
	// PassesNone is set if it says no to every update.
	PassesNone bool
}

// FiltersOf returns all that the events of one of the controller's watches have to pass.
func (c *Controller) FiltersOf(w *Watch) []Filter {
	if w.IsRaw {
		return w.Filters
	}
	return slices.Concat(w.Filters, c.Filters)
}
