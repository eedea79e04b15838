package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// request makes a library call that talks to the API server or its cache.
func (m *machine) request(c call) ([]*value.Value, bool) {
	switch c.Library.Op {
	case knowledge.Upsert:
		return m.upsert(c)
	case knowledge.Delete:
		return m.delete(c), true
	case knowledge.Apply:
		return m.unknown(c), true
	case knowledge.PatchByName:
		return m.patchByName(c), true
	case knowledge.NewPatcher:
		helper := value.Definite(true).With(c.arg(1).Flags & value.Provenance)
		return c.starting(helper.Marked(&PatchBase{Site: c.site(), Base: m.deepCopy(c, c.object()), Time: m.tick()})), true
	case knowledge.SaveChanges:
		return m.saveChanges(c), true
	case knowledge.Get, knowledge.List:
		if m.findsNothing(c) {
			return m.notFound(c), true
		}
		return c.ending(m.readError(m.readInto(c))), true
	case knowledge.Fetch, knowledge.Browse:
		if m.findsNothing(c) {
			return m.notFound(c), true
		}
		return m.fetch(c), true
	case knowledge.MergeFrom:
		locked := slices.ContainsFunc(c.args[1:], func(option *value.Value) bool {
			return m.walk(option, Near, func(v *value.Value, _ []string) bool { return slices.Contains(v.Types, kube.OptimisticLock) })
		})
		return c.starting(value.Definite(true).Marked(&PatchBase{Site: c.site(), Base: c.arg(0), Locked: locked, Time: m.tick()})), true
	}
	return m.write(c), true
}

func (m *machine) readError(read *model.Read) *value.Value {
	m.noteMayBeMissing(read)
	return &value.Value{Truth: value.Opaque, Test: &value.Test{WhenNonZero: m.establishing(fact.Claim{Kind: missing, Read: read}), WhenZero: m.finding(read), ErrorOf: read}}
}

func (m *machine) newRead(site *model.Site, call knowledge.Call, source knowledge.Source, typeName string) *model.Read {
	m.reads++
	read := &model.Read{Site: site, Call: call, Source: source, Type: typeName, IsWorkload: m.Program.Workloads.Has(typeName), Serial: m.reads}
	read.First, read.Shares = read, source == knowledge.Informer
	read.IsInLoop = innermostLoop(m.top) != nil
	if m.observing() {
		m.latest[typeName] = read
	} else if m.trial.IsTested {
		m.trial.ReadAfterTest = append(m.trial.ReadAfterTest, typeName)
	}
	return read
}

// name notes what the call's key says about which object is read.
func (m *machine) name(c call, read *model.Read) {
	if c.Library.Key == 0 {
		return
	}
	name := c.arg(c.Library.Key)
	read.Spelling = c.Spelling
	if c.Library.Op == knowledge.Get {
		name = name.Child("Name")
	}
	if name.Truth == value.NonZero {
		read.Name = name.Text
	}
	if len(name.Origins) == 1 && name.Origins[0].Path == kube.Name && name.Origins[0].Read.Type == read.Type {
		read.Repeats = name.Origins[0].Read
	}
	for _, o := range slices.Concat(name.Origins, name.Derived) {
		if kube.MayNameAnother(o.Path) {
			read.NamedBy = o.Read
		}
	}
	m.relateToPrimary(read, name)
}

func liveObject(read *model.Read) *value.Value {
	object, origin := value.Unknown(), value.NewVersion(read)
	origin.Shared = read.Shares
	object.Origins = []value.Origin{origin}
	return object
}

func listOf(items *value.Value) *value.Value {
	return value.Unknown().WithChild("Items", value.Unknown().WithChild(kube.Inside, items))
}

// readInto fills the call's object, or list, with what the cluster has.
func (m *machine) readInto(c call) *model.Read {
	object, isList := c.object(), c.Library.ReadsMany()
	typeName := object.TypeName()
	if isList {
		typeName = strings.TrimSuffix(typeName, "List")
	}
	source := m.sourceOf(c, typeName)
	if c.arg(c.Library.Client).Is(value.Rereading) && m.trial != nil {
		source = knowledge.Uncached // it is a later attempt
	}
	if slices.ContainsFunc(object.Types, m.Program.IsUnstructured) && len(object.Types) > 1 {
		source = knowledge.UnknownSource
	}
	read := m.newRead(c.site(), c.Library, source, typeName)
	m.name(c, read)
	read.Shares = source == knowledge.Cached && m.sharesCache(c, m.kindRead(c, typeName))
	read.IsAmbiguous = len(object.Places) > 1
	content := liveObject(read)
	if isList {
		content = listOf(content)
	}
	for _, p := range object.Places {
		if earlier, ok := m.content(p).Live(); ok {
			read.First = earlier.Read.First
		}
		next := content.Clone()
		next.ChangedAt = m.tick()
		m.overwrite(c, p, next)
		if read.IsPrimary && m.isOnPath() {
			m.primaryNames = append(m.primaryNames, m.content(p.At(kube.Name)))
		}
	}
	return read
}

// overwrite puts what the cluster has sent into a place.
func (m *machine) overwrite(c call, p *value.Place, next *value.Value) {
	before := m.content(p)
	m.noteWritten(p)
	m.put(p, next)
	if _, wasLive := before.Live(); wasLive && m.observing() {
		m.emit(&Overwritten{Point: c.at(), Library: c.Library, Place: p, Before: before}, before)
	}
}

// pointerToLive returns a pointer to what a read handed out.
func (m *machine) pointerToLive(read *model.Read) *value.Value {
	p := m.newPlace(liveObject(read))
	p.Object.TypeName = read.Type
	if read.Source == knowledge.Informer {
		p.Object.Informer = read
	}
	return &value.Value{Truth: value.Opaque, Places: []*value.Place{p}, Test: &value.Test{WhenZero: m.establishing(fact.Claim{Kind: missing, Read: read}), WhenNonZero: m.finding(read)}}
}

func (m *machine) fetch(c call) []*value.Value {
	read := m.newRead(c.site(), c.Library, c.Library.Source, c.Type)
	m.name(c, read)
	read.MayBeCopy = m.mayBeOwnLister(c)
	results := c.ending(m.readError(read))
	switch {
	case len(results) == 0:
	case c.Library.Op == knowledge.Fetch:
		results[0] = m.pointerToLive(read)
		if len(results) == 3 {
			results[1].Test = results[0].Test // a store's "exists"
		}
	case read.Source == knowledge.Informer:
		results[0] = m.newList(m.pointerToLive(read))
		results[0].Truth = value.Opaque
	default:
		results[0] = value.PointerTo(m.newPlace(listOf(liveObject(read))))
		results[0].Truth = value.Opaque
	}
	return results
}

// mayBeOwnLister reports whether a lister whose origin is not seen may be a wrapper that the user has written.
func (m *machine) mayBeOwnLister(c call) bool {
	isInWrapper := func(typeName string) bool {
		method, _ := m.Program.Method(typeName, c.Method, false)
		return method.Func == c.fr.fn.ID
	}
	copies := func(typeName string) bool {
		method, _ := m.Program.Method(typeName, c.Method, false)
		fn := m.Program.Own(method.Func)
		return fn != nil && fn.Does&ir.Copies != 0
	}
	candidates := m.Program.Implementers(c.Lister, c.fr.fn.Package)
	return len(c.arg(0).Types) == 0 && slices.ContainsFunc(candidates, copies) && !slices.ContainsFunc(candidates, isInWrapper)
}
