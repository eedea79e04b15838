package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// library makes a call whose body is not run, by what the tables say of it.
func (m *machine) library(c call) ([]*Value, bool) {
	carryOut := m.carryOut
	if m.isOnPath() {
		carryOut = m.carryOutOnPath
	}
	if !m.observing() {
		return carryOut(c)
	}
	m.emit(&Calling{c.event()}, c.args...)
	results, ok := carryOut(c)
	if ok {
		m.emit(&Called{c.event(), results}, c.args...)
	}
	return results, ok
}

func (c call) event() Call {
	return Call{
		Point: c.at(), Func: cmp.Or(c.Func, c.Method), Library: c.Library, Args: c.args, Resource: cmp.Or(c.Resource, c.Type), Used: c.Used,
		Unseen: c.Library.Op == knowledge.Unknown, MayRequest: c.TakesClient || c.TakesContext, GivesReconciler: c.GivesReconciler,
	}
}

func (m *machine) carryOut(c call) ([]*Value, bool) {
	switch c.Library.Op.Class() {
	case knowledge.Lists:
		return m.listCall(c), true
	case knowledge.Callbacks:
		return m.callbackCall(c), true
	case knowledge.Clients:
		return c.starting(m.client(c)), true
	case knowledge.SetUp:
		if c.Library.Op == knowledge.Register {
			return c.ending(opaque()), true // the handler is a root of its own
		}
		return m.pure(c), true
	case knowledge.Requests:
		return m.request(c)
	case knowledge.Objects:
		return m.objectCall(c), true
	case knowledge.Errors:
		return m.errorCall(c), true
	case knowledge.Retries:
		return m.retry(c)
	case knowledge.HelperCalls:
		return m.helperCall(c)
	}
	switch c.Library.Op {
	case knowledge.Exit:
		return nil, false
	case knowledge.Same:
		return c.starting(c.object()), true
	case knowledge.Element:
		return c.starting(&Value{truth: Opaque, places: c.object().places, derived: c.object().Taints()}), true
	case knowledge.Pure:
		return m.pure(c), true
	case knowledge.Encode, knowledge.Decode, knowledge.JoinText, knowledge.WriteText:
		return m.textCall(c), true
	}
	return m.unknown(c), true
}

// derive returns an opaque value that was computed from others.
func (m *machine) derive(at Point, from []*Value) *Value {
	result := opaque()
	for _, v := range from {
		result.derived, result.flags = joinTaints(result.derived, v.Taints()), result.flags|v.flags&(blurred|ofKey|ofUpsert|ofOutside)|v.naming()
		if m.trial == nil {
			continue
		}
		if text := m.conflictText(v); text != nil {
			result.marks = []Mark{&flattened{site: text.site, rewordings: text.rewordings}}
		} else if v.is(conflict) {
			result.marks = []Mark{&flattened{site: at.Site()}}
		}
	}
	return result
}

// inputs returns the live parts that a callee can see through an argument.
func (m *machine) inputs(arg *Value) []Origin {
	var all []Origin
	collect := func(v *Value, _ []string) bool {
		all = joinTaints(all, v.Taints())
		return false
	}
	m.walk(arg, Near, collect)
	for _, f := range arg.funcs {
		for _, captured := range f.bindings {
			m.walk(captured, Near, collect)
		}
	}
	// Only a look at the status itself counts as a test of it.
	if isStatus := func(o Origin) bool { return o.Path == kube.Status }; slices.ContainsFunc(all, isStatus) {
		return slices.DeleteFunc(slices.Clone(all), isStatus)
	}
	return all
}

// pure makes a call that only computes its results from its arguments.
func (m *machine) pure(c call) []*Value {
	m.noteInspection(c.args)
	m.runCallbacks(c)
	if c.Results == 0 {
		return nil
	}
	result := m.derive(c.at(), c.args)
	for _, arg := range c.args {
		if len(arg.places)+len(arg.fields)+len(arg.funcs) > 0 {
			result.derived = joinTaints(result.derived, m.inputs(arg))
		}
	}
	results := []*Value{result}
	if c.ReturnsText {
		results[0] = withTextMarks(result, c.args)
	}
	if m.trial != nil && c.ReturnsText && len(c.args) == 1 && kube.ShortName(c.Func) == "Error" {
		results[0] = results[0].Marked(errorTextMark)
	}
	for len(results) < c.Results {
		results = append(results, result.clone())
	}
	return results
}

// unseen returns an argument from a caller that the analysis does not see.
func (m *machine) unseen(v *Value) *Value { return m.follow(v, true).with(open) }

// unknown makes a call that may do anything with its arguments. Whatever that
// could be must lead to silence.
func (m *machine) unknown(c call) []*Value {
	if m.trial != nil {
		m.unknownInTrial(c)
	} else if c.Dynamic || c.Method != "" {
		m.unresolved++
	}
	inputs := make([][]Origin, len(c.args))
	for i, arg := range c.args {
		inputs[i] = m.inputs(arg)
	}
	results := m.pure(c)
	if c.Method != "" && m.observing() {
		m.noteOutsideCall(c, results)
	}
	if c.TakesError && c.Results == 1 && !c.ReturnsBool && !c.ReturnsData && slices.ContainsFunc(c.args, m.isSomeError) {
		results[0].truth = NonZero | Opaque // it most likely passes the error on
	}
	if c.TakesError && c.Results == 1 && !c.ReturnsBool && !c.ReturnsData && len(c.args) == 1 {
		results[0].test = &test{implies: c.args[0]} // it filters or wraps the error, and makes none out of nil
	}
	// Any result may be what a guard tests: a bool, an error, or a phase.
	if answer := m.opaqueTest(c.args); c.ReturnsBool || len(answer.whenZero.gains) > 0 {
		for _, result := range results {
			result.test = answer
		}
	}
	for i, arg := range c.args {
		var others []Origin
		for k, taints := range inputs {
			if k != i && len(arg.places) > 0 {
				others = joinTaints(others, taints)
			}
		}
		for _, p := range m.reachable(arg) {
			m.forget(c, p, others)
		}
	}
	return results
}

// reachable returns the places that a callee can change through an argument: what that points to, and
// what the structs that the code has built there point to in turn.
func (m *machine) reachable(arg *Value) []*Place {
	var places []*Place
	add := func(v *Value, _ []string) bool {
		places = union(places, v.places)
		return false
	}
	m.walk(arg, Own, add)
	for i := 0; i < len(places) && len(places) < maxTargets; i++ {
		if content := m.content(places[i]); content != nil && !content.is(open) {
			m.walk(content, Own, add)
		}
	}
	return places
}

// opaqueTest returns what follows from an unknown function's answer about the live objects that it is given.
func (m *machine) opaqueTest(args []*Value) *test {
	var yes, no []claim
	for _, arg := range args {
		for _, p := range m.reachable(arg) {
			if owner, content := m.owner(p); owner != nil && (owner == p || p.step == kube.Meta) {
				o, _ := content.Live()
				yes = append(yes, claim{kind: opaqueTest, read: o.Read, detail: "yes"})
				no = append(no, claim{kind: opaqueTest, read: o.Read, detail: "no"})
			}
		}
	}
	return &test{whenNonZero: m.gaining(yes...), whenZero: m.gaining(no...)}
}

// forget drops what was known of a place that an unknown function was given, along with the taints.
func (m *machine) forget(c call, p *Place, taints []Origin) {
	content := m.content(p)
	if content == nil {
		content = opaque()
	}
	if owner, _ := m.owner(p); owner == nil && content.is(open) && len(content.fields)+len(taints)+len(content.origins) == 0 {
		return
	}
	if c.TakesClient || c.TakesContext {
		content = m.perhapsSynced(content)
	}
	m.noteWritten(p)
	m.put(p, content.transform(func(v *Value) {
		m.trace.Steps++
		// One path takes it that the callee fills in what was empty, and leaves the rest.
		var kept *term.Term
		if m.isOnPath() && v.truth != Zero && (v.is(open) || !v.HasFields()) {
			kept = m.termOf(v)
		}
		v.forgetTruth()
		v.term = kept
		v.derived, v.flags = joinTaints(v.derived, taints), v.flags|handedOut
		if len(v.places)+len(v.funcs) == 0 {
			v.flags |= open
		}
	}))
	if c.ReturnsData {
		m.noteChange(c.at(), p, Unlikely)
	} else {
		m.noteChange(c.at(), p, Possible)
	}
}

// perhapsSynced returns an object as it is after code that may have saved it, or read it again.
func (m *machine) perhapsSynced(content *Value) *Value {
	if _, isLive := content.Live(); !isLive {
		return content
	}
	for pending := range MarksOf[*Change](content) {
		m.noteSaved(pending)
	}
	content = content.clone()
	content.origins = mapped(content.origins, func(o Origin) Origin {
		o.version = &version{}
		return o
	})
	return content
}
