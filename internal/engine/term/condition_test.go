package term

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// test is a comparison of two operands, each a variable plus a number, or only a number.
type test struct {
	variables [2]int // -1 for none
	numbers   [2]int
	orders    Order
}

func (t test) holds(values [3]int) bool {
	var sides [2]int
	for i, variable := range t.variables {
		sides[i] = t.numbers[i]
		if variable >= 0 {
			sides[i] += values[variable]
		}
	}
	return orderOf(min(max(sides[0]-sides[1], -1), 1))&t.orders != 0
}

func (t test) term(symbols [3]*Term) *Term {
	sides := [2]*Term{Zero, Zero}
	for i, variable := range t.variables {
		if variable >= 0 {
			sides[i] = symbols[variable]
		}
		sides[i] = sides[i].Plus(float64(t.numbers[i]))
	}
	return Compare(sides[0], sides[1], t.orders)
}

// follow assumes random tests, and gives check each one with the values of three variables that fit those before it.
func follow(seed uint64, usesPairs bool, check func(answer, isDecided, canHold, canFail bool)) {
	const most = 9
	random, condition := rand.New(rand.NewPCG(seed, 0)), NewCondition()
	symbols := [3]*Term{Input(), Input(), Input()}
	var fitting [][3]int
	for i := range (2*most + 1) * (2*most + 1) * (2*most + 1) {
		const size = 2*most + 1
		fitting = append(fitting, [3]int{i%size - most, i/size%size - most, i/size/size - most})
	}
	for range 8 {
		next := test{[2]int{random.IntN(3), -1}, [2]int{random.IntN(2), random.IntN(5) - 2}, Order(1 + random.IntN(6))}
		if usesPairs {
			next.variables[1] = random.IntN(4) - 1
		}
		fails := func(values [3]int) bool { return !next.holds(values) }
		canHold, canFail := slices.ContainsFunc(fitting, next.holds), slices.ContainsFunc(fitting, fails)
		answer, isDecided := condition.Truth(next.term(symbols))
		check(answer, isDecided, canHold, canFail)
		taken := canHold && (!canFail || random.IntN(2) == 0)
		condition.Assume(next.term(symbols), taken, 0)
		fitting = slices.DeleteFunc(fitting, func(values [3]int) bool { return next.holds(values) != taken })
	}
}

func TestWhatIsDecidedFollows(t *testing.T) {
	for seed := range uint64(300) {
		follow(seed, true, func(answer, isDecided, canHold, canFail bool) {
			if isDecided && (answer && canFail || !answer && canHold) {
				t.Fatalf("seed %d: a test is decided to be %v, and some values disagree", seed, answer)
			}
		})
	}
}

func TestComparisonsWithNumbersAreAllDecided(t *testing.T) {
	for seed := range uint64(300) {
		follow(seed, false, func(_, isDecided, canHold, canFail bool) {
			if !isDecided && canHold != canFail {
				t.Fatalf("seed %d: a test is left open, though it can only be %v", seed, canHold)
			}
		})
	}
}

func TestSymbolsThatDependOnOthers(t *testing.T) {
	x, y := Input(), Input()
	element := x.Has(Text("key")).Property("element")
	for name, row := range map[string]struct {
		assumed, follows *Term
	}{
		"a text":             {Compare(x, Text("a"), Equal), Compare(x, Text("b"), Differ)},
		"a sentinel":         {Compare(x, Sentinel("skip"), Equal), x},
		"a field":            {x.Field("On"), x.Field("On")},
		"a nil map":          {Compare(x, Zero, Equal), Compare(element, Zero, Equal)},
		"an element":         {Compare(element, Text("a"), Equal), Compare(x.Length(), Zero, Greater)},
		"a text's length":    {y, Compare(y.TextLength(), Zero, Greater)},
		"no length, no text": {Compare(y.TextLength(), One, Less), Compare(y, Zero, Equal)},
		"two symbols":        {Compare(x, y, Less), Compare(y, x, Greater|Equal)},
	} {
		var used []Reason
		condition := NewCondition()
		condition.Used = func(reason Reason) { used = append(used, reason) }
		if _, isDecided := condition.Truth(row.follows); isDecided {
			t.Errorf("%s: decided with nothing assumed", name)
		}
		condition.Assume(row.assumed, true, 7)
		if holds, isDecided := condition.Truth(row.follows); !holds || !isDecided || !slices.Contains(used, 7) {
			t.Errorf("%s: holds %v, decided %v, for the reasons %v", name, holds, isDecided, used)
		}
	}
}

func TestResultsAreEntangledWithTheirArguments(t *testing.T) {
	function, other := Input().AsPredicate(), Input().AsPredicate()
	for name, row := range map[string]struct {
		assume func(c *Condition, argument *Term)
		want   bool
	}{
		"nothing else":      {func(*Condition, *Term) {}, false},
		"another input":     {func(c *Condition, _ *Term) { c.Assume(Input(), false, 0) }, false},
		"that it is set":    {func(c *Condition, x *Term) { c.Assume(x, true, 0) }, false},
		"another key":       {func(c *Condition, x *Term) { c.Assume(function.Apply(x, Text("b")), true, 0) }, false},
		"a refusal":         {func(c *Condition, x *Term) { c.Assume(other.Apply(x), false, 0) }, false},
		"that it is empty":  {func(c *Condition, x *Term) { c.Assume(x, false, 0) }, true},
		"its length":        {func(c *Condition, x *Term) { c.Assume(x.Length(), false, 0) }, true},
		"another predicate": {func(c *Condition, x *Term) { c.Assume(other.Apply(x), true, 0) }, true},
	} {
		c, argument := NewCondition(), Input()
		result := function.Apply(argument, Text("a"))
		c.Assume(result, true, 0)
		row.assume(c, argument)
		if got := c.IsEntangled(result); got != row.want {
			t.Errorf("with an assumption about %s, being entangled is %v", name, got)
		}
	}
}
