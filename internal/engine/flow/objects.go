package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// objectCall makes a library call that looks at or changes an object in memory.
func (m *machine) objectCall(c call) []*Value {
	object, path := c.object(), c.Library.Field
	// Behind an interface, only the place shows that this is the metadata itself.
	onMeta := c.Library.OnMeta || len(object.places) > 0 && object.places[0].step == kube.Meta
	if path != "" && !onMeta {
		path = kube.Join(kube.Meta, path)
	}
	switch c.Library.Op {
	case knowledge.GetField:
		if kube.IsUnstructured(object.TypeName()) {
			return c.starting(m.detach(m.loadAll(object, path, true), copies{}))
		}
		part, _ := kube.PartAt(kube.Join(kube.Meta, c.Library.Field))
		return c.starting(asMapIf(part.Path != "" && part.IsMap(), m.loadAll(object, path, true)))
	case knowledge.KeyOf:
		key := m.pure(c)[0]
		key.flags |= m.loadAll(object, kube.Name, false).naming()
		return c.starting(key)
	case knowledge.SetField:
		m.store(c.at(), object, path, c.arg(1))
	case knowledge.SetKey:
		m.storeElement(StoringElement{Point: c.at(), Map: m.mapAt(object, path), Key: c.arg(1), Element: c.arg(2), Makes: true})
	case knowledge.CopyMap:
		m.storeElement(StoringElement{Point: c.at(), Map: object, Key: zero, Element: m.anyElement(c.arg(1)), From: c.arg(1)})
	case knowledge.PruneMap:
		m.storeElement(StoringElement{Point: c.at(), Map: object, Key: zero, Element: zero, Deletes: true})
	case knowledge.CloneMap:
		return c.starting(m.cloneMap(c))
	case knowledge.Change:
		m.changeWithin(c, addressOf(object, path))
	case knowledge.DeepCopy:
		return c.starting(m.deepCopy(c, object))
	case knowledge.DeepCopyInto:
		m.store(c.at(), object, "", m.detach(m.loadAll(c.arg(0), "", false), copies{}))
	case knowledge.ToUnstructured:
		return m.toUnstructured(c)
	case knowledge.FromUnstructured:
		return m.fromUnstructured(c)
	case knowledge.AddFinalizer, knowledge.RemoveFinalizer, knowledge.HasFinalizer, knowledge.Contains:
		return c.starting(m.finalizerCall(c))
	case knowledge.IsZero:
		return c.starting(m.isZeroValue(object))
	case knowledge.Sort:
		m.sort(c)
	case knowledge.MapKeys:
		keys := m.newList(m.lookup(object, false, false))
		keys.truth, keys.flags, keys.derived = Opaque, iterator, m.inputs(object)
		return c.starting(keys)
	default:
		return m.pure(c)
	}
	return c.ending(opaque())
}

func (m *machine) toUnstructured(c call) []*Value {
	results := m.pure(c)
	for _, p := range c.object().places {
		// A lister whose results have no type is a dynamic informer's.
		if read := p.object.informer; read != nil && read.Call.Reads() && c.object().TypeName() == "" && len(results) > 0 {
			results[0] = m.loadAll(c.object(), kube.Content, true)
		}
	}
	return results
}

// mapAt returns the map at path, making one if it is nil.
func (m *machine) mapAt(object *Value, path string) *Value {
	for _, p := range object.places {
		if content := m.content(p.At(path)); content == nil || content.truth == Zero {
			m.put(p.At(path), m.newList(nil))
		}
	}
	return m.loadAll(object, path, true)
}

// anyElement returns an element that stands for all of a map's.
func (m *machine) anyElement(from *Value) *Value {
	element := m.lookup(from, false, false)
	element.derived = joinTaints(element.derived, m.inputs(from))
	return element
}

// cloneMap returns a new map with the keys of all the call's operands.
func (m *machine) cloneMap(c call) *Value {
	var elements *Value
	var inputs []Origin
	for _, arg := range c.args {
		elements, inputs = m.join(elements, m.anyElement(arg)), joinTaints(inputs, m.inputs(arg))
	}
	cloned := m.newList(elements)
	cloned.truth, cloned.derived = Opaque, inputs
	if original := c.arg(0); c.Library.KeepsNil && original.is(apiMap) {
		cloned.flags, cloned.test = apiMap, &test{of: original, isClone: true}
	}
	return cloned
}

// changeWithin records a certain change of unknown extent.
func (m *machine) changeWithin(c call, target *Value) {
	m.mutating(c.at(), target)
	for _, p := range target.places {
		content := m.content(p)
		if _, isWhole := content.Live(); content != nil && (!content.is(open) || m.isOnPath() && !isWhole) {
			content = content.with(open)
			content.truth, content.term, content.exact = Opaque, nil, nil
			m.noteWritten(p)
			m.put(p, content)
		}
		// A whole object as the target leaves the changed part unknown.
		if _, whole := content.Live(); whole {
			m.put(p, content.with(handedOut))
			m.noteChange(c.at(), p, Possible)
		} else {
			m.noteChange(c.at(), p, Certain)
		}
	}
}

func (m *machine) sort(c call) {
	m.mutating(c.at(), c.object())
	for _, p := range c.object().places {
		if m.content(p) != nil {
			m.noteChange(c.at(), p, Possible)
		}
	}
}

func (m *machine) isZeroValue(v *Value) *Value {
	if len(v.fields) == 0 && len(v.origins) > 0 {
		return m.isNonZero(v, true)
	}
	if len(v.places) > 0 {
		if v = m.contents(v); v == nil {
			return opaque()
		}
	}
	if len(v.origins) > 0 || v.is(open) {
		return m.isNonZero(v, true)
	}
	if t := Requeues(v); t.isDefinite() {
		return definite(t == Zero)
	}
	return &Value{truth: Opaque, derived: m.inputs(v), test: &test{of: v, negated: true}}
}

// copies holds the copy of each place that a deep copy has met.
type copies map[*Place]*Place

// detach returns a copy of v that shares no memory with it.
func (m *machine) detach(v *Value, made copies) *Value {
	return v.transform(func(c *Value) {
		m.trace.Steps++
		c.origins = unshared(c.origins)
		if c.exact != nil {
			c.exact = m.detachEntries(*c.exact, made)
		}
		if len(c.places) == 0 {
			return
		}
		first := c.places[0]
		if made[first] == nil {
			target := m.newPlace(nil)
			made[first], target.object.isElements = target, first.object.isElements
			target.object.initial = m.detach(m.contents(c), made)
		}
		c.places = []*Place{made[first]}
	})
}

func (m *machine) detachEntries(known exact, made copies) *exact {
	if all := known.entries; all != nil {
		known.entries = &entries{rest: all.rest, known: mapped(all.known, func(e entry) entry { return entry{e.key, m.detach(e.value, made)} })}
	}
	known.cell = nil
	return &known
}

func (m *machine) deepCopy(c call, source *Value) *Value {
	copied := m.detach(source, copies{})
	if len(source.places) == 1 {
		target := copied.places[0].object
		target.typeName, target.growth = source.TypeName(), source.places[0].object.growth
		target.copy = &Copy{Of: source.places[0], Site: c.site(), Time: m.tick()}
	}
	return copied
}
