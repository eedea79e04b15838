package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// objectCall makes a library call that looks at or changes an object in memory.
func (m *machine) objectCall(c call) []*value {
	object, path := c.object(), c.Library.Field
	// Behind an interface, only the place shows that this is the metadata itself.
	onMeta := c.Library.OnMeta || len(object.places) > 0 && object.places[0].step == kube.Meta
	if path != "" && !onMeta {
		path = kube.Join(kube.Meta, path)
	}
	switch c.Library.Op {
	case kube.GetField:
		return c.starting(m.loadAll(object, path, true))
	case kube.SetField:
		m.store(c.site, object, path, c.arg(1))
	case kube.SetKey:
		m.storeElement(c.site, m.mapAt(object, path), c.arg(1), c.arg(2))
	case kube.CopyMap:
		m.storeElement(c.site, object, zero, m.allKeys(c.arg(1)))
	case kube.CloneMap:
		return c.starting(m.cloneMap(c))
	case kube.Change:
		m.changeWithin(c, addressOf(object, path))
	case kube.DeepCopy:
		return c.starting(m.deepCopy(c, object))
	case kube.DeepCopyInto:
		m.store(c.site, object, "", m.detach(m.loadAll(c.arg(0), "", false), maxCopyDepth))
	case kube.ToUnstructured:
		return m.toUnstructured(c)
	case kube.AddFinalizer, kube.RemoveFinalizer, kube.HasFinalizer, kube.Contains:
		return c.starting(m.finalizerCall(c))
	case kube.IsZero:
		return c.starting(m.isZeroValue(object))
	case kube.Equal:
		m.observeComparison(c)
		return m.pure(c)
	case kube.Diff:
		m.observeArguments(c, model.Inspected)
		return m.pure(c)
	case kube.Sort:
		m.sort(c)
	case kube.MapKeys:
		m.observeMapUse(c.site, object, model.Inspected)
		return c.starting(m.mapKeys(c))
	case kube.FillPodList:
		for _, arg := range c.args[1:] {
			m.observeOrder(c.site, arg, kube.ShortName(c.Func))
		}
		return m.pure(c)
	}
	return c.ending(opaque())
}

func (m *machine) toUnstructured(c call) []*value {
	if m.observing() {
		m.observeHandOver(c.site, c.object())
		m.observeArguments(c, model.HandedOver)
	}
	results := m.pure(c)
	for _, p := range c.object().places {
		// A lister whose results have no type is a dynamic informer's.
		if read := p.object.shared; read != nil && read.Call.Reads() && c.object().typeName() == "" && len(results) > 0 {
			results[0] = m.loadAll(c.object(), kube.Content, true)
		}
	}
	return results
}

// mapAt returns the map at path, making one if it is nil.
func (m *machine) mapAt(object *value, path string) *value {
	for _, p := range object.places {
		if content := m.content(p.at(path)); content == nil || content.truth == isZero {
			m.put(p.at(path), m.newList(nil))
		}
	}
	return m.loadAll(object, path, true)
}

// changeWithin records a certain change of unknown extent.
func (m *machine) changeWithin(c call, target *value) {
	m.observeSharedChange(c.site, target)
	for _, p := range target.places {
		content := m.content(p)
		if content != nil && !content.is(open) {
			content = content.with(open)
			content.truth = isOpaque
			m.put(p, content)
		}
		// A whole object as the target leaves the changed part unknown.
		if _, whole := content.live(); whole {
			m.noteChange(c.site, p, possible)
		} else {
			m.noteChange(c.site, p, certain)
		}
	}
}

func (m *machine) isZeroValue(v *value) *value {
	if len(v.fields) == 0 && len(v.origins) > 0 {
		return m.isNonZero(v, true, false)
	}
	if len(v.places) > 0 {
		if v = m.contents(v); v == nil {
			return opaque()
		}
	}
	if len(v.origins) > 0 || v.is(open) {
		return m.isNonZero(v, true, false)
	}
	switch requeues(v) {
	case isZero:
		return &value{truth: isNonZero}
	case isNonZero:
		return zero
	}
	return &value{truth: isOpaque, test: &test{of: v, negated: true}}
}

// requeues returns the truth of a Result as a whole.
func requeues(result *value) truth {
	now, later := result.child("Requeue").truth, result.child("RequeueAfter").truth
	if result.truth == isNonZero || now == isNonZero || later == isNonZero {
		return isNonZero
	}
	return now&later&isZero | (now|later)&^isZero
}

const maxCopyDepth = 6

// detach returns a copy of v that shares no memory with it.
func (m *machine) detach(v *value, depth int) *value {
	return v.transform(func(c *value) {
		m.steps++
		if slices.ContainsFunc(c.origins, func(o origin) bool { return o.shared }) {
			c.origins = slices.Clone(c.origins)
			for i := range c.origins {
				c.origins[i].shared = false
			}
		}
		if len(c.places) > 0 && depth > 0 && !m.exhausted() {
			target := m.newPlace(m.detach(m.contents(c), depth-1))
			target.object.summary = c.places[0].object.summary
			c.places = []*place{target}
		}
	})
}

func (m *machine) deepCopy(c call, source *value) *value {
	if len(source.places) == 0 {
		return m.detach(source, maxCopyDepth)
	}
	copied := m.detach(source, maxCopyDepth)
	target := copied.places[0].object
	if len(source.places) == 1 && target != source.places[0].object {
		target.typeName = source.typeName()
		target.copy = &copying{of: source.places[0], site: c.site(), time: m.tick()}
	}
	return copied
}
