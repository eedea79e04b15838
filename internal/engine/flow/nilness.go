package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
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

// heldIn ties a map that may be nil to its places, so that a test of it holds for the next load too.
func (m *machine) heldIn(pointer, v *Value) *Value {
	if !v.is(apiMap) || v.truth&Zero == 0 || v.truth == Zero || m.isOnPath() {
		return v
	}
	held := v.clone()
	held.test = &test{of: v, heldIn: pointer.places}
	return held
}

// noteMade takes the nil out of what some places hold.
func (m *machine) noteMade(places []*Place) {
	for _, p := range places {
		if content := m.content(p); content != nil && content.truth&Zero != 0 {
			made := content.clone()
			made.truth = cmp.Or(content.truth&^Zero, NonZero)
			m.put(p, made)
		}
	}
}

// keyTest returns what an element that is not zero shows of its map, or nil.
func (m *machine) keyTest(container *Value) *test {
	if !container.is(apiMap) || !m.observing() {
		return nil
	}
	shown := m.lesson(container, true, false)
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

// MayBeLeftNil reports whether the code leaves the store's map nil on some of the paths that were merged.
func (e *StoringElement) MayBeLeftNil() bool {
	copiesNothing := e.From != nil && e.m.isOnPath() && !e.m.decideTerm(e.m.sizeOf(e.From))
	return original(e.Map).truth&Zero != 0 && !copiesNothing
}

// AsRead returns the live objects' maps that v may be just as they were read: nothing has made them, or shown them not to be nil.
func (at Point) AsRead(v *Value) []Origin {
	v = original(v)
	if v.truth&NonZero != 0 || v.is(handedOut) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.origins), func(o Origin) bool {
		isFilled, _ := at.Holds(FilledMap(o.Read, o.Path))
		return isFilled != model.No
	})
}
