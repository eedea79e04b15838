package flow

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// On one path, a list of status conditions is a map by their types. Its entries are
// kept under the list's term, since that outlasts copies and the server's replies.

// conditionCall makes a call of one of the library's functions for such a list. It reports false for any other.
func (m *machine) conditionCall(c call, formula knowledge.Formula) ([]*value.Value, bool) {
	switch formula {
	case knowledge.SetCondition:
		return m.changeCondition(c, m.constantOf(c.arg(1).Child("Type")), c.arg(1)), true
	case knowledge.RemoveCondition:
		return m.changeCondition(c, m.constantOf(c.arg(1)), nil), true
	case knowledge.FindCondition:
		results, _ := m.carryOut(c)
		at := m.lookUp(m.conditionsOf(c.arg(0)), m.constantOf(c.arg(1)))
		if at.value != nil {
			return c.starting(value.PointerTo(m.newPlace(at.value))), true
		}
		return c.starting(results[0].WithTerm(at.isThere)), true
	case knowledge.HasConditionStatus:
		results, _ := m.carryOut(c)
		wanted := m.constantOf(c.arg(2))
		if status, isFixed := knowledge.ConditionStatuses[c.Name()]; isFixed {
			wanted = term.Text(status)
		}
		return c.starting(m.answer(results[0], term.Compare(m.statusOf(c.arg(0), m.constantOf(c.arg(1))), wanted, term.Equal), false)), true
	}
	return nil, false
}

func (m *machine) conditionsOf(list *value.Value) *value.Entries {
	if m.truthOf(list) == value.Zero {
		return &value.Entries{}
	}
	return cmp.Or(m.conditions[m.termOf(list)], &value.Entries{Rest: m.termOf(list)})
}

// statusOf returns the status of the condition of a type, which is zero if there is none.
func (m *machine) statusOf(list *value.Value, kind *term.Term) *term.Term {
	switch at := m.lookUp(m.conditionsOf(list), kind); {
	case at.value != nil:
		return m.termOf(at.value.Child("Status"))
	case at.element != nil:
		return at.element
	}
	return term.Zero
}

// changeCondition sets one, or removes it if that is nil. Where the caller asks, the path chooses whether that changes anything.
func (m *machine) changeCondition(c call, kind *term.Term, condition *value.Value) []*value.Value {
	list := m.loadAll(c.object(), "", false)
	if c.Used && m.hasCondition(list, kind, condition) {
		return c.starting(value.ZeroConstant)
	}
	changed := term.Set()
	m.conditions[changed] = m.conditionsOf(list).With(kind, condition)
	if condition != nil {
		m.condition.Assume(changed.Length(), true, Given)
	}
	m.carryOut(c)
	for _, p := range c.object().Places {
		if content := m.content(p); content != nil {
			m.noteWritten(p)
			m.put(p, content.WithTerm(changed))
		}
	}
	return c.starting(value.Definite(true))
}

// hasCondition reports whether a list has just that one already, or has none of its type if it is nil.
func (m *machine) hasCondition(list *value.Value, kind *term.Term, condition *value.Value) bool {
	wanted := term.Zero
	if condition != nil {
		wanted = m.termOf(condition.Child("Status"))
	}
	if !m.decideTerm(term.Compare(m.statusOf(list, kind), wanted, term.Equal)) {
		return false
	}
	return condition == nil || m.decideTerm(term.Input()) // its reason and its message may still differ
}
