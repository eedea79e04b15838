package model

import (
	"cmp"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Kind is what the code shows of an object's kind.
type Kind struct {
	// Type is the Go type, or "". One that can hold any kind may come with a Group and a Name.
	Type, Group, Name string
}

// Is says whether two are the same kind in the cluster.
func (k Kind) Is(other Kind) Answer {
	isTyped := !kube.IsUntyped(k.Type) && !kube.IsUntyped(other.Type)
	switch {
	case isTyped && k.Type == other.Type:
		return Yes
	case isTyped:
		return No
	case k.name() == "" || other.name() == "":
		return Unknown
	case k.name() != other.name():
		return No
	}
	group, hasGroup := k.group()
	otherGroup, otherHasGroup := other.group()
	// The group of a custom type is not known here, but it is no built-in one.
	if hasGroup && otherHasGroup && group != otherGroup {
		return No
	}
	return Yes
}

// String returns the name of the kind, if it has been given one, or else that of its type.
func (k Kind) String() string { return cmp.Or(k.Name, k.Type) }

func (k Kind) name() string {
	if kube.IsUntyped(k.Type) {
		return k.Name
	}
	return kube.ShortName(k.Type)
}

func (k Kind) group() (string, bool) {
	if kube.IsUntyped(k.Type) {
		return k.Group, true
	}
	return kube.GroupOf(strings.TrimSuffix(k.Type, "."+k.name()))
}

// IsAmong says whether a list has the kind.
func (k Kind) IsAmong(kinds []Kind) Answer {
	answer := No
	for _, other := range kinds {
		switch k.Is(other) {
		case Yes:
			return Yes
		case Unknown:
			answer = Unknown
		}
	}
	return answer
}
