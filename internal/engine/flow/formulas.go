package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file gives the results of library calls their terms, on one path.

// carryOutOnPath is carryOut for one path.
func (m *machine) carryOutOnPath(c call) ([]*value.Value, bool) {
	if op := c.Library.Op; op.Class() != knowledge.Errors && op != knowledge.Unknown {
		for _, arg := range c.args {
			m.noteRead(arg.Places...)
		}
	}
	pkg := program.PackageOf(c.Func)
	if results, isMade := m.conditionCall(c, knowledge.FormulaOf(pkg, c.Name())); isMade {
		return results, true
	}
	switch c.Library.Op {
	case knowledge.AddFinalizer, knowledge.RemoveFinalizer, knowledge.HasFinalizer:
		return c.starting(m.finalizerCallOnPath(c)), true
	case knowledge.SetAtomic, knowledge.LoadAtomic:
		return c.starting(m.atomic(c)), true
	case knowledge.Search:
		if elements, ok := m.elementsOf(c.object()); ok {
			return m.search(c, elements)
		}
	}
	results, ok := m.carryOut(c)
	if !ok || len(results) == 0 {
		return results, ok
	}
	switch op := c.Library.Op; {
	case op.Class() == knowledge.Requests:
		m.refineReply(c, results)
	case op.Class() == knowledge.Errors && op != knowledge.SearchText:
		m.refineError(c, results)
	default:
		m.refineResults(c, results)
	}
	if knowledge.GivesIndex(pkg, c.Name()) {
		m.condition.Assume(term.Compare(m.termOf(results[0]), term.Number(-1), term.Less), false, Given)
	}
	return results, true
}

// refineReply ties the results of a request to each other.
func (m *machine) refineReply(c call, results []*value.Value) {
	err := results[len(results)-1]
	if err.Truth != value.Opaque || c.Library.Op == knowledge.Upsert {
		return
	}
	err.Exact = &value.Exact{IsOfServer: true}
	switch isFetch := c.Library.Op == knowledge.Fetch; {
	case (isFetch || c.Library.Typed) && len(results) == 2 && results[0].Truth == value.Opaque:
		results[0].Term = term.Compare(m.termOf(err), term.Zero, term.Equal)
	case isFetch && len(results) == 3:
		results[1].Term = m.termOf(results[0]) // a store's "exists"
	}
}

func (m *machine) refineResults(c call, results []*value.Value) {
	if op := c.Library.Op; (op == knowledge.Pure || op == knowledge.Unknown || op == knowledge.Equal) && c.ReturnsBool && m.asksAboutEmpty(c) {
		results[0] = results[0].WithTerm(term.Unmodelled())
		return
	}
	switch object := c.object(); c.Library.Op {
	case knowledge.KeyOf:
		name := results[0].Child("Name").WithTerm(m.termOf(m.loadAll(object, kube.Name, false)))
		results[0] = results[0].WithChild("Name", name)
	case knowledge.IsZero:
		results[0] = m.answer(results[0], m.isZeroOnPath(object), false)
	case knowledge.Contains:
		results[0] = m.answer(results[0], m.contains(object, c.arg(1)), false)
	case knowledge.CloneMap:
		all := &value.Entries{}
		for _, arg := range c.args {
			all = all.WithAll(m.entriesOf(arg))
		}
		m.putEntries(results[0], all)
	case knowledge.MapKeys:
		results[0] = results[0].WithExact(func(e *value.Exact) { e.Size = m.sizeOf(object) })
	case knowledge.EditList:
		for _, p := range object.Places {
			if content := m.content(p); content != nil {
				m.put(p, content.WithoutEntries())
			}
		}
		results[0] = results[0].WithTerm(m.resultOf(c.Func, c.args, true))
	case knowledge.Equal:
		results[0] = m.answer(results[0], m.deepEquality(c), c.ReturnsText) // a diff is empty for equal values
	case knowledge.Unknown:
		// A question that goes nowhere else may be taken to have one answer.
		if c.ReturnsBool && !c.TakesClient && !c.TakesContext {
			results[0] = results[0].WithTerm(m.resultOf(cmp.Or(c.Func, c.Method), append(slices.Clip(c.args), cmp.Or(c.function, value.ZeroConstant)), false))
		}
	case knowledge.Pure, knowledge.SearchText, knowledge.JoinText, knowledge.Element:
		m.refinePure(c, results)
	}
}

func (m *machine) refinePure(c call, results []*value.Value) {
	if results[0].IsConstantText() {
		return
	}
	pkg := program.PackageOf(c.Func)
	if result := m.formula(c, knowledge.FormulaOf(pkg, c.Name()), results[0]); result != nil {
		results[0] = result
		return
	}
	if result := m.textFormula(c, pkg); result != nil {
		results[0] = results[0].WithTerm(result)
		return
	}
	if c.ReturnsBool && c.Results == 1 {
		m.symbolFor(cmp.Or(c.Func, c.Method), false).AsPredicate()
	}
	all := m.resultOf(cmp.Or(c.Func, c.Method), c.args, len(c.args) > 0 && !knowledge.ReadsTheWorld(pkg))
	for i, result := range results {
		results[i] = result.WithTerm(all.Field(strconv.Itoa(i)))
	}
}

// formula returns the result of a call, or nil if the formula does not give it.
func (m *machine) formula(c call, formula knowledge.Formula, merged *value.Value) *value.Value {
	switch first := c.arg(0); formula {
	case knowledge.NewSet:
		return m.changeSet(c, m.newList(nil), c.args, value.Definite(true))
	case knowledge.InsertKeys:
		return m.changeSet(c, first, c.args[1:], value.Definite(true))
	case knowledge.DeleteKeys:
		return m.changeSet(c, first, c.args[1:], nil)
	case knowledge.HasKey:
		return merged.WithTerm(m.lookUp(m.entriesOf(first), m.constantOf(c.arg(1))).isThere)
	case knowledge.CountKeys:
		return merged.WithTerm(m.sizeOf(first))
	case knowledge.HasMetaKey:
		keys := m.follow(first.Child(strings.TrimPrefix(c.Name(), "Has")+"s"), true)
		return merged.WithTerm(m.lookUp(m.entriesOf(keys), m.constantOf(c.arg(1))).isThere)
	case knowledge.IndexOf:
		index := m.resultOf(c.Func, c.args, false)
		if !m.decideTerm(m.contains(first, c.arg(1))) {
			return merged.WithTerm(term.Number(-1))
		}
		m.condition.Assume(term.Compare(index, term.Zero, term.Less), false, Given)
		return merged.WithTerm(index)
	case knowledge.Now:
		return merged.WithTerm(term.Set())
	case knowledge.FormatText:
		if knowledge.HasLiteralText(first.ConstantText()) {
			return merged.WithTerm(m.shapedText(c.Func, c.args))
		}
	case knowledge.ListKeys:
		return merged.WithExact(func(e *value.Exact) { e.Size = m.sizeOf(first) })
	case knowledge.PointTo:
		return value.PointerTo(m.newPlace(first))
	case knowledge.Dereference:
		if m.decide(first, false) {
			return m.loadAll(first, "", false)
		}
		return c.arg(1)
	case knowledge.FirstSet:
		return m.firstSet(c)
	case knowledge.FormatBool:
		return merged.WithTerm(term.Text(strconv.FormatBool(m.decide(first, false))))
	case knowledge.FormatNumber:
		if n, ok := m.constantOf(first).AsNumber(); ok {
			return merged.WithTerm(term.Text(strconv.Itoa(int(n))))
		}
	case knowledge.NewStatusError:
		made := merged.WithTerm(term.Input())
		m.condition.Assume(hasReason(made.Term, c.Name()), true, Given)
		return made
	}
	return nil
}

func (m *machine) firstSet(c call) *value.Value {
	if c.Spread == 0 {
		return nil
	}
	for _, arg := range c.args {
		if !m.decideTerm(m.equality(arg, value.ZeroConstant)) {
			return arg
		}
	}
	return value.ZeroConstant
}

// textFormula returns what a function of package strings gives for constants, or nil.
func (m *machine) textFormula(c call, pkg string) *term.Term {
	if pkg != "strings" {
		return nil
	}
	first, isText := m.constantOf(c.arg(0)).AsText()
	second, isSecondText := m.constantOf(c.arg(1)).AsText()
	if test := knowledge.TextTests[c.Name()]; test != nil && isText && isSecondText {
		return term.Bool(test(first, second))
	}
	if change := knowledge.TextChanges[c.Name()]; change != nil && isText {
		return term.Text(change(first))
	}
	return nil
}

// changeSet gives each of the keys of a variadic call a value, or deletes it if that is nil.
func (m *machine) changeSet(c call, set *value.Value, keys []*value.Value, element *value.Value) *value.Value {
	all, areKnown := m.entriesOf(set), true
	if c.Spread == 0 && len(keys) == 1 {
		keys, areKnown = m.elementsOf(keys[0])
	}
	if !areKnown {
		all = &value.Entries{Rest: term.Input()}
	}
	for _, key := range keys {
		all = all.With(m.constantOf(key), element)
	}
	m.putEntries(set, all)
	return set
}

func (m *machine) isZeroOnPath(v *value.Value) *term.Term {
	if content := m.contents(v); len(v.Origins) == 0 && content != nil && m.truthOf(v) != value.Zero {
		v = content
	}
	return m.equality(v, value.ZeroConstant)
}

// deepEquality returns the answer of a call such as DeepEqual. Only for plain values does it follow from their terms.
func (m *machine) deepEquality(c call) *term.Term {
	x, y := c.object(), c.arg(c.Library.Object+1)
	if m.constantOf(x).IsConstant() && m.constantOf(y).IsConstant() {
		return m.equality(x, y)
	}
	// Which way it goes has little to do with any one field, so no other test is entangled with it.
	areEqual := m.appliedTo(m.symbolFor(cmp.Or(c.Func, c.Method), !slices.ContainsFunc(c.args, m.hasInput)), c.args)
	if _, isDecided := m.condition.Truth(areEqual); !isDecided && m.mustDiffer(c) {
		m.condition.Assume(areEqual, false, Given)
	}
	if compared := slices.Concat(m.effectsWithin(x), m.effectsWithin(y)); len(compared) > 0 && m.decideTerm(areEqual) {
		for _, e := range compared {
			e.isVoid = true
		}
	}
	return areEqual
}

func (m *machine) contains(list, wanted *value.Value) *term.Term {
	elements, areKnown := m.elementsOf(list)
	if !areKnown {
		return m.termOf(list).Has(m.constantOf(wanted))
	}
	return term.Bool(slices.ContainsFunc(elements, func(element *value.Value) bool { return m.decideTerm(m.equality(element, wanted)) }))
}

// search shows the elements of a list to a predicate, until that is true.
func (m *machine) search(c call, elements []*value.Value) ([]*value.Value, bool) {
	index := -1
	for i := 0; i < len(elements) && index < 0; i++ {
		answer, ok := m.dispatch(c.callback(c.arg(1), 1, &adapter{}, elements[i]))
		if !ok {
			return nil, false
		}
		if m.decide(answer[0], false) {
			index = i
		}
	}
	if c.ReturnsBool {
		return c.starting(value.Definite(index >= 0)), true
	}
	return c.starting(value.OfTerm(term.Number(float64(index)))), true
}

func (m *machine) atomic(c call) *value.Value {
	before := m.loadAll(c.object(), "", false)
	if c.Library.Op == knowledge.LoadAtomic {
		return before
	}
	after := c.arg(1)
	if strings.HasPrefix(c.Name(), "Add") {
		after = value.OfTerm(cmp.Or(term.Arithmetic("+", m.constantOf(before), m.constantOf(after), true), term.Input()))
	}
	for _, p := range c.object().Places {
		m.noteWritten(p)
		m.put(p, after)
	}
	return after
}

// finalizerCallOnPath keeps the answers about one finalizer in line with each other, and with the changes.
func (m *machine) finalizerCallOnPath(c call) *value.Value {
	list, name := m.loadAll(c.object(), kube.Finalizers, true), m.constantOf(c.arg(1))
	wasThere, answer := m.contains(list, c.arg(1)), m.finalizerCall(c)
	if c.Library.Op == knowledge.HasFinalizer {
		return m.answer(answer, wasThere, false)
	}
	isAdded := c.Library.Op == knowledge.AddFinalizer
	for _, p := range c.object().Places {
		changed := cmp.Or(m.content(p.At(kube.Finalizers)), value.ZeroConstant).With(value.Open)
		changed.Truth, changed.Term, changed.Exact, changed.Places, changed.Fields = value.Opaque, term.Input(), nil, nil, nil
		m.condition.Assume(changed.Term.Has(name), isAdded, Given)
		m.noteWritten(p.At(kube.Finalizers))
		m.put(p.At(kube.Finalizers), changed)
	}
	return m.answer(answer, wasThere, isAdded)
}
