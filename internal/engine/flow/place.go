package flow

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Time orders what happens in one run of a root.
type Time int32

func (m *machine) tick() Time {
	m.clock++
	return m.clock
}

// object is one allocation.
type object struct {
	id       int
	whole    Place
	typeName string
	// initial is the content until the first store.
	initial *Value
	// isElements is set if the object stands for all elements of a list or map.
	isElements bool
	// isUnseen is set if it was made up for a pointer whose target is not known.
	isUnseen bool
	isGlobal bool
	storedAt Time
	// informer is the read that handed out this memory of an informer.
	informer *model.Read
	copy     *Copy
	growth   *Growth
}

// Copy records that an object began as a deep copy.
type Copy struct {
	Of   *Place
	Site *model.Site
	Time Time
}

// Growth records that a list was made by append.
type Growth struct {
	// Places and Origins are those of the list that was appended to, and IsCut is set if that was a part of another.
	Places  []*Place
	Origins []Origin
	IsCut   bool
	// Added is the first new element, or nil if a whole list was added.
	Added *Value
}

// Place is an object or a part of one. What an unseen pointer, map or slice
// leads to is a part of the object that holds it, one kube.Inside step down.
// Places are compared by identity.
type Place struct {
	object   *object
	parent   *Place
	step     string
	children []*Place
}

// Child returns the place one step below p.
func (p *Place) Child(step string) *Place {
	for _, c := range p.children {
		if c.step == step {
			return c
		}
	}
	c := &Place{object: p.object, parent: p, step: step}
	p.children = append(p.children, c)
	return c
}

// At returns the place at a path below p.
func (p *Place) At(path string) *Place {
	if path != "" {
		for step := range strings.SplitSeq(path, ".") {
			p = p.Child(step)
		}
	}
	return p
}

// PathFrom returns the steps from an ancestor down to p.
func (p *Place) PathFrom(ancestor *Place) string {
	if p == ancestor {
		return ""
	}
	return kube.Join(p.parent.PathFrom(ancestor), p.step)
}

// Parent returns the place that p is a part of, or nil.
func (p *Place) Parent() *Place { return p.parent }

// Step returns the step from the parent to p.
func (p *Place) Step() string { return p.step }

// Whole returns the object that p is, or is a part of.
func (p *Place) Whole() *Place { return &p.object.whole }

// The following describe that whole object.

// TypeName returns its named type, or "".
func (p *Place) TypeName() string { return p.object.typeName }

// IsElements reports whether it stands for all elements of a list or map.
func (p *Place) IsElements() bool { return p.object.isElements }

// Unseen returns what is known of it, if it is the target of a pointer from code that was not seen.
func (p *Place) Unseen() (*Value, bool) { return p.object.initial, p.object.isUnseen }

// Informer returns the read that handed it out, if it is an informer's own memory.
func (p *Place) Informer() *model.Read { return p.object.informer }

// Copy says what it began as a copy of, or is nil.
func (p *Place) Copy() *Copy { return p.object.copy }

// Growth says what was appended to make it, or is nil.
func (p *Place) Growth() *Growth { return p.object.growth }

// StoredAt returns when anything was last stored in it.
func (p *Place) StoredAt() Time { return p.object.storedAt }
