package flow

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Observer is told what happens in one run of a root, in the order of execution.
// It must not keep an event, whose Point is only good until it returns.
//
// A call that would run just as an earlier one did gives no events. So what an observer
// needs to know of a path goes in a mark or a note, which makes the two calls differ.
type Observer interface{ Observe(Event) }

// Event is a pointer to one of the types below. An observer may replace the fields that say so.
type Event interface{ At() Point }

// Call is a call whose body is not run.
type Call struct {
	Point
	// Func is the callee's ID, or the key of an interface's method, or "".
	Func    string
	Library knowledge.Call
	Args    []*value.Value
	// Resource is the type that a clientset's or a lister's method is about.
	Resource string
	// Used is set if the caller looks at the result.
	Used bool
	// Unseen is set if the callee may do anything with its arguments, and MayRequest if it takes a client or a context.
	Unseen, MayRequest bool
	// GivesReconciler is set if its first result has a Reconcile method.
	GivesReconciler bool
}

// Arg returns an argument, or the zero constant if there are fewer.
func (c *Call) Arg(i int) *value.Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return value.ZeroConstant
}

// Object returns the argument that the operation acts on.
func (c *Call) Object() *value.Value { return c.Arg(c.Library.Object) }

// TypeAt returns the named type of one of the places that the call's object points to, or "".
func (c *Call) TypeAt(p *value.Place) string {
	if c.Library.Typed {
		return c.Resource
	}
	if p.Parent == nil && p.Object.TypeName != "" {
		return p.Object.TypeName
	}
	return c.Object().TypeName()
}

type (
	// Entering comes before a call whose body is run.
	Entering struct {
		Point
		Func string
		Args []*value.Value
	}
	// Calling comes before any Call.
	Calling struct{ Call }
	// Called comes after one that returns. An observer may replace its Results.
	// There is always one, which nothing uses if the callee has none, as in an older version of a library.
	Called struct {
		Call
		Results []*value.Value
	}
	// Writing comes between the two for a Create, an Update, a Patch or a SaveChanges that is no dry run,
	// and after the mutate function of an Upsert.
	Writing struct {
		Call
		// Content is the object that is sent, and Versions are the origins of the resourceVersion that goes with it.
		Content  *value.Value
		Versions []value.Origin
		// Judged is set if a version is sent that can be stale.
		Judged *model.Write
		// MutatesUnseen is set if the mutate function calls a function value that cannot be seen.
		MutatesUnseen bool
	}
	// Obscured comes in place of a Calling or a Writing that a limit has blurred. It may have been any request.
	Obscured struct{ Point }

	// Overwritten comes after a read, or a write's reply, has replaced the live object that was in a place.
	Overwritten struct {
		Point
		Library knowledge.Call
		Place   *value.Place
		Before  *value.Value
	}

	// Mutating comes before anything is changed through a pointer, a map or a slice.
	Mutating struct {
		Point
		Pointer *value.Value
	}
	// Storing comes before an assignment, once for each place that it may be to.
	Storing struct {
		Point
		Place *value.Place
		// Owner is the live object that the place is a proper part of, or nil.
		Owner *value.Place
		Value *value.Value
	}
	// Wiring comes before an assignment to a field or a variable that can hold a client, a function or an interface.
	Wiring struct {
		Point
		Slot string
		// Places holds the field in each instance that it may be to. It is empty for a variable that a closure captures.
		Places []*value.Place
		Value  *value.Value
	}
	// StoringElement comes before a map is given an element, or loses some. An observer may replace Element.
	StoringElement struct {
		Point
		Map, Key, Element *value.Value
		// From is the map whose keys are all copied, or nil.
		From    *value.Value
		Deletes bool
		// Makes is set if a nil map is made first.
		Makes bool
		// ForMostKeys is set if a loop makes this store for all but a few fixed keys of a map.
		ForMostKeys bool
	}
	// Changed comes after any change to a live object.
	Changed struct {
		Point
		Owner *value.Place
		Path  string
	}
	// KeysMerged comes after the helper package has put foreign keys back into one of an object's maps.
	KeysMerged struct {
		Point
		Owner *value.Place
		Part  kube.Part
	}

	// Counting comes before len.
	Counting struct {
		Point
		Value *value.Value
	}
	// LookingUp comes before an element of a map is read by its key.
	LookingUp struct {
		Point
		Map, Key *value.Value
	}
	// Ranging comes at the start of a loop over a map. An observer may replace Key.
	Ranging struct {
		Point
		Map, Key *value.Value
	}
	// Filling comes after a list has grown in a loop that keeps it. Over is the list that
	// the loop goes through. It is nil for a loop over a map, and Point is then that loop.
	Filling struct {
		Point
		List, Over *value.Value
		// IsText is set if List is a string, which an observer may replace.
		IsText bool
	}
	// Comparing comes with the comparison of two values, one of which is live or has a mark. An observer may replace Answer.
	Comparing struct {
		Point
		X, Y, Answer *value.Value
		// IsOrdering is set unless it is == or !=.
		HoldsIfEqual, IsOrdering bool
	}

	// Stepping comes when a constant is added to a number of a live object, or taken from it. An observer may replace Sum.
	Stepping struct {
		Point
		Number, Sum *value.Value
	}

	// Following comes before a pointer is followed, or a list is indexed, that is nil if a read has found nothing.
	// On one path it comes once, where the pass panics.
	Following struct {
		Point
		Read    *model.Read
		IsIndex bool
		// IsWhole is set if the pointer is to the object itself, and HasNoError if a function has returned the nil as a success.
		IsWhole, HasNoError bool
	}

	// Branching comes on each side of a branch on anything but an error.
	Branching struct {
		Point
		Condition *value.Value
	}
	// WriteFailed comes on the side of a branch where a write has given an error.
	WriteFailed struct {
		Point
		Write *PastWrite
	}
	// Returning comes at a return from the root, or from a function whose results
	// are those of Reconcile, or a pointer to its Result and an error. An observer may replace its Values.
	Returning struct {
		Point
		Values             []*value.Value
		FromRoot, IsResult bool
	}
)

// Tested returns the value that the branch compares with zero, which may be its condition.
func (b *Branching) Tested() *value.Value { return b.Condition.Tested() }

// observing reports whether what happens now gives events.
func (m *machine) observing() bool { return m.trial == nil }

// emit shows an event, unless a limit has blurred one of the values that it is about.
func (m *machine) emit(event Event, about ...*value.Value) {
	if slices.ContainsFunc(about, func(v *value.Value) bool { return v != nil && v.Is(value.Blurred) }) {
		switch hidden := event.(type) {
		case *Writing:
			event = &Obscured{hidden.Point}
		case *Calling:
			if hidden.Library.Verb == "" && !hidden.MayRequest {
				return
			}
			event = &Obscured{hidden.Point}
		default:
			return
		}
	}
	for next := 0; next < len(m.observers); {
		next = m.emitFrom(next, event)
	}
}

// emitFrom shows an event to the observers from the given one on, and returns the one
// to go on with. An observer that panics is told nothing more, and costs no other its events.
func (m *machine) emitFrom(i int, event Event) (next int) {
	defer func() {
		if cause := recover(); cause != nil {
			m.trace.Faults[i] = fmt.Errorf("%v\n%s", cause, debug.Stack())
			m.observers[i], next = nil, i+1
		}
	}()
	for ; i < len(m.observers); i++ {
		if m.observers[i] != nil {
			m.observers[i].Observe(event)
		}
	}
	return i
}
