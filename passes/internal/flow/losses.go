package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// erasures returns marks for the object's unsaved changes that a call wipes out,
// together with those that it already carries.
func (m *machine) erasures(c call, object *value, wipes func(path string) bool) []mark {
	if !m.observing() || c.Library.Op == kube.Upsert {
		return nil
	}
	var marks []mark
	for earlier := range marksOf[*erased](object) {
		if wipes(earlier.Path) {
			marks = append(marks, earlier)
		}
	}
	for pending := range marksOf[*change](object) {
		isState := kube.Under(pending.path, kube.Status) || kube.Under(pending.path, kube.Finalizers) || kube.IsDesiredState("", pending.path)
		if isState && pending.doubt == certain && !pending.saved && wipes(pending.path) {
			marks = append(marks, &erased{model.Erasure{Site: c.site(), Call: c.Library, Change: pending.site, Path: pending.path}})
		}
	}
	return marks
}

// observeErasures notes the erased changes that this write would have saved.
func (m *machine) observeErasures(c call, object *value) {
	// Code that reads, changes and writes a spec means to leave out defaults set in memory.
	_, hasOwnPurpose := firstMark[*change](object)
	for lost := range marksOf[*erased](object) {
		if kube.Under(lost.Path, kube.Status) == c.Library.Status && lost.Write == nil && (c.Library.Status || !hasOwnPurpose) {
			lost.Write = c.site()
			m.out.Erasures = append(m.out.Erasures, &lost.Erasure)
		}
	}
}

func (m *machine) observePatch(c call, patch *patchBase) {
	observed := &model.Patch{Site: patch.site, Sent: c.site()}
	m.out.Patches = append(m.out.Patches, observed)
	targets, bases := c.object().places, patch.base.places
	if len(targets) != 1 || len(bases) != 1 {
		return
	}
	target, base := m.content(targets[0]), bases[0].object
	if first, ok := firstMark[*change](target); ok {
		observed.FirstChange, observed.ChangedBefore = first.site, first.time < patch.time
	}
	// One place stands for all items of a list, which may be different objects.
	observed.SameObject = targets[0] == bases[0] && !base.summary && (targets[0].step != kube.Inside || c.object() == patch.base)
	if copied := base.copy; copied != nil && copied.of == targets[0] && base.storedAt <= copied.time {
		changed := slices.ContainsFunc(slices.Collect(marksOf[*change](target)), func(c *change) bool { return c.doubt == certain })
		if changed && !m.changedSince(target, copied.time) {
			observed.LateCopy = copied.site
		}
	}
}

func (m *machine) changedSince(object *value, time int32) bool {
	return m.walk(object, maxCopyDepth, func(v *value, _ []string) bool {
		return v.changedAt > time || slices.ContainsFunc(v.places, func(p *place) bool { return p.object.storedAt > time })
	})
}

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
