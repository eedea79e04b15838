package flow

import "github.com/reconcilelint/reconcilelint/internal/knowledge"

// groupError is the step below a group of goroutines at which a trial keeps their error.
const groupError = "#error"

// callbackCall makes a library call that runs a function once, or waits for some.
func (m *machine) callbackCall(c call) []*Value {
	via := &adapter{finish: withoutResults}
	switch c.Library.Op {
	case knowledge.Await:
		if err := m.loadAll(c.object(), groupError, false); m.trial != nil && m.mentionsConflict(err) {
			return c.ending(err)
		}
		return c.ending(opaque())
	case knowledge.SetAtomic:
		for _, p := range c.object().places {
			if m.trial != nil && m.truthOf(c.arg(1)) == NonZero {
				m.put(p, definite(true).with(counter))
			} else {
				m.put(p, opaque())
			}
		}
		return c.ending(opaque())
	case knowledge.LoadAtomic:
		if count := m.contents(c.object()); count != nil && count.is(counter) {
			return c.starting(count)
		}
		return c.ending(opaque())
	case knowledge.Spawn:
		via = &adapter{detached: true, finish: func(caller *frame, returned []*Value) []*Value {
			if len(returned) == 1 && m.mentionsConflict(returned[0]) {
				for _, p := range c.object().places {
					m.put(p.Child(groupError), returned[0])
				}
			}
			if m.joinGoroutine(caller, returned) == nil {
				return nil
			}
			return c.ending(opaque())
		}}
	}
	m.perhaps(func() bool {
		_, ok := m.dispatch(c.callback(c.arg(c.Library.Callback), 0, via))
		return ok
	})
	return c.ending(opaque())
}

func withoutResults(*frame, []*Value) []*Value { return []*Value{} }

// runCallbacks runs the functions passed to a callee that is not understood.
func (m *machine) runCallbacks(c call) {
	for _, arg := range c.args {
		if len(arg.funcs) == 0 {
			continue
		}
		// The callee may hand its callback anything that it is given.
		element := m.derive(c.at(), c.args)
		if m.carriesConflict(c) {
			element = element.with(conflict)
		}
		if c.function != nil {
			element.derived = joinTaints(element.derived, c.function.Taints())
		}
		m.perhaps(func() bool {
			_, ok := m.dispatch(c.callback(arg, 0, &adapter{}, m.unseen(element), m.unseen(element)))
			return ok
		})
	}
}
