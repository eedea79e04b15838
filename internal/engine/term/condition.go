package term

import (
	"cmp"
	"math"
	"slices"
)

// Condition is a path condition: all that the branches of one path have assumed. It decides by
// equality and intervals, and takes a symbol that is compared with a number for an integer.
//
// It may leave open what follows from several assumptions, but what it decides does follow.
type Condition struct {
	// Used, if not nil, is told the reasons of the assumptions that an answer rests on.
	Used func(Reason)

	ranges map[*Term]valueRange
	pairs  map[pair]relation
	// equals leads from a symbol to another that is assumed to be the same.
	equals map[*Term]equality
}

// Reason is the caller's number for an assumption.
type Reason int

// valueRange is what a symbol may be.
type valueRange struct {
	low, high float64
	// exactly is nil unless the symbol is known to be that constant.
	exactly  *Term
	excluded []Key
	reasons  []Reason
}

// pair stands for the comparison of x + offset with y.
type pair struct {
	x, y   *Term
	offset float64
}

type relation struct {
	orders  Order
	reasons []Reason
}

type equality struct {
	other  *Term
	reason Reason
}

// NewCondition returns one that assumes nothing.
func NewCondition() *Condition {
	return &Condition{ranges: map[*Term]valueRange{}, pairs: map[pair]relation{}, equals: map[*Term]equality{}}
}

// Truth says whether t is not zero, if that is decided.
func (c *Condition) Truth(t *Term) (nonZero, isDecided bool) {
	test := asComparison(t)
	possible, reasons := c.orders(test.x, test.y)
	isDecided = possible&test.orders == 0 || possible&^test.orders == 0
	if isDecided {
		c.use(reasons)
	}
	return possible&test.orders != 0, isDecided
}

// Constant returns the constant that t must be, or else t.
func (c *Condition) Constant(t *Term) *Term {
	if t.kind == comparison {
		if nonZero, ok := c.Truth(t); ok {
			return Bool(nonZero)
		}
		return t
	}
	if t.IsConstant() {
		return t
	}
	r := c.rangeOf(t)
	if r.exactly == nil {
		return t
	}
	c.use(r.reasons)
	return r.exactly
}

func (c *Condition) use(reasons []Reason) {
	for _, reason := range reasons {
		if c.Used != nil {
			c.Used(reason)
		}
	}
}

func asComparison(t *Term) Term {
	if t.kind == comparison {
		return *t
	}
	return Term{x: t, y: Zero, orders: Differ}
}

// orders returns the ways in which x may stand to y, and the reasons why there are no others.
func (c *Condition) orders(x, y *Term) (Order, []Reason) {
	a, b := c.rangeOf(x), c.rangeOf(y)
	possible, reasons := a.orders(b), slices.Concat(a.reasons, b.reasons)
	if x.IsConstant() || y.IsConstant() {
		return possible, reasons
	}
	p, aliases := c.pairOf(x, y)
	if p.x == p.y {
		return orderOf(cmp.Compare(p.offset, 0)), aliases
	}
	if known, ok := c.pairs[p]; ok {
		return possible & known.orders, slices.Concat(reasons, aliases, known.reasons)
	}
	return possible, reasons
}

// Ordering returns how one constant stands to another.
func Ordering(x, y *Term) Order {
	return orderOf(cmp.Or(cmp.Compare(x.number, y.number), cmp.Compare(x.text, y.text), cmp.Compare(x.kind, y.kind)))
}

func orderOf(sign int) Order { return [...]Order{Less, Equal, Greater}[sign+1] }

func (c *Condition) pairOf(x, y *Term) (pair, []Reason) {
	xBase, xOffset := x.split()
	yBase, yOffset := y.split()
	xBase, xReasons := c.representative(xBase)
	yBase, yReasons := c.representative(yBase)
	return pair{xBase, yBase, xOffset - yOffset}, slices.Concat(xReasons, yReasons)
}

// representative returns the symbol under which all that are equal to t are recorded.
func (c *Condition) representative(t *Term) (*Term, []Reason) {
	var reasons []Reason
	for link, ok := c.equals[t]; ok; link, ok = c.equals[t] {
		t, reasons = link.other, append(reasons, link.reason)
	}
	return t, reasons
}

func exactly(constant *Term, reasons []Reason) valueRange {
	if n, ok := constant.AsNumber(); ok {
		return valueRange{low: n, high: n, exactly: constant, reasons: reasons}
	}
	return valueRange{low: math.Inf(-1), high: math.Inf(1), exactly: constant, reasons: reasons}
}

func (c *Condition) rangeOf(t *Term) valueRange {
	switch {
	case t.IsConstant():
		return exactly(t, nil)
	case t.kind == sum:
		return c.rangeOf(t.x).plus(t.number)
	}
	owner, aliases := c.representative(t)
	r, ok := c.ranges[owner]
	if !ok {
		r = initialRange(owner)
	}
	if len(aliases) > 0 {
		r.reasons = slices.Concat(r.reasons, aliases)
	}
	if t.requires == nil {
		return r
	}
	required := c.rangeOf(t.requires)
	switch {
	case required.exactly == Zero:
		return exactly(Zero, required.reasons)
	case t.measures != nil && required.exactly != nil:
		return exactly(required.exactly.TextLength(), required.reasons)
	case t.measures != nil && !required.allows(Zero):
		r.reasons = slices.Concat(r.reasons, required.reasons)
		return r.narrowed(Zero, Greater)
	}
	return r
}

func initialRange(t *Term) valueRange {
	r := valueRange{low: math.Inf(-1), high: math.Inf(1)}
	if t.isCount {
		r.low = 0
	}
	if t.isSet {
		return r.narrowed(Zero, Differ)
	}
	return r
}

func (r valueRange) plus(n float64) valueRange {
	if r.exactly != nil {
		return exactly(r.exactly.Plus(n), r.reasons)
	}
	moved := valueRange{low: r.low + n, high: r.high + n, reasons: r.reasons}
	for _, key := range r.excluded {
		key.number += n
		moved.excluded = append(moved.excluded, key)
	}
	return moved
}

func (r valueRange) allows(constant *Term) bool {
	if r.exactly != nil {
		return r.exactly.Key() == constant.Key()
	}
	if n, ok := constant.AsNumber(); ok && (n < r.low || n > r.high) {
		return false
	}
	return !slices.Contains(r.excluded, constant.Key())
}

// orders returns the ways in which a member of r may stand to one of other.
func (r valueRange) orders(other valueRange) Order {
	if r.exactly != nil && other.exactly != nil {
		return Ordering(r.exactly, other.exactly)
	}
	var possible Order
	if r.low < other.high {
		possible |= Less
	}
	if r.high > other.low {
		possible |= Greater
	}
	overlap := r.low <= other.high && other.low <= r.high
	isExcluded := r.exactly != nil && !other.allows(r.exactly) || other.exactly != nil && !r.allows(other.exactly)
	if overlap && !isExcluded {
		possible |= Equal
	}
	return possible
}

// narrowed returns the members of r that stand to a constant in one of the orders.
func (r valueRange) narrowed(constant *Term, orders Order) valueRange {
	if orders == Equal {
		return exactly(constant, r.reasons)
	}
	if r.exactly != nil {
		return r
	}
	if orders&Equal == 0 {
		r.excluded = append(slices.Clip(r.excluded), constant.Key())
	}
	if n, ok := constant.AsNumber(); ok && orders&Less == 0 {
		r.low = max(r.low, math.Ceil(n))
	} else if ok && orders&Greater == 0 {
		r.high = min(r.high, math.Floor(n))
	}
	return r.tightened()
}

// tightened moves the ends of the interval past the numbers that are excluded.
func (r valueRange) tightened() valueRange {
	// Past 2^53 adding one changes nothing, so the number of moves is bounded.
	for range r.excluded {
		if slices.Contains(r.excluded, Key{number: r.low}) {
			r.low++
		}
		if slices.Contains(r.excluded, Key{number: r.high}) {
			r.high--
		}
	}
	if r.low == r.high {
		return exactly(Number(r.low), r.reasons)
	}
	return r
}

// Assume adds that t is, or is not, zero. That must not be decided the other way.
func (c *Condition) Assume(t *Term, nonZero bool, reason Reason) {
	test := asComparison(t)
	x, y, orders := test.x, test.y, test.orders
	if !nonZero {
		orders = AnyOrder &^ orders
	}
	possible, _ := c.orders(x, y)
	if possible&^orders == 0 {
		return
	}
	if !x.IsConstant() && !y.IsConstant() {
		c.relate(x, y, possible&orders, reason)
	}
	c.bound(x, c.rangeOf(y), orders, reason)
	c.bound(y, c.rangeOf(x), orders.Reversed(), reason)
}

func (c *Condition) relate(x, y *Term, orders Order, reason Reason) {
	p, _ := c.pairOf(x, y)
	reasons := append(slices.Clip(c.pairs[p].reasons), reason)
	c.pairs[p] = relation{orders, reasons}
	c.pairs[pair{p.y, p.x, -p.offset}] = relation{orders.Reversed(), reasons}
	if orders != Equal || p.offset != 0 {
		return
	}
	// From here on the two share one range, which has what was known of either.
	first, second := c.rangeOf(p.x), c.rangeOf(p.y)
	if first.exactly != nil || second.exactly != nil {
		return
	}
	c.equals[p.x] = equality{p.y, reason}
	c.ranges[p.y] = valueRange{
		low: max(first.low, second.low), high: min(first.high, second.high),
		excluded: slices.Concat(first.excluded, second.excluded), reasons: slices.Concat(first.reasons, second.reasons, reasons),
	}.tightened()
}

// bound narrows t to what stands in one of the orders to some member of a range.
func (c *Condition) bound(t *Term, other valueRange, orders Order, reason Reason) {
	if t.IsConstant() {
		return
	}
	base, offset := t.split()
	if offset != 0 {
		other = other.plus(-offset)
	}
	r := c.rangeOf(base)
	switch {
	case other.exactly != nil:
		r = r.narrowed(other.exactly, orders)
	case orders&Less == 0 && !math.IsInf(other.low, 0):
		r = r.narrowed(Number(other.low), orders|Greater)
	case orders&Greater == 0 && !math.IsInf(other.high, 0):
		r = r.narrowed(Number(other.high), orders|Less)
	default:
		return
	}
	r.reasons = slices.Concat(r.reasons, other.reasons, []Reason{reason})
	owner, _ := c.representative(base)
	c.ranges[owner] = r
	if base.requires != nil && !r.allows(Zero) {
		c.Assume(base.requires, true, reason)
	}
	if base.measures != nil && r.exactly == Zero {
		c.Assume(base.measures, false, reason)
	}
}
