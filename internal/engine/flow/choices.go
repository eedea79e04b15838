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
	// before is what all the paths had assumed.
	before *assumption
	// lessons holds those that take nothing else as given.
	lessons map[outcome]lesson
}

type choicePath struct {
	values    []*Value
	always    factSet
	sometimes factSet
	known     *assumption
}

type outcome struct {
	index   int
	nonZero bool
}

// rememberChoice ties the results of the merge that made the current state to its paths.
func (m *machine) rememberChoice(paths []path, results []*Value) {
	splits := m.trial == nil && slices.ContainsFunc(paths, m.losesGuard)
	if len(results) == 0 && !splits {
		return
	}
	made := &choice{results: results, before: m.known, paths: make([]choicePath, len(paths))}
	for i, p := range paths {
		made.paths[i] = choicePath{p.values, p.always, p.sometimes, p.known}
	}
	for i, result := range results {
		if !slices.ContainsFunc(paths, func(p path) bool { return p.values[i] == result }) {
			result.test = &test{choice: made, index: i}
		}
	}
	if splits {
		m.push(assumption{split: made, routine: true})
	}
}

// losesGuard reports whether a path had a guard which the merged state lacks, and which a later test could bring back.
func (m *machine) losesGuard(p path) bool {
	if p.known.len() > m.known.len() && p.known.split != nil {
		return true
	}
	return slices.ContainsFunc(p.always.minus(m.always), func(f *fact) bool { return f.kind == notDeleting || f.kind == finalizerAbsent })
}

// lessonOfChoice returns what holds on all merged paths that can have given this result.
func (m *machine) lessonOfChoice(c *choice, index int, nonZero bool, given *state) lesson {
	asked, isGeneral := outcome{index, nonZero}, given == nil || len(c.results) == 1
	if learnt, ok := c.lessons[asked]; ok && isGeneral {
		return learnt
	}
	if given == nil {
		given = &state{}
	}
	var gains, possible, all factSet
	first := true
	for _, p := range c.paths {
		m.trace.Steps++
		all = all.union(p.sometimes)
		if p.values[index].truth == truthIf(!nonZero) || !given.allows(c, p) {
			continue
		}
		inner := m.lesson(p.values[index], nonZero, nil)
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
func (s *state) allows(c *choice, p choicePath) bool {
	for i, v := range p.values {
		if v.truth.isDefinite() && s.truthOf(c.results[i]) == truthIf(v.truth == Zero) {
			return false
		}
	}
	return true
}

// possiblePaths returns the paths of a choice that no later branch has ruled out.
func (c *choice) possiblePaths(contradicts func(*assumption) bool) []choicePath {
	// The paths of a long switch share most of their assumptions.
	judged := map[*assumption]bool{}
	var isRuledOut func(*assumption) bool
	isRuledOut = func(a *assumption) bool {
		if a.len() <= c.before.len() {
			return false
		}
		ruledOut, ok := judged[a]
		if !ok {
			ruledOut = a.split == nil && contradicts(a) || isRuledOut(a.prior)
			judged[a] = ruledOut
		}
		return ruledOut
	}
	return slices.DeleteFunc(slices.Clone(c.paths), func(p choicePath) bool { return isRuledOut(p.known) })
}

func (s *state) contradicts(a *assumption) bool { return s.truthOf(a.value) == truthIf(!a.nonZero) }

// narrowed returns a merged pointer without the paths that later branches have
// ruled out, as when two if statements test the same bool.
func (m *machine) narrowed(v *Value) *Value {
	if len(v.places) < 2 || v.test == nil || v.test.choice == nil || m.known == v.test.choice.before {
		return v
	}
	paths := v.test.choice.possiblePaths(m.contradicts)
	if len(paths) == 0 || len(paths) == len(v.test.choice.paths) {
		return v
	}
	var possible *Value
	for _, p := range paths {
		possible = m.join(possible, p.values[v.test.index])
	}
	return possible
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
