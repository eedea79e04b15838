package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Map is what each reconciler does with each kind.
type Map struct {
	Reconcilers []*Reconciler `json:"reconcilers"`
}

// Reconciler is one root with a work queue behind it.
type Reconciler struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	pkg  string
	// WatchesAreKnown is set if its set-up code was seen, and names the kind of each watch.
	WatchesAreKnown bool     `json:"watchesAreKnown"`
	Kinds           []*Usage `json:"kinds"`
}

// Usage is what a reconciler does with one kind.
type Usage struct {
	// Kind is "" for all that are chosen at run time.
	Kind  string `json:"kind"`
	Group string `json:"group"`
	// Watches holds "for", "owns" and "watches". Reads holds "cached", "uncached" and "unknown".
	Watches []string `json:"watches"`
	Reads   []string `json:"reads"`
	// Writes holds verbs, such as "update" and "patch status".
	Writes     []string `json:"writes"`
	Finalizers []string `json:"finalizers"`
	IsOwned    bool     `json:"owned"`
	// IsUnwatched is set if it is owned, and a change to one starts no pass.
	IsUnwatched bool `json:"unwatched"`
}

// MapOf returns the map of the reconcilers in the named packages. The outcome must be of a run with Children.
func MapOf(outcome *driver.Outcome, relative func(string) string) *Map {
	m, byRoot := &Map{Reconcilers: []*Reconciler{}}, map[*model.Root]*mapper{}
	for _, root := range outcome.Engine.Roots {
		if root.Role.Reconciles() && outcome.Analysed[root.Site.File] {
			r := &Reconciler{Name: strings.TrimSuffix(root.Site.Func, ".Reconcile"), File: relative(root.Site.File), Line: root.Site.Line, pkg: root.Site.Package, Kinds: []*Usage{}}
			m.Reconcilers, byRoot[root] = append(m.Reconcilers, r), &mapper{r, outcome.Contract(root.Site)}
			byRoot[root].addWatches(outcome.Engine.Link.ControllersOf(root))
		}
	}
	for _, r := range request.All(outcome.Engine) {
		if mapper := byRoot[r.Root]; mapper != nil && !r.IsEvent() {
			mapper.addRequest(r)
		}
	}
	for _, written := range engine.Observers[*children](outcome.Engine) {
		if mapper := byRoot[written.root]; mapper != nil {
			mapper.addOwned(written.types)
		}
	}
	for _, f := range request.Finalizers(outcome.Engine) {
		if mapper := byRoot[f.Root]; mapper != nil {
			include(&mapper.usage(mapper.KindOf(f.Type)).Finalizers, cmp.Or(f.Name, "not a constant"))
		}
	}
	for _, r := range m.Reconcilers {
		for _, u := range r.Kinds {
			u.IsUnwatched = u.IsOwned && len(u.Watches) == 0 && r.WatchesAreKnown && u.Kind != ""
		}
	}
	slices.SortStableFunc(m.Reconcilers, func(a, b *Reconciler) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return m
}

// Only returns the map of the reconcilers that have a name, or else are for a kind of that name.
func (m *Map) Only(name string) (*Map, error) {
	isNamed := func(r *Reconciler) bool {
		_, inPackage, _ := strings.Cut(r.Name, ".")
		endsIn := func(full string) bool {
			return strings.HasSuffix(strings.ToLower("/"+full), strings.ToLower("/"+strings.TrimPrefix(name, "./")))
		}
		return slices.ContainsFunc([]string{r.Name, inPackage, r.pkg, r.pkg + "." + inPackage}, endsIn)
	}
	isForKind := func(r *Reconciler) bool {
		return slices.ContainsFunc(r.Kinds, func(u *Usage) bool { return strings.EqualFold(u.Kind, name) && slices.Contains(u.Watches, "for") })
	}
	for _, fits := range []func(*Reconciler) bool{isNamed, isForKind} {
		if found := slices.DeleteFunc(slices.Clone(m.Reconcilers), func(r *Reconciler) bool { return !fits(r) }); len(found) > 0 {
			return &Map{found}, nil
		}
	}
	var names []string
	for _, r := range m.Reconcilers {
		include(&names, r.Name)
	}
	return nil, fmt.Errorf("no reconciler is named %q, or is for that kind; there are: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
}

type mapper struct {
	*Reconciler
	*contract.Contract
}

func (m *mapper) usage(kind contract.Kind) *Usage {
	if strings.HasPrefix(kind.Name, "Unstructured") || strings.HasPrefix(kind.Name, "PartialObjectMetadata") {
		kind = contract.Kind{}
	}
	i := slices.IndexFunc(m.Kinds, func(u *Usage) bool { return u.Kind == kind.Name && u.Group == kind.Group })
	if i < 0 {
		i, m.Kinds = len(m.Kinds), append(m.Kinds, &Usage{Kind: kind.Name, Group: kind.Group, Watches: []string{}, Reads: []string{}, Writes: []string{}, Finalizers: []string{}})
	}
	return m.Kinds[i]
}

func include(list *[]string, word string) {
	if !slices.Contains(*list, word) {
		*list = append(*list, word)
	}
}

func (m *mapper) addWatches(controllers []*model.Controller) {
	m.WatchesAreKnown = len(controllers) > 0
	for _, controller := range controllers {
		m.WatchesAreKnown = m.WatchesAreKnown && len(controller.Watches) > 0 && !controller.MayWatchMore
		for _, watch := range controller.Watches {
			if !watch.IsChannel {
				u := m.usage(m.KindOf(watch.Type))
				include(&u.Watches, watch.Verb)
				u.IsOwned, m.WatchesAreKnown = u.IsOwned || watch.Verb == "owns", m.WatchesAreKnown && u.Kind != ""
			}
		}
	}
}

func (m *mapper) addOwned(types []string) {
	for _, child := range types {
		m.usage(m.KindOf(child)).IsOwned = true
	}
}

func (m *mapper) addRequest(r *request.Request) {
	// The primary's own children only count where they are written.
	if !r.IsOfPrimary {
		m.addOwned(r.Owned)
	}
	if r.IsReference() || r.Call.Verb == knowledge.Unspecified {
		return
	}
	u := m.usage(r.Kind(m.Contract))
	if r.Call.Reads() {
		include(&u.Reads, map[model.Answer]string{model.Yes: "cached", model.No: "uncached", model.Unknown: "unknown"}[r.Cached])
	}
	if r.Call.Op == knowledge.Upsert {
		include(&u.Writes, "create")
	}
	if verb := r.Call.Verb; verb != "get" && verb != "list" && verb != "watch" {
		include(&u.Writes, strings.TrimSpace(verb+" "+r.Subresource))
	}
}
