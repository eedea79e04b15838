package model

// Manager is a controller-runtime manager, as set-up code makes it.
type Manager struct {
	Site *Site
	// Uncached holds the types that its client reads from the API server.
	Uncached []string
	// CachesUnstructured is set if its client reads unstructured objects from the cache too.
	CachesUnstructured bool
	// Scheme is nil if its origin is unknown, or if the manager has client-go's own.
	Scheme *Scheme
}

// Scheme is a runtime.Scheme.
type Scheme struct {
	Site *Site
	// Packages are those whose AddToScheme it was given to.
	Packages []string
	// Escapes is set if it also went to code that cannot be seen.
	Escapes bool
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
	// Predicates filter the events of all its watches.
	Predicates []string
}

// Watch is a controller's watch of one type.
type Watch struct {
	Site *Site
	// Verb is "for", "owns" or "watches".
	Verb string
	// Type is "" if unknown, and so is each of Predicates.
	Type       string
	Predicates []string
}

// Index is a field index of a cache. Type and Field are "" if unknown.
type Index struct {
	Site        *Site
	Manager     *Manager
	Type, Field string
}
