package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// request makes a library call that talks to the API server or its cache.
func (m *machine) request(c call) ([]*Value, bool) {
	switch c.Library.Op {
	case knowledge.Upsert:
		return m.upsert(c)
	case knowledge.Delete:
		m.takeStep(c)
		return m.pure(c), true
	case knowledge.Apply:
		return m.unknown(c), true
	case knowledge.PatchByName:
		return m.patchByName(c), true
	case knowledge.NewPatcher:
		helper := definite(true).with(c.arg(1).flags & provenance)
		return c.starting(helper.Marked(&PatchBase{Site: c.site(), Base: m.deepCopy(c, c.object()), Time: m.tick()})), true
	case knowledge.SaveChanges:
		return m.saveChanges(c), true
	case knowledge.Get, knowledge.List:
		return c.ending(m.readError(m.readInto(c))), true
	case knowledge.Fetch, knowledge.Browse:
		return m.fetch(c), true
	case knowledge.MergeFrom:
		locked := slices.ContainsFunc(c.args[1:], func(option *Value) bool {
			return m.walk(option, Near, func(v *Value, _ []string) bool { return slices.Contains(v.types, kube.OptimisticLock) })
		})
		return c.starting(definite(true).Marked(&PatchBase{Site: c.site(), Base: c.arg(0), Locked: locked, Time: m.tick()})), true
	}
	return m.write(c), true
}

func (m *machine) readError(read *model.Read) *Value {
	return &Value{truth: Opaque, test: &test{whenNonZero: m.gaining(claim{kind: missing, read: read}), whenZero: m.finding(read), errorOf: read}}
}

func (m *machine) newRead(site *model.Site, call knowledge.Call, source knowledge.Source, typeName string) *model.Read {
	m.reads++
	read := &model.Read{Site: site, Call: call, Source: source, Type: typeName, Serial: m.reads}
	if read.First, read.Shares = read, source == knowledge.Informer; m.observing() {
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
	if name.truth == NonZero {
		read.Name = name.text
	}
	if len(name.origins) == 1 && name.origins[0].Path == kube.Name && name.origins[0].Read.Type == read.Type {
		read.Repeats = name.origins[0].Read
	}
	for _, o := range slices.Concat(name.origins, name.derived) {
		if kube.MayNameAnother(o.Path) {
			read.NamedBy = o.Read
		}
	}
	m.relateToPrimary(read, name)
}

func liveObject(read *model.Read) *Value {
	object, origin := opaque(), newVersion(read)
	origin.Shared = read.Shares
	object.origins = []Origin{origin}
	return object
}

func listOf(items *Value) *Value {
	return opaque().withChild("Items", opaque().withChild(kube.Inside, items))
}

// readInto fills the call's object, or list, with what the cluster has.
func (m *machine) readInto(c call) *model.Read {
	object, isList := c.object(), c.Library.ReadsMany()
	typeName := object.TypeName()
	if isList {
		typeName = strings.TrimSuffix(typeName, "List")
	}
	source := m.sourceOf(c, typeName)
	if c.arg(c.Library.Client).is(rereading) && m.trial != nil {
		source = knowledge.Uncached // it is a later attempt
	}
	if slices.ContainsFunc(object.types, kube.IsUnstructured) && len(object.types) > 1 {
		source = knowledge.UnknownSource
	}
	read := m.newRead(c.site(), c.Library, source, typeName)
	m.name(c, read)
	read.Shares = source == knowledge.Cached && slices.ContainsFunc(c.args, func(option *Value) bool { return option.TypeName() == kube.NoDeepCopy })
	content := liveObject(read)
	if isList {
		content = listOf(content)
	}
	for _, p := range object.places {
		if earlier, ok := m.content(p).Live(); ok {
			read.First = earlier.Read.First
		}
		next := content.clone()
		next.changedAt = m.tick()
		m.overwrite(c, p, next)
	}
	return read
}

// overwrite puts what the cluster has sent into a place.
func (m *machine) overwrite(c call, p *Place, next *Value) {
	before := m.content(p)
	m.noteWritten(p)
	m.put(p, next)
	if _, wasLive := before.Live(); wasLive && m.observing() {
		m.emit(&Overwritten{Point: c.at(), Library: c.Library, Place: p, Before: before}, before)
	}
}

// pointerToLive returns a pointer to what a read handed out.
func (m *machine) pointerToLive(read *model.Read) *Value {
	p := m.newPlace(liveObject(read))
	p.object.typeName = read.Type
	if read.Source == knowledge.Informer {
		p.object.informer = read
	}
	return &Value{truth: Opaque, places: []*Place{p}, test: &test{whenZero: m.gaining(claim{kind: missing, read: read}), whenNonZero: m.finding(read)}}
}

func (m *machine) fetch(c call) []*Value {
	read := m.newRead(c.site(), c.Library, c.Library.Source, c.Type)
	m.name(c, read)
	read.MayBeCopy = m.mayBeOwnLister(c)
	results := c.ending(m.readError(read))
	switch {
	case len(results) == 0:
	case c.Library.Op == knowledge.Fetch:
		results[0] = m.pointerToLive(read)
		if len(results) == 3 {
			results[1].test = results[0].test // a store's "exists"
		}
	case read.Source == knowledge.Informer:
		results[0] = m.newList(m.pointerToLive(read))
		results[0].truth = Opaque
	default:
		results[0] = pointerTo(m.newPlace(listOf(liveObject(read))))
		results[0].truth = Opaque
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
	return len(c.arg(0).types) == 0 && slices.ContainsFunc(candidates, copies) && !slices.ContainsFunc(candidates, isInWrapper)
}
