package term

import "slices"

// The result of a function that has no formula is a symbol of its own, which a path may choose. That is only true
// while nothing else on the path is about its arguments: a text cannot both be empty and have a prefix.

// application is a call of such a function.
type application struct {
	function  *Term
	arguments []*Term
}

// Apply is Of for a function that computes its result from its arguments alone.
func (t *Term) Apply(arguments ...*Term) *Term {
	result, applied := t, &application{function: t}
	for _, argument := range arguments {
		result = result.Of(argument)
		base, _ := argument.split()
		switch {
		case base == nil || base.IsConstant():
		case base.resultOf != nil:
			applied.arguments = append(append(applied.arguments, base), base.resultOf.arguments...)
		default:
			applied.arguments = append(applied.arguments, base)
		}
	}
	if len(applied.arguments) > 0 && result.resultOf == nil {
		result.resultOf = applied
	}
	return result
}

// IsEntangled reports whether t tests such a result, and another assumption is about one of its arguments.
// The two may then contradict each other. That can change with each assumption, so ask at the path's end.
func (c *Condition) IsEntangled(t *Term) bool {
	test := asComparison(t)
	return c.isEntangled(test.x, test.y) || c.isEntangled(test.y, test.x)
}

func (c *Condition) isEntangled(side, other *Term) bool {
	result, _ := side.split()
	// An input on the other side can be chosen to match.
	isFixed := other.IsConstant() || other.isUnmodelled
	if result == nil || result.resultOf == nil || !isFixed {
		return false
	}
	for assumed, r := range c.ranges {
		if result.resultOf.conflictsWith(assumed, r) {
			return true
		}
	}
	return false
}

// conflictsWith reports whether the range that is assumed of a symbol may restrict the call's result.
func (a *application) conflictsWith(assumed *Term, r valueRange) bool {
	isArgument := func(t *Term) bool { return slices.Contains(a.arguments, t) }
	// Code checks that there is something to ask about before it asks.
	isOnlySet := !assumed.isCount && r.exactly == nil && len(r.excluded) == 1 && !r.allows(Zero)
	if isArgument(assumed) {
		return !isOnlySet
	}
	if other := assumed.resultOf; other != nil {
		// One function of two keys, such as two types of condition, gives two answers.
		return other.function != a.function && !isArgument(assumed.result()) && slices.ContainsFunc(other.arguments, isArgument)
	}
	return assumed.requires != nil && r.exactly != nil && slices.ContainsFunc(a.arguments, assumed.isPropertyOf)
}

// result returns the call's own symbol, of which t may be a part.
func (t *Term) result() *Term {
	for t.requires != nil && t.requires.resultOf == t.resultOf {
		t = t.requires
	}
	return t
}

func (t *Term) isPropertyOf(whole *Term) bool {
	for ; t != nil; t = t.requires {
		if t == whole {
			return true
		}
	}
	return false
}
