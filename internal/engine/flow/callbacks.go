package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// groupError is the step below a group of goroutines at which a trial keeps their error.
const groupError = "#error"

// callbackCall makes a library call that runs a function once, or waits for some.
func (m *machine) callbackCall(c call) []*value.Value {
	via := &adapter{finish: withoutResults, isOptional: true}
	switch c.Library.Op {
	case knowledge.Await:
		if err := m.loadAll(c.object(), groupError, false); m.trial != nil && m.mentionsConflict(err) {
			return c.ending(err)
		}
		return c.ending(value.Unknown())
	case knowledge.SetAtomic:
		for _, p := range c.object().Places {
			if m.trial != nil && m.truthOf(c.arg(1)) == value.NonZero {
				m.put(p, value.Definite(true).With(value.Counter))
			} else {
				m.put(p, value.Unknown())
			}
		}
		return c.ending(value.Unknown())
	case knowledge.LoadAtomic:
		if count := m.contents(c.object()); count != nil && count.Is(value.Counter) {
			return c.starting(count)
		}
		return c.ending(value.Unknown())
	case knowledge.Spawn:
		via = &adapter{detached: true, finish: func(caller *frame, returned []*value.Value) []*value.Value {
			if len(returned) == 1 && m.mentionsConflict(returned[0]) {
				for _, p := range c.object().Places {
					m.put(p.Child(groupError), returned[0])
				}
			} else if m.joinGoroutine(caller, returned) == nil {
				return nil
			}
			return c.ending(value.Unknown())
		}}
	}
	m.perhaps(func() bool {
		_, ok := m.dispatch(c.callback(c.arg(c.Library.Callback), 0, via))
		return ok
	})
	return c.ending(value.Unknown())
}

func withoutResults(*frame, []*value.Value) []*value.Value { return []*value.Value{} }

// runCallbacks runs the functions passed to a callee that is not understood.
func (m *machine) runCallbacks(c call) {
	for _, arg := range c.args {
		if len(arg.Funcs) == 0 {
			continue
		}
		// The callee may hand its callback anything that it is given.
		element := m.derive(c.at(), c.args)
		if m.carriesConflict(c) {
			element = element.With(value.Conflict)
		}
		if c.function != nil {
			element.Derived = value.JoinTaints(element.Derived, c.function.Taints())
		}
		m.perhaps(func() bool {
			_, ok := m.dispatch(c.callback(arg, 0, &adapter{}, m.unseen(element), m.unseen(element)))
			return ok
		})
	}
}
