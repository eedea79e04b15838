package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// mutation collects what a mutate function changes.
type mutation struct {
	object *place
	paths  []string
	// unseen is set if it calls a function value that could not be resolved.
	unseen bool
}

func (m *machine) upsert(c call) ([]*value, bool) {
	object, mutate := c.object(), c.arg(c.Library.Object+1)
	var observed *model.Upsert
	if content := m.contents(object); m.observing() && len(object.places) == 1 && content != nil {
		if _, isLive := content.live(); !isLive && (len(mutate.funcs) == 1 || mutate == zero) {
			observed = &model.Upsert{Site: c.site(), Type: object.typeName()}
			observed.Outside = desiredPaths(observed.Type, content, "")
		}
		m.observeOrders(c.site, object)
	}
	m.readInto(c, false)

	outer, changes := m.mutating, &mutation{}
	if len(object.places) > 0 {
		changes.object = object.places[0]
	}
	m.mutating = changes
	finish := func(_ *frame, returned []*value) []*value { return c.ending(returned[0]) }
	ok := mutate == zero
	if !ok {
		_, ok = m.dispatch(c.callback(mutate, 1, &adapter{finish: finish}))
	}
	m.mutating = outer
	if !ok {
		return nil, false
	}
	if observed != nil && !changes.unseen {
		observed.Inside = changes.paths
		m.out.Upserts = append(m.out.Upserts, observed)
	}
	if content := m.contents(object); content != nil {
		if m.observing() {
			m.observeHandOver(c.site, object)
			m.observeKeySave(c, content)
			m.observeSent(c)
			m.observeAction(object.typeName())
			m.observeWork(c, true)
		}
		reply := opaque()
		reply.origins, reply.changedAt = content.origins, m.tick()
		for _, p := range object.places {
			m.put(p, reply)
		}
	}
	return c.ending(opaque()), true
}

// desiredPaths lists the fields of a fresh object that were set to desired state.
func desiredPaths(typeName string, v *value, path string) []string {
	if len(v.fields) == 0 {
		if path == "" || v.truth == isZero || path == kube.Meta || !kube.IsDesiredState(typeName, path) {
			return nil
		}
		return []string{path}
	}
	var paths []string
	for _, f := range v.fields {
		if f.value != nil {
			paths = append(paths, desiredPaths(typeName, f.value, kube.Join(path, f.step))...)
		}
	}
	return paths
}
