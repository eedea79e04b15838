package flow

import "slices"

// join describes a value that is either a or b.
func (m *machine) join(a, b *Value) *Value {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	m.trace.Steps++
	j := &Value{truth: a.truth | b.truth, flags: a.flags | b.flags, changedAt: max(a.changedAt, b.changedAt)}
	if a.truth != Zero && b.truth != Zero {
		j.flags &^= (a.flags ^ b.flags) & (terminal | dryClient | provenance | allTypes)
	}
	j.types = bounded(m, j, union(a.types, b.types), maxTargets, targetLimit)
	j.places = bounded(m, j, union(a.places, b.places), maxTargets, targetLimit)
	j.funcs = bounded(m, j, union(a.funcs, b.funcs), maxTargets, targetLimit)
	j.origins = bounded(m, j, joinOrigins(a.origins, b.origins), maxTargets, targetLimit)
	j.derived = bounded(m, j, joinTaints(a.derived, b.derived), maxMarks, markLimit)
	j.marks = bounded(m, j, union(a.marks, b.marks), maxMarks, markLimit)
	j.term = m.joinTerms(a, b)
	if a.text == b.text {
		j.text = a.text
	}
	if size := max(len(a.fields), len(b.fields)); size > 0 {
		j.fields = make([]field, 0, size)
	}
	for i, k := 0, 0; i < len(a.fields) || k < len(b.fields); {
		switch {
		case k == len(b.fields) || i < len(a.fields) && a.fields[i].step < b.fields[k].step:
			j.fields = append(j.fields, field{a.fields[i].step, m.join(a.fields[i].value, b.Child(a.fields[i].step))})
			i++
		case i == len(a.fields) || b.fields[k].step < a.fields[i].step:
			j.fields = append(j.fields, field{b.fields[k].step, m.join(a.Child(b.fields[k].step), b.fields[k].value)})
			k++
		default:
			j.fields = append(j.fields, field{a.fields[i].step, m.join(a.fields[i].value, b.fields[k].value)})
			i, k = i+1, k+1
		}
	}
	return j
}

// union returns a followed by the rest of b. It changes neither.
func union[T comparable](a, b []T) []T {
	if isPrefix(a, b) {
		return b
	}
	a = slices.Clip(a)
	for i, member := range b {
		if (i >= len(a) || a[i] != member) && !slices.Contains(a, member) {
			a = append(a, member)
		}
	}
	return a
}

var emptyHeap heap

// joinHeaps merges two heaps. A variable declared on one side only keeps that
// side's content, since it has no initial one.
func (m *machine) joinHeaps(a, b *heap) *heap {
	if a == b {
		return a
	}
	if a == nil {
		a = &emptyHeap
	}
	if b == nil {
		b = &emptyHeap
	}
	if a.object == nil && b.object != nil {
		a, b = b, a
	}
	j := heap{object: a.object, content: a.content}
	if b.object != nil {
		j.content = m.join(a.content, b.content)
	} else if a.object != nil {
		j.content = m.join(a.content, a.object.initial)
	}
	for i := range j.next {
		j.next[i] = m.joinHeaps(a.next[i], b.next[i])
	}
	// Keeping a side's own node lets later merges skip it.
	switch j {
	case *a:
		return a
	case *b:
		return b
	}
	made := j // only this copy escapes
	return &made
}

// joinStates returns the state of all the paths together, and their values. It
// halves the list, because neighbouring paths have the most in common.
func (m *machine) joinStates(paths []path) (state, []*Value) {
	if len(paths) == 1 {
		return paths[0].state, paths[0].values
	}
	a, left := m.joinStates(paths[:len(paths)/2])
	b, right := m.joinStates(paths[len(paths)/2:])
	m.trace.Steps += 4
	values := make([]*Value, len(left))
	for i := range values {
		values[i] = m.join(left[i], right[i])
	}
	return state{
		heap: m.joinHeaps(a.heap, b.heap), known: commonAssumptions(a.known, b.known), defers: joinDefers(a.defers, b.defers),
		always: a.always.intersect(b.always), sometimes: a.sometimes.union(b.sometimes),
	}, values
}

// merge makes the state that of all the paths together, and returns their values.
func (m *machine) merge(paths []path) []*Value {
	if len(paths) == 1 {
		m.state = paths[0].state
		return paths[0].values
	}
	joined, results := m.joinStates(paths)
	m.state = joined
	m.rememberChoice(paths, results)
	return results
}
