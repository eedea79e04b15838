package flow

import (
	"cmp"
	"slices"
)

// choice remembers the paths that were merged. Testing one of the merged values
// rules paths out, and brings back what held on the others.
type choice struct {
	paths   []choicePath
	results []*Value
	// lessons holds those that take nothing else as given.
	lessons map[outcome]lesson
}

type choicePath struct {
	values    []*Value
	always    factSet
	sometimes factSet
}

type outcome struct {
	index   int
	nonZero bool
}

// rememberChoice ties the results of the merge that made the current state to its paths.
func (m *machine) rememberChoice(paths []path, results []*Value) {
	if len(results) == 0 {
		return
	}
	made := &choice{results: results, paths: make([]choicePath, len(paths))}
	for i, p := range paths {
		made.paths[i] = choicePath{p.values, p.always, p.sometimes}
	}
	for i, result := range results {
		if !slices.ContainsFunc(paths, func(p path) bool { return p.values[i] == result }) {
			result.test = &test{choice: made, index: i}
		}
	}
}

// lessonOfChoice returns what holds on all merged paths that can have given this result.
func (m *machine) lessonOfChoice(c *choice, index int, nonZero bool, inState bool) lesson {
	asked, isGeneral := outcome{index, nonZero}, !inState || len(c.results) == 1
	if learnt, ok := c.lessons[asked]; ok && isGeneral {
		return learnt
	}
	var gains, possible, all factSet
	first := true
	for _, p := range c.paths {
		m.trace.Steps++
		all = all.union(p.sometimes)
		if p.values[index].truth == truthIf(!nonZero) || inState && !m.allows(c, p) {
			continue
		}
		inner := m.lesson(p.values[index], nonZero, false)
		possible = possible.union(p.sometimes.minus(inner.losses))
		if held := p.always.union(inner.gains); first {
			gains, first = held, false
		} else {
			gains = gains.intersect(held)
		}
	}
	learnt := lesson{gains, all.minus(possible)}
	if isGeneral {
		if c.lessons == nil {
			c.lessons = map[outcome]lesson{}
		}
		c.lessons[asked] = learnt
	}
	return learnt
}

// onlySource returns the one value that a result must have been if it is not zero, or nil.
func (c *choice) onlySource(index int) *Value {
	var only *Value
	for _, p := range c.paths {
		switch v := p.values[index]; {
		case v.truth == Zero:
		case v.truth == NonZero || only != nil && only != v:
			return nil
		default:
			only = v
		}
	}
	return only
}

// allows reports whether a path's values agree with what is known of the merged ones.
func (m *machine) allows(c *choice, p choicePath) bool {
	for i, v := range p.values {
		if v.truth.isDefinite() && m.truthOf(c.results[i]) == truthIf(v.truth == Zero) {
			return false
		}
	}
	return true
}

// narrowedTo returns a merged pointer as it is on the paths where another result of that merge is not zero.
func (m *machine) narrowedTo(v, other *Value) *Value {
	if v.test == nil || v.test.choice == nil {
		return v
	}
	i := slices.Index(v.test.choice.results, other)
	var possible *Value
	for _, p := range v.test.choice.paths {
		if i < 0 || p.values[i].truth != Zero {
			possible = m.join(possible, p.values[v.test.index])
		}
	}
	return cmp.Or(possible, v)
}
