package link

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// copyOption is on the elements of a cache's ByObject. It says whether reads of one kind go without a copy.
type copyOption struct {
	value.TimelessMarker
	model.CopyOption
}

// observeByObject looks at a store in a map, which may be the cache's options for one kind.
func observeByObject(e *flow.StoringElement) {
	if _, isSet := e.Element.Find(kube.NoCopyField); !isSet {
		return
	}
	for _, kind := range e.KindsOf(e.Key) {
		option := model.CopyOption{Kind: kind, IsOff: e.PointsToTrue(e.Element.Child(kube.NoCopyField)) == model.Yes}
		e.Element = e.Element.Marked(&copyOption{CopyOption: option})
	}
}

// readCacheOptions fills in what a manager's options say of its cache, and of its client's use of that.
func readCacheOptions(at flow.Point, options *value.Value, manager *model.Manager) {
	cache := options.Child("Cache")
	manager.CopiesNothing = at.PointsToTrue(cache.Child("Default"+kube.NoCopyField)) == model.Yes
	for _, option := range flow.MarksWithin[*copyOption](at, cache.Child("ByObject")) {
		manager.CopyOptions = append(manager.CopyOptions, option.CopyOption)
	}
	for _, path := range []string{"Cache.ByObject", "Cache.DefaultLabelSelector", "NewCache"} {
		manager.MaySelect = manager.MaySelect || options.At(path).Truth != value.Zero
	}

	// The last two are from before controller-runtime 0.16.
	for _, path := range []string{"Cache.ByObject", "Cache.DefaultNamespaces", "NewCache", "Cache.Namespaces", "Namespace"} {
		manager.MayNarrow = manager.MayNarrow || options.At(path).Truth != value.Zero
	}
	options = withoutLoaded(options)
	manager.MayBypassCache = options.Child("NewClient").Truth != value.Zero
	lists := []*value.Value{options.Child("ClientDisableCacheFor")} // before controller-runtime 0.15
	if reading := at.Contents(options.At("Client.Cache")); reading != nil {
		lists = append(lists, reading.Child("DisableFor"))
		manager.ReadsOwnWrites = at.PointsToTrue(reading.Child("EnableReadYourWritesConsistency")) == model.Yes
		manager.CachesUnstructured = reading.Child("Unstructured").Truth == value.NonZero
	}
	for _, list := range lists {
		manager.MayBypassCache = manager.MayBypassCache || list.Is(value.Open)
		elements := at.Contents(list)
		if elements == nil {
			continue
		}
		for _, kind := range at.KindsOf(elements) {
			if kind.Type == "" {
				manager.MayBypassCache = true
			} else {
				manager.Uncached = append(manager.Uncached, kind)
			}
		}
	}
}

// loaded is on a manager's options that have been filled from a file.
type loaded struct {
	value.Marker
	// before is what they were until then.
	before *value.Value
}

const managerOptions = kube.RuntimeModule + "/pkg/manager.Options"

// observeLoading is told before a call that may fill such options.
func observeLoading(e *flow.Calling) {
	if e.Library.Op == knowledge.Decode && e.Object().TypeName() == managerOptions && len(e.Object().Places) == 1 {
		e.Mark(e.Object().Places[0], &loaded{before: e.Contents(e.Object())})
	}
}

// observeLoaded is for the methods by which controller-runtime did that before 0.18.
func observeLoaded(e *flow.Called) {
	if strings.HasPrefix(e.Func, "("+managerOptions+").AndFrom") {
		give(e, &loaded{before: e.Arg(0)})
	}
}

// withoutLoaded undoes what a file seems to have done to the options that hold Go types and functions, since it can name neither.
func withoutLoaded(options *value.Value) *value.Value {
	from, isLoaded := value.FirstMark[*loaded](options)
	if !isLoaded {
		return options
	}
	for _, field := range []string{"Client", "NewClient", "ClientDisableCacheFor"} {
		if now := options.Child(field); now.Is(value.Open) && (!now.HasFields() || now.Is(value.HandedOut) && !now.Child("Cache").Truth.IsDefinite()) {
			options = options.WithChild(field, from.before.Child(field))
		}
	}
	return options
}
