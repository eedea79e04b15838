// Package value holds what the machine computes with: abstract values, the places that hold them, the heap, and their join.
// It runs nothing. A value or a heap that has been shared is never changed: take a Clone, or use a With method.
package value

import (
	"iter"
	"slices"
	"strings"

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

func TruthIf(nonZero bool) Truth {
	if nonZero {
		return NonZero
	}
	return Zero
}

func (t Truth) IsDefinite() bool { return t == Zero || t == NonZero }

type Flags uint32

const (
	// Open marks content that the analysis did not see being built. The fields of
	// any other value are zero until set.
	Open Flags = 1 << iota
	// Blurred marks a value of which a limit has left something out.
	Blurred
	Conflict
	// Silenced marks a Conflict that the helper package has turned into a quiet requeue.
	Silenced
	CachedClient
	CacheReader
	DirectClient
	// Rereading marks a client from the helper package's Rereader, and statusReading one that it has given no uncached reader.
	Rereading
	StatusReading
	OtherSubresource
	DryRun
	// Terminal marks an error that is not retried. It only outlasts a merge if it is on both sides, and so does dryClient.
	Terminal
	DryClient
	// OwnIdentity marks a client, a recorder or a config that acts as the operator in its own cluster, and
	// ofManager a client that a manager has handed out. They too only outlast a merge if they are on both sides.
	OwnIdentity
	OfManager
	Iterator // a list that can be called
	CutList  // a part of a list
	Counter  // a number that has been incremented, and so is not negative
	// WiredTypes marks an interface whose types are those that set-up code stores in
	// its field, and otherTypes one where it also stores something unknown.
	WiredTypes
	OtherTypes
	// AllTypes marks an interface that holds none but the types it lists. It only outlasts a merge if it is on both sides.
	AllTypes
	// Unproven marks a value that another module's code takes for a type which the user's code is not seen to give it.
	Unproven
	// OfRequest and ofPrimary mark what is made from the pass's request, and from the fields of the object that it is for.
	OfRequest
	OfPrimary
	// ApiMap marks a map that was loaded from a field of an API type.
	ApiMap
	// OfKey marks what is computed from an element of such a map, where no taint says which.
	OfKey
	// HandedOut marks what code that cannot be seen may have changed.
	HandedOut
	// OfUpsert marks what is computed from the answer of a CreateOrUpdate, and ofOutside from that of an unknown interface's method.
	OfUpsert
	OfOutside

	// Inherited holds those that pass to a value's parts.
	Inherited  = Blurred | OfRequest | OfPrimary | HandedOut
	Provenance = OwnIdentity | OfManager
	AnyClient  = CachedClient | CacheReader | DirectClient
)

// Closure is a function value.
type Closure struct {
	ID       string
	Library  knowledge.Call
	Bindings []*Value
}

type Field struct {
	Step  string
	Value *Value
}

// Value describes everything that a register or a place may hold. Values are
// immutable, and nil stands for no value at all.
type Value struct {
	Truth Truth
	Flags Flags
	// ChangedAt is, on a live object, the time of its latest change.
	ChangedAt Time
	// AssumedFrom is the length of the shortest list of assumptions that is about
	// this value, or 0. It only shortens searches, and is the one field that changes.
	AssumedFrom int32
	Text        string
	Types       []string
	Places      []*Place
	Funcs       []*Closure
	// Origins are the live parts that this is; derived those that flowed into it.
	Origins []Origin
	Derived []Origin
	Marks   []Mark
	Fields  []Field // sorted by step
	Test    *Test
	// Source is the place that it was loaded from, if nothing had been stored there.
	Source *Place
	// Term is what it is, if that is a constant. On one path every value has one, or gets one when it is first needed.
	Term  *term.Term
	Exact *Exact
}

var ZeroConstant = &Value{Truth: Zero}

func Unknown() *Value { return &Value{Truth: Opaque, Flags: Open} }

func Definite(nonZero bool) *Value {
	if nonZero {
		return &Value{Truth: NonZero, Term: term.One}
	}
	return ZeroConstant
}

func PointerTo(p *Place) *Value { return &Value{Truth: NonZero, Places: []*Place{p}} }

// IsZeroConstant reports whether v is a literal nil, or an argument that was left out.
func (v *Value) IsZeroConstant() bool { return v == ZeroConstant }

// IsOpen reports whether v may have content that the analysis did not see being built.
func (v *Value) IsOpen() bool { return v.Is(Open) }

// IsCut reports whether v may be only a part of a list.
func (v *Value) IsCut() bool { return v.Is(CutList) }

// IsBlurred reports whether a limit has left something out of v, so that what it lacks means nothing.
func (v *Value) IsBlurred() bool { return v.Is(Blurred) }

// WasHandedOut reports whether code that cannot be seen may have changed v.
func (v *Value) WasHandedOut() bool { return v.Is(HandedOut) }

// IsConstantText tells a string from a package-level variable, whose text is its name.
func (v *Value) IsConstantText() bool { return v.Truth == NonZero && v.Text != "" && !v.Is(Open) }

// Constant returns the term of v if that is one, and otherwise nil.
func (v *Value) Constant() *term.Term {
	switch {
	case v.Truth == Zero:
		return term.Zero
	case v.Truth == NonZero && v.Term.IsConstant():
		return v.Term
	}
	return nil
}

// TypeName returns the named type that v, which may be nil, holds or points to, or "" if that is not known.
func (v *Value) TypeName() string {
	if v == nil {
		return ""
	}
	if len(v.Types) == 1 {
		return v.Types[0]
	}
	if len(v.Types) == 0 && len(v.Places) == 1 && v.Places[0].Parent == nil {
		return v.Places[0].Object.TypeName
	}
	return ""
}

// PossibleTypes returns the named types that v, which may be nil, can hold or point to, with "" for an unknown one.
func (v *Value) PossibleTypes() []string {
	if v == nil || len(v.Types)+len(v.Places) == 0 || v.Is(Unproven) {
		return []string{""}
	}
	found := slices.Clip(v.Types)
	for _, p := range v.Places {
		if p.Parent == nil && len(v.Types) == 0 {
			found = Union(found, []string{p.Object.TypeName})
		} else if len(v.Types) == 0 || p.Object.IsUnseen && len(v.Places) > len(v.Types) {
			found = Union(found, []string{""})
		}
	}
	return found
}

// FuncIDs returns the IDs of the functions that v may be.
func (v *Value) FuncIDs() []string {
	var ids []string
	for _, f := range v.Funcs {
		ids = append(ids, f.ID)
	}
	return ids
}

// Captured returns what those functions have captured.
func (v *Value) Captured() []*Value {
	var all []*Value
	for _, f := range v.Funcs {
		all = append(all, f.Bindings...)
	}
	return all
}

// SetFields yields the steps below v that have been set, with their values.
func (v *Value) SetFields() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		for _, f := range v.Fields {
			if f.Value != nil && !yield(f.Step, f.Value) {
				return
			}
		}
	}
}

// HasFields reports whether anything below v has been set.
func (v *Value) HasFields() bool { return len(v.Fields) > 0 }

func (v *Value) Clone() *Value {
	c := *v
	c.AssumedFrom = 0
	return &c
}

func (v *Value) With(f Flags) *Value {
	c := v.Clone()
	c.Flags |= f
	return c
}

func (v *Value) Is(f Flags) bool { return v.Flags&f != 0 }

// ForgetTruth makes a value that is not yet shared one of which no branch knows anything.
func (v *Value) ForgetTruth() {
	v.Truth, v.Test, v.Text, v.Source, v.Term, v.Exact = Opaque, nil, "", nil, nil, nil
	v.Flags &^= AllTypes
}

func (v *Value) Find(step string) (int, bool) {
	return slices.BinarySearchFunc(v.Fields, step, func(f Field, step string) int { return strings.Compare(f.Step, step) })
}

// Child returns one step below v, making up what has not been set.
func (v *Value) Child(step string) *Value { return v.ChildAt(step, nil) }

func (v *Value) ChildAt(step string, source *Place) *Value {
	if v == nil {
		return nil
	}
	if i, ok := v.Find(step); ok {
		return v.Fields[i].Value
	}
	if !v.Is(Open) {
		return ZeroConstant
	}
	c := &Value{Truth: Opaque, Flags: Open | v.Flags&Inherited, Derived: v.Derived, Source: source}
	for _, o := range v.Origins {
		c.Origins = append(c.Origins, o.Below(step))
	}
	if v.Term != nil {
		c.Term = v.Term.Field(step)
	}
	if sent := v.Exactly().Sent.Child(step); sent != nil {
		c.repeat(sent)
	}
	return c
}

// repeat makes a new part of the server's reply equal to what was sent there.
func (v *Value) repeat(sent *Value) {
	known := sent.Exactly()
	v.Exact = &Exact{Size: known.Size, Entries: known.Entries}
	switch {
	case sent.Truth == Zero:
		v.Term = term.Zero
	case sent.Term != nil:
		v.Term = sent.Term
	}
	// What a pointer led to may have changed since.
	if len(sent.Places) == 0 {
		v.Exact.Sent = sent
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

// WithChild returns v with one step replaced.
func (v *Value) WithChild(step string, child *Value) *Value {
	c := &Value{}
	if v != nil {
		c = v.WithoutEntries().Clone()
	}
	if !c.Is(Open) {
		c.Truth, c.Term = Opaque, nil
	}
	c.Test, c.Source = nil, nil
	if i, ok := c.Find(step); ok {
		c.Fields = slices.Clone(c.Fields)
		c.Fields[i].Value = child
	} else {
		c.Fields = slices.Insert(slices.Clip(c.Fields), i, Field{step, child})
	}
	return c
}

// Transform rebuilds v and everything set below it.
func (v *Value) Transform(change func(*Value)) *Value {
	if v == nil {
		return nil
	}
	c := v.Clone()
	c.Fields = slices.Clone(v.Fields)
	for i, f := range c.Fields {
		c.Fields[i].Value = f.Value.Transform(change)
	}
	change(c)
	return c
}

// ConstantText returns the string that v is, or "" if that is not a constant.
func (v *Value) ConstantText() string {
	if v != nil && v.IsConstantText() {
		return v.Text
	}
	return ""
}

// WithPart returns v with the part at a path replaced.
func (v *Value) WithPart(path string, part *Value) *Value {
	if path == "" {
		return part
	}
	step, rest, _ := strings.Cut(path, ".")
	return v.WithChild(step, v.Child(step).WithPart(rest, part))
}

// IsOwn reports whether v is known to be a client, a cache or a recorder that acts as the operator in its own cluster.
func (v *Value) IsOwn() bool { return v.Is(OwnIdentity) }

// IsOfManager reports whether v is known to be one that a manager has handed out.
func (v *Value) IsOfManager() bool { return v.Is(OfManager) }

// OfTerm returns a value of which only the term is known.
func OfTerm(t *term.Term) *Value { return &Value{Truth: Opaque, Term: t} }

// WithTerm returns v as the value that a term says. A value that is decided already stays as it is.
func (v *Value) WithTerm(t *term.Term) *Value {
	if t == nil || v == ZeroConstant {
		return v
	}
	c := v.Clone()
	c.Term = t
	return c
}
