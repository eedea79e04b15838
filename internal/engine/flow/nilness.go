package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// This file is about whether a map of an API type is nil. For one that the code has
// built, its truth says so. For a live object's, facts say what branches have shown.

// asMapIf returns v as an API type's map, if it is one.
func asMapIf(isAPIMap bool, v *value.Value) *value.Value {
	if !isAPIMap || v.Is(value.APIMap) || v.Truth == value.NonZero {
		return v
	}
	marked := v.With(value.APIMap)
	if v.Test == nil && !v.Truth.IsDefinite() {
		marked.Test = &value.Test{Of: v} // what a branch learns of one holds for both
	}
	return marked
}

// heldIn ties a map that may be nil to its places, so that a test of it holds for the next load too.
func (m *machine) heldIn(pointer, v *value.Value) *value.Value {
	if !v.Is(value.APIMap) || v.Truth&value.Zero == 0 || v.Truth == value.Zero || m.isOnPath() {
		return v
	}
	held := v.Clone()
	held.Test = &value.Test{Of: v, HeldIn: pointer.Places}
	return held
}

// noteMade takes the nil out of what some places hold.
func (m *machine) noteMade(places []*value.Place) {
	for _, p := range places {
		if content := m.content(p); content != nil && content.Truth&value.Zero != 0 {
			made := content.Clone()
			made.Truth = cmp.Or(content.Truth&^value.Zero, value.NonZero)
			m.put(p, made)
		}
	}
}

// keyTest returns what an element that is not zero shows of its map, or nil.
func (m *machine) keyTest(container *value.Value) *value.Test {
	if !container.Is(value.APIMap) || !m.observing() {
		return nil
	}
	shown := m.implied(container, true, false)
	if len(shown.Gains) == 0 {
		return nil
	}
	return &value.Test{WhenNonZero: fact.Implication{Gains: shown.Gains}, KeyOf: container}
}

func (m *machine) hasKey(container *value.Value) *value.Value {
	if container.Is(value.APIMap) && m.truthOf(container) == value.Zero || container == value.ZeroConstant {
		return value.ZeroConstant
	}
	answer := value.Unknown()
	answer.Test = m.keyTest(container)
	return answer
}

// comparedKey returns the test of x == y, or of x != y if negated, where one is an element. That shows a key if they are equal.
func comparedKey(x, y *value.Value, negated bool) *value.Test {
	for _, element := range []*value.Value{x, y} {
		switch {
		case element.Test == nil || element.Test.KeyOf == nil:
		case negated:
			return &value.Test{WhenZero: element.Test.WhenNonZero, KeyOf: element.Test.KeyOf}
		default:
			return element.Test
		}
	}
	return nil
}

// isUntainted reports whether v is a live object's map whose elements carry no taint, as only those of labels and annotations do.
func isUntainted(v *value.Value) bool {
	return v.Is(value.APIMap) && slices.ContainsFunc(v.Origins, func(o value.Origin) bool { return !o.CanTaint() })
}

// original returns the map that v is a clone of, or else v.
func original(v *value.Value) *value.Value {
	for t := v.Test; t != nil && t.Of != nil; t = t.Of.Test {
		if t.IsClone {
			v = t.Of
		}
	}
	return v
}

// IsAPIMap reports whether v is a map from a field of an API type, or a clone of one, that is not known to have been made.
func (at Point) IsAPIMap(v *value.Value) bool {
	return v.Is(value.APIMap) && at.m.truthOf(v) != value.NonZero
}

// MayBeLeftNil reports whether the code leaves the store's map nil on some of the paths that were merged.
func (e *StoringElement) MayBeLeftNil() bool {
	copiesNothing := e.From != nil && e.m.isOnPath() && !e.m.decideTerm(e.m.sizeOf(e.From))
	return original(e.Map).Truth&value.Zero != 0 && !copiesNothing
}

// AsRead returns the live objects' maps that v may be just as they were read: nothing has made them, or shown them not to be nil.
func (at Point) AsRead(v *value.Value) []value.Origin {
	v = original(v)
	if v.Truth&value.NonZero != 0 || v.Is(value.HandedOut) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Origins), func(o value.Origin) bool {
		isFilled, _ := at.Holds(FilledMap(o.Read, o.Path))
		return isFilled != model.No
	})
}
