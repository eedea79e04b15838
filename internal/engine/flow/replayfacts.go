package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// facts returns the run's facts as this call's. Those about what nobody can reach any more are left out.
func (r *replayer) facts(set fact.Set) fact.Set {
	var copied fact.Set
	for _, f := range set {
		f = r.factFor(f)
		if f != nil {
			copied = copied.Union(fact.Set{f})
		}
	}
	return copied
}

func (r *replayer) factFor(f *fact.Fact) *fact.Fact {
	c := f.Claim
	switch {
	case c.Kind == noted:
		r.failed = r.failed || !r.run.before.sometimes.Has(f)
	case c.Kind == failed && writeOf(f).Time > r.run.clock:
		return nil
	case c.Kind == spent:
		return r.spending(f)
	case r.readAs[c.Read] != nil:
		c.Read = r.readAs[c.Read]
		return r.machine.facts.Of(c)
	}
	return f
}

func (r *replayer) spending(f *fact.Fact) *fact.Fact {
	write := *writeOf(f)
	if write.Time <= r.run.clock {
		return f
	}
	if copied, ok := r.spendings[f]; ok || r.versions[write.versions[0].Version] == nil {
		return copied
	}
	write.Site, write.Object, write.versions = r.rebased(write.Site), mapped(write.Object, r.place), mapped(write.versions, r.origin)
	r.time(&write.Time, write.Time)
	r.spendings[f] = r.spend(&write)
	return r.spendings[f]
}

// copyTests gives each copied value what testing the original would establish. A test may
// rest on all that the run did, so only its implications are copied, and the results' own merge.
func (r *replayer) copyTests(results []*value.Value) {
	for i := 0; i < len(r.untested); i++ {
		c := r.untested[i]
		if given, ok := r.tests[c.Test]; ok {
			c.Test = given
			continue
		}
		flat := r.flatten(c.Test)
		r.tests[c.Test], c.Test = flat, flat
	}
	i := slices.IndexFunc(r.run.results, func(v *value.Value) bool { return v.Test != nil && v.Test.Merge != nil })
	if i < 0 || len(results) == 1 || !slices.Equal(r.run.results[i].Test.Merge.Results, r.run.results) {
		return
	}
	then := r.run.results[i].Test.Merge
	now := &value.Merge{Results: results}
	for _, p := range then.Paths {
		now.Paths = append(now.Paths, value.MergedPath{
			Values: mapped(p.Values, r.outline),
			Always: r.facts(p.Always.Minus(r.run.before.always)), Sometimes: r.facts(p.Sometimes.Minus(r.run.before.sometimes)),
		})
	}
	for i, v := range r.run.results {
		if v.Test != nil && v.Test.Merge == then {
			results[i].Test = &value.Test{Merge: now, Index: i}
		}
	}
}

// outline returns a value that only has the truth and the implications of v.
func (r *replayer) outline(v *value.Value) *value.Value {
	outlined := &value.Value{Truth: v.Truth, Test: &value.Test{WhenNonZero: r.implicationFor(v, true), WhenZero: r.implicationFor(v, false)}}
	if v.HasFields() {
		outlined.Flags = value.Open // its fields are left out, and not zero
	}
	return outlined
}

func (r *replayer) flatten(t *value.Test) *value.Test {
	if given := r.values[t.Of]; given != nil && t.Merge == nil {
		return &value.Test{Of: given, IsNegated: t.IsNegated, IsLoose: t.IsLoose}
	}
	flat := r.outline(&value.Value{Test: t}).Test
	flat.Implies = r.values[t.Implies]
	return flat
}

func (r *replayer) implicationFor(v *value.Value, nonZero bool) fact.Implication {
	follows := r.implied(v, nonZero, false)
	return fact.Implication{Gains: r.facts(follows.Gains.Minus(r.run.before.always)), Losses: r.facts(follows.Losses.Minus(r.run.before.sometimes))}
}
