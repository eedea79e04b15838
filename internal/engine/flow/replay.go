package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// replayer copies the effect of a recorded run. What the run was given becomes what
// this call is given, and what it made is made anew.
type replayer struct {
	*machine
	run  *recording
	site *model.Site

	values    map[*value.Value]*value.Value
	tests     map[*value.Test]*value.Test
	places    map[*value.Object]*value.Place
	versions  map[*value.Version]*value.Version
	marks     map[value.Mark]value.Mark
	readAs    map[*model.Read]*model.Read
	timeAs    map[value.Time]value.Time
	spendings map[*fact.Fact]*fact.Fact
	// untested holds the copied values whose tests are yet to be copied, and newTimes the times yet to be given.
	untested []*value.Value
	newTimes []*value.Time
	// failed is set if the run left something behind that cannot be copied.
	failed bool
}

// replay reports false, and changes nothing, if the run has to be made again.
func (m *machine) replay(run *recording, now *situation, c call) ([]*value.Value, bool) {
	if run.isUnusable {
		return nil, false
	}
	r, before := m.newReplayer(run, now, c.site()), m.state
	var results []*value.Value
	if run.returns {
		results = r.effect(now)
	}
	if r.failed {
		m.state, run.isUnusable = before, true
		return nil, false
	}
	for i, change := range now.changes {
		if run.saves[i] && !change.Saved {
			change.IsSaveUnseen = run.inputs.changes[i].IsSaveUnseen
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
		timeAs: pair(then.times, now.times), tests: map[*value.Test]*value.Test{}, places: map[*value.Object]*value.Place{}, marks: map[value.Mark]value.Mark{},
		readAs: map[*model.Read]*model.Read{}, spendings: map[*fact.Fact]*fact.Fact{},
	}
	for i, v := range then.values {
		r.tests[v.Test] = now.values[i].Test
		for k, mark := range v.Marks {
			r.marks[mark] = now.values[i].Marks[k]
		}
	}
	for i, o := range then.objects {
		r.places[o] = &now.objects[i].Whole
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
func (r *replayer) effect(now *situation) []*value.Value {
	run := r.run
	for i, o := range run.inputs.objects {
		r.update(o)
		if run.storedAt[i] > run.clock {
			r.time(&now.objects[i].StoredAt, run.storedAt[i])
		}
	}
	for _, variable := range run.globals {
		if !slices.Contains(run.inputs.objects, variable.Object) {
			r.update(variable.Object)
		}
	}
	results := r.all(run.results)
	// Facts come last, since only those about something that was copied need a copy.
	r.always = r.always.Union(r.facts(run.after.always.Minus(run.before.always)))
	r.sometimes = r.sometimes.Minus(run.before.sometimes.Minus(run.after.sometimes))
	r.sometimes = r.sometimes.Union(r.facts(run.after.sometimes.Minus(run.before.sometimes)))
	r.copyTests(results)

	slices.SortStableFunc(r.newTimes, func(a, b *value.Time) int { return cmp.Compare(*a, *b) })
	var last value.Time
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
func (r *replayer) update(o *value.Object) {
	if after := r.run.after.heap.Get(o); after != r.run.before.heap.Get(o) {
		r.put(r.place(&o.Whole), r.value(after))
	}
}

func (r *replayer) all(values []*value.Value) []*value.Value { return mapped(values, r.value) }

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

func (r *replayer) value(v *value.Value) *value.Value {
	if v == nil || v == value.ZeroConstant {
		return v
	}
	if c := r.values[v]; c != nil {
		return c
	}
	r.trace.Steps++
	c := v.Clone()
	r.values[v], c.Source = c, nil
	r.time(&c.ChangedAt, v.ChangedAt)
	c.Places, c.Marks = mapped(v.Places, r.place), mapped(v.Marks, r.mark)
	c.Origins, c.Derived = mapped(v.Origins, r.origin), mapped(v.Derived, r.origin)
	c.Funcs = mapped(v.Funcs, func(f *value.Closure) *value.Closure {
		return &value.Closure{ID: f.ID, Library: f.Library, Bindings: r.all(f.Bindings)}
	})
	c.Fields = mapped(v.Fields, func(f value.Field) value.Field { return value.Field{Step: f.Step, Value: r.value(f.Value)} })
	if v.Test != nil {
		r.untested = append(r.untested, c)
	}
	return c
}

func (r *replayer) place(p *value.Place) *value.Place {
	if p.Parent != nil {
		return r.place(p.Parent).Child(p.Step)
	}
	o := p.Object
	if made := r.places[o]; made != nil {
		return made
	}
	if o.ID <= r.run.objects || o.IsGlobal {
		return p
	}
	made := r.newPlace(nil)
	r.places[o] = made
	c := made.Object
	c.TypeName, c.IsElements, c.IsUnseen, c.Informer = o.TypeName, o.IsElements, o.IsUnseen, r.read(o.Informer)
	r.time(&c.StoredAt, o.StoredAt)
	if o.Copy != nil {
		c.Copy = &value.Copy{Of: r.place(o.Copy.Of), Site: r.rebased(o.Copy.Site)}
		r.time(&c.Copy.Time, o.Copy.Time)
	}
	if g := o.Growth; g != nil && len(g.Origins) > 0 {
		c.Growth = &value.Growth{Origins: mapped(g.Origins, r.origin), IsCut: g.IsCut, Added: r.value(g.Added)}
	}
	c.Initial = r.value(o.Initial)
	if r.run.after.heap.Get(o) != o.Initial {
		r.put(made, r.value(r.run.after.heap.Get(o)))
	}
	return made
}

func (r *replayer) origin(o value.Origin) value.Origin {
	if r.versions[o.Version] == nil {
		r.versions[o.Version] = &value.Version{}
	}
	o.Read, o.Version = r.read(o.Read), r.versions[o.Version]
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
		c.IsPrimary, c.MayBeCopy, c.IsAmbiguous = read.IsPrimary, read.MayBeCopy, read.IsAmbiguous
		c.IsInLoop = c.IsInLoop || read.IsInLoop
		c.Spelling, c.Shares, c.Repeats = read.Spelling, read.Shares, r.read(read.Repeats)
	}
	return r.readAs[read]
}

func (r *replayer) mark(mark value.Mark) value.Mark {
	if c := r.marks[mark]; c != nil {
		return c
	}
	change, ok := mark.(*Change)
	if !ok {
		r.failed = r.failed || !value.IsTimeless(mark)
		return mark
	}
	c := *change
	c.Site, r.marks[mark] = r.rebased(change.Site), &c
	r.time(&c.Time, change.Time)
	c.savedAfter = Decisions{r.known}
	return &c
}

func (r *replayer) time(target *value.Time, t value.Time) {
	*target = t
	if t > r.run.clock {
		r.newTimes = append(r.newTimes, target)
	} else if now, ok := r.timeAs[t]; ok {
		*target = now
	}
}

// rebased returns a site below the recorded call as one below this call.
func (r *replayer) rebased(s *model.Site) *model.Site { return s.Moved(r.run.site, r.site) }
