package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// rememberMerge ties the results of the merge that made the current state to its paths.
func (m *machine) rememberMerge(paths []path, results []*value.Value) {
	if len(results) == 0 {
		return
	}
	made := &value.Merge{Results: results, Paths: make([]value.MergedPath, len(paths))}
	for i, p := range paths {
		made.Paths[i] = value.MergedPath{Values: p.values, Always: p.always, Sometimes: p.sometimes}
	}
	for i, result := range results {
		if !slices.ContainsFunc(paths, func(p path) bool { return p.values[i] == result }) {
			result.Test = &value.Test{Merge: made, Index: i}
		}
	}
}

// impliedByMerge returns what holds on all merged paths that can have given this result.
func (m *machine) impliedByMerge(c *value.Merge, index int, nonZero bool, inState bool) fact.Implication {
	asked, isGeneral := value.Outcome{Index: index, NonZero: nonZero}, !inState || len(c.Results) == 1
	if follows, ok := c.Implied[asked]; ok && isGeneral {
		return follows
	}
	var gains, possible, all fact.Set
	first := true
	for _, p := range c.Paths {
		m.trace.Steps++
		all = all.Union(p.Sometimes)
		if p.Values[index].Truth == value.TruthIf(!nonZero) || inState && !m.allows(c, p) {
			continue
		}
		inner := m.implied(p.Values[index], nonZero, false)
		possible = possible.Union(p.Sometimes.Minus(inner.Losses))
		if held := p.Always.Union(inner.Gains); first {
			gains, first = held, false
		} else {
			gains = gains.Intersect(held)
		}
	}
	follows := fact.Implication{Gains: gains, Losses: all.Minus(possible)}
	if isGeneral {
		if c.Implied == nil {
			c.Implied = map[value.Outcome]fact.Implication{}
		}
		c.Implied[asked] = follows
	}
	return follows
}

// allows reports whether a path's values agree with what is known of the merged ones.
func (m *machine) allows(c *value.Merge, p value.MergedPath) bool {
	for i, v := range p.Values {
		if v.Truth.IsDefinite() && m.truthOf(c.Results[i]) == value.TruthIf(v.Truth == value.Zero) {
			return false
		}
	}
	return true
}

// narrowedTo returns a merged pointer as it is on the paths where another result of that merge is not zero.
func (m *machine) narrowedTo(v, other *value.Value) *value.Value {
	if v.Test == nil || v.Test.Merge == nil {
		return v
	}
	i := slices.Index(v.Test.Merge.Results, other)
	var possible *value.Value
	for _, p := range v.Test.Merge.Paths {
		if i < 0 || p.Values[i].Truth != value.Zero {
			possible = m.Join(possible, p.Values[v.Test.Index])
		}
	}
	return cmp.Or(possible, v)
}
