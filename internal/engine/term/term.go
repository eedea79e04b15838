// Package term says what a value is on one path: a constant, or an expression over symbols.
// A symbol stands for something that the analysis does not know, such as a field of an object
// that was read. A [Condition] holds what the branches of the path have assumed about symbols.
//
// It knows nothing of Go's types or of Kubernetes. Every zero value is the one constant [Zero],
// and true is [One].
package term

import (
	"fmt"
	"strconv"
)

type kind uint8

const (
	number kind = iota
	text
	sentinel
	symbol
	sum        // x + number
	comparison // whether x stands to y in one of the orders
)

// Term is a constant or an expression. Only constants may be shared between runs.
type Term struct {
	kind   kind
	number float64
	text   string
	x, y   *Term
	orders Order

	// isUnmodelled is set if the program fixes the value, in a way that the analysis does not follow.
	isUnmodelled bool
	// These are set for a symbol that is never zero, and for one that is never negative.
	isSet, isCount bool
	// isPredicate is set for a function that returns a bool.
	isPredicate bool
	// requires is a term that is not zero whenever this symbol is not.
	requires *Term
	// measures is the text whose length this symbol is.
	measures *Term
	// resultOf is the call that has computed this symbol, or the whole that it is a part of.
	resultOf *application
	parts    map[Key]*Term
}

// The constants for false, nil, 0 and "", and for true and 1.
var (
	Zero = &Term{}
	One  = &Term{number: 1}
)

// Number returns a numeric constant.
func Number(n float64) *Term {
	if n == 0 {
		return Zero
	}
	return &Term{number: n}
}

// Bool returns One or Zero.
func Bool(b bool) *Term {
	if b {
		return One
	}
	return Zero
}

// Text returns a string constant.
func Text(s string) *Term {
	if s == "" {
		return Zero
	}
	return &Term{kind: text, text: s}
}

// Sentinel returns the constant that stands for the error in a package-level variable.
func Sentinel(name string) *Term { return &Term{kind: sentinel, text: name} }

// Input returns a new symbol for something that the program is given. A path may assume anything of it.
func Input() *Term { return &Term{kind: symbol} }

// Set returns a new symbol that is not zero.
func Set() *Term { return &Term{kind: symbol, isSet: true} }

// Unmodelled returns a new symbol for something that the program computes. A branch on it is a guess.
func Unmodelled() *Term { return &Term{kind: symbol, isUnmodelled: true} }

// IsConstant reports whether t, which may be nil, is a number, a text or a sentinel.
func (t *Term) IsConstant() bool { return t != nil && t.kind <= sentinel }

// IsComparison reports whether t is the answer to one.
func (t *Term) IsComparison() bool { return t.kind == comparison }

// IsUnmodelled reports whether a branch on t would be a guess.
func (t *Term) IsUnmodelled() bool { return t.isUnmodelled }

// AsNumber returns the value of a numeric constant.
func (t *Term) AsNumber() (float64, bool) { return t.number, t.kind == number }

// AsText returns the value of a string constant.
func (t *Term) AsText() (string, bool) { return t.text, t.kind == text || t == Zero }

// AsSentinel returns the name of a sentinel's variable.
func (t *Term) AsSentinel() (string, bool) { return t.text, t.kind == sentinel }

// Key identifies a term: a constant by its value, and anything else by identity.
type Key struct {
	kind   kind
	number float64
	text   string
	of     *Term
}

// Key returns the term's.
func (t *Term) Key() Key {
	switch {
	case t.IsConstant():
		return Key{kind: t.kind, number: t.number, text: t.text}
	case t.kind == sum:
		return Key{kind: sum, number: t.number, of: t.x}
	}
	return Key{kind: symbol, of: t}
}

// part returns the one symbol that t has under a key. describe completes it when it is made.
func (t *Term) part(key Key, describe func(*Term)) *Term {
	if t.IsConstant() {
		return Unmodelled()
	}
	if t.parts == nil {
		t.parts = map[Key]*Term{}
	}
	if t.parts[key] == nil {
		t.parts[key] = &Term{kind: symbol, isUnmodelled: t.isUnmodelled, resultOf: t.resultOf}
		describe(t.parts[key])
	}
	return t.parts[key]
}

// Field returns the symbol for a field of t, or for what t points to.
func (t *Term) Field(name string) *Term { return t.part(Key{kind: sum, text: name}, func(*Term) {}) }

// Of returns the symbol for the result of the function t. Equal arguments give the same one.
func (t *Term) Of(argument *Term) *Term { return t.part(argument.Key(), func(*Term) {}) }

// Property is Field for something that is zero whenever t is, such as the reason of an error.
func (t *Term) Property(name string) *Term {
	return t.part(Key{kind: comparison, text: name}, func(part *Term) { part.requires = t })
}

// Length returns the symbol for the length of the list or the map t.
func (t *Term) Length() *Term {
	if t == Zero {
		return Zero
	}
	length := t.Property("length")
	length.isCount = true
	return length
}

// TextLength returns the length of the text t.
func (t *Term) TextLength() *Term {
	if s, ok := t.AsText(); ok {
		return Number(float64(len(s)))
	}
	length := t.Length()
	length.measures = t
	return length
}

// Has returns the symbol for whether the map or the set t has a key. The element there is its Property.
func (t *Term) Has(key *Term) *Term {
	if t == Zero {
		return Zero
	}
	length := t.Length()
	return length.part(key.Key(), func(part *Term) { part.requires = length })
}

// Plus returns t + n.
func (t *Term) Plus(n float64) *Term {
	base, offset := t.split()
	switch {
	case base == nil:
		return Number(offset + n)
	case offset+n == 0:
		return base
	}
	return &Term{kind: sum, x: base, number: offset + n, isUnmodelled: t.isUnmodelled}
}

// split returns t as base + offset. The base of a number is nil.
func (t *Term) split() (base *Term, offset float64) {
	switch t.kind {
	case number:
		return nil, t.number
	case sum:
		return t.x, t.number
	}
	return t, 0
}

// Order is a set of the ways in which one value may stand to another. Values that have no order are Less or Greater if they differ.
type Order uint8

// The orders.
const (
	Less Order = 1 << iota
	Equal
	Greater

	Differ   = Less | Greater
	AnyOrder = Less | Equal | Greater
)

// Reversed returns the orders with the operands swapped.
func (o Order) Reversed() Order { return o&Equal | o&Less<<2 | o&Greater>>2 }

// Compare returns the term that is true if x stands to y in one of the orders.
func Compare(x, y *Term, orders Order) *Term {
	// A test of a comparison is that comparison, or its opposite.
	if x.kind == comparison && y == Zero && orders == Differ {
		return x
	}
	if x.kind == comparison && y == Zero && orders == Equal {
		return Compare(x.x, x.y, AnyOrder&^x.orders)
	}
	// An input can be chosen to match whatever the other side is.
	isFixed := func(t *Term) bool { return t.isUnmodelled || t.IsConstant() }
	return &Term{kind: comparison, x: x, y: y, orders: orders, isUnmodelled: isFixed(x) && isFixed(y)}
}

func (t *Term) String() string {
	switch t.kind {
	case number:
		return strconv.FormatFloat(t.number, 'g', -1, 64)
	case text:
		return strconv.Quote(t.text)
	case sentinel:
		return t.text
	case sum:
		return fmt.Sprintf("%v%+g", t.x, t.number)
	case comparison:
		return fmt.Sprint(t.x, [...]string{"", " < ", " == ", " <= ", " > ", " != ", " >= ", ""}[t.orders], t.y)
	}
	return "symbol"
}
