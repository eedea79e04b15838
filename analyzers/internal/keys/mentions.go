package keys

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// A key that the module names is not foreign to it, whoever has set it. This file finds those
// keys, and the calls that pass a live map on, where a fix can show the callee another one.

// loopKey is on the key of a loop over any map.
type loopKey struct{ value.TimelessMarker }

var loopKeyMark = &loopKey{}

func (o *observer) observeMention(at flow.Point, container, key *value.Value, kind MentionKind) {
	// A lookup by the keys of another map is a subset test. Those of a live map are a Use.
	if kind == Lookup && value.HasMark[*loopKey](key) {
		return
	}
	subjects := slices.DeleteFunc(subjectsIn(at, container), func(s Subject) bool { return !s.isMap() })
	for _, live := range o.liveMapsAt(at, container) {
		origin, _ := at.Content(live.owner).Live()
		subjects = append(subjects, Subject{Root: at.Root(), Read: origin.Read, Part: live.part})
	}
	if len(subjects) == 0 && kind == Set && key.ConstantText() != "" {
		subjects, kind = []Subject{{Root: at.Root()}}, Wanted
	}
	for _, s := range subjects {
		o.Mentions = append(o.Mentions, &Mention{Subject: s, Site: at.Site(), Kind: kind, Key: key.ConstantText()})
	}
}

func (o *observer) observeEntry(e *flow.Entering) {
	for i, arg := range e.Args {
		for content := range e.EachContent(arg) {
			if origin, isLive := content.Live(); isLive && arg.TypeName() == origin.Read.Type && !origin.Read.IsPrimary {
				o.LiveArguments.add(e.Site().Pos, len(e.Args)-i)
			}
		}
		if !slices.ContainsFunc(subjectsIn(e.Point, arg), func(s Subject) bool { return s.Part != wholeObject }) {
			continue
		}
		pos := e.Site().Pos
		if o.calls[pos] == nil {
			o.calls[pos] = &PartCall{}
		}
		if call, fromEnd := o.calls[pos], len(e.Args)-i; !slices.Contains(call.Args, fromEnd) {
			call.Args = append(call.Args, fromEnd)
		}
	}
}

func (o *observer) observeChange(e *flow.Changed) {
	if len(o.calls) == 0 {
		return
	}
	for link := range e.Site().Chain() {
		if call := o.calls[link.Pos]; call != nil {
			call.Changes = true
		}
	}
}
