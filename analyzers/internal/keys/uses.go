package keys

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A fix that keeps foreign keys changes what every reader of the map sees. This
// file finds those readers.

type (
	// rangedKey is on the key of a loop over a live map.
	rangedKey struct {
		value.TimelessMarker
		use *Use
	}
	// keyCopy is on the elements of a map that has a live map's keys, or some of them.
	keyCopy struct {
		value.ContainerMarker
		Subject
		filtered bool
	}
	// pruned is on the elements of a map from which keys that are not constants were deleted.
	pruned struct{ value.TimelessMarker }
)

var prunedMark = &pruned{}

// wholeObject is the part that has all of an object's maps.
var wholeObject = kube.Part{}

func (s Subject) isMap() bool { return s.Part != wholeObject && s.Part.IsMap() }

// subjectsIn returns the live maps, the parts around them and the whole objects that
// v is, points to, or has copied the keys of.
func subjectsIn(at flow.Point, v *value.Value) []Subject {
	var found []Subject
	add := func(s Subject) {
		if !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	for _, held := range slices.AppendSeq([]*value.Value{v}, at.EachContent(v)) {
		for _, o := range held.Origins {
			if part, ok := kube.PartAt(o.Path); ok || o.Path == "" {
				add(Subject{Root: at.Root(), Read: o.Read, Part: part})
			}
		}
		for copied := range value.MarksOf[*keyCopy](held) {
			add(copied.Subject)
		}
	}
	return found
}

func (o *observer) observeUse(at flow.Point, s Subject, kind UseKind) *Use {
	use := &Use{Subject: s, Site: at.Site(), Kind: kind}
	o.Uses = append(o.Uses, use)
	return use
}

// observeMapUse notes a use of v, if that is a live map or a copy of one.
func (o *observer) observeMapUse(at flow.Point, v *value.Value, kind UseKind) (uses []*Use) {
	for _, s := range subjectsIn(at, v) {
		if s.isMap() {
			uses = append(uses, o.observeUse(at, s, kind))
		}
	}
	return uses
}

// observeArguments notes the keys that a call without a body is given.
func (o *observer) observeArguments(e *flow.Calling, kind UseKind) {
	for _, arg := range e.Args {
		for _, s := range subjectsIn(e.Point, arg) {
			if s.isMap() || kind != Inspected || knowledge.ReadsContent(e.Func) {
				o.observeUse(e.Point, s, kind)
			}
		}
	}
}

// observeSent notes the live maps that a request holds in another place than their own.
func (o *observer) observeSent(c *flow.Call) {
	for _, arg := range c.Args[min(c.Library.Object, len(c.Args)):] {
		c.Walk(arg, flow.Far, func(v *value.Value, steps []string) bool {
			for _, s := range subjectsIn(c.Point, v) {
				isOtherType := arg.TypeName() != "" && s.Read.Type != "" && arg.TypeName() != s.Read.Type
				isMoved := s.isMap() && s.Part.Path != strings.TrimSuffix(strings.Join(steps, "."), "."+kube.Inside)
				if isMoved || isOtherType && s.Part != wholeObject {
					o.observeUse(c.Point, s, Sent)
				}
			}
			return false
		})
	}
}

// observeElement marks what a map is given with whose keys it then has.
func (o *observer) observeElement(e *flow.StoringElement) {
	if e.Deletes {
		o.observeMention(e.Point, e.Map, e.Key, Delete)
		// A few fixed keys make no difference to what the other foreign keys do.
		if e.Key.Text == "" {
			e.Element = e.Element.Marked(prunedMark)
		}
		return
	}
	for ranged := range value.MarksOf[*rangedKey](e.Key) {
		ranged.use.Kind = Copied
		e.Element = e.Element.Marked(&keyCopy{Subject: ranged.use.Subject, filtered: !e.ForMostKeys})
	}
	if e.From != nil {
		for _, copied := range copiesOf(e.Point, e.From) {
			e.Element = e.Element.Marked(copied)
		}
	}
	o.observeMention(e.Point, e.Map, e.Key, Set)
	for _, live := range o.liveMapsAt(e.Point, e.Map) {
		noteEdit(e.Point, live.owner, live.part, KeySet)
	}
}

// copiesOf returns the marks for a map that is given all of another's keys.
func copiesOf(at flow.Point, from *value.Value) []*keyCopy {
	copies := flow.MarksWithin[*keyCopy](at, from)
	if len(copies) > 0 {
		return copies
	}
	for _, s := range subjectsIn(at, from) {
		if s.isMap() {
			copies = append(copies, &keyCopy{Subject: s})
		}
	}
	return copies
}

func markClone(e *flow.Called) {
	for _, arg := range e.Args {
		for _, copied := range copiesOf(e.Point, arg) {
			e.Mark(e.Results[0].Places[0], copied)
		}
	}
}
