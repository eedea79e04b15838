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

// TruthIf returns NonZero or Zero.
func TruthIf(nonZero bool) Truth {
	if nonZero {
		return NonZero
	}
	return Zero
}

// IsDefinite reports whether t is the same on all paths, and known.
func (t Truth) IsDefinite() bool { return t == Zero || t == NonZero }

// Closure is a function value.
type Closure struct {
	ID       string
	Library  knowledge.Call
	Bindings []*Value
}

// Field is a part of a value that has been set.
type Field struct {
	Step  string
	Value *Value
}

// Value describes everything that a register or a place may hold. Values are
// immutable, and nil stands for no value at all.
type Value struct {
	// Truth leaves aside the branches taken since the value was made.
	Truth Truth
	Flags Flags
	// ChangedAt is, on a live object, the time of its latest change.
	ChangedAt Time
	// AssumedFrom is the length of the shortest list of assumptions that is about
	// this value, or 0. It only shortens searches. It and Term are the only fields that change.
	AssumedFrom int32
	// Text is the string that it is, or the name of the package-level variable that it comes from, or "".
	Text string
	// Types holds those that an interface is known to hold on some path.
	Types []string
	// Places holds what it may point to. For a map or a slice, a place stands for all elements.
	Places []*Place
	Funcs  []*Closure
	// Origins are the live parts that this is; Derived those that flowed into it.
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

// ZeroConstant is the zero value of every type. All runs share it.
var ZeroConstant = &Value{Truth: Zero}

// Unknown returns a new value of which nothing is known.
func Unknown() *Value { return &Value{Truth: Opaque, Flags: Open} }

// Definite returns true or false.
func Definite(nonZero bool) *Value {
	if nonZero {
		return &Value{Truth: NonZero, Term: term.One}
	}
	return ZeroConstant
}

// PointerTo returns a new pointer to a place.
func PointerTo(p *Place) *Value { return &Value{Truth: NonZero, Places: []*Place{p}} }

// IsZeroConstant reports whether v is a literal nil, or an argument that was left out.
func (v *Value) IsZeroConstant() bool { return v == ZeroConstant }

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

// Clone returns a copy that may be changed until it is shared. Its lists are still those of v.
func (v *Value) Clone() *Value {
	c := *v
	c.AssumedFrom = 0
	return &c
}

// With returns v with more flags.
func (v *Value) With(f Flags) *Value {
	c := v.Clone()
	c.Flags |= f
	return c
}

// Is reports whether v has any of some flags.
func (v *Value) Is(f Flags) bool { return v.Flags&f != 0 }

// ForgetTruth makes a value that is not yet shared one of which no branch knows anything.
func (v *Value) ForgetTruth() {
	v.Truth, v.Test, v.Text, v.Source, v.Term, v.Exact = Opaque, nil, "", nil, nil, nil
	v.Flags &^= AllTypes
}

// Find returns the position of a step in v.Fields, or where it would go.
func (v *Value) Find(step string) (int, bool) {
	return slices.BinarySearchFunc(v.Fields, step, func(f Field, step string) int { return strings.Compare(f.Step, step) })
}

// Child returns one step below v, making up what has not been set.
func (v *Value) Child(step string) *Value { return v.ChildAt(step, nil) }

// ChildAt is Child for the content of a place, which may be nil.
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
