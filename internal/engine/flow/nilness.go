package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file is about whether a map of an API type is nil. For one that the code has
// built, its truth says so. For a live object's, facts say what branches have shown.

// asMapIf returns v as an API type's map, if it is one.
func asMapIf(isAPIMap bool, v *Value) *Value {
	if !isAPIMap || v.is(apiMap) || v.truth == NonZero {
		return v
	}
	marked := v.with(apiMap)
	if v.test == nil && !v.truth.isDefinite() {
		marked.test = &test{of: v} // what a branch learns of one holds for both
	}
	return marked
}

// meeting holds what each path of a merge had assumed, and what they have in common.
type meeting struct {
	paths  []*assumption
	common *assumption
}

func newMeeting(paths []path) *meeting {
	met := &meeting{paths: make([]*assumption, len(paths))}
	for i, p := range paths {
		met.paths[i] = p.known
	}
	return met
}

// partlyZero returns the merge that decides whether the join of a and b is zero, or nil.
func (m *machine) partlyZero(a, b *Value) *meeting {
	switch {
	case a.truth == Zero || b.truth == Zero:
		return m.merging
	case a.partlyZero == b.partlyZero || b.partlyZero == m.merging && a.truth&Zero == 0:
		return b.partlyZero
	case a.partlyZero == m.merging && b.truth&Zero == 0:
		return a.partlyZero
	}
	return nil
}

// keyTest returns what an element that is not zero shows of its map, or nil.
func (m *machine) keyTest(container *Value) *test {
	if !container.is(apiMap) || !m.observing() {
		return nil
	}
	shown := m.lesson(container, true, nil)
	if len(shown.gains) == 0 {
		return nil
	}
	return &test{whenNonZero: lesson{gains: shown.gains}, keyOf: container}
}

func (m *machine) hasKey(container *Value) *Value {
	if container.is(apiMap) && m.truthOf(container) == Zero || container == zero {
		return zero
	}
	answer := opaque()
	answer.test = m.keyTest(container)
	return answer
}

// comparedKey returns the test of x == y, or of x != y if negated, where one is an element. That shows a key if they are equal.
func comparedKey(x, y *Value, negated bool) *test {
	for _, element := range []*Value{x, y} {
		switch {
		case element.test == nil || element.test.keyOf == nil:
		case negated:
			return &test{whenZero: element.test.whenNonZero, keyOf: element.test.keyOf}
		default:
			return element.test
		}
	}
	return nil
}

// noteMapInspection records a branch on something that was computed from a live object's map.
func (m *machine) noteMapInspection(condition *Value) {
	for condition.test != nil && condition.test.of != nil && !condition.is(apiMap) {
		condition = condition.test.of
	}
	if !m.observing() || condition.is(apiMap) || condition.test != nil && condition.test.keyOf != nil {
		return
	}
	var inspected []claim
	if condition.is(ofKey) {
		inspected = append(inspected, claim{kind: someMapInspected})
	}
	for _, o := range condition.derived {
		if part, ok := kube.PartAt(o.Path); ok && (part.IsMap() || o.Path == kube.Meta) {
			for _, single := range part.Maps() {
				inspected = append(inspected, claim{kind: mapInspected, read: o.Read, detail: single.Path})
			}
		}
	}
	m.always = m.always.union(m.factsOf(inspected...))
}

// isUntainted reports whether v is a live object's map whose elements carry no taint, as only those of labels and annotations do.
func isUntainted(v *Value) bool {
	return v.is(apiMap) && slices.ContainsFunc(v.origins, func(o Origin) bool { return !o.taints() })
}

// original returns the map that v is a clone of, or else v.
func original(v *Value) *Value {
	for t := v.test; t != nil && t.of != nil; t = t.of.test {
		if t.isClone {
			v = t.of
		}
	}
	return v
}

// IsAPIMap reports whether v is a map from a field of an API type, or a clone of one, that is not known to have been made.
func (at Point) IsAPIMap(v *Value) bool {
	return v.is(apiMap) && at.m.truthOf(v) != NonZero
}

// IsLeftNil says whether the code has left the store's map nil, on a path that can lead here.
func (e *StoringElement) IsLeftNil() model.Answer {
	v := original(e.Map)
	switch {
	case v.truth == Zero:
		return model.Yes
	case v.truth&Zero == 0:
		return model.No
	case v.partlyZero == nil:
		return model.Unknown
	}
	// Each path can be taken if only the fields of live objects choose between them.
	met := v.partlyZero
	var choosers []Origin
	for _, known := range met.paths {
		for a := known; a != met.common; a = a.prior {
			if a.split != nil {
				continue
			}
			fields := fieldsTested(a.value)
			if choosers = append(choosers, fields...); len(fields) == 0 {
				return model.Unknown
			}
		}
	}
	isChooser := func(o Origin) bool {
		return slices.ContainsFunc(choosers, func(chooser Origin) bool { return kube.Overlap(chooser.Path, o.Path) })
	}
	// Any later branch may rule out the paths on which it is nil, unless it is on the keys of another map.
	for a, common := e.m.known, commonAssumptions(e.m.known, met.common); a != common; a = a.prior {
		if a.split == nil && (a.value.test == nil || a.value.test.keyOf == nil || slices.ContainsFunc(fieldsTested(a.value), isChooser)) {
			return model.Unknown
		}
	}
	if e.From != nil && (len(e.From.origins) == 0 && e.From.truth != NonZero || slices.ContainsFunc(e.From.origins, isChooser)) {
		return model.Unknown
	}
	return model.Yes
}

// fieldsTested returns the parts of live objects that a condition tests directly.
func fieldsTested(condition *Value) []Origin {
	for len(condition.origins) == 0 && condition.test != nil {
		switch t := condition.test; {
		case t.equals.field.Read != nil:
			return []Origin{t.equals.field}
		case t.keyOf != nil:
			condition = t.keyOf
		case t.of != nil:
			condition = t.of
		default:
			return nil
		}
	}
	return condition.origins
}

// AsRead returns the live objects' maps that v may be just as they were read: nothing has made them, or shown them not to be nil.
func (at Point) AsRead(v *Value) []Origin {
	if v = original(v); v.truth&NonZero != 0 || v.is(handedOut) || isUntainted(v) && at.m.always.has(at.m.fact(claim{kind: someMapInspected})) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.origins), func(o Origin) bool {
		return at.m.sometimes.about(passedOver, o.Read) != nil || slices.ContainsFunc(at.m.always, func(f *fact) bool {
			return f.read == o.Read && (f.kind == opaqueTest || f.detail == o.Path && (f.kind == filledMap || f.kind == mapInspected))
		})
	})
}
