package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func (m *machine) observePatch(c call, patch *patchBase) {
	observed := &model.Patch{Site: patch.site, Sent: c.site()}
	m.out.Patches = append(m.out.Patches, observed)
	targets, bases := c.object().places, patch.base.places
	if len(targets) != 1 || len(bases) != 1 {
		return
	}
	target, base := m.content(targets[0]), bases[0].object
	if o, ok := target.live(); ok {
		observed.Refreshes = append(slices.Clone(m.refreshes[o.read]), o.read.Site)
	}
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
