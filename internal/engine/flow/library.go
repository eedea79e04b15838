package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// library makes a call whose body is not summarised, by what the table says of it.
func (m *machine) library(c call) ([]*value, bool) {
	switch op := c.Library.Op; {
	case op == kube.Exit:
		return nil, false
	case op == kube.RetryOnConflict, op == kube.RetryOnError, op == kube.Poll:
		return m.retry(c)
	case op == kube.Upsert:
		return m.upsert(c)
	case op >= kube.TakeNotes:
		return m.helperCall(c)
	case op >= kube.NewError:
		return m.errorCall(c), true
	case op >= kube.GetField:
		return m.objectCall(c), true
	case op >= kube.Get:
		return m.apiCall(c), true
	case op >= kube.ManagerClient:
		return c.starting(m.client(c)), true
	case op == kube.Same:
		return c.starting(c.object()), true
	case op == kube.Element:
		return c.starting(&value{truth: isOpaque, places: c.object().places, derived: c.object().taints()}), true
	case op == kube.Pure:
		m.observeArguments(c, model.Inspected)
		return m.pure(c), true
	}
	return m.unknown(c), true
}

// starting returns the call's results, with first as the first one.
func (c call) starting(first *value) []*value {
	results := c.ending(opaque())
	if len(results) > 0 {
		results[0] = first
	}
	return results
}

func (m *machine) client(c call) *value {
	client := opaque()
	switch c.Library.Op {
	case kube.ManagerClient:
		return client.with(cachedClient)
	case kube.ManagerCache:
		return client.with(cacheReader)
	case kube.WithReader:
		return c.arg(0).with(withReader)
	case kube.SubResource:
		if c.arg(1).text == "status" {
			return c.arg(0)
		}
		return client.with(otherSubresource)
	case kube.NewClient:
		if options := c.arg(1); !options.is(open) && options.child("Cache").truth != isZero {
			return client.with(cachedClient)
		}
	}
	return client.with(directClient)
}

// derive returns an opaque value that was computed from others.
func (m *machine) derive(site func() *model.Site, from []*value) *value {
	result := opaque()
	for _, v := range from {
		result.derived = joinTaints(result.derived, v.taints())
		if m.trial == nil {
			continue
		}
		if text := m.conflictText(v); text != nil {
			result.marks = []mark{text}
		} else if v.is(conflict) {
			result.marks = []mark{&flattened{site()}}
		}
	}
	return result
}

// inputs returns the live parts that a callee can see through an argument.
func (m *machine) inputs(arg *value) []origin {
	var all []origin
	collect := func(v *value, _ []string) bool {
		all = joinTaints(all, v.taints())
		return false
	}
	m.walk(arg, 1, collect)
	for _, f := range arg.funcs {
		for _, captured := range f.bindings {
			m.walk(captured, 1, collect)
		}
	}
	// Only a look at the status itself counts as a test of it.
	return slices.DeleteFunc(slices.Clone(all), func(o origin) bool { return o.path == kube.Status })
}

func (m *machine) pure(c call) []*value {
	m.noteInspection(c.args)
	m.runCallbacks(c)
	result := m.derive(c.site, c.args)
	for _, arg := range c.args {
		if len(arg.places)+len(arg.fields)+len(arg.funcs) > 0 {
			result.derived = joinTaints(result.derived, m.inputs(arg))
		}
	}
	results := make([]*value, c.Results)
	for i := range results {
		results[i] = result.clone()
	}
	return results
}

// runCallbacks runs the functions passed to a callee that is not understood.
func (m *machine) runCallbacks(c call) {
	for _, arg := range c.args {
		if len(arg.funcs) > 0 {
			if c.function != nil {
				if order, ok := firstMark[*unordered](m.contents(c.function)); ok {
					defer m.fillIn(order, arg.funcs[0].bindings)()
				}
			}
			// An iterator hands its callback the elements of what it was made from.
			element := m.derive(c.site, c.args)
			if m.carriesConflict(c) {
				element = element.with(conflict)
			}
			if c.function != nil {
				element.derived = joinTaints(element.derived, c.function.taints())
			}
			m.perhaps(func() bool {
				_, ok := m.dispatch(c.callback(arg, 0, &adapter{}, m.unseen(element), m.unseen(element)))
				return ok
			})
		}
	}
}

// unseen returns an argument from a caller that the analysis does not see.
func (m *machine) unseen(v *value) *value { return m.follow(v, true).with(open) }

// unknown makes a call that may do anything with its arguments. Whatever that
// could be must lead to silence.
func (m *machine) unknown(c call) []*value {
	if m.trial != nil {
		m.unknownInTrial(c)
	}
	if m.mutating != nil && (c.Dynamic || c.Method != "") {
		m.mutating.unseen = true
	}
	m.observeArguments(c, model.HandedOver)
	m.observeWork(c, false)
	inputs := make([][]origin, len(c.args))
	answer := &test{}
	for i, arg := range c.args {
		inputs[i] = m.inputs(arg)
		for _, p := range arg.places {
			if owner, content := m.owner(p); owner != nil && (owner == p || p.step == kube.Meta) {
				o, _ := content.live()
				answer.whenNonZero = append(answer.whenNonZero, guard{kind: opaqueTest, read: o.read, detail: "yes"})
				answer.whenZero = append(answer.whenZero, guard{kind: opaqueTest, read: o.read, detail: "no"})
			}
		}
		if m.observing() {
			m.observeHandOver(c.site, arg)
		}
	}
	results := m.pure(c)
	if c.Answers {
		results[0].test = answer
	}
	for i, arg := range c.args {
		others := slices.Concat(slices.Concat(inputs[:i]...), slices.Concat(inputs[i+1:]...))
		for _, p := range arg.places {
			m.disturb(c, p, others)
		}
	}
	return results
}

// disturb forgets what was known of a place that an unknown function was given.
func (m *machine) disturb(c call, p *place, taints []origin) {
	content := m.content(p)
	if content == nil {
		content = opaque()
	}
	if owner, _ := m.owner(p); owner == nil && content.is(open) && len(content.fields)+len(taints) == 0 {
		return
	}
	m.put(p, content.transform(func(v *value) {
		v.truth, v.test, v.text = isOpaque, nil, ""
		v.derived = joinTaints(v.derived, taints)
		if len(v.places)+len(v.funcs) == 0 {
			v.flags |= open
		}
	}))
	if c.Yields {
		m.noteChange(c.site, p, unlikely)
	} else {
		m.noteChange(c.site, p, possible)
	}
}
