package flow

import "slices"

// choice remembers the paths that were merged to give some values. Testing one
// of the values rules paths out, and brings back what held on the others.
type choice struct {
	paths   []choicePath
	results []*value
}

type choicePath struct {
	values    []*value
	always    []guard
	sometimes []guard
	known     *assumption
}

// choose keeps what holds on all merged paths that can have given this result.
func (s *state) choose(t *test, nonZero bool, depth int) {
	var always, possible, ruledOut []guard
	first := true
	for _, path := range t.choice.paths {
		ruledOut = union(ruledOut, path.sometimes, maxMarks)
		if !s.allows(t, path, nonZero) {
			continue
		}
		taken := state{always: path.always, sometimes: path.sometimes}
		taken.learn(path.values[t.index], nonZero, true, depth)
		possible = union(possible, taken.sometimes, maxMarks)
		if first {
			always, first = taken.always, false
		} else {
			always = intersect(always, taken.always)
		}
	}
	s.establish(always...)
	if len(ruledOut) > len(possible) {
		s.sometimes = slices.DeleteFunc(slices.Clone(s.sometimes), func(g guard) bool {
			return slices.Contains(ruledOut, g) && !slices.Contains(possible, g)
		})
	}
}

func (s *state) allows(t *test, path choicePath, nonZero bool) bool {
	for i, v := range path.values {
		want := definite(nonZero).truth
		if i != t.index {
			want = s.truthOf(t.choice.results[i])
		}
		if want == isZero && v.truth == isNonZero || want == isNonZero && v.truth == isZero {
			return false
		}
	}
	return true
}

// recentAssumptions is how many of a merged path's last branches are checked again.
const recentAssumptions = 4

// narrowed returns a merged pointer without the paths that later branches have
// ruled out, as when two if statements test the same bool.
func (s *state) narrowed(v *value) *value {
	if len(v.places) < 2 || v.test == nil || v.test.choice == nil {
		return v
	}
	var possible *value
	ruledOut := false
	for _, path := range v.test.choice.paths {
		if s.contradicts(path.known) {
			ruledOut = true
		} else {
			possible = join(possible, path.values[v.test.index])
		}
	}
	if !ruledOut || possible == nil {
		return v
	}
	return possible
}

func (s *state) contradicts(known *assumption) bool {
	for n := 0; known != nil && n < recentAssumptions; known, n = known.prior, n+1 {
		if s.truthOf(known.value) == definite(!known.nonZero).truth {
			return true
		}
	}
	return false
}
