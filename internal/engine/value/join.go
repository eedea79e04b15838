package value

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
)

// Joiner joins values and heaps for one run.
type Joiner struct {
	// Steps counts the work.
	Steps *int
	// Terms returns the term of a value that stands for two others, or nil.
	Terms func(a, b *Value) *term.Term
	// Targets bounds each set of what a value may be, and Marks those of what it carries.
	Targets, Marks Limit
	// Reached is told the cause of a limit that has blurred a value.
	Reached func(cause string)
}

// Limit is the most members that a set may have.
type Limit struct {
	Most  int
	Cause string
}

// Bounded returns the oldest members of one of v's sets, and blurs v if that is not all.
func Bounded[T any](by *Joiner, v *Value, set []T, limit Limit) []T {
	if len(set) <= limit.Most {
		return set
	}
	v.Flags |= Blurred
	by.Reached(limit.Cause)
	return set[:limit.Most:limit.Most]
}

// Join describes a value that is either a or b.
func (by *Joiner) Join(a, b *Value) *Value {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	*by.Steps++
	j := &Value{Truth: a.Truth | b.Truth, Flags: a.Flags | b.Flags, ChangedAt: max(a.ChangedAt, b.ChangedAt)}
	if a.Truth != Zero && b.Truth != Zero {
		j.Flags &^= (a.Flags ^ b.Flags) & (Terminal | DryClient | Provenance | AllTypes)
	}
	j.Types = Bounded(by, j, Union(a.Types, b.Types), by.Targets)
	j.Places = Bounded(by, j, Union(a.Places, b.Places), by.Targets)
	j.Funcs = Bounded(by, j, Union(a.Funcs, b.Funcs), by.Targets)
	j.Origins = Bounded(by, j, JoinOrigins(a.Origins, b.Origins), by.Targets)
	j.Derived = Bounded(by, j, JoinTaints(a.Derived, b.Derived), by.Marks)
	j.Marks = Bounded(by, j, Union(a.Marks, b.Marks), by.Marks)
	j.Term = by.Terms(a, b)
	if a.Text == b.Text {
		j.Text = a.Text
	}
	if size := max(len(a.Fields), len(b.Fields)); size > 0 {
		j.Fields = make([]Field, 0, size)
	}
	for i, k := 0, 0; i < len(a.Fields) || k < len(b.Fields); {
		switch {
		case k == len(b.Fields) || i < len(a.Fields) && a.Fields[i].Step < b.Fields[k].Step:
			j.Fields = append(j.Fields, Field{a.Fields[i].Step, by.Join(a.Fields[i].Value, b.Child(a.Fields[i].Step))})
			i++
		case i == len(a.Fields) || b.Fields[k].Step < a.Fields[i].Step:
			j.Fields = append(j.Fields, Field{b.Fields[k].Step, by.Join(a.Child(b.Fields[k].Step), b.Fields[k].Value)})
			k++
		default:
			j.Fields = append(j.Fields, Field{a.Fields[i].Step, by.Join(a.Fields[i].Value, b.Fields[k].Value)})
			i, k = i+1, k+1
		}
	}
	return j
}

// Union returns a followed by the rest of b. It changes neither.
func Union[T comparable](a, b []T) []T {
	if IsPrefix(a, b) {
		return b
	}
	a = slices.Clip(a)
	for i, member := range b {
		if (i >= len(a) || a[i] != member) && !slices.Contains(a, member) {
			a = append(a, member)
		}
	}
	return a
}

var emptyHeap Heap

// JoinHeaps merges two heaps. A variable declared on one side only keeps that
// side's content, since it has no initial one.
func (by *Joiner) JoinHeaps(a, b *Heap) *Heap {
	if a == b {
		return a
	}
	if a == nil {
		a = &emptyHeap
	}
	if b == nil {
		b = &emptyHeap
	}
	if a.object == nil && b.object != nil {
		a, b = b, a
	}
	j := Heap{object: a.object, content: a.content}
	if b.object != nil {
		j.content = by.Join(a.content, b.content)
	} else if a.object != nil {
		j.content = by.Join(a.content, a.object.Initial)
	}
	for i := range j.next {
		j.next[i] = by.JoinHeaps(a.next[i], b.next[i])
	}
	// Keeping a side's own node lets later merges skip it.
	switch j {
	case *a:
		return a
	case *b:
		return b
	}
	made := j // only this copy escapes
	return &made
}

// IsPrefix reports whether b starts with the very memory of a.
func IsPrefix[T any](a, b []T) bool { return len(a) == 0 || len(a) <= len(b) && &a[0] == &b[0] }
