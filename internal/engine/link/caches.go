package link

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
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

	manager.MayBypassCache = options.Child("NewClient").Truth != value.Zero
	lists := []*value.Value{options.Child("ClientDisableCacheFor")} // before controller-runtime 0.15
	if reading := at.Contents(options.At("Client.Cache")); reading != nil {
		lists = append(lists, reading.Child("DisableFor"))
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
