package term

import (
	"slices"
)

// The result of a function that has no formula is a symbol of its own, which a path may choose. That is only true
// while nothing else on the path is about its arguments: a text cannot both be empty and have a prefix.

// application is a call of such a function.
type application struct {
	function  *Term
	arguments []*Term
}

// AsPredicate notes that the function t answers yes or no, and returns it.
func (t *Term) AsPredicate() *Term {
	t.isPredicate = true
	return t
}

// Apply is Of for a function that computes its result from its arguments alone.
func (t *Term) Apply(arguments ...*Term) *Term {
	result, applied := t, &application{function: t}
	for _, argument := range arguments {
		result = result.Of(argument)
		if base, _ := argument.split(); base != nil && !base.IsConstant() {
			applied.arguments = append(applied.arguments, base)
		}
	}
	if len(applied.arguments) > 0 && result.resultOf == nil {
		result.resultOf = applied
	}
	return result
}

// IsEntangled reports whether t tests such a result, and another assumption narrows one of its arguments.
// The two may then contradict each other. That can change with each assumption, so ask at the path's end.
func (c *Condition) IsEntangled(t *Term) bool {
	test := asComparison(t)
	return c.isEntangled(test.x, test.y) || c.isEntangled(test.y, test.x)
}

func (c *Condition) isEntangled(side, other *Term) bool {
	result, _ := side.split()
	// An input on the other side can be chosen to match.
	isFixed := other.IsConstant() || other.isUnmodelled
	if result == nil || result.resultOf == nil || !isFixed || c.isRefusal(result) {
		return false
	}
	for assumed := range c.ranges {
		if c.narrows(assumed, result.resultOf) {
			return true
		}
	}
	return false
}

// isRefusal reports whether t is a predicate's answer, and that is no. Most arguments give that, whatever else holds of them.
func (c *Condition) isRefusal(t *Term) bool {
	return t.resultOf.function.isPredicate && c.rangeOf(t).exactly == Zero
}

// narrows reports whether what is assumed of a symbol leaves few choices for an argument of a call.
func (c *Condition) narrows(assumed *Term, call *application) bool {
	isArgument := func(t *Term) bool { return slices.Contains(call.arguments, t) }
	if other := assumed.resultOf; other != nil && !isArgument(assumed) {
		// One function of two keys gives two answers.
		isAnotherPredicate := other.function != call.function && other.function.isPredicate
		return isAnotherPredicate && !c.isRefusal(assumed) && slices.ContainsFunc(other.arguments, isArgument)
	}
	// To differ from some constants leaves nearly everything open.
	r, initial := c.ranges[assumed], initialRange(assumed)
	isNarrow := r.exactly != nil || r.low != initial.low || r.high != initial.high
	if isArgument(assumed) {
		return isNarrow
	}
	return r.exactly != nil && slices.ContainsFunc(call.arguments, assumed.isPropertyOf)
}

func (t *Term) isPropertyOf(whole *Term) bool {
	for ; t != nil; t = t.requires {
		if t == whole {
			return true
		}
	}
	return false
}
