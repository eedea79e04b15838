package flow

import "github.com/reconcilelint/reconcilelint/internal/engine/value"

// joinStates returns the state of all the paths together, and their values. It
// halves the list, because neighbouring paths have the most in common.
func (m *machine) joinStates(paths []path) (state, []*value.Value) {
	if len(paths) == 1 {
		return paths[0].state, paths[0].values
	}
	a, left := m.joinStates(paths[:len(paths)/2])
	b, right := m.joinStates(paths[len(paths)/2:])
	m.trace.Steps += 4
	values := make([]*value.Value, len(left))
	for i := range values {
		values[i] = m.Join(left[i], right[i])
	}
	return state{
		heap: m.JoinHeaps(a.heap, b.heap), known: commonAssumptions(a.known, b.known), defers: joinDefers(a.defers, b.defers),
		always: a.always.Intersect(b.always), sometimes: a.sometimes.Union(b.sometimes),
	}, values
}

// merge makes the state that of all the paths together, and returns their values.
func (m *machine) merge(paths []path) []*value.Value {
	if len(paths) == 1 {
		m.state = paths[0].state
		return paths[0].values
	}
	joined, results := m.joinStates(paths)
	m.state = joined
	m.rememberMerge(paths, results)
	return results
}
