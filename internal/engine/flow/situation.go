package flow

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// situation describes all that a call can depend on: what its arguments lead to, the
// facts about that, and what its callers would do with a Conflict. Two situations with one
// digest differ only in identities, and their lists say which stands for which.
type situation struct {
	digest   uint64
	values   []*value.Value
	objects  []*value.Object
	versions []*value.Version
	changes  []*Change
	times    []value.Time
}

var digestSeed = maphash.MakeSeed()

// describer writes a situation's digest.
type describer struct {
	*machine
	*situation
	// The positions in the situation's lists.
	valueAt   map[*value.Value]int
	objectAt  map[*value.Object]int
	versionAt map[*value.Version]int
	changeAt  map[*Change]int
	// inSight holds the reads that the arguments lead to. Those count by identity.
	inSight map[*model.Read]bool
	tested  []*value.Value
	callee  *program.Func
}

func (m *machine) situation(c call, fn *program.Func, args, bindings []*value.Value) *situation {
	h := m.historyOf(fn)
	d := &describer{
		machine: m, callee: fn, situation: &situation{}, inSight: map[*model.Read]bool{},
		valueAt: map[*value.Value]int{}, objectAt: map[*value.Object]int{}, versionAt: map[*value.Version]int{}, changeAt: map[*Change]int{},
	}
	d.switches(m.trial != nil, m.takesNotes)
	d.number(c.Results)
	d.list(args)
	d.list(bindings)
	for _, variable := range m.setGlobals {
		d.place(variable)
	}
	for r := m.repetition; r != nil; r = r.Outer {
		d.site(r.Loop)
		d.value(r.Over)
		d.list(r.Kept)
	}
	d.order()
	if m.observing() {
		d.guards()
	} else {
		d.facts(d.always.Filter(func(f *fact.Fact) bool { return f.Kind == deleting }))
	}
	if m.observing() && h.judges {
		d.callers(c, h)
	}
	return d.situation
}

// word mixes one more word into the digest, as wyhash does.
func (d *describer) word(w uint64) {
	high, low := bits.Mul64(d.digest^0xa0761d6478bd642f, w^0xe7037ed1a0b428db)
	d.digest = high ^ low
}

func (d *describer) number(n int) { d.word(uint64(n)) }

func (d *describer) text(s string) { d.word(maphash.String(digestSeed, s)) }

func (d *describer) switches(all ...bool) {
	packed := 1
	for _, on := range all {
		packed <<= 1
		if on {
			packed++
		}
	}
	d.number(-packed)
}

func (d *describer) site(s *model.Site) {
	if s == nil {
		s = &model.Site{}
	}
	d.text(s.File)
	d.number(s.Offset)
}

// isFirst writes a member's position in a list, adds it if need be, and reports whether it did.
func isFirst[T comparable](d *describer, list *[]T, positions map[T]int, member T) bool {
	i, seen := positions[member]
	if !seen {
		i = len(*list)
		positions[member], *list = i, append(*list, member)
	}
	d.number(i)
	return !seen
}

func (d *describer) list(values []*value.Value) {
	d.number(len(values))
	for _, v := range values {
		d.value(v)
	}
}

func (d *describer) value(v *value.Value) {
	if v == nil || v == value.ZeroConstant {
		d.switches(v == nil)
		return
	}
	if !isFirst(d, &d.values, d.valueAt, v) {
		return
	}
	d.trace.Steps++
	d.number(int(v.Flags)<<4 | int(d.truthOf(v)))
	for _, size := range [...]int{len(v.Types), len(v.Places), len(v.Funcs), len(v.Origins), len(v.Derived), len(v.Marks), len(v.Fields)} {
		d.number(size)
	}
	d.text(v.Text)
	if v.Term != nil {
		d.word(maphash.Comparable(digestSeed, v.Term.Key()))
	}
	d.time(v.ChangedAt)
	for _, typeName := range v.Types {
		d.text(typeName)
	}
	for _, p := range v.Places {
		d.place(p)
	}
	for _, f := range v.Funcs {
		d.text(f.ID)
		d.list(f.Bindings)
	}
	d.origins(v.Origins)
	for _, o := range v.Derived {
		d.read(o.Read)
		d.text(o.Path)
	}
	for _, mark := range v.Marks {
		d.mark(mark)
	}
	for _, f := range v.Fields {
		d.text(f.Step)
		d.value(f.Value)
	}
	if v.Test != nil && !v.Truth.IsDefinite() {
		d.tested = append(d.tested, v)
	}
}

func (d *describer) place(p *value.Place) {
	for part := p; part.Parent != nil; part = part.Parent {
		d.text(part.Step)
	}
	o := p.Object
	if !isFirst(d, &d.situation.objects, d.objectAt, o) {
		return
	}
	d.switches(o.IsElements, o.IsUnseen, o.Copy != nil, o.Growth != nil)
	d.text(o.TypeName)
	d.read(o.Informer)
	d.time(o.StoredAt)
	if o.IsGlobal {
		d.number(o.ID)
	}
	if o.Copy != nil {
		d.time(o.Copy.Time)
		d.place(o.Copy.Of)
	}
	if o.Growth != nil {
		d.origins(o.Growth.Origins)
	}
	d.value(d.heap.Get(o))
}

func (d *describer) read(read *model.Read) {
	if read == nil {
		d.number(0)
		return
	}
	d.inSight[read] = true
	d.number(read.Serial)
}

func (d *describer) origins(origins []value.Origin) {
	for _, o := range origins {
		d.read(o.Read)
		d.text(o.Path)
		d.switches(o.Shared)
		if isFirst(d, &d.versions, d.versionAt, o.Version) {
			d.switches(slices.ContainsFunc(o.Version.SpentBy, d.sometimes.Has))
		}
	}
}

func (d *describer) mark(mark value.Mark) {
	change, ok := mark.(*Change)
	if !ok {
		if d.markIDs[mark] == 0 {
			d.markIDs[mark] = len(d.markIDs) + 1
		}
		d.number(-d.markIDs[mark])
	} else if isFirst(d, &d.changes, d.changeAt, change) {
		d.text(change.Path)
		d.number(int(change.Certainty))
		d.switches(change.Saved)
		d.time(change.Time)
	}
}

func (d *describer) time(t value.Time) {
	d.switches(t == 0)
	if t != 0 {
		d.times = append(d.times, t)
	}
}

// order writes which of the times come before which.
func (d *describer) order() {
	sorted := slices.Compact(slices.Sorted(slices.Values(d.times)))
	for _, t := range d.times {
		rank, _ := slices.BinarySearch(sorted, t)
		d.number(rank)
	}
}

// guards writes the facts that hold, and those that a test of an input would bring.
func (d *describer) guards() {
	d.facts(d.always)
	d.facts(d.sometimes)
	for _, v := range d.tested {
		for _, nonZero := range []bool{false, true} {
			d.facts(d.implied(v, nonZero, false).Gains.Minus(d.always))
		}
	}
}

// facts writes those that the callee could ask about, in any order.
func (d *describer) facts(set fact.Set) {
	// The callee may read an object of the same type again, so facts about that count too.
	type aboutType struct {
		kind             fact.Kind
		typeName, detail string
	}
	var digests []uint64
	for _, f := range set {
		switch {
		case f.Kind == spent:
		case f.Kind == referenceRead || f.Kind == blindDelete || f.Kind == mayBeMissing:
			if d.callee.Does&ir.TouchesFinalizers != 0 || f.Kind == mayBeMissing && d.inSight[f.Read] {
				digests = append(digests, maphash.Comparable(digestSeed, f.ID))
			}
		case f.Kind == noted || f.Kind == unreadLacks || f.Kind == unreadStays || f.Kind == primary || d.inSight[f.Read]:
			digests = append(digests, maphash.Comparable(digestSeed, f.ID))
		case f.Kind == notDeleting || f.Kind == finalizerAbsent || f.Kind == opaqueTest || f.Kind == finalizersInspected:
			digests = append(digests, maphash.Comparable(digestSeed, aboutType{f.Kind, f.Read.Type, f.Detail}))
		}
	}
	slices.Sort(digests)
	for _, digest := range slices.Compact(digests) {
		d.word(digest)
	}
	d.number(0)
}

// callers writes what would become of a Conflict that came out of the call, and
// of one that did not. Writes below two calls that agree on that have the same fates.
func (d *describer) callers(c call, h *history) {
	if loop := innermostLoop(c.fr); loop != nil {
		d.site(loop.here().Site())
	}
	extent := ThroughRoot
	if d.trace.Root.Role == model.Library {
		extent = ThroughLoops
	}
	d.outcome(d.runTrial(&Trial{Plan: Plan{Extent: extent}, m: d.machine}, c, c.ending(newConflict())))
	if !h.swallows {
		return
	}
	// The Conflict may have become a requeue, or lie somewhere in memory for this caller to find.
	d.site(c.site())
	results := c.ending(value.ZeroConstant)
	if len(results) > 1 {
		results[0] = value.Definite(true).With(value.Open)
	}
	d.outcome(d.runTrial(&Trial{Plan: Plan{Extent: extent}, m: d.machine}, c, results))
}

func (d *describer) outcome(t *Trial) {
	d.switches(t.IsTested, t.IsGuessed, t.IsLost, t.HasEscaped, t.IsForgotten, t.IsQuieted, t.IsFailing, t.IsPolled)
	for _, s := range []*model.Site{t.Holder, t.Enqueued, t.Retry} {
		d.site(s)
	}
	if t.flattened != nil {
		d.site(t.flattened.site)
	}
	for _, found := range t.complaints {
		d.site(found.site)
	}
	for _, depth := range t.Rounds {
		d.number(depth)
	}
	before := d.state
	for _, exit := range t.exits {
		d.state = exit.state
		err, requeue := d.resultsOfRoot(exit.values)
		d.site(exit.site)
		d.number(int(err.Truth)<<8 | int(requeue))
		d.switches(d.holdsConflict(err), d.mentionsConflict(err), t.WroteAgain && d.mentionsConflict(err))
		for text := range value.MarksOf[*flattened](err) {
			for _, s := range text.rewordings {
				d.site(s)
			}
		}
	}
	d.state = before
}
