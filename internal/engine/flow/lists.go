package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// listCall makes a library call on a list or an iterator.
func (m *machine) listCall(c call) []*Value {
	list := c.object()
	switch c.Library.Op {
	case knowledge.CloneList:
		return c.starting(m.cloneList(c))
	case knowledge.Iterate:
		return c.starting(list.with(iterator))
	case knowledge.ListItems:
		return m.listItems(c)
	case knowledge.EditList:
		m.showElements(c)
		m.mutating(c.at(), list)
		for _, p := range list.places {
			if m.content(p) != nil {
				m.noteChange(c.at(), p, Certain)
			}
		}
		edited := list.with(cutList)
		edited.forgetTruth()
		return c.starting(edited)
	}
	return c.starting(m.showElements(c))
}

func (m *machine) listItems(c call) []*Value {
	item := &Value{truth: NonZero, places: m.loadAll(c.object(), "Items", true).places}
	if c.Library.Callback == 0 {
		items := m.newList(item)
		items.truth = Opaque
		return c.starting(items)
	}
	m.perhaps(func() bool {
		finish := func(_ *frame, returned []*Value) []*Value { return returned }
		_, ok := m.dispatch(c.callback(c.arg(c.Library.Callback), 1, &adapter{finish: finish}, item))
		return ok
	})
	return c.ending(opaque())
}

// cloneList returns a new list whose elements still share what they point to.
func (m *machine) cloneList(c call) *Value {
	var elements *Value
	for _, arg := range c.args {
		elements = m.join(elements, m.contents(arg))
	}
	cloned := m.derive(c.at(), c.args)
	if first := c.object(); len(c.args) == 1 {
		cloned = first.clone()
		cloned.origins = unshared(first.origins)
	}
	cloned.flags, cloned.places = cloned.flags&^(open|iterator), m.newList(elements).places
	if first := c.object().places; len(first) == 1 && len(c.args) == 1 {
		cloned.places[0].object.growth = first[0].object.growth
	}
	return cloned
}

// showElements runs a call's predicate on the elements of its list, and returns the call's answer.
func (m *machine) showElements(c call) *Value {
	m.noteInspection(c.args)
	answer := m.derive(c.at(), c.args)
	for _, arg := range c.args {
		answer.derived = joinTaints(answer.derived, m.inputs(arg))
		if len(arg.funcs) > 0 {
			element := m.elementOf(c.object())
			m.perhaps(func() bool {
				_, ok := m.dispatch(c.callback(arg, 0, &adapter{}, element, element))
				return ok
			})
		}
	}
	return answer
}

func (m *machine) elementOf(list *Value) *Value {
	element := m.loadAll(list, "", false).withoutEntries().clone()
	element.derived = joinTaints(element.derived, list.Taints())
	if !element.is(open) {
		return element
	}
	// Whether it is a struct or a pointer is not known here, so it serves as either.
	both := m.loadAll(list, "", true).withoutEntries().with(open)
	both.derived, both.fields = element.derived, element.fields
	return both
}

// iterate runs the body of a range over a list's iterator.
func (m *machine) iterate(c call) []*Value {
	body, list := c.arg(0), c.function
	if len(body.funcs) == 0 {
		return m.unknown(c)
	}
	fn := m.Program.Find(body.funcs[0].id)
	turn := func(index, element *Value) (goesOn bool) {
		args := []*Value{element}
		if fn != nil && fn.Params == 2 {
			args = []*Value{index, element}
		}
		m.perhaps(func() bool {
			defer m.repeat(Repetition{Over: list, Kept: body.funcs[0].bindings})()
			answer, ok := m.dispatch(c.callback(body, 1, &adapter{finish: withoutResults}, args...))
			goesOn = ok && m.truthOf(answer[0]) != Zero
			return ok
		})
		return goesOn
	}
	if m.isOnPath() {
		if elements, areKnown := m.elementsOf(list); areKnown {
			for i, element := range elements {
				if !turn(valueOf(term.Number(float64(i))), element) {
					break
				}
			}
			return nil
		}
		if !m.decideTerm(m.sizeOf(list)) {
			return nil
		}
	}
	turn(m.derive(c.at(), []*Value{list}), m.elementOf(list))
	return nil
}
