package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
)

// This file gives the results of instructions their terms, on one path.

// valueOf returns a value of which only the term is known.
func valueOf(t *term.Term) *Value { return &Value{truth: Opaque, term: t} }

// withTerm returns v as the value that a term says. A value that is decided already stays as it is.
func withTerm(v *Value, t *term.Term) *Value {
	if t == nil || v == zero {
		return v
	}
	c := v.clone()
	c.term = t
	return c
}

// termOf returns the term of v. A value that has none yet is an input, and keeps its new symbol.
func (m *machine) termOf(v *Value) *term.Term {
	switch {
	case v.truth == Zero:
		return term.Zero
	case v.term == nil && v.truth == NonZero:
		v.term = term.Set()
	case v.term == nil:
		v.term = term.Input()
	}
	return v.term
}

// identify gives an open value, which may be nil, its symbol. Its copies and its parts then agree with it.
func (m *machine) identify(v *Value) {
	if m.condition != nil && v != nil && v.is(open) {
		m.termOf(v)
	}
}

// isNil reports whether a pointer is known to be nil, so that the path panics if it goes through that.
func (m *machine) isNil(pointer *Value) bool {
	return m.truthOf(pointer) == Zero && pointer.exactly().cell == nil
}

// constantOf returns the term of v, as a constant if the path condition leaves it no other.
func (m *machine) constantOf(v *Value) *term.Term { return m.condition.Constant(m.termOf(v)) }

func (m *machine) holdsType(v *Value, name string) *term.Term {
	return term.Compare(m.termOf(v).Field("#type"), term.Text(name), term.Equal)
}

// joinTerms returns the term of a value that stands for both a and b, as one element does for all of a list's.
func (m *machine) joinTerms(a, b *Value) *term.Term {
	if a.term != nil && b.term != nil && a.term.Key() == b.term.Key() {
		return a.term
	}
	isFixed := func(v *Value) bool {
		return v.truth == Zero || v.term.IsConstant() || v.term != nil && v.term.IsUnmodelled()
	}
	if m.isOnPath() && isFixed(a) && isFixed(b) {
		return term.Unmodelled()
	}
	return nil
}

// refine returns the result of an instruction as it is on this path. merged is what all paths would have.
func (m *machine) refine(fr *frame, instr *ir.Instr, merged *Value) *Value {
	args := fr.all(instr.Args)
	switch instr.Op {
	case ir.Box:
		return withTerm(merged, m.termOf(args[0]))
	case ir.Assert:
		return unboxed(merged)
	case ir.Asserted:
		return m.assertedOnPath(args[1], instr.Name, merged)
	case ir.Zero, ir.NonZero:
		return m.answer(merged, m.equality(args[0], zero), instr.Op == ir.NonZero)
	case ir.Equal, ir.Differ:
		return m.answer(merged, m.equality(args[0], args[1]), instr.Op == ir.Differ)
	case ir.Compare:
		return m.answer(merged, term.Compare(m.termOf(args[0]), m.termOf(args[1]), term.Order(instr.Index)), false)
	case ir.Increment:
		return withTerm(merged, m.termOf(args[0]).Plus(1))
	case ir.Arithmetic:
		return withTerm(merged, m.arithmetic(instr, args))
	case ir.Concat:
		return withTerm(merged, m.concatenation(args))
	case ir.TextLen:
		return withTerm(merged, m.termOf(args[0]).TextLength())
	case ir.Recover:
		return zero // a path that panics has ended
	case ir.MakeChannel:
		return withTerm(merged, term.Unmodelled())
	case ir.Receive:
		return m.received(args[0], merged)
	case ir.Derive:
		return withTerm(merged, m.resultOf("builtin", args, len(args) > 0))
	}
	return m.refineContainer(fr, instr, args, merged)
}

// unboxed returns a number or a text that has come out of an interface, and so may be zero again.
func unboxed(v *Value) *Value {
	if v.truth != NonZero || v.term == nil || len(v.places)+len(v.funcs) > 0 || v.is(conflict) {
		return v
	}
	c := v.clone()
	c.truth = Opaque
	return c
}

func (m *machine) assertedOnPath(boxed *Value, typeName string, merged *Value) *Value {
	switch actual := boxed.TypeName(); {
	case boxed.truth != NonZero && m.truthOf(boxed) == Zero:
		return zero
	case typeName == "":
		return withTerm(merged, m.resultOf("assertion", []*Value{boxed}, true))
	case actual != "":
		return definite(actual == typeName)
	case merged == zero:
		return zero
	}
	return withTerm(merged, m.holdsType(boxed, typeName))
}

// received returns what comes from a channel. The path does not know what it has sent into its own.
func (m *machine) received(channel, merged *Value) *Value {
	if !m.termOf(channel).IsUnmodelled() {
		return merged
	}
	element := withTerm(merged, term.Unmodelled())
	return element.withChild("0", element).withChild("1", valueOf(term.Unmodelled())) // it may be the tuple of "v, ok"
}

// answer returns the bool that a term gives, or its opposite.
func (m *machine) answer(merged *Value, holds *term.Term, negated bool) *Value {
	if merged.truth.isDefinite() {
		return merged
	}
	if negated {
		holds = term.Compare(holds, term.Zero, term.Equal)
	}
	return withTerm(merged, holds)
}

// equality returns the term for x == y.
func (m *machine) equality(x, y *Value) *term.Term {
	switch {
	case x.HasFields() || y.HasFields():
		return term.Bool(m.haveEqualFields(x, y))
	case m.isBuilt(x) && m.isBuilt(y):
		return term.Bool(x.places[0] == y.places[0])
	case m.cannotBe(x, y) || m.cannotBe(y, x):
		return term.Zero
	}
	return term.Compare(m.operand(x, y), m.operand(y, x), term.Equal)
}

// operand returns the term of v for a comparison with another value. Terms do not nest, so the answer to one is decided first.
func (m *machine) operand(v, other *Value) *term.Term {
	if t := m.termOf(v); !t.IsComparison() || other == zero {
		return t
	}
	return term.Bool(m.decide(v, false))
}

// isBuilt reports whether v points to just one thing, which the path has made.
func (m *machine) isBuilt(v *Value) bool {
	return v.truth == NonZero && len(v.places) == 1 && v.places[0].parent == nil && !v.places[0].object.isUnseen && !v.places[0].object.isElements
}

// haveEqualFields compares two structs, of which the path has set some fields.
func (m *machine) haveEqualFields(x, y *Value) bool {
	for _, f := range slices.Concat(x.fields, y.fields) {
		if a, b := x.Child(f.step), y.Child(f.step); a != nil && b != nil && !m.decideTerm(m.equality(a, b)) {
			return false
		}
	}
	if !x.is(open) && !y.is(open) {
		return true
	}
	// The fields that neither has set.
	rest := func(v *Value) *term.Term {
		if v.is(open) {
			return m.termOf(v)
		}
		return term.Zero
	}
	return m.decideTerm(term.Compare(rest(x), rest(y), term.Equal))
}

func (m *machine) arithmetic(instr *ir.Instr, args []*Value) *term.Term {
	result := m.constantOf(args[0])
	if instr.Name == "" && instr.IsWhole && result.IsConstant() {
		return term.Arithmetic("/", result, term.One, true)
	}
	for _, arg := range args[1:] {
		result = term.Arithmetic(instr.Name, result, m.constantOf(arg), instr.IsWhole)
		if result == nil {
			return m.resultOf(instr.Name, args, true)
		}
	}
	return result
}

func (m *machine) concatenation(args []*Value) *term.Term {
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
	result := m.resultOf("+", args, true)
	if whole != "" {
		m.condition.Assume(result, true, Given)
	}
	return result
}

// resultOf returns the symbol for what a function gives. The same arguments give the same one. If
// isComputed, the result follows from the arguments, and so is an input only if one of them is.
func (m *machine) resultOf(function string, args []*Value, isComputed bool) *term.Term {
	isFixed := isComputed && !slices.ContainsFunc(args, m.hasInput)
	key := computation{function, isFixed}
	if m.functions[key] == nil && isFixed {
		m.functions[key] = term.Unmodelled()
	} else if m.functions[key] == nil {
		m.functions[key] = term.Input()
	}
	result := m.functions[key]
	for _, arg := range args {
		result = result.Of(m.identityOf(arg))
	}
	return result
}

// computation is a function that the machine has no formula for.
type computation struct {
	function string
	isFixed  bool
}

// identityOf returns a term that stays the same for as long as v and what it points to do.
func (m *machine) identityOf(v *Value) *term.Term {
	if len(v.places) == 1 && m.content(v.places[0]) != nil {
		v = m.content(v.places[0])
	}
	if !v.HasFields() && v.exactly().entries == nil {
		return m.constantOf(v)
	}
	if m.identities[v] == nil {
		m.identities[v] = term.Input()
	}
	return m.identities[v]
}

// hasInput reports whether v holds or points to something that the path may still choose. The answer to a comparison
// does not count: the path may well test that too, and could not keep the two in line.
func (m *machine) hasInput(v *Value) bool {
	return m.walk(v, Far, func(part *Value, _ []string) bool {
		if !part.is(open) && part.HasFields() || part.truth == Zero || part.truth == NonZero && len(part.places)+len(part.funcs) > 0 {
			return false
		}
		t := m.constantOf(part)
		return !t.IsConstant() && !t.IsUnmodelled() && !t.IsComparison()
	})
}
