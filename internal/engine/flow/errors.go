package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// errorCall makes a library call that builds, tests, logs or acts on an error.
func (m *machine) errorCall(c call) []*value {
	err, t := c.object(), m.trial
	isConflict := t != nil && m.holdsConflict(err)
	switch c.Library.Op {
	case kube.NewError, kube.Errorf, kube.Wrap, kube.Aggregate:
		return c.starting(m.newError(c))
	case kube.IgnoreOtherError:
		if isConflict || m.truthOf(err) == isZero || t != nil && m.conflictText(err) != nil {
			return c.starting(err)
		}
		return c.starting(&value{truth: isOpaque, test: &test{whenNonZero: readGuards(err)}})
	case kube.IsConflict, kube.IsNotFound, kube.IsOtherError:
		return c.starting(m.testError(c, err, isConflict))
	case kube.ErrorAs:
		if isConflict && kube.IsStatusError(c.Type) {
			t.tested = true
		}
		for _, p := range c.arg(1).places {
			m.put(p, opaque())
		}
	case kube.SearchText:
		if t != nil && m.mentionsConflict(err) {
			t.tested = true
		}
		return m.pure(c)
	case kube.RequeueConflict:
		if isConflict {
			t.tested, t.quieted = true, true
		}
	case kube.LogError, kube.Log:
		m.log(c)
	case kube.Enqueue:
		if t != nil {
			t.enqueued = c.site()
		}
	case kube.Forget:
		if t != nil {
			t.forgotten = true
		}
	}
	return c.ending(opaque())
}

func (m *machine) log(c call) {
	t := m.trial
	if t != nil && t.logged == nil && c.Library.Op == kube.LogError && slices.ContainsFunc(c.args, m.mentionsConflict) {
		t.logged = c.site()
	}
}

// readGuards returns what follows from err being the failure of a read.
func readGuards(err *value) []guard {
	var failed state
	failed.learn(err, true, true, maxChoiceDepth)
	return failed.always
}

func (m *machine) testError(c call, err *value, isConflict bool) *value {
	switch op := c.Library.Op; {
	case isConflict && op == kube.IsConflict:
		m.trial.tested = true
		if m.truthOf(err) == isNonZero {
			return definite(true)
		}
	case isConflict, m.truthOf(err) == isZero, m.trial != nil && m.conflictText(err) != nil:
		return zero
	}
	// A true answer implies an error; a false one implies nothing.
	return &value{truth: isOpaque, test: &test{implies: err}}
}

func (m *machine) newError(c call) *value {
	op := c.Library.Op
	result := &value{truth: isNonZero}
	if op == kube.Wrap || op == kube.Aggregate {
		result.truth = isZero
		for i, arg := range c.args {
			if arg.text != "" && i > 0 {
				break // the rest is a message
			}
			if t := m.truthOf(arg); t == isNonZero && (len(arg.places) == 0 || m.contents(arg) != nil) {
				result.truth = isNonZero
				break
			} else if t != isZero {
				result.truth = isOpaque
			}
		}
	}
	var verbs []format.Verb
	if op == kube.Errorf {
		verbs = format.Verbs(c.arg(0).text)
	}
	for i, arg := range c.args {
		for pair := range marksOf[*paired](arg) {
			result = result.marked(pair)
		}
		if m.trial == nil {
			continue
		}
		wraps := op == kube.Wrap || op == kube.Errorf && (c.arg(0).text == "" || c.Spread == 0 ||
			slices.ContainsFunc(verbs, func(v format.Verb) bool { return v.Operand == i-1 && v.Letter == 'w' }))
		if text := m.conflictText(arg); m.holdsConflict(arg) && wraps {
			result.flags |= conflict
		} else if m.holdsConflict(arg) {
			result = result.marked(&flattened{c.site()})
		} else if text != nil {
			result = result.marked(text)
		}
	}
	return result
}
