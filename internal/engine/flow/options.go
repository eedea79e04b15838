package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file reads the options of a request, however they are passed: one by one, in a slice or in a struct.

// PointsToTrue says whether a *bool is set, and true.
func (at Point) PointsToTrue(pointer *value.Value) model.Answer {
	if pointer == nil || pointer.Truth == value.Zero {
		return model.No
	}
	target := at.m.contents(pointer)
	switch {
	case target == nil || pointer.Truth != value.NonZero || !target.Truth.IsDefinite():
		return model.Unknown
	case target.Truth == value.NonZero:
		return model.Yes
	}
	return model.No
}

// hasOption reports whether some part of a call's options matches. field is the name of the one that has the part, or "".
func (m *machine) hasOption(c call, matches func(part *value.Value, field string) bool) bool {
	first := c.Library.Object + 1
	if c.Library.Op == knowledge.Patch {
		first++ // the patch is no option
	}
	return slices.ContainsFunc(c.args[min(first, len(c.args)):], func(option *value.Value) bool {
		return m.walk(option, Far, func(part *value.Value, steps []string) bool {
			if len(steps) == 0 {
				return matches(part, "")
			}
			return matches(part, steps[len(steps)-1])
		})
	})
}

func (m *machine) isDryRun(c call) bool {
	return c.arg(c.Library.Client).Is(value.DryClient) || m.hasOption(c, func(part *value.Value, field string) bool {
		return part.Is(value.DryRun) || field == kube.DryRunField && part.Truth&value.NonZero != 0
	})
}

// hasUnseenOptions reports whether a call is given options that the run has not seen being built, and so may be a dry run.
func (m *machine) hasUnseenOptions(c call) bool {
	return m.hasOption(c, func(part *value.Value, field string) bool {
		isOptionSet := len(part.Types) == 0 || strings.HasSuffix(part.TypeName(), "Options")
		return part.Is(value.Open) && isOptionSet && (field == "" || field == kube.DryRunField)
	})
}

// sharesCache reports whether a cached read of a kind hands out the cache's own maps and lists.
func (m *machine) sharesCache(c call, kind model.Kind) bool {
	isAsked := m.hasOption(c, func(part *value.Value, field string) bool {
		return part.Is(value.NoCopy) || field == kube.NoCopyField && c.at().PointsToTrue(part) == model.Yes
	})
	managers := m.managersOf(c.arg(c.Library.Client))
	copies := func(manager *model.Manager) bool { return !manager.Shares(kind) }
	return isAsked || len(managers) > 0 && !slices.ContainsFunc(managers, copies)
}

// blocking is on the option that says whether an owner reference blocks the owner's deletion.
type blocking struct {
	value.TimelessMarker
	isOn bool
}

var blockingMarks = map[value.Truth]*blocking{value.Zero: {}, value.NonZero: {isOn: true}}

// BlocksOwner says whether the owner reference that a library call makes holds up a foreground deletion.
func (c *Call) BlocksOwner() model.Answer {
	const position = 3 // after the owner, the child and the scheme
	blocks := c.Library.Verb == knowledge.Controls
	if option := c.Arg(position); !option.IsZeroConstant() {
		given, isKnown := value.FirstMark[*blocking](option)
		if !isKnown {
			return model.Unknown
		}
		blocks = given.isOn
	}
	if blocks {
		return model.Yes
	}
	return model.No
}
