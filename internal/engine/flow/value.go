package flow

import (
	"iter"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Truth says whether a value is its type's zero value: nil, false, 0 or "".
// It is a set, in which each path that leads to the value has one member.
type Truth uint8

// The members of a Truth.
const (
	Zero Truth = 1 << iota
	NonZero
	Opaque
)

func truthIf(nonZero bool) Truth {
	if nonZero {
		return NonZero
	}
	return Zero
}

func (t Truth) isDefinite() bool { return t == Zero || t == NonZero }

type flags uint32

const (
	// open marks content that the analysis did not see being built. The fields of
	// any other value are zero until set.
	open flags = 1 << iota
	// blurred marks a value of which a limit has left something out.
	blurred
	conflict
	// silenced marks a Conflict that the helper package has turned into a quiet requeue.
	silenced
	cachedClient
	cacheReader
	directClient
	// rereading marks a client from the helper package's Rereader, and statusReading one that it has given no uncached reader.
	rereading
	statusReading
	otherSubresource
	dryRun
	// terminal marks an error that is not retried. It only outlasts a merge if it is on both sides, and so does dryClient.
	terminal
	dryClient
	// ownIdentity marks a client, a recorder or a config that acts as the operator in its own cluster, and
	// ofManager a client that a manager has handed out. They too only outlast a merge if they are on both sides.
	ownIdentity
	ofManager
	iterator // a list that can be called
	cutList  // a part of a list
	counter  // a number that has been incremented, and so is not negative
	// wiredTypes marks an interface whose types are those that set-up code stores in
	// its field, and otherTypes one where it also stores something unknown.
	wiredTypes
	otherTypes
	// allTypes marks an interface that holds none but the types it lists. It only outlasts a merge if it is on both sides.
	allTypes
	// unproven marks a value that another module's code takes for a type which the user's code is not seen to give it.
	unproven
	// ofRequest and ofPrimary mark what is made from the pass's request, and from the fields of the object that it is for.
	ofRequest
	ofPrimary
	// apiMap marks a map that was loaded from a field of an API type.
	apiMap
	// ofKey marks what is computed from an element of such a map, where no taint says which.
	ofKey
	// handedOut marks what code that cannot be seen may have changed.
	handedOut
	// ofUpsert marks what is computed from the answer of a CreateOrUpdate, and ofOutside from that of an unknown interface's method.
	ofUpsert
	ofOutside

	// inherited holds those that pass to a value's parts.
	inherited  = blurred | ofRequest | ofPrimary | handedOut
	provenance = ownIdentity | ofManager
	anyClient  = cachedClient | cacheReader | directClient
)

// closure is a function value.
type closure struct {
	id       string
	library  knowledge.Call
	bindings []*Value
}

type field struct {
	step  string
	value *Value
}

// Value describes everything that a register or a place may hold. Values are
// immutable, and nil stands for no value at all.
type Value struct {
	truth Truth
	flags flags
	// changedAt is, on a live object, the time of its latest change.
	changedAt Time
	// assumedFrom is the length of the shortest list of assumptions that is about
	// this value, or 0. It only shortens searches, and is the one field that changes.
	assumedFrom int32
	text        string
	types       []string
	places      []*Place
	funcs       []*closure
	// origins are the live parts that this is; derived those that flowed into it.
	origins []Origin
	derived []Origin
	marks   []Mark
	fields  []field // sorted by step
	test    *test
	// source is the place that it was loaded from, if nothing had been stored there.
	source *Place
	// term is what it is, if that is a constant. On one path every value has one, or gets one when it is first needed.
	term  *term.Term
	exact *exact
}

var zero = &Value{truth: Zero}

func opaque() *Value { return &Value{truth: Opaque, flags: open} }

func definite(nonZero bool) *Value {
	if nonZero {
		return &Value{truth: NonZero, term: term.One}
	}
	return zero
}

func pointerTo(p *Place) *Value { return &Value{truth: NonZero, places: []*Place{p}} }

func constantValue(c ir.Const) *Value {
	switch c.Kind {
	case ir.ZeroConst:
		return zero
	case ir.FuncConst:
		return &Value{truth: NonZero, funcs: []*closure{{id: c.Text, library: c.Library}}}
	case ir.NumberConst:
		return &Value{truth: NonZero, term: term.Number(c.Number)}
	case ir.SentinelConst:
		return &Value{truth: NonZero, term: term.Sentinel(c.Text)}
	default:
		return &Value{truth: NonZero, text: c.Text, term: term.Text(c.Text)}
	}
}

// Truth says whether v is zero, leaving aside the branches taken since it was made.
func (v *Value) Truth() Truth { return v.truth }

// IsZeroConstant reports whether v is a literal nil, or an argument that was left out.
func (v *Value) IsZeroConstant() bool { return v == zero }

// IsOpen reports whether v may have content that the analysis did not see being built.
func (v *Value) IsOpen() bool { return v.is(open) }

// IsCut reports whether v may be only a part of a list.
func (v *Value) IsCut() bool { return v.is(cutList) }

// IsBlurred reports whether a limit has left something out of v, so that what it lacks means nothing.
func (v *Value) IsBlurred() bool { return v.is(blurred) }

// WasHandedOut reports whether code that cannot be seen may have changed v.
func (v *Value) WasHandedOut() bool { return v.is(handedOut) }

// Text returns the string that v is, or "" if that is not known.
func (v *Value) Text() string { return v.text }

// isConstantText tells a string from a package-level variable, whose text is its name.
func (v *Value) isConstantText() bool { return v.truth == NonZero && v.text != "" && !v.is(open) }

// constant returns the term of v if that is one, and otherwise nil.
func (v *Value) constant() *term.Term {
	switch {
	case v.truth == Zero:
		return term.Zero
	case v.truth == NonZero && v.term.IsConstant():
		return v.term
	}
	return nil
}

// Places returns what v may point to. For a map or a slice, a place stands for all elements.
func (v *Value) Places() []*Place { return v.places }

// Types returns the types that v, an interface, is known to hold on some path.
func (v *Value) Types() []string { return v.types }

// TypeName returns the named type that v, which may be nil, holds or points to, or "" if that is not known.
func (v *Value) TypeName() string {
	if v == nil {
		return ""
	}
	if len(v.types) == 1 {
		return v.types[0]
	}
	if len(v.types) == 0 && len(v.places) == 1 && v.places[0].parent == nil {
		return v.places[0].object.typeName
	}
	return ""
}

// PossibleTypes returns the named types that v, which may be nil, can hold or point to, with "" for an unknown one.
func (v *Value) PossibleTypes() []string {
	if v == nil || len(v.types)+len(v.places) == 0 || v.is(unproven) {
		return []string{""}
	}
	found := slices.Clip(v.types)
	for _, p := range v.places {
		if p.parent == nil && len(v.types) == 0 {
			found = union(found, []string{p.object.typeName})
		} else if len(v.types) == 0 || p.object.isUnseen && len(v.places) > len(v.types) {
			found = union(found, []string{""})
		}
	}
	return found
}

// Funcs returns the IDs of the functions that v may be.
func (v *Value) Funcs() []string {
	var ids []string
	for _, f := range v.funcs {
		ids = append(ids, f.id)
	}
	return ids
}

// Captured returns what those functions have captured.
func (v *Value) Captured() []*Value {
	var all []*Value
	for _, f := range v.funcs {
		all = append(all, f.bindings...)
	}
	return all
}

// ChangedAt returns when a live object was last changed, read or written.
func (v *Value) ChangedAt() Time { return v.changedAt }

// Fields yields the steps below v that have been set, with their values.
func (v *Value) Fields() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		for _, f := range v.fields {
			if f.value != nil && !yield(f.step, f.value) {
				return
			}
		}
	}
}

// HasFields reports whether anything below v has been set.
func (v *Value) HasFields() bool { return len(v.fields) > 0 }

func (v *Value) clone() *Value {
	c := *v
	c.assumedFrom = 0
	return &c
}

func (v *Value) with(f flags) *Value {
	c := v.clone()
	c.flags |= f
	return c
}

func (v *Value) is(f flags) bool { return v.flags&f != 0 }

// forgetTruth makes a value that is not yet shared one of which no branch knows anything.
func (v *Value) forgetTruth() {
	v.truth, v.test, v.text, v.source, v.term, v.exact = Opaque, nil, "", nil, nil, nil
	v.flags &^= allTypes
}

func (v *Value) find(step string) (int, bool) {
	return slices.BinarySearchFunc(v.fields, step, func(f field, step string) int { return strings.Compare(f.step, step) })
}

// Child returns one step below v, making up what has not been set.
func (v *Value) Child(step string) *Value { return v.childAt(step, nil) }

func (v *Value) childAt(step string, source *Place) *Value {
	if v == nil {
		return nil
	}
	if i, ok := v.find(step); ok {
		return v.fields[i].value
	}
	if !v.is(open) {
		return zero
	}
	c := &Value{truth: Opaque, flags: open | v.flags&inherited, derived: v.derived, source: source}
	for _, o := range v.origins {
		c.origins = append(c.origins, o.below(step))
	}
	if v.term != nil {
		c.term = v.term.Field(step)
	}
	if sent := v.exactly().sent.Child(step); sent != nil {
		c.repeat(sent)
	}
	return c
}

// repeat makes a new part of the server's reply equal to what was sent there.
func (v *Value) repeat(sent *Value) {
	known := sent.exactly()
	v.exact = &exact{size: known.size, entries: known.entries}
	switch {
	case sent.truth == Zero:
		v.term = term.Zero
	case sent.term != nil:
		v.term = sent.term
	}
	// What a pointer led to may have changed since.
	if len(sent.places) == 0 {
		v.exact.sent = sent
	}
}

// At returns the part of v at a path.
func (v *Value) At(path string) *Value {
	if path != "" {
		for step := range strings.SplitSeq(path, ".") {
			v = v.Child(step)
		}
	}
	return v
}

// withChild returns v with one step replaced.
func (v *Value) withChild(step string, child *Value) *Value {
	c := &Value{}
	if v != nil {
		c = v.withoutEntries().clone()
	}
	if !c.is(open) {
		c.truth, c.term = Opaque, nil
	}
	c.test, c.source = nil, nil
	if i, ok := c.find(step); ok {
		c.fields = slices.Clone(c.fields)
		c.fields[i].value = child
	} else {
		c.fields = slices.Insert(slices.Clip(c.fields), i, field{step, child})
	}
	return c
}

// transform rebuilds v and everything set below it.
func (v *Value) transform(change func(*Value)) *Value {
	if v == nil {
		return nil
	}
	c := v.clone()
	c.fields = slices.Clone(v.fields)
	for i, f := range c.fields {
		c.fields[i].value = f.value.transform(change)
	}
	change(c)
	return c
}

// Requeues returns the truth of a reconcile.Result as a whole.
func Requeues(result *Value) Truth {
	now, later := result.Child("Requeue").truth, result.Child("RequeueAfter").truth
	if result.truth == NonZero || now == NonZero || later == NonZero {
		return NonZero
	}
	return now&later&Zero | (now|later)&^Zero
}

// ConstantText returns the string that v is, or "" if that is not a constant.
func (v *Value) ConstantText() string {
	if v != nil && v.isConstantText() {
		return v.text
	}
	return ""
}
