package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// apiCall makes a library call that talks to the API server or its cache.
func (m *machine) apiCall(c call) []*value {
	switch c.Library.Op {
	case kube.Delete:
		m.observeAction(c.object().typeName())
		return m.pure(c)
	case kube.Get, kube.List:
		if c.Library.Op == kube.List {
			m.observeSent(c)
		}
		read := m.readInto(c, c.Library.Op == kube.List)
		return c.ending(readError(read))
	case kube.Fetch, kube.Browse:
		return m.fetch(c)
	case kube.MergeFrom:
		locked := slices.ContainsFunc(c.args[1:], func(option *value) bool {
			return m.walk(option, 1, func(v *value, _ []string) bool { return slices.Contains(v.types, kube.OptimisticLock) })
		})
		return c.starting(definite(true).marked(&patchBase{site: c.site(), base: c.arg(0), locked: locked, time: m.tick()}))
	case kube.AlsoRefresh:
		return c.starting(definite(true).marked(&refreshes{c.arg(0)}))
	}
	return m.write(c)
}

func readError(read *model.Read) *value {
	return &value{truth: isOpaque, test: &test{whenNonZero: []guard{{kind: missing, read: read}}}}
}

func (m *machine) newRead(site *model.Site, call kube.Call, source kube.Source, typeName string) *model.Read {
	m.reads++
	read := &model.Read{Site: site, Call: call, Source: source, Type: typeName, Serial: m.reads}
	read.First = read
	return read
}

func liveObject(read *model.Read) *value {
	object := opaque()
	object.origins = []origin{{version: &version{read}, shared: read.Source == kube.Informer}}
	return object
}

func listOf(items *value) *value {
	return opaque().withChild("Items", opaque().withChild(kube.Inside, items))
}

// sourceOf decides where a controller-runtime client reads the named type from.
func (m *machine) sourceOf(c call, typeName string) kube.Source {
	client, source := c.arg(c.Library.Client), c.Library.Source
	switch {
	case source == kube.Uncached, client.is(directClient), c.Library.Helper && client.is(withReader):
		return kube.Uncached
	case source == kube.Cached, client.is(cacheReader):
		return kube.Cached
	case source != kube.Injected && !client.is(cachedClient):
		return kube.UnknownSource
	case kube.IsUnstructured(typeName), m.uncached[typeName]:
		return kube.Uncached
	}
	return kube.Cached
}

// readInto fills the call's object, or list, with what the cluster has.
func (m *machine) readInto(c call, isList bool) *model.Read {
	object := c.object()
	typeName := object.typeName()
	if isList {
		typeName = strings.TrimSuffix(typeName, "List")
	}
	source := m.sourceOf(c, typeName)
	if slices.ContainsFunc(object.types, kube.IsUnstructured) && len(object.types) > 1 {
		source = kube.UnknownSource
	}
	read := m.newRead(c.site(), c.Library, source, typeName)
	content := liveObject(read)
	if isList {
		content = listOf(content)
	}
	for _, p := range object.places {
		next := content.clone()
		next.changedAt = m.tick()
		if earlier, ok := m.content(p).live(); ok {
			read.First = earlier.read.First
			next.marks = m.erasures(c, m.content(p), func(string) bool { return true })
		}
		m.put(p, next)
	}
	return read
}

// pointerToLive returns a pointer to what a read handed out.
func (m *machine) pointerToLive(read *model.Read) *value {
	p := m.newPlace(liveObject(read))
	p.object.typeName = read.Type
	if read.Source == kube.Informer {
		p.object.shared = read
	}
	pointer := pointerTo(p)
	pointer.truth = isOpaque
	pointer.test = &test{whenZero: []guard{{kind: missing, read: read}}}
	return pointer
}

func (m *machine) fetch(c call) []*value {
	read := m.newRead(c.site(), c.Library, c.Library.Source, c.Type)
	results := c.ending(readError(read))
	switch {
	case len(results) == 0:
	case c.Library.Op == kube.Fetch:
		results[0] = m.pointerToLive(read)
		if len(results) == 3 {
			results[1].test = results[0].test // a store's "exists"
		}
	case read.Source == kube.Informer:
		results[0] = m.newList(m.pointerToLive(read))
		results[0].truth = isOpaque
	default:
		results[0] = pointerTo(m.newPlace(listOf(liveObject(read))))
		results[0].truth = isOpaque
	}
	return results
}
