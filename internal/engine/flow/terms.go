package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// This file gives the results of instructions their terms, on one path.

// termOf returns the term of v. A value that has none yet is an input, and keeps its new symbol.
func (m *machine) termOf(v *value.Value) *term.Term {
	switch {
	case v.Truth == value.Zero:
		return term.Zero
	case v.Term == nil && v.Truth == value.NonZero:
		v.Term = term.Set()
	case v.Term == nil:
		v.Term = term.Input()
	}
	return v.Term
}

// identify gives an open value, which may be nil, its symbol. Its copies and its parts then agree with it.
func (m *machine) identify(v *value.Value) {
	if m.condition != nil && v != nil && v.Is(value.Open) {
		m.termOf(v)
	}
}

// isNil reports whether a pointer is known to be nil, so that the path panics if it goes through that.
func (m *machine) isNil(pointer *value.Value) bool {
	return m.truthOf(pointer) == value.Zero && pointer.Exactly().Cell == nil
}

// constantOf returns the term of v, as a constant if the path condition leaves it no other.
func (m *machine) constantOf(v *value.Value) *term.Term { return m.condition.Constant(m.termOf(v)) }

func (m *machine) holdsType(v *value.Value, name string) *term.Term {
	return term.Compare(m.termOf(v).Field("#type"), term.Text(name), term.Equal)
}

// joinTerms returns the term of a value that stands for both a and b, as one element does for all of a list's.
func (m *machine) joinTerms(a, b *value.Value) *term.Term {
	if a.Term != nil && b.Term != nil && a.Term.Key() == b.Term.Key() {
		return a.Term
	}
	isFixed := func(v *value.Value) bool {
		return v.Truth == value.Zero || v.Term.IsConstant() || v.Term != nil && v.Term.IsUnmodelled()
	}
	if m.isOnPath() && isFixed(a) && isFixed(b) {
		return term.Unmodelled()
	}
	return nil
}

// refine returns the result of an instruction as it is on this path. merged is what all paths would have.
func (m *machine) refine(fr *frame, instr *ir.Instr, merged *value.Value) *value.Value {
	args := fr.all(instr.Args)
	switch instr.Op {
	case ir.Box:
		boxed := merged.WithTerm(m.termOf(args[0]))
		if len(boxed.Places) == 0 || boxed == value.ZeroConstant {
			return boxed
		}
		return boxed.WithExact(func(e *value.Exact) { e.Boxed = args[0] })
	case ir.Assert:
		return unboxed(merged)
	case ir.Asserted:
		return m.assertedOnPath(args[1], instr.Name, merged)
	case ir.Zero, ir.NonZero:
		return m.answer(merged, m.equality(args[0], value.ZeroConstant), instr.Op == ir.NonZero)
	case ir.Equal, ir.Differ:
		return m.answer(merged, m.equality(args[0], args[1]), instr.Op == ir.Differ)
	case ir.Compare:
		return m.answer(merged, term.Compare(m.termOf(args[0]), m.termOf(args[1]), term.Order(instr.Index)), false)
	case ir.Increment:
		return merged.WithTerm(m.termOf(args[0]).Plus(1))
	case ir.Arithmetic:
		return merged.WithTerm(m.arithmetic(instr, args))
	case ir.Concat:
		return merged.WithTerm(m.concatenation(args))
	case ir.TextLen:
		return merged.WithTerm(m.termOf(args[0]).TextLength())
	case ir.Recover:
		return value.ZeroConstant // a path that panics has ended
	case ir.MakeChannel:
		return m.newChannel()
	case ir.Receive:
		return m.receive(args[0], merged, instr.Index == 2)
	case ir.Derive:
		return merged.WithTerm(m.resultOf("builtin", args, len(args) > 0))
	}
	return m.refineContainer(fr, instr, args, merged)
}

// unboxed returns a number or a text that has come out of an interface, and so may be zero again.
func unboxed(v *value.Value) *value.Value {
	if v.Truth != value.NonZero || v.Term == nil || len(v.Places)+len(v.Funcs) > 0 || v.Is(value.Conflict) {
		return v
	}
	c := v.Clone()
	c.Truth = value.Opaque
	return c
}

func (m *machine) assertedOnPath(boxed *value.Value, typeName string, merged *value.Value) *value.Value {
	switch actual := boxed.TypeName(); {
	case boxed.Truth != value.NonZero && m.truthOf(boxed) == value.Zero:
		return value.ZeroConstant
	case typeName == "":
		return merged.WithTerm(m.resultOf("assertion", []*value.Value{boxed}, true))
	case actual != "":
		return value.Definite(actual == typeName)
	case merged == value.ZeroConstant:
		return value.ZeroConstant
	}
	return merged.WithTerm(m.holdsType(boxed, typeName))
}

// answer returns the bool that a term gives, or its opposite.
func (m *machine) answer(merged *value.Value, holds *term.Term, negated bool) *value.Value {
	if merged.Truth.IsDefinite() {
		return merged
	}
	if negated {
		holds = term.Compare(holds, term.Zero, term.Equal)
	}
	return merged.WithTerm(holds)
}

// equality returns the term for x == y.
func (m *machine) equality(x, y *value.Value) *term.Term {
	switch {
	case x.HasFields() || y.HasFields():
		return term.Bool(m.haveEqualFields(x, y))
	case m.isBuilt(x) && m.isBuilt(y):
		return term.Bool(x.Places[0] == y.Places[0])
	case m.cannotBe(x, y) || m.cannotBe(y, x):
		return term.Zero
	}
	return term.Compare(m.operand(x, y), m.operand(y, x), term.Equal)
}

// operand returns the term of v for a comparison with another value. Terms do not nest, so the answer to one is decided first.
func (m *machine) operand(v, other *value.Value) *term.Term {
	if t := m.termOf(v); !t.IsComparison() || other == value.ZeroConstant {
		return t
	}
	return term.Bool(m.decide(v, false))
}

// isBuilt reports whether v points to just one thing, which the path has made.
func (m *machine) isBuilt(v *value.Value) bool {
	return v.Truth == value.NonZero && len(v.Places) == 1 && v.Places[0].Parent == nil && !v.Places[0].Object.IsUnseen && !v.Places[0].Object.IsElements
}

// haveEqualFields compares two structs, of which the path has set some fields.
func (m *machine) haveEqualFields(x, y *value.Value) bool {
	for _, f := range slices.Concat(x.Fields, y.Fields) {
		if a, b := x.Child(f.Step), y.Child(f.Step); a != nil && b != nil && !m.decideTerm(m.equality(a, b)) {
			return false
		}
	}
	if !x.Is(value.Open) && !y.Is(value.Open) {
		return true
	}
	// The fields that neither has set.
	rest := func(v *value.Value) *term.Term {
		if v.Is(value.Open) {
			return m.termOf(v)
		}
		return term.Zero
	}
	return m.decideTerm(term.Compare(rest(x), rest(y), term.Equal))
}

func (m *machine) arithmetic(instr *ir.Instr, args []*value.Value) *term.Term {
	result := m.constantOf(args[0])
	if instr.Name == "" && instr.IsWhole && result.IsConstant() {
		return term.Arithmetic("/", result, term.One, true)
	}
	if order, isExtreme := extremes[instr.Name]; isExtreme {
		return m.extreme(args, order)
	}
	for _, arg := range args[1:] {
		result = term.Arithmetic(instr.Name, result, m.constantOf(arg), instr.IsWhole)
		if result == nil {
			return m.resultOf(instr.Name, args, true)
		}
	}
	return result
}

var extremes = map[string]term.Order{"min": term.Less, "max": term.Greater}

// extreme returns the first of some values that none of the others stands to in an order.
func (m *machine) extreme(values []*value.Value, order term.Order) *term.Term {
	best := m.termOf(values[0])
	for _, v := range values[1:] {
		if m.decideTerm(term.Compare(m.termOf(v), best, order)) {
			best = m.termOf(v)
		}
	}
	return best
}

func (m *machine) concatenation(args []*value.Value) *term.Term {
	var whole string
	var unknown []*term.Term
	for _, arg := range args {
		part := m.constantOf(arg)
		if text, ok := part.AsText(); ok {
			whole += text
		} else {
			unknown = append(unknown, part)
		}
	}
	switch {
	case len(unknown) == 0:
		return term.Text(whole)
	case len(unknown) == 1 && whole == "" && len(args) > 1:
		return unknown[0]
	}
	if whole != "" {
		return m.shapedText("+", args)
	}
	return m.resultOf("+", args, true)
}

// shapedText returns the symbol for a text of which the code has spelt out a part. That is not empty, and is no input either.
func (m *machine) shapedText(function string, args []*value.Value) *term.Term {
	text := m.appliedTo(m.symbolFor(function, true), args)
	m.condition.Assume(text, true, Given)
	return text
}

// resultOf returns the symbol for what a function gives. The same arguments give the same one. If
// isComputed, the result follows from the arguments, and so is an input only if one of them is.
func (m *machine) resultOf(function string, args []*value.Value, isComputed bool) *term.Term {
	result := m.symbolFor(function, isComputed && !slices.ContainsFunc(args, m.hasInput))
	if !isComputed {
		return m.appliedTo(result, args)
	}
	arguments := make([]*term.Term, len(args))
	for i, arg := range args {
		arguments[i] = m.identityOf(arg)
	}
	return result.Apply(arguments...)
}

// appliedTo returns the symbol for what a function gives, with which no test of its arguments is entangled.
func (m *machine) appliedTo(function *term.Term, args []*value.Value) *term.Term {
	for _, arg := range args {
		function = function.Of(m.identityOf(arg))
	}
	return function
}

// symbolFor returns the one that a function's results are made from. If isFixed, a branch on one of those is a guess.
func (m *machine) symbolFor(function string, isFixed bool) *term.Term {
	key := computation{function, isFixed}
	switch {
	case m.functions[key] != nil:
	case isFixed:
		m.functions[key] = term.Unmodelled()
	default:
		m.functions[key] = term.Input()
	}
	return m.functions[key]
}

// computation is a function that the machine has no formula for.
type computation struct {
	function string
	isFixed  bool
}

// identityOf returns a term that stays the same for as long as v and what it points to do.
func (m *machine) identityOf(v *value.Value) *term.Term {
	if len(v.Places) == 1 && m.content(v.Places[0]) != nil {
		v = m.content(v.Places[0])
	}
	if !v.HasFields() && v.Exactly().Entries == nil {
		return m.constantOf(v)
	}
	if m.identities[v] == nil {
		m.identities[v] = term.Input()
	}
	return m.identities[v]
}

// hasInput reports whether v holds or points to something that the path may still choose. The answer to a comparison
// does not count: the path may well test that too, and could not keep the two in line.
func (m *machine) hasInput(v *value.Value) bool {
	return m.walk(v, Far, func(part *value.Value, _ []string) bool {
		if !part.Is(value.Open) && part.HasFields() || part.Truth == value.Zero || part.Truth == value.NonZero && len(part.Places)+len(part.Funcs) > 0 {
			return false
		}
		t := m.constantOf(part)
		return !t.IsConstant() && !t.IsUnmodelled() && !t.IsComparison()
	})
}

// Identity returns what is the same for two plain values if the run's one path has shown them to be equal.
func (at Point) Identity(v *value.Value) term.Key { return at.m.constantOf(v).Key() }
