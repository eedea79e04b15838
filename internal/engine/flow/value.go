package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// truth says whether a value is its type's zero value: nil, false, 0 or "".
type truth uint8

const (
	isZero truth = 1 << iota
	isNonZero
	isOpaque
)

type flags uint16

const (
	// open marks content that the analysis did not see being built. The fields of
	// any other value are zero until set.
	open flags = 1 << iota
	conflict
	cachedClient
	cacheReader
	directClient
	withReader // a client from the helper package's WithReader
	otherSubresource
	dryRun
	pruned  // a map from which keys that are not constants were deleted
	partial // a part of a list
)

// version is one resourceVersion of an object: the one read, or a write's reply.
type version struct{ read *model.Read }

// origin identifies a part of a live object.
type origin struct {
	*version
	path   string
	shared bool // the informer's own memory
}

// closure is a function value.
type closure struct {
	id       string
	library  kube.Call
	bindings []*value
}

type field struct {
	step  string
	value *value
}

// value describes everything that a register or a place may hold. Values are
// immutable, and nil stands for no value at all.
type value struct {
	truth truth
	flags flags
	// changedAt is, on a live object, the time of its latest change.
	changedAt int32
	text      string
	types     []string
	places    []*place
	funcs     []*closure
	// origins are the live parts that this is; derived those that flowed into it.
	origins []origin
	derived []origin
	marks   []mark
	fields  []field // sorted by step
	test    *test
}

// A set that would grow past its cap keeps its oldest members, which can only
// cost evidence.
const (
	maxSet   = 24
	maxMarks = 96
)

var zero = &value{truth: isZero}

func opaque() *value { return &value{truth: isOpaque, flags: open} }

func definite(nonZero bool) *value {
	if nonZero {
		return &value{truth: isNonZero}
	}
	return zero
}

func pointerTo(p *place) *value { return &value{truth: isNonZero, places: []*place{p}} }

func (v *value) clone() *value {
	c := *v
	return &c
}

func (v *value) with(f flags) *value {
	c := v.clone()
	c.flags |= f
	return c
}

func (v *value) is(f flags) bool { return v.flags&f != 0 }

func (v *value) find(step string) (int, bool) {
	return slices.BinarySearchFunc(v.fields, step, func(f field, step string) int { return strings.Compare(f.step, step) })
}

// child returns one step below v, making up what has not been set.
func (v *value) child(step string) *value {
	if v == nil {
		return nil
	}
	if i, ok := v.find(step); ok {
		return v.fields[i].value
	}
	if !v.is(open) {
		return zero
	}
	c := opaque()
	c.derived = v.derived
	for _, o := range v.origins {
		o.path = kube.Join(o.path, step)
		c.origins = append(c.origins, o)
	}
	return c
}

func (v *value) at(path string) *value {
	if path != "" {
		for step := range strings.SplitSeq(path, ".") {
			v = v.child(step)
		}
	}
	return v
}

// withChild returns v with one step replaced.
func (v *value) withChild(step string, child *value) *value {
	c := &value{}
	if v != nil {
		*c = *v
	}
	if !c.is(open) {
		c.truth = isOpaque
	}
	c.test = nil
	if i, ok := c.find(step); ok {
		c.fields = slices.Clone(c.fields)
		c.fields[i].value = child
	} else {
		c.fields = slices.Insert(slices.Clip(c.fields), i, field{step, child})
	}
	return c
}

// live returns the origin of v if it is a whole live object.
func (v *value) live() (origin, bool) {
	if v != nil {
		for _, o := range v.origins {
			if o.path == "" {
				return o, true
			}
		}
	}
	return origin{}, false
}

func (v *value) typeName() string {
	if len(v.types) == 1 {
		return v.types[0]
	}
	if len(v.types) == 0 && len(v.places) == 1 && v.places[0].parent == nil {
		return v.places[0].object.typeName
	}
	return ""
}

// join describes a value that is either a or b.
func join(a, b *value) *value {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	j := &value{
		truth: a.truth | b.truth, flags: a.flags | b.flags, changedAt: max(a.changedAt, b.changedAt),
		types: union(a.types, b.types, maxSet), places: union(a.places, b.places, maxSet),
		funcs: union(a.funcs, b.funcs, maxSet), origins: joinOrigins(a.origins, b.origins),
		derived: joinTaints(a.derived, b.derived), marks: union(a.marks, b.marks, maxMarks),
	}
	if a.text == b.text {
		j.text = a.text
	}
	for i, k := 0, 0; i < len(a.fields) || k < len(b.fields); {
		var step string
		if k == len(b.fields) || i < len(a.fields) && a.fields[i].step <= b.fields[k].step {
			step = a.fields[i].step
		} else {
			step = b.fields[k].step
		}
		if i < len(a.fields) && a.fields[i].step == step {
			i++
		}
		if k < len(b.fields) && b.fields[k].step == step {
			k++
		}
		j.fields = append(j.fields, field{step, join(a.child(step), b.child(step))})
	}
	return j
}

// joinOrigins is a union in which two versions from one read become a third,
// so that an object written on some paths only matches neither.
func joinOrigins(a, b []origin) []origin {
	if len(a) == 0 {
		return b
	}
	for _, o := range b {
		i := slices.IndexFunc(a, func(other origin) bool {
			return other.read == o.read && other.path == o.path && other.shared == o.shared
		})
		if i < 0 && len(a) < maxSet {
			a = append(slices.Clip(a), o)
		} else if i >= 0 && a[i].version != o.version {
			a = slices.Clone(a)
			a[i].version = &version{o.read}
		}
	}
	return a
}

// joinTaints is a union that ignores versions.
func joinTaints(a, b []origin) []origin {
	if len(a) == 0 {
		return b
	}
	for _, o := range b {
		if len(a) < maxMarks && !slices.ContainsFunc(a, func(other origin) bool { return other.read == o.read && other.path == o.path }) {
			a = append(slices.Clip(a), o)
		}
	}
	return a
}

func union[T comparable](a, b []T, limit int) []T {
	if len(a) == 0 {
		return b
	}
	for i, member := range b {
		if len(a) < limit && (i >= len(a) || a[i] != member) && !slices.Contains(a, member) {
			a = append(slices.Clip(a), member)
		}
	}
	return a
}

// transform rebuilds v and everything set below it.
func (v *value) transform(change func(*value)) *value {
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

// tracked reports whether it can matter that data flowed out of o.
func (o origin) tracked() bool {
	if o.path == "" {
		return o.read.Type == "" || kube.IsWorkload(o.read.Type)
	}
	path := strings.TrimSuffix(o.path, "."+kube.Inside)
	_, isPart := kube.PartAt(path)
	return isPart || path == kube.Finalizers || path == kube.Deletion || kube.Under(path, kube.Status)
}

// taints returns the live parts that anything computed from v may contain.
func (v *value) taints() []origin {
	all := v.derived
	for _, o := range v.origins {
		if o.tracked() {
			if kube.Under(o.path, kube.Status) {
				o.path = kube.Status
			}
			all = joinTaints(all, []origin{o})
		}
	}
	return all
}

func constantValue(c ir.Const) *value {
	switch c.Kind {
	case ir.ZeroConst:
		return zero
	case ir.FuncConst:
		return &value{truth: isNonZero, funcs: []*closure{{id: c.Text, library: c.Library}}}
	default:
		return &value{truth: isNonZero, text: c.Text}
	}
}
