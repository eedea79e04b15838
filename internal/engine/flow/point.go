package flow

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Point is where and when an event happens. It answers questions about the state there.
type Point struct {
	m   *machine
	fr  *frame
	pos ir.Pos
}

// At returns the point itself.
func (at Point) At() Point { return at }

// Site returns the position, with the calls that led to it.
func (at Point) Site() *model.Site {
	pos := at.pos
	if pos.Line == 0 {
		if at.fr.site != nil {
			return at.fr.site
		}
		pos = at.fr.fn.Pos
	}
	return at.fr.fn.Site(pos, at.fr.site)
}

// HasPosition reports whether Site is the point's own, and not that of a call which leads to it.
func (at Point) HasPosition() bool { return at.pos.Line > 0 }

// Root returns the function at which the run started.
func (at Point) Root() *model.Root { return at.m.trace.Root }

// Workloads returns the types that roll pods from a template.
func (at Point) Workloads() kube.Workloads { return at.m.Program.Workloads }

// RootTestsRefusals reports whether the root, or anything that it leads to, asks whether an error is a 403.
func (at Point) RootTestsRefusals() bool { return at.m.rootFunc.Does&ir.TestsRefusals != 0 }

// Now returns a time that is later than all so far.
func (at Point) Now() value.Time { return at.m.tick() }

// LastRead returns the latest read of the named type, on any path, or nil.
func (at Point) LastRead(typeName string) *model.Read { return at.m.latest[typeName] }

// Content returns what a place holds, or nil if that is nothing.
func (at Point) Content(p *value.Place) *value.Value { return at.m.content(p) }

// Contents returns what v points to, or nil if that is nothing.
func (at Point) Contents(v *value.Value) *value.Value { return at.m.contents(v) }

// EachContent yields what v points to, place by place. That costs less than Contents, which joins them.
func (at Point) EachContent(v *value.Value) iter.Seq[*value.Value] {
	return func(yield func(*value.Value) bool) {
		for _, p := range v.Places {
			if content := at.m.content(p); content != nil && !yield(content) {
				return
			}
		}
	}
}

// MarksWithin returns the marks of one type on what v points to.
func MarksWithin[M value.Mark](at Point, v *value.Value) []M {
	var found []M
	for content := range at.EachContent(v) {
		for mark := range value.MarksOf[M](content) {
			if !slices.ContainsFunc(found, func(other M) bool { return value.Mark(other) == value.Mark(mark) }) {
				found = append(found, mark)
			}
		}
	}
	return found
}

// Load returns what a load of the pointer, map or slice in a place would give, or nil.
func (at Point) Load(p *value.Place) *value.Value { return at.m.load(p, true) }

// Owner returns the innermost live object that contains p, or nil.
func (at Point) Owner(p *value.Place) *value.Place {
	owner, _ := at.m.owner(p)
	return owner
}

// Walk visits v and what can be reached from it. It reports whether visit ended that.
func (at Point) Walk(v *value.Value, reach Reach, visit Visitor) bool {
	return at.m.walk(v, reach, visit)
}

// Inputs returns the live parts that a callee can see through an argument.
func (at Point) Inputs(arg *value.Value) []value.Origin { return at.m.inputs(arg) }

// ChangedByAlias reports whether a live object may have been changed through a shallow copy of one of its parts.
func (at Point) ChangedByAlias(read *model.Read) bool {
	return at.m.sometimes.Has(at.m.facts.Of(fact.Claim{Kind: changedByAlias, Read: read}))
}

// Repetition is a call that is made once for each element of something.
type Repetition struct {
	// Loop is the loop over a map that makes the call. If that is nil, Over is the iterator that does.
	Loop *model.Site
	Over *value.Value
	// Kept holds what the call is given every time.
	Kept  []*value.Value
	Outer *Repetition
}

// Repetition returns the innermost one that this point is in, or nil.
func (at Point) Repetition() *Repetition { return at.m.repetition }

// repeat starts a repetition, and returns the function that ends it.
func (m *machine) repeat(r Repetition) func() {
	r.Outer, m.repetition = m.repetition, &r
	return func() { m.repetition = r.Outer }
}

// Retry returns the call of the innermost library retry that this point is an attempt of, or nil.
func (at Point) Retry() *model.Site {
	for fr := at.fr; fr != nil; fr = fr.parent {
		if fr.via != nil && fr.via.repeats {
			return fr.site
		}
	}
	return nil
}
