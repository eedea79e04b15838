package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// listCall makes a library call on a list or an iterator.
func (m *machine) listCall(c call) []*value.Value {
	list := c.object()
	switch c.Library.Op {
	case knowledge.CloneList:
		return c.starting(m.cloneList(c))
	case knowledge.Iterate:
		return c.starting(list.With(value.Iterator))
	case knowledge.ListItems:
		return m.listItems(c)
	case knowledge.EditList:
		m.showElements(c)
		m.mutating(c.at(), list)
		for _, p := range list.Places {
			if m.content(p) != nil {
				m.noteChange(c.at(), p, Certain)
			}
		}
		edited := list.With(value.CutList)
		edited.ForgetTruth()
		return c.starting(edited)
	}
	return c.starting(m.showElements(c))
}

func (m *machine) listItems(c call) []*value.Value {
	item := &value.Value{Truth: value.NonZero, Places: m.loadAll(c.object(), "Items", true).Places}
	if c.Library.Callback == 0 {
		items := m.newList(item)
		items.Truth = value.Opaque
		return c.starting(items)
	}
	m.perhaps(func() bool {
		finish := func(_ *frame, returned []*value.Value) []*value.Value { return returned }
		_, ok := m.dispatch(c.callback(c.arg(c.Library.Callback), 1, &adapter{finish: finish}, item))
		return ok
	})
	return c.ending(value.Unknown())
}

// cloneList returns a new list whose elements still share what they point to.
func (m *machine) cloneList(c call) *value.Value {
	var elements *value.Value
	for _, arg := range c.args {
		elements = m.Join(elements, m.contents(arg))
	}
	cloned := m.derive(c.at(), c.args)
	if first := c.object(); len(c.args) == 1 {
		cloned = first.Clone()
		cloned.Origins = value.Unshared(first.Origins)
	}
	cloned.Flags, cloned.Places = cloned.Flags&^(value.Open|value.Iterator), m.newList(elements).Places
	if first := c.object().Places; len(first) == 1 && len(c.args) == 1 {
		cloned.Places[0].Object.Growth = first[0].Object.Growth
	}
	return cloned
}

// showElements runs a call's predicate on the elements of its list, and returns the call's answer.
func (m *machine) showElements(c call) *value.Value {
	m.noteInspection(c.args)
	answer := m.derive(c.at(), c.args)
	for _, arg := range c.args {
		answer.Derived = value.JoinTaints(answer.Derived, m.inputs(arg))
		if len(arg.Funcs) > 0 {
			element := m.elementOf(c.object())
			m.perhaps(func() bool {
				_, ok := m.dispatch(c.callback(arg, 0, &adapter{}, element, element))
				return ok
			})
		}
	}
	return answer
}

func (m *machine) elementOf(list *value.Value) *value.Value {
	element := m.loadAll(list, "", false).WithoutEntries().Clone()
	element.Derived = value.JoinTaints(element.Derived, list.Taints())
	if !element.Is(value.Open) {
		return element
	}
	// Whether it is a struct or a pointer is not known here, so it serves as either.
	both := m.loadAll(list, "", true).WithoutEntries().With(value.Open)
	both.Derived, both.Fields = element.Derived, element.Fields
	return both
}

// iterate runs the body of a range over a list's iterator.
func (m *machine) iterate(c call) []*value.Value {
	body, list := c.arg(0), c.function
	if len(body.Funcs) == 0 {
		return m.unknown(c)
	}
	fn := m.Program.Find(body.Funcs[0].ID)
	turn := func(index, element *value.Value) (goesOn bool) {
		args := []*value.Value{element}
		if fn != nil && fn.Params == 2 {
			args = []*value.Value{index, element}
		}
		m.perhaps(func() bool {
			defer m.repeat(Repetition{Over: list, Kept: body.Funcs[0].Bindings})()
			answer, ok := m.dispatch(c.callback(body, 1, &adapter{finish: withoutResults}, args...))
			goesOn = ok && m.truthOf(answer[0]) != value.Zero
			return ok
		})
		return goesOn
	}
	if m.isOnPath() {
		if elements, areKnown := m.elementsOf(list); areKnown {
			for i, element := range elements {
				if !turn(value.OfTerm(term.Number(float64(i))), element) {
					break
				}
			}
			return nil
		}
		if !m.decideTerm(m.sizeOf(list)) {
			return nil
		}
	}
	turn(m.derive(c.at(), []*value.Value{list}), m.elementOf(list))
	return nil
}
