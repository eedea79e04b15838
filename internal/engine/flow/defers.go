package flow

// deferred is a persistent stack of deferred calls.
type deferred struct {
	call call
	// either, in place of a call, holds the stacks of two merged paths. Both lead down to prior.
	either []*deferred
	length int
	prior  *deferred
}

func (d *deferred) len() int {
	if d == nil {
		return 0
	}
	return d.length
}

func joinDefers(a, b *deferred) *deferred {
	if a == b {
		return a
	}
	either := []*deferred{a, b}
	for a != b {
		if a.len() > b.len() {
			a = a.prior
		} else {
			b = b.prior
		}
	}
	return &deferred{either: either, length: a.len() + 1, prior: a}
}

// runDefers makes the deferred calls above until, and reports whether the path goes on.
func (m *machine) runDefers(fr *frame, until *deferred) bool {
	for m.defers != until {
		top, before := m.defers, m.state
		if top.either == nil {
			c := top.call
			c.fr, m.defers = fr, top.prior
			if _, ok := m.dispatch(c); !ok {
				return false
			}
			continue
		}
		var ends []path
		for _, stack := range top.either {
			m.state = before
			m.defers = stack
			if m.runDefers(fr, top.prior) {
				ends = append(ends, path{state: m.state})
			}
		}
		if len(ends) == 0 {
			return false
		}
		m.merge(ends)
	}
	return true
}
