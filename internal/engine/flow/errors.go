package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// errorCall makes a library call that builds, tests, logs or acts on an error.
func (m *machine) errorCall(c call) []*Value {
	err, t := c.object(), m.trial
	isConflict := t != nil && m.holdsConflict(err)
	switch c.Library.Op {
	case knowledge.NewError, knowledge.Errorf, knowledge.Wrap, knowledge.Aggregate:
		return c.starting(m.newError(c))
	case knowledge.NewConflict:
		if t != nil && t.hasConflict {
			return c.starting(newConflict())
		}
		return c.starting(m.newError(c))
	case knowledge.Terminal:
		return c.starting(m.newError(c.as(knowledge.Call{Op: knowledge.Wrap})).with(terminal))
	case knowledge.Disaggregate:
		if t != nil && m.aggregatesConflict(err) {
			list := m.newList(newConflict())
			m.noteFilled(list)
			return c.starting(list)
		}
	case knowledge.IgnoreOtherError:
		if isConflict || m.truthOf(err) == Zero || t != nil && m.conflictText(err) != nil {
			return c.starting(err)
		}
		return c.starting(&Value{truth: Opaque, test: &test{implies: err}})
	case knowledge.IsConflict, knowledge.IsNotFound, knowledge.IsOtherError, knowledge.ErrorIs:
		return c.starting(m.testError(c, err, isConflict))
	case knowledge.ErrorAs:
		if isConflict && kube.IsStatusError(c.Type) {
			t.guess()
		} else if isConflict && c.Type != "" && err.is(conflict) && len(err.types) == 0 {
			return c.ending(zero)
		} else if isConflict && c.Type != "" && err.TypeName() == c.Type && c.Results == 1 {
			m.store(c.at(), c.arg(1), "", err)
			return c.ending(definite(true))
		}
		for _, p := range c.arg(1).places {
			m.put(p, opaque())
		}
	case knowledge.SearchText:
		if t != nil && m.mentionsConflict(err) && (!c.arg(1).isConstantText() || kube.MayShowConflict(c.arg(1).text)) {
			t.guess()
		}
		return m.pure(c)
	case knowledge.LogError, knowledge.Log:
		if t != nil {
			m.noteComplaint(c)
		}
	case knowledge.Enqueue:
		if t != nil {
			t.Enqueued = c.site()
		}
	case knowledge.Dequeue:
		return c.starting(opaque().with(ofRequest))
	case knowledge.Forget:
		if t != nil {
			t.IsForgotten = true
		}
	}
	return c.ending(opaque())
}

func (m *machine) testError(c call, err *Value, isConflict bool) *Value {
	switch op := c.Library.Op; {
	case isConflict && op == knowledge.IsConflict:
		m.trial.IsTested, m.trial.TestedAt = true, cmp.Or(m.trial.TestedAt, c.site())
		isCertain := m.truthOf(err) == NonZero
		if !isCertain || m.isOneOfMany(c) {
			m.trial.guess()
		}
		if isCertain {
			return definite(true)
		}
	case isConflict, m.truthOf(err) == Zero, m.trial != nil && m.conflictText(err) != nil:
		return zero
	}
	// A true answer implies an error; a false one implies nothing.
	answer := &Value{truth: Opaque, test: &test{implies: err}}
	if c.Library.Op == knowledge.IsNotFound {
		answer.test.whenNonZero = m.goneIfNotFound(err)
		if err.test != nil && err.test.errorOf != nil {
			answer.test.whenZero = m.finding(err.test.errorOf)
		}
	}
	return answer
}

// isOneOfMany reports whether a test is made in a loop or a callback that has begun since the write.
// The run then also takes the path on which that is given no error at all.
func (m *machine) isOneOfMany(c call) bool {
	t := m.trial
	for fr := c.fr; fr != nil && fr.depth >= t.resumed.depth; fr = fr.parent {
		if fr != t.resumed && fr.via != nil || fr.fn.Blocks[fr.block].InLoop && !t.inLoop {
			return true
		}
	}
	return c.via != nil
}

func (m *machine) newError(c call) *Value {
	op := c.Library.Op
	result := &Value{truth: NonZero}
	if op == knowledge.Wrap || op == knowledge.Aggregate {
		result.truth = Zero
		for i, arg := range c.args {
			if arg.text != "" && i > 0 {
				break // the rest is a message
			}
			if t := m.truthOf(arg); t == NonZero && m.isError(arg) {
				result.truth = NonZero
				break
			} else if t != Zero {
				result.truth = Opaque
			}
		}
	}
	if result.truth == Opaque && m.observing() {
		result.test = &test{}
		for _, arg := range c.args {
			result.test.whenZero.losses = result.test.whenZero.losses.union(m.lesson(arg, false, false).losses.filter(isReferenceMissing))
		}
	}
	var verbs []format.Verb
	if op == knowledge.Errorf {
		verbs = format.Verbs(c.arg(0).text)
	}
	for i, arg := range c.args {
		if m.trial == nil {
			result.marks = union(result.marks, arg.marks)
			continue
		}
		wraps := op == knowledge.Wrap || op == knowledge.Errorf && (c.arg(0).text == "" || c.Spread == 0 ||
			slices.ContainsFunc(verbs, func(v format.Verb) bool { return v.Operand == i-1 && v.Letter == 'w' }))
		switch text := m.conflictText(arg); {
		case m.holdsConflict(arg) && wraps:
			result.flags |= conflict | arg.flags&terminal
			m.trial.Wrappings = append(m.trial.Wrappings, c.site())
		case m.holdsConflict(arg) && op == knowledge.Aggregate:
			result = result.Marked(&flattened{site: c.site(), isAggregate: true, isError: true})
		case m.holdsConflict(arg):
			result = result.Marked(&flattened{site: c.site(), isError: true, rewordings: []*model.Site{c.site()}})
		case text != nil && text.isError && (wraps || op == knowledge.Aggregate):
			result = result.Marked(text)
			m.trial.Wrappings = append(m.trial.Wrappings, c.site())
		case text != nil:
			result = result.Marked(&flattened{site: text.site, isError: true, rewordings: append(slices.Clip(text.rewordings), c.site())})
		}
	}
	return result
}

// isError reports whether v, which is not nil, is an error, or a list that certainly has one.
func (m *machine) isError(v *Value) bool {
	if m.trial != nil && m.mentionsConflict(v) {
		return true
	}
	return !slices.ContainsFunc(v.places, func(p *Place) bool {
		content := m.content(p)
		return content == nil || p.object.isElements && (content.truth != NonZero || p.object.growth == nil) || content.is(open)
	})
}

func (m *machine) aggregatesConflict(v *Value) bool {
	text := m.conflictText(v)
	return text != nil && text.isAggregate
}

// isSomeError tells an error that is not nil from a call's other arguments, which are texts or point to something.
func (m *machine) isSomeError(v *Value) bool {
	return m.truthOf(v) == NonZero && v.text == "" && len(v.places)+len(v.funcs) == 0
}
