package flow

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// library makes a call whose body is not run, by what the tables say of it.
func (m *machine) library(c call) ([]*value.Value, bool) {
	carryOut := m.carryOut
	if m.isOnPath() {
		carryOut = m.carryOutOnPath
	}
	if !m.observing() {
		return carryOut(c)
	}
	m.emit(&Calling{c.event()}, c.args...)
	results, ok := carryOut(c)
	switch {
	case ok && len(results) == 0:
		m.emit(&Called{c.event(), []*value.Value{value.Unknown()}}, c.args...)
	case ok:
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

func (m *machine) carryOut(c call) ([]*value.Value, bool) {
	switch c.Library.Op.Class() {
	case knowledge.Lists:
		return m.listCall(c), true
	case knowledge.Callbacks:
		return m.callbackCall(c), true
	case knowledge.Clients:
		return c.starting(m.client(c)), true
	case knowledge.SetUp:
		if c.Library.Op == knowledge.Register {
			return c.ending(value.Unknown()), true // the handler is a root of its own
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
		if m.trial != nil {
			m.trial.HasExited = true
		}
		return nil, false
	case knowledge.Same:
		return c.starting(c.object()), true
	case knowledge.Element:
		return c.starting(&value.Value{Truth: value.Opaque, Places: c.object().Places, Derived: c.object().Taints()}), true
	case knowledge.Pure:
		return m.pureCall(c), true
	case knowledge.Encode, knowledge.Decode, knowledge.JoinText, knowledge.WriteText:
		return m.textCall(c), true
	}
	return m.unknown(c), true
}

// derive returns an opaque value that was computed from others.
func (m *machine) derive(at Point, from []*value.Value) *value.Value {
	result := m.withSpreadMarks(value.Unknown(), from)
	for _, v := range from {
		result.Derived, result.Flags = value.JoinTaints(result.Derived, v.Taints()), result.Flags|v.Flags&(value.Blurred|value.OfKey|value.OfUpsert|value.OfOutside)|namingOf(v)
		// To compare an unknown function's answer is to test that.
		if v.Test != nil && slices.ContainsFunc(v.Test.WhenZero.Gains, isOpaqueTest) {
			result.Test = &value.Test{WhenNonZero: v.Test.WhenNonZero, WhenZero: v.Test.WhenZero}
		}
		if m.trial == nil {
			continue
		}
		if text := m.conflictText(v); text != nil {
			result.Marks = []value.Mark{&flattened{site: text.site, rewordings: text.rewordings}}
		} else if v.Is(value.Conflict) {
			result.Marks = []value.Mark{&flattened{site: at.Site()}}
		}
	}
	return result
}

// inputs returns the live parts that a callee can see through an argument.
func (m *machine) inputs(arg *value.Value) []value.Origin {
	var all []value.Origin
	collect := func(v *value.Value, _ []string) bool {
		all = value.JoinTaints(all, v.Taints())
		return false
	}
	m.walk(arg, Near, collect)
	for _, f := range arg.Funcs {
		for _, captured := range f.Bindings {
			m.walk(captured, Near, collect)
		}
	}
	// Only a look at the status itself counts as a test of it.
	if isStatus := func(o value.Origin) bool { return o.Path == kube.Status }; slices.ContainsFunc(all, isStatus) {
		return slices.DeleteFunc(slices.Clone(all), isStatus)
	}
	return all
}

// pureCall is pure for a library's function, whose row may say more.
func (m *machine) pureCall(c call) []*value.Value {
	switch library := c.Library; {
	case library.Pauses:
		m.notePause(c.object())
	case library.PointsTo && c.object().Constant() != nil:
		return c.starting(value.PointerTo(m.newPlace(c.object())))
	case library.PointsTo:
		results := m.pure(c)
		results[0].Truth = value.NonZero
		return results
	case library.Blocks && c.object().Truth.IsDefinite():
		return c.starting(m.pure(c)[0].Marked(blockingMarks[c.object().Truth]))
	case library.SendsBody:
		return c.starting(m.pure(c)[0].With(value.OtherBody))
	case c.Func == "fmt.Sprintf":
		if text := formatted(c.args); text != nil {
			return c.starting(text)
		}
	}
	return m.pure(c)
}

// pure makes a call that only computes its results from its arguments.
func (m *machine) pure(c call) []*value.Value {
	m.noteInspection(c.args)
	m.runCallbacks(c)
	if c.Results == 0 {
		return nil
	}
	result := m.derive(c.at(), c.args)
	for _, arg := range c.args {
		if len(arg.Places)+len(arg.Fields)+len(arg.Funcs) > 0 {
			result.Derived = value.JoinTaints(result.Derived, m.inputs(arg))
		}
	}
	results := []*value.Value{result}
	if c.ReturnsText {
		results[0] = withTextMarks(result, c.args)
	}
	if m.trial != nil && c.ReturnsText && len(c.args) == 1 && kube.ShortName(c.Func) == "Error" {
		results[0] = results[0].Marked(errorTextMark)
	}
	for len(results) < c.Results {
		results = append(results, result.Clone())
	}
	return results
}

// unseen returns an argument from a caller that the analysis does not see.
func (m *machine) unseen(v *value.Value) *value.Value { return m.follow(v, true).With(value.Open) }

// unknown makes a call that may do anything with its arguments. Whatever that
// could be must lead to silence.
func (m *machine) unknown(c call) []*value.Value {
	if m.trial != nil {
		m.unknownInTrial(c)
	} else if c.Dynamic || c.Method != "" {
		m.unresolved++
	}
	if c.Library.Reflects && m.observing() {
		m.noteReflection(c)
	}
	inputs := make([][]value.Origin, len(c.args))
	for i, arg := range c.args {
		inputs[i] = m.inputs(arg)
	}
	results := m.pure(c)
	m.loseNotFound(c)
	if c.Method != "" && m.observing() {
		m.noteOutsideCall(c, results)
	}
	if c.TakesError && c.Results == 1 && !c.ReturnsBool && !c.ReturnsData && slices.ContainsFunc(c.args, m.isSomeError) {
		results[0].Truth = value.NonZero | value.Opaque // it most likely passes the error on
	}
	if c.TakesError && c.Results == 1 && !c.ReturnsBool && !c.ReturnsData && len(c.args) == 1 {
		results[0].Test = &value.Test{Implies: c.args[0]} // it filters or wraps the error, and makes none out of nil
	}
	// Any result may be what a guard tests: a bool, an error, or a phase.
	if answer := m.opaqueTest(c.args); c.ReturnsBool || len(answer.WhenZero.Gains) > 0 {
		for _, result := range results {
			result.Test = answer
		}
	}
	for i, arg := range c.args {
		var others []value.Origin
		for k, taints := range inputs {
			if k != i && len(arg.Places) > 0 {
				others = value.JoinTaints(others, taints)
			}
		}
		for _, p := range m.reachable(arg) {
			m.forget(c, p, others)
		}
	}
	return results
}

func (m *machine) noteReflection(c call) {
	m.walk(c.arg(0), Near, func(v *value.Value, _ []string) bool {
		if len(v.Origins) > 0 {
			m.trace.Reflections = append(m.trace.Reflections, model.Reflection{Site: c.site(), Read: v.Origins[0].Read})
		}
		return len(v.Origins) > 0
	})
}

// reachable returns the places that a callee can change through an argument: what that points to, and
// what the structs that the code has built there point to in turn.
func (m *machine) reachable(arg *value.Value) []*value.Place {
	var places []*value.Place
	add := func(v *value.Value, _ []string) bool {
		places = value.Union(places, v.Places)
		return false
	}
	m.walk(arg, Own, add)
	for i := 0; i < len(places) && len(places) < maxTargets; i++ {
		if content := m.content(places[i]); content != nil && !content.Is(value.Open) {
			m.walk(content, Own, add)
		}
	}
	return places
}

func isOpaqueTest(f *fact.Fact) bool { return f.Kind == opaqueTest }

// opaqueTest returns what follows from an unknown function's answer about the live objects that it is given.
func (m *machine) opaqueTest(args []*value.Value) *value.Test {
	var yes, no []fact.Claim
	for _, arg := range args {
		for _, p := range m.reachable(arg) {
			if owner, content := m.owner(p); owner != nil && (owner == p || p.Step == kube.Meta) {
				o, _ := content.Live()
				yes = append(yes, fact.Claim{Kind: opaqueTest, Read: o.Read, Detail: "yes"})
				no = append(no, fact.Claim{Kind: opaqueTest, Read: o.Read, Detail: "no"})
			}
		}
	}
	return &value.Test{WhenNonZero: m.establishing(yes...), WhenZero: m.establishing(no...)}
}

// forget drops what was known of a place that an unknown function was given, along with the taints.
func (m *machine) forget(c call, p *value.Place, taints []value.Origin) {
	content := m.content(p)
	if content == nil {
		content = value.Unknown()
	}
	if owner, _ := m.owner(p); owner == nil && content.Is(value.Open) && len(content.Fields)+len(taints)+len(content.Origins) == 0 {
		return
	}
	// Code that is given two live objects of different types does not put the keys of one into the other.
	if own := typeOf(content); own != "" {
		taints = slices.DeleteFunc(slices.Clone(taints), func(o value.Origin) bool { return o.Read.Type != "" && o.Read.Type != own })
	}
	if c.TakesClient || c.TakesContext {
		content = m.perhapsSynced(content)
	}
	isUsers := m.isOnPath() && m.isUsersPackage(program.PackageOf(c.Func))
	m.noteWritten(p)
	m.put(p, content.Transform(func(v *value.Value) {
		m.trace.Steps++
		// One path takes it that the callee fills in what was empty, and leaves the rest.
		var kept *term.Term
		if m.isOnPath() && v.Truth != value.Zero && (v.Is(value.Open) || !v.HasFields()) {
			kept = m.termOf(v)
		}
		// The user's own code does not fill it in from outside, so a branch on that is a guess.
		if isUsers && kept == nil {
			kept = term.Unmodelled()
		}
		v.ForgetTruth()
		v.Term = kept
		v.Derived, v.Flags = value.JoinTaints(v.Derived, taints), v.Flags|value.HandedOut
		if len(v.Places)+len(v.Funcs) == 0 {
			v.Flags |= value.Open
		}
	}))
	if c.ReturnsData {
		m.noteChange(c.at(), p, Unlikely)
	} else {
		m.noteChange(c.at(), p, Possible)
	}
}

// perhapsSynced returns an object as it is after code that may have saved it, or read it again.
func (m *machine) perhapsSynced(content *value.Value) *value.Value {
	if _, isLive := content.Live(); !isLive {
		return content
	}
	for pending := range value.MarksOf[*Change](content) {
		if m.observing() && !pending.Saved {
			pending.IsSaveUnseen = true
		}
		m.noteSaved(pending)
	}
	content = content.Clone()
	content.Origins = mapped(content.Origins, func(o value.Origin) value.Origin {
		o.Version = &value.Version{}
		return o
	})
	return content
}
