package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// objectCall makes a library call that looks at or changes an object in memory.
func (m *machine) objectCall(c call) []*value.Value {
	object, path := c.object(), c.Library.Field
	// Behind an interface, only the place shows that this is the metadata itself.
	onMeta := c.Library.OnMeta || len(object.Places) > 0 && object.Places[0].Step == kube.Meta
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
		name := m.loadAll(object, kube.Name, false)
		key.Flags |= namingOf(name)
		// A read by the primary's own key is of the primary.
		if len(name.Origins) == 1 && name.Origins[0].Read.IsPrimary {
			key = key.WithChild("Name", name)
		}
		return c.starting(key)
	case knowledge.SetField:
		m.store(c.at(), object, path, c.arg(1))
	case knowledge.SetKey:
		m.storeElement(StoringElement{Point: c.at(), Map: m.mapAt(object, path), Key: c.arg(1), Element: c.arg(2), Makes: true})
	case knowledge.CopyMap:
		m.storeElement(StoringElement{Point: c.at(), Map: object, Key: value.ZeroConstant, Element: m.anyElement(c.arg(1)), From: c.arg(1)})
	case knowledge.PruneMap:
		m.storeElement(StoringElement{Point: c.at(), Map: object, Key: value.ZeroConstant, Element: value.ZeroConstant, Deletes: true})
	case knowledge.CloneMap:
		return c.starting(m.cloneMap(c))
	case knowledge.Change:
		m.changeWithin(c, addressOf(object, path))
		m.noteKind(c)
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
		keys.Truth, keys.Flags, keys.Derived = value.Opaque, value.Iterator, m.inputs(object)
		return c.starting(keys)
	default:
		return m.pure(c)
	}
	return c.ending(value.Unknown())
}

func (m *machine) toUnstructured(c call) []*value.Value {
	results := m.pure(c)
	for _, p := range c.object().Places {
		// A lister whose results have no type is a dynamic informer's.
		if read := p.Object.Informer; read != nil && read.Call.Reads() && c.object().TypeName() == "" && len(results) > 0 {
			results[0] = m.loadAll(c.object(), kube.Content, true)
		}
	}
	return results
}

// mapAt returns the map at path, making one if it is nil.
func (m *machine) mapAt(object *value.Value, path string) *value.Value {
	for _, p := range object.Places {
		if content := m.content(p.At(path)); content == nil || content.Truth == value.Zero {
			m.put(p.At(path), m.newList(nil))
		}
	}
	return m.loadAll(object, path, true)
}

// anyElement returns an element that stands for all of a map's.
func (m *machine) anyElement(from *value.Value) *value.Value {
	element := m.lookup(from, false, false)
	element.Derived = value.JoinTaints(element.Derived, m.inputs(from))
	return element
}

// cloneMap returns a new map with the keys of all the call's operands.
func (m *machine) cloneMap(c call) *value.Value {
	var elements *value.Value
	var inputs []value.Origin
	for _, arg := range c.args {
		elements, inputs = m.Join(elements, m.anyElement(arg)), value.JoinTaints(inputs, m.inputs(arg))
	}
	cloned := m.newList(elements)
	cloned.Truth, cloned.Derived = value.Opaque, inputs
	if original := c.arg(0); c.Library.KeepsNil && original.Is(value.APIMap) {
		cloned.Flags, cloned.Test = value.APIMap, &value.Test{Of: original, IsClone: true}
	}
	return cloned
}

// changeWithin records a certain change of unknown extent.
func (m *machine) changeWithin(c call, target *value.Value) {
	m.mutating(c.at(), target)
	for _, p := range target.Places {
		content := m.content(p)
		if _, isWhole := content.Live(); content != nil && (!content.Is(value.Open) || m.isOnPath() && !isWhole) {
			content = content.With(value.Open)
			content.Truth, content.Term, content.Exact = value.Opaque, nil, nil
			m.noteWritten(p)
			m.put(p, content)
		}
		// A whole object as the target leaves the changed part unknown.
		if _, whole := content.Live(); whole {
			m.put(p, content.With(value.HandedOut))
			m.noteChange(c.at(), p, Possible)
		} else {
			m.noteChange(c.at(), p, Certain)
		}
	}
}

func (m *machine) sort(c call) {
	m.mutating(c.at(), c.object())
	for _, p := range c.object().Places {
		if m.content(p) != nil {
			m.noteChange(c.at(), p, Possible)
		}
	}
}

func (m *machine) isZeroValue(v *value.Value) *value.Value {
	if len(v.Fields) == 0 && len(v.Origins) > 0 {
		return m.isNonZero(v, true)
	}
	if len(v.Places) > 0 {
		v = m.contents(v)
		if v == nil {
			return value.Unknown()
		}
	}
	if len(v.Origins) > 0 || v.Is(value.Open) {
		return m.isNonZero(v, true)
	}
	if t := Requeues(v); t.IsDefinite() {
		return value.Definite(t == value.Zero)
	}
	return &value.Value{Truth: value.Opaque, Derived: m.inputs(v), Test: &value.Test{Of: v, IsNegated: true}}
}

// copies holds the copy of each place that a deep copy has met.
type copies map[*value.Place]*value.Place

// detach returns a copy of v that shares no memory with it.
func (m *machine) detach(v *value.Value, made copies) *value.Value {
	return v.Transform(func(c *value.Value) {
		m.trace.Steps++
		c.Origins = value.Unshared(c.Origins)
		if c.Exact != nil {
			c.Exact = m.detachEntries(*c.Exact, made)
		}
		if len(c.Places) == 0 {
			return
		}
		first := c.Places[0]
		if made[first] == nil {
			target := m.newPlace(nil)
			made[first], target.Object.IsElements = target, first.Object.IsElements
			target.Object.Initial = m.detach(m.contents(c), made)
		}
		c.Places = []*value.Place{made[first]}
	})
}

func (m *machine) detachEntries(known value.Exact, made copies) *value.Exact {
	if all := known.Entries; all != nil {
		known.Entries = &value.Entries{Rest: all.Rest, Known: mapped(all.Known, func(e value.Entry) value.Entry { return value.Entry{Key: e.Key, Value: m.detach(e.Value, made)} })}
	}
	known.Cell, known.Boxed = nil, nil
	return &known
}

func (m *machine) deepCopy(c call, source *value.Value) *value.Value {
	copied := m.detach(source, copies{})
	if len(source.Places) == 1 {
		target := copied.Places[0].Object
		target.TypeName, target.Growth = source.TypeName(), source.Places[0].Object.Growth
		target.Copy = &value.Copy{Of: source.Places[0], Site: c.site(), Time: m.tick()}
		m.noteWritten(copied.Places[0])
	}
	return copied
}
