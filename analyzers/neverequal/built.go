package neverequal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// leftToServer returns a field that the server has filled in a live operand, and that the other leaves zero, or "".
// With onlyNumbers, the comparison skips what else is empty.
func leftToServer(at flow.Point, live, built *value.Value, origin value.Origin, onlyNumbers bool) string {
	if built.Truth == value.Zero {
		return "" // it asks whether the object is empty
	}
	for _, field := range kube.DefaultsOf(origin.Read.Type) {
		if !kube.Under(field.Path, origin.Path) || field.Path == origin.Path || onlyNumbers && !field.IsNumber {
			continue
		}
		steps := strings.Split(strings.TrimPrefix(field.Path[len(origin.Path):], "."), ".")
		if isZeroAt(at, built, steps) && isAsRead(at, live, steps) && !isNameOnly(built, field.Path) {
			return field.Path
		}
	}
	return ""
}

// isNameOnly reports whether a field is the cluster IP of a Service that may be of a type without one.
func isNameOnly(built *value.Value, path string) bool {
	kind := cmp.Or(built.Child("Spec"), built).Child("Type")
	if _, isSpec := built.Find("Type"); isSpec {
		kind = built.Child("Type")
	}
	isOther := kind.Truth == value.Zero || kind.ConstantText() != "" && kind.ConstantText() != "ExternalName"
	return path == "Spec.ClusterIP" && !isOther
}

// isZeroAt reports whether the code has built all that lies on the way to a field, and has left that zero.
func isZeroAt(at flow.Point, v *value.Value, steps []string) bool {
	for _, step := range steps {
		switch {
		case v == nil || v.Is(value.HandedOut|value.Blurred):
			return false
		case step != kube.Inside:
			v = v.Child(step)
		case v.Truth&value.NonZero == 0 || v.Is(value.Open) || len(v.Origins) > 0:
			return false
		default:
			v = at.Contents(v)
		}
	}
	return v != nil && v.Truth == value.Zero
}

// isAsRead reports whether nothing on the way to a field of a live value has been changed.
func isAsRead(at flow.Point, v *value.Value, steps []string) bool {
	for _, step := range steps {
		if step == kube.Inside && len(v.Places) > 0 {
			v = at.Contents(v)
		} else {
			v = v.Child(step)
		}
		if v == nil || len(v.Origins) == 0 || v.Truth != value.Opaque || v.Is(value.HandedOut) {
			return false
		}
	}
	return true
}

// liveOperand returns the live part that an operand is or points to, with the same of the other operand.
func liveOperand(at flow.Point, operand, other *value.Value) (live, built *value.Value, ok bool) {
	if len(operand.Origins) == 0 && len(operand.Places) == 1 && len(other.Places) > 0 {
		operand, other = at.Contents(operand), at.Contents(other)
	}
	return operand, other, operand != nil && other != nil && len(operand.Origins) == 1
}

// areOtherPointers reports whether a live pointer is compared with one that is neither nil nor the same.
func areOtherPointers(live, other *value.Value) bool {
	isLive := len(live.Origins) == 1 && len(live.Places) == 1 && live.Truth == value.Opaque && len(live.Types) == 0
	// Code compares the pointers of its primary and of a copy to see whether it has set one.
	if !isLive || live.Origins[0].Read.IsPrimary || len(other.Places) == 0 || slices.ContainsFunc(other.Places, func(p *value.Place) bool { return p.Whole() == live.Places[0].Whole() }) {
		return false
	}
	// A stored workload always has a count.
	return other.Truth == value.NonZero || live.Origins[0].Path == kube.Replicas
}
