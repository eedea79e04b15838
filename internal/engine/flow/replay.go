package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// replayer copies the effect of a recorded run. What the run was given becomes what
// this call is given, and what it made is made anew.
type replayer struct {
	*machine
	run  *recording
	site *model.Site

	values    map[*Value]*Value
	tests     map[*test]*test
	places    map[*object]*Place
	versions  map[*version]*version
	marks     map[Mark]Mark
	readAs    map[*model.Read]*model.Read
	timeAs    map[Time]Time
	spendings map[*fact]*fact
	// untested holds the copied values whose tests are yet to be copied, and newTimes the times yet to be given.
	untested []*Value
	newTimes []*Time
	// failed is set if the run left something behind that cannot be copied.
	failed bool
}

// replay reports false, and changes nothing, if the run has to be made again.
func (m *machine) replay(run *recording, now *situation, c call) ([]*Value, bool) {
	if run.isUnusable {
		return nil, false
	}
	r, before := m.newReplayer(run, now, c.site()), m.state
	var results []*Value
	if run.returns {
		results = r.effect(now)
	}
	if r.failed {
		m.state, run.isUnusable = before, true
		return nil, false
	}
	for i, change := range now.changes {
		if run.saves[i] && !change.Saved {
			m.noteSaved(change)
		}
	}
	m.unresolved, m.trials, m.takesNotes = m.unresolved+run.unresolved, m.trials+run.trials, run.takesNotes || m.takesNotes
	if m.observing() {
		run.site.Also = append(run.site.Also, r.site)
	}
	return results, true
}

func (m *machine) newReplayer(run *recording, now *situation, site *model.Site) *replayer {
	then := run.inputs
	r := &replayer{
		machine: m, run: run, site: site, values: pair(then.values, now.values), versions: pair(then.versions, now.versions),
		timeAs: pair(then.times, now.times), tests: map[*test]*test{}, places: map[*object]*Place{}, marks: map[Mark]Mark{},
		readAs: map[*model.Read]*model.Read{}, spendings: map[*fact]*fact{},
	}
	for i, v := range then.values {
		r.tests[v.test] = now.values[i].test
		for k, mark := range v.marks {
			r.marks[mark] = now.values[i].marks[k]
		}
	}
	for i, o := range then.objects {
		r.places[o] = &now.objects[i].whole
	}
	return r
}

func pair[T comparable](then, now []T) map[T]T {
	pairs := make(map[T]T, len(then))
	for i, member := range then {
		pairs[member] = now[i]
	}
	return pairs
}

// effect changes the state as the run did, and returns its results.
func (r *replayer) effect(now *situation) []*Value {
	run := r.run
	for i, o := range run.inputs.objects {
		r.update(o)
		if run.storedAt[i] > run.clock {
			r.time(&now.objects[i].storedAt, run.storedAt[i])
		}
	}
	for _, variable := range run.globals {
		if !slices.Contains(run.inputs.objects, variable.object) {
			r.update(variable.object)
		}
	}
	results := r.all(run.results)
	// Facts come last, since only those about something that was copied need a copy.
	r.always = r.always.union(r.facts(run.after.always.minus(run.before.always)))
	r.sometimes = r.sometimes.minus(run.before.sometimes.minus(run.after.sometimes))
	r.sometimes = r.sometimes.union(r.facts(run.after.sometimes.minus(run.before.sometimes)))
	r.copyTests(results)

	slices.SortStableFunc(r.newTimes, func(a, b *Time) int { return cmp.Compare(*a, *b) })
	var last Time
	for _, t := range r.newTimes {
		if *t != last {
			last = *t
			r.tick()
		}
		*t = r.clock
	}
	return results
}

// update gives an object that was there before the run what the run left in it.
func (r *replayer) update(o *object) {
	if after := r.run.after.heap.get(o); after != r.run.before.heap.get(o) {
		r.put(r.place(&o.whole), r.value(after))
	}
}

func (r *replayer) all(values []*Value) []*Value { return mapped(values, r.value) }

func mapped[T any](list []T, change func(T) T) []T {
	if len(list) == 0 {
		return nil
	}
	changed := make([]T, len(list))
	for i, member := range list {
		changed[i] = change(member)
	}
	return changed
}

func (r *replayer) value(v *Value) *Value {
	if v == nil || v == zero {
		return v
	}
	if c := r.values[v]; c != nil {
		return c
	}
	r.trace.Steps++
	c := v.clone()
	r.values[v], c.source = c, nil
	r.time(&c.changedAt, v.changedAt)
	c.places, c.marks = mapped(v.places, r.place), mapped(v.marks, r.mark)
	c.origins, c.derived = mapped(v.origins, r.origin), mapped(v.derived, r.origin)
	c.funcs = mapped(v.funcs, func(f *closure) *closure { return &closure{f.id, f.library, r.all(f.bindings)} })
	c.fields = mapped(v.fields, func(f field) field { return field{f.step, r.value(f.value)} })
	if v.test != nil {
		r.untested = append(r.untested, c)
	}
	return c
}

func (r *replayer) place(p *Place) *Place {
	if p.parent != nil {
		return r.place(p.parent).Child(p.step)
	}
	o := p.object
	if made := r.places[o]; made != nil {
		return made
	}
	if o.id <= r.run.objects || o.isGlobal {
		return p
	}
	made := r.newPlace(nil)
	r.places[o] = made
	c := made.object
	c.typeName, c.isElements, c.isUnseen, c.informer = o.typeName, o.isElements, o.isUnseen, r.read(o.informer)
	r.time(&c.storedAt, o.storedAt)
	if o.copy != nil {
		c.copy = &Copy{Of: r.place(o.copy.Of), Site: r.rebased(o.copy.Site)}
		r.time(&c.copy.Time, o.copy.Time)
	}
	if g := o.growth; g != nil && len(g.Origins) > 0 {
		c.growth = &Growth{Origins: mapped(g.Origins, r.origin), IsCut: g.IsCut, Added: r.value(g.Added)}
	}
	if c.initial = r.value(o.initial); r.run.after.heap.get(o) != o.initial {
		r.put(made, r.value(r.run.after.heap.get(o)))
	}
	return made
}

func (r *replayer) origin(o Origin) Origin {
	if r.versions[o.version] == nil {
		r.versions[o.version] = &version{}
	}
	o.Read, o.version = r.read(o.Read), r.versions[o.version]
	return o
}

func (r *replayer) read(read *model.Read) *model.Read {
	if read == nil || read.Serial <= r.run.reads {
		return read
	}
	if r.readAs[read] == nil {
		c := r.newRead(r.rebased(read.Site), read.Call, read.Source, read.Type)
		r.readAs[read] = c
		c.First, c.Name, c.NamedBy = r.read(read.First), read.Name, r.read(read.NamedBy)
		c.IsPrimary, c.MayBeCopy = read.IsPrimary, read.MayBeCopy
		c.Spelling, c.Shares, c.Repeats = read.Spelling, read.Shares, r.read(read.Repeats)
	}
	return r.readAs[read]
}

func (r *replayer) mark(mark Mark) Mark {
	if c := r.marks[mark]; c != nil {
		return c
	}
	change, ok := mark.(*Change)
	if !ok {
		r.failed = r.failed || mark.traits()&timeless == 0
		return mark
	}
	c := *change
	c.Site, r.marks[mark] = r.rebased(change.Site), &c
	r.time(&c.Time, change.Time)
	c.savedAfter = Decisions{r.known}
	return &c
}

func (r *replayer) time(target *Time, t Time) {
	if *target = t; t > r.run.clock {
		r.newTimes = append(r.newTimes, target)
	} else if now, ok := r.timeAs[t]; ok {
		*target = now
	}
}

// rebased returns a site below the recorded call as one below this call.
func (r *replayer) rebased(s *model.Site) *model.Site { return s.Moved(r.run.site, r.site) }
