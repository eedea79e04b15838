package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// errorCall makes a library call that builds, tests, logs or acts on an error.
func (m *machine) errorCall(c call) []*value.Value {
	err, t := c.object(), m.trial
	isConflict := t != nil && m.holdsConflict(err)
	switch c.Library.Op {
	case knowledge.NewError, knowledge.Errorf, knowledge.Wrap, knowledge.Aggregate:
		made := m.newError(c)
		if t != nil && slices.ContainsFunc(c.args, mayHaveSentinel) {
			made = made.Marked(sentinelMark)
		}
		return c.starting(made)
	case knowledge.NewConflict:
		if t != nil && t.hasConflict {
			return c.starting(newConflict())
		}
		return c.starting(m.newError(c))
	case knowledge.Terminal:
		return c.starting(m.newError(c.as(knowledge.Call{Op: knowledge.Wrap})).With(value.Terminal))
	case knowledge.Disaggregate:
		if t != nil && m.aggregatesConflict(err) {
			list := m.newList(newConflict())
			m.noteFilled(list)
			return c.starting(list)
		}
	case knowledge.Reduce:
		if t != nil && m.aggregatesConflict(err) {
			return c.starting(newConflict())
		}
		return c.starting(err)
	case knowledge.IgnoreOtherError:
		if isConflict || m.truthOf(err) == value.Zero || t != nil && m.conflictText(err) != nil {
			return c.starting(err)
		}
		return c.starting(&value.Value{Truth: value.Opaque, Test: &value.Test{Implies: err}})
	case knowledge.IsConflict, knowledge.IsNotFound, knowledge.IsOtherError, knowledge.ErrorIs:
		return c.starting(m.testError(c, err, isConflict))
	case knowledge.ErrorAs:
		if isConflict && kube.IsStatusError(c.Type) {
			t.guess()
		} else if isConflict && c.Type != "" && err.Is(value.Conflict) && len(err.Types) == 0 {
			return c.ending(value.ZeroConstant)
		} else if isConflict && c.Type != "" && err.TypeName() == c.Type && c.Results == 1 {
			m.store(c.at(), c.arg(1), "", err)
			return c.ending(value.Definite(true))
		}
		for _, p := range c.arg(1).Places {
			m.put(p, value.Unknown())
		}
	case knowledge.SearchText:
		if t != nil && m.mentionsConflict(err) && (!c.arg(1).IsConstantText() || kube.MayShowConflict(c.arg(1).Text)) {
			t.guess()
		}
		return m.pure(c)
	case knowledge.LogError, knowledge.Log:
		if t != nil {
			m.noteComplaint(c)
		}
	case knowledge.Enqueue:
		if t != nil && !t.hasNextItem {
			t.Enqueued = c.site()
		}
	case knowledge.Dequeue:
		if t != nil {
			t.hasNextItem = true
		}
		return c.starting(value.Unknown().With(value.OfRequest))
	case knowledge.Forget:
		if t != nil && !t.hasNextItem {
			t.IsForgotten = true
		}
	}
	return c.ending(value.Unknown())
}

// withSentinel is on an error that a trial has made from a sentinel, and perhaps from its Conflict too.
type withSentinel struct{ value.TimelessMarker }

var sentinelMark = &withSentinel{}

func mayHaveSentinel(err *value.Value) bool {
	if err.Term == nil {
		return value.HasMark[*withSentinel](err)
	}
	_, isSentinel := err.Term.AsSentinel()
	return isSentinel || value.HasMark[*withSentinel](err)
}

func (m *machine) testError(c call, err *value.Value, isConflict bool) *value.Value {
	switch op := c.Library.Op; {
	case isConflict && op == knowledge.IsConflict:
		m.trial.IsTested, m.trial.TestedAt = true, cmp.Or(m.trial.TestedAt, c.site())
		isCertain := m.truthOf(err) == value.NonZero
		if !isCertain || m.isOneOfMany(c) {
			m.trial.guess()
		}
		if isCertain {
			return value.Definite(true)
		}
	case op == knowledge.ErrorIs && m.trial != nil && mayHaveSentinel(err):
		// It may be the one that is asked for, which one path can tell.
	case isConflict, m.truthOf(err) == value.Zero, m.trial != nil && m.conflictText(err) != nil:
		return value.ZeroConstant
	}
	// A true answer implies an error; a false one implies nothing.
	answer := &value.Value{Truth: value.Opaque, Test: &value.Test{Implies: err}}
	if c.Library.Op == knowledge.IsNotFound {
		answer.Test.WhenNonZero = m.goneIfNotFound(err)
		if err.Test != nil && err.Test.ErrorOf != nil {
			answer.Test.WhenZero = m.finding(err.Test.ErrorOf)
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

func (m *machine) newError(c call) *value.Value {
	op := c.Library.Op
	result := &value.Value{Truth: value.NonZero}
	if op == knowledge.Wrap || op == knowledge.Aggregate {
		result.Truth = value.Zero
		for i, arg := range c.args {
			if arg.Text != "" && i > 0 {
				break // the rest is a message
			}
			if t := m.truthOf(arg); t == value.NonZero && m.isError(arg) {
				result.Truth = value.NonZero
				break
			} else if t != value.Zero {
				result.Truth = value.Opaque
			}
		}
	}
	if result.Truth == value.Opaque && m.observing() {
		result.Test = &value.Test{}
		for _, arg := range c.args {
			result.Test.WhenZero.Losses = result.Test.WhenZero.Losses.Union(m.implied(arg, false, false).Losses.Filter(isMayBeMissing))
		}
	}
	var verbs []format.Verb
	if op == knowledge.Errorf {
		verbs = format.Verbs(c.arg(0).Text)
	}
	for i, arg := range c.args {
		if m.trial == nil {
			result.Marks = value.Union(result.Marks, arg.Marks)
			continue
		}
		wraps := op == knowledge.Wrap || op == knowledge.Errorf && (c.arg(0).Text == "" || c.Spread == 0 ||
			slices.ContainsFunc(verbs, func(v format.Verb) bool { return v.Operand == i-1 && v.Letter == 'w' }))
		switch text := m.conflictText(arg); {
		case m.holdsConflict(arg) && wraps:
			result.Flags |= value.Conflict | arg.Flags&value.Terminal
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
func (m *machine) isError(v *value.Value) bool {
	if m.trial != nil && m.mentionsConflict(v) {
		return true
	}
	return !slices.ContainsFunc(v.Places, func(p *value.Place) bool {
		content := m.content(p)
		return content == nil || p.Object.IsElements && (content.Truth != value.NonZero || p.Object.Growth == nil) || content.Is(value.Open)
	})
}

func (m *machine) aggregatesConflict(v *value.Value) bool {
	text := m.conflictText(v)
	return text != nil && text.isAggregate
}

// isSomeError tells an error that is not nil from a call's other arguments, which are texts or point to something.
func (m *machine) isSomeError(v *value.Value) bool {
	return m.truthOf(v) == value.NonZero && v.Text == "" && len(v.Places)+len(v.Funcs) == 0
}
