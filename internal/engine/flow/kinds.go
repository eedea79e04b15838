package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Named is on an object with no Go type of its own, once it has been given a constant kind.
type Named struct {
	value.TimelessMarker
	Group, Version, Kind string
}

// noteKind looks at a call that changes an object, and may give it its kind.
func (m *machine) noteKind(c call) {
	if name := c.Name(); !strings.Contains(name, "Kind") && !strings.Contains(name, "APIVersion") {
		return
	}
	group, version, kind := c.arg(1).Child("Group"), c.arg(1).Child("Version").ConstantText(), c.arg(1).Child("Kind").ConstantText()
	isConstant := kind != "" && version != "" && (group.IsZeroConstant() || group.ConstantText() != "")
	for _, p := range c.object().Places {
		if !kube.IsUntyped(p.TypeName()) {
			continue
		}
		Unmark(c.at(), p.Whole(), func(*Named) bool { return true })
		if isConstant {
			named := &Named{Group: group.Text, Version: version, Kind: kind}
			if strings.HasSuffix(p.TypeName(), "List") {
				named.Kind = strings.TrimSuffix(kind, "List")
			}
			c.at().Mark(p.Whole(), named)
		}
	}
}

// KindsOf returns what an object can be, or the items of a list.
func (at Point) KindsOf(object *value.Value) []model.Kind {
	var kinds []model.Kind
	for _, typeName := range object.PossibleTypes() {
		if !kube.IsUntyped(typeName) {
			kinds = append(kinds, model.Kind{Type: typeName})
		}
	}
	for _, p := range object.Places {
		if !kube.IsUntyped(p.TypeName()) {
			continue
		}
		kind := model.Kind{Type: p.TypeName()}
		if named, ok := value.FirstMark[*Named](at.Content(p)); ok {
			kind.Group, kind.Name = named.Group, named.Kind
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

// kindRead returns what a read brings into its object, which is of the named type, or is a list of that.
func (m *machine) kindRead(c call, typeName string) model.Kind {
	if kinds := c.at().KindsOf(c.object()); kube.IsUntyped(typeName) && len(kinds) == 1 {
		return model.Kind{Type: typeName, Group: kinds[0].Group, Name: kinds[0].Name}
	}
	return model.Kind{Type: typeName}
}
