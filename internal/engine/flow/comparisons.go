package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// livePart returns the part of a live object that v is.
func livePart(v *value) (kube.Part, *model.Read, bool) {
	if v != nil {
		for _, o := range v.origins {
			if part, ok := kube.PartAt(o.path); ok {
				return part, o.read, true
			}
		}
	}
	return kube.Part{}, nil, false
}

// operand returns one side of a comparison, or what that points to.
func (m *machine) operand(c call, side int) *value {
	v, other := c.arg(c.Library.Object+side), c.arg(c.Library.Object+1-side)
	if _, _, ok := livePart(v); ok {
		return v
	}
	for _, pointer := range []*value{other, v} {
		if _, _, ok := livePart(m.contents(pointer)); ok {
			return m.contents(v)
		}
	}
	return v
}

func (m *machine) observeComparison(c call) {
	if !m.observing() {
		return
	}
	looks := m.observeLook(c)
	isFound := false
	for side := range 2 {
		if side == 1 && c.Library.Lopsided {
			return
		}
		for _, keys := range m.keysIn(c.arg(c.Library.Object + side)) {
			if keys.Part == wholeObject && !looks {
				m.observeUse(c.site, keys, model.Inspected)
			} else if comparison := m.compares(c, side, keys, looks); comparison != nil {
				// Both sides may be live, and one finding is enough.
				comparison.Exact, isFound = comparison.Exact && !isFound, isFound || comparison.Exact
				break
			}
		}
	}
}

// observeLook reports whether a comparison sees an unsaved replacement, as one of before and after does.
func (m *machine) observeLook(c call) (looks bool) {
	for side := range 2 {
		for _, keys := range m.keysIn(c.arg(c.Library.Object + side)) {
			m.pendingEdits(keys.Read, func(owner *place, edit *keyEdit) {
				if !looks && edit.Kind == model.Replaced && edit.Part.Overlaps(keys.Part) {
					looks = true
					m.noteKeyEdit(c.site, owner, edit.Part, model.Looked)
				}
			})
		}
	}
	return looks
}

// compares records a comparison whose live keys are on the given side, if it is one.
func (m *machine) compares(c call, side int, keys model.Keys, looks bool) *model.Comparison {
	if keys.Part == wholeObject {
		return nil
	}
	live, other, key := m.operand(c, side), m.operand(c, 1-side), keys.Part.Key()
	if live == nil || other == nil || m.holds(missing, keys.Read, "") {
		return nil
	}
	otherMap := below(other, keys.Part, key)
	isMutual := m.walk(otherMap, 1, func(v *value, _ []string) bool {
		return slices.ContainsFunc(v.taints(), func(o origin) bool {
			return kube.Overlap(o.path, key) && (o.read.Type == "" || keys.Read.Type == "" || o.read.SameObject(keys.Read))
		})
	})
	if isMutual && keys.Part != kube.OwnAnnotations {
		return nil
	}
	liveMap := below(live, keys.Part, key)
	isItself := liveMap != nil && slices.ContainsFunc(liveMap.origins, func(o origin) bool { return o.path == key })
	copied, isCopy := firstMark[*keyCopy](m.contents(live))
	if !isItself && !isCopy {
		return nil
	}
	hasOptions := c.arg(c.Library.Object+2) != zero && !c.Library.TakesFunc
	isFiltered := isCopy && copied.filtered || m.walk(liveMap, 1, func(v *value, _ []string) bool { return v.is(pruned) })
	comparison := &model.Comparison{Keys: keys, Site: c.site(), LiveArg: side, Mutual: isMutual, AfterReplacement: looks}
	comparison.Exact = !hasOptions && !isFiltered && !m.carriesKeys(otherMap, key, false)
	m.pendingEdits(keys.Read, func(_ *place, edit *keyEdit) {
		comparison.RecordLost = comparison.RecordLost || edit.Kind == model.Replaced && edit.Part.Overlaps(kube.OwnAnnotations)
	})
	m.comparisons = append(m.comparisons, comparison)
	m.out.Comparisons = append(m.out.Comparisons, comparison)
	return comparison
}

// observeAction notes that an object of the named type, or of an unknown one, is written or deleted.
func (m *machine) observeAction(typeName string) {
	if !m.observing() {
		return
	}
	for _, comparison := range m.comparisons {
		comparison.Acted = comparison.Acted || typeName == "" || comparison.Read.Type == "" || comparison.Read.Type == typeName
	}
}
