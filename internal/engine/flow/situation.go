package flow

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// situation describes all that a call can depend on: what its arguments lead to, the
// facts about that, and what its callers would do with a Conflict. Two situations with one
// digest differ only in identities, and their lists say which stands for which.
type situation struct {
	digest   uint64
	values   []*Value
	objects  []*object
	versions []*version
	changes  []*Change
	times    []Time
}

var digestSeed = maphash.MakeSeed()

// describer writes a situation's digest.
type describer struct {
	*machine
	*situation
	// The positions in the situation's lists.
	valueAt   map[*Value]int
	objectAt  map[*object]int
	versionAt map[*version]int
	changeAt  map[*Change]int
	// inSight holds the reads that the arguments lead to. Those count by identity.
	inSight map[*model.Read]bool
	tested  []*Value
	callee  *program.Func
}

func (m *machine) situation(c call, fn *program.Func, args, bindings []*Value) *situation {
	h := m.historyOf(fn)
	d := &describer{
		machine: m, callee: fn, situation: &situation{}, inSight: map[*model.Read]bool{},
		valueAt: map[*Value]int{}, objectAt: map[*object]int{}, versionAt: map[*version]int{}, changeAt: map[*Change]int{},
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
		d.facts(d.always.filter(func(f *fact) bool { return f.kind == deleting }))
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
		if packed <<= 1; on {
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

func (d *describer) list(values []*Value) {
	d.number(len(values))
	for _, v := range values {
		d.value(v)
	}
}

func (d *describer) value(v *Value) {
	if v == nil || v == zero {
		d.switches(v == nil)
		return
	}
	if !isFirst(d, &d.values, d.valueAt, v) {
		return
	}
	d.trace.Steps++
	d.number(int(v.flags)<<4 | int(d.truthOf(v)))
	for _, size := range [...]int{len(v.types), len(v.places), len(v.funcs), len(v.origins), len(v.derived), len(v.marks), len(v.fields)} {
		d.number(size)
	}
	d.text(v.text)
	if v.term != nil {
		d.word(maphash.Comparable(digestSeed, v.term.Key()))
	}
	d.time(v.changedAt)
	for _, typeName := range v.types {
		d.text(typeName)
	}
	for _, p := range v.places {
		d.place(p)
	}
	for _, f := range v.funcs {
		d.text(f.id)
		d.list(f.bindings)
	}
	d.origins(v.origins)
	for _, o := range v.derived {
		d.read(o.Read)
		d.text(o.Path)
	}
	for _, mark := range v.marks {
		d.mark(mark)
	}
	for _, f := range v.fields {
		d.text(f.step)
		d.value(f.value)
	}
	if v.test != nil && !v.truth.isDefinite() {
		d.tested = append(d.tested, v)
	}
}

func (d *describer) place(p *Place) {
	for part := p; part.parent != nil; part = part.parent {
		d.text(part.step)
	}
	o := p.object
	if !isFirst(d, &d.situation.objects, d.objectAt, o) {
		return
	}
	d.switches(o.isElements, o.isUnseen, o.copy != nil, o.growth != nil)
	d.text(o.typeName)
	d.read(o.informer)
	d.time(o.storedAt)
	if o.isGlobal {
		d.number(o.id)
	}
	if o.copy != nil {
		d.time(o.copy.Time)
		d.place(o.copy.Of)
	}
	if o.growth != nil {
		d.origins(o.growth.Origins)
	}
	d.value(d.heap.get(o))
}

func (d *describer) read(read *model.Read) {
	if read == nil {
		d.number(0)
		return
	}
	d.inSight[read] = true
	d.number(read.Serial)
}

func (d *describer) origins(origins []Origin) {
	for _, o := range origins {
		d.read(o.Read)
		d.text(o.Path)
		d.switches(o.Shared)
		if isFirst(d, &d.versions, d.versionAt, o.version) {
			d.switches(slices.ContainsFunc(o.version.spentBy, d.sometimes.has))
		}
	}
}

func (d *describer) mark(mark Mark) {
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

func (d *describer) time(t Time) {
	if d.switches(t == 0); t != 0 {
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
			d.facts(d.lesson(v, nonZero, false).gains.minus(d.always))
		}
	}
}

// facts writes those that the callee could ask about, in any order.
func (d *describer) facts(set factSet) {
	// The callee may read an object of the same type again, so facts about that count too.
	type aboutType struct {
		kind             factKind
		typeName, detail string
	}
	var digests []uint64
	for _, f := range set {
		switch {
		case f.kind == spent:
		case f.kind == referenceRead || f.kind == referenceMissing:
			if d.callee.Does&ir.TouchesFinalizers != 0 {
				digests = append(digests, maphash.Comparable(digestSeed, f.id))
			}
		case f.kind == noted || f.kind == strangerLacks || f.kind == strangerStays || f.kind == primary || d.inSight[f.read]:
			digests = append(digests, maphash.Comparable(digestSeed, f.id))
		case f.kind == notDeleting || f.kind == finalizerAbsent || f.kind == opaqueTest || f.kind == finalizersInspected:
			digests = append(digests, maphash.Comparable(digestSeed, aboutType{f.kind, f.read.Type, f.detail}))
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
	results := c.ending(zero)
	if len(results) > 1 {
		results[0] = definite(true).with(open)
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
		d.number(int(err.truth)<<8 | int(requeue))
		d.switches(d.holdsConflict(err), d.mentionsConflict(err), t.WroteAgain && d.mentionsConflict(err))
		for text := range MarksOf[*flattened](err) {
			for _, s := range text.rewordings {
				d.site(s)
			}
		}
	}
	d.state = before
}
