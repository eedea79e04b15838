package flow

import "slices"

// facts returns the run's facts as this call's. Those about what nobody can reach any more are left out.
func (r *replayer) facts(set factSet) factSet {
	var copied factSet
	for _, f := range set {
		if f = r.factFor(f); f != nil {
			copied = copied.union(factSet{f})
		}
	}
	return copied
}

func (r *replayer) factFor(f *fact) *fact {
	c := f.claim
	switch {
	case c.kind == noted:
		r.failed = r.failed || !r.run.before.sometimes.has(f)
	case c.kind == failed && c.write.Time > r.run.clock:
		return nil
	case c.kind == spent:
		return r.spending(f)
	case r.readAs[c.read] != nil:
		c.read = r.readAs[c.read]
		return r.fact(c)
	}
	return f
}

func (r *replayer) spending(f *fact) *fact {
	write := *f.write
	if write.Time <= r.run.clock {
		return f
	}
	if copied, ok := r.spendings[f]; ok || r.versions[write.versions[0].version] == nil {
		return copied
	}
	write.Site, write.Object, write.versions = r.rebased(write.Site), mapped(write.Object, r.place), mapped(write.versions, r.origin)
	r.time(&write.Time, write.Time)
	r.spendings[f] = r.spend(&write)
	return r.spendings[f]
}

// copyTests gives each copied value what testing the original would teach. A test may
// rest on all that the run did, so only its lessons are copied, and the results' own choice.
func (r *replayer) copyTests(results []*Value) {
	for i := 0; i < len(r.untested); i++ {
		c := r.untested[i]
		if given, ok := r.tests[c.test]; ok {
			c.test = given
			continue
		}
		flat := r.flatten(c.test)
		r.tests[c.test], c.test = flat, flat
	}
	i := slices.IndexFunc(r.run.results, func(v *Value) bool { return v.test != nil && v.test.choice != nil })
	if i < 0 || len(results) == 1 || !slices.Equal(r.run.results[i].test.choice.results, r.run.results) {
		return
	}
	then := r.run.results[i].test.choice
	now := &choice{results: results}
	for _, p := range then.paths {
		now.paths = append(now.paths, choicePath{
			values: mapped(p.values, r.outline),
			always: r.facts(p.always.minus(r.run.before.always)), sometimes: r.facts(p.sometimes.minus(r.run.before.sometimes)),
		})
	}
	for i, v := range r.run.results {
		if v.test != nil && v.test.choice == then {
			results[i].test = &test{choice: now, index: i}
		}
	}
}

// outline returns a value that only has the truth and the lessons of v.
func (r *replayer) outline(v *Value) *Value {
	outlined := &Value{truth: v.truth, test: &test{whenNonZero: r.lessonFor(v, true), whenZero: r.lessonFor(v, false)}}
	if v.HasFields() {
		outlined.flags = open // its fields are left out, and not zero
	}
	return outlined
}

func (r *replayer) flatten(t *test) *test {
	if given := r.values[t.of]; given != nil && t.choice == nil {
		return &test{of: given, negated: t.negated, loose: t.loose}
	}
	flat := r.outline(&Value{test: t}).test
	flat.implies = r.values[t.implies]
	return flat
}

func (r *replayer) lessonFor(v *Value, nonZero bool) lesson {
	learnt := r.lesson(v, nonZero, false)
	return lesson{r.facts(learnt.gains.minus(r.run.before.always)), r.facts(learnt.losses.minus(r.run.before.sometimes))}
}
