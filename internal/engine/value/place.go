package value

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Time orders what happens in one run of a root.
type Time int32

// Object is one allocation.
type Object struct {
	ID int
	// Whole is the place of all of it.
	Whole    Place
	TypeName string
	// Initial is the content until the first store.
	Initial *Value
	// IsElements is set if the object stands for all elements of a list or map.
	IsElements bool
	// IsUnseen is set if it was made up for a pointer whose target is not known.
	IsUnseen bool
	IsGlobal bool
	// StoredAt is when anything was last stored in it.
	StoredAt Time
	// Informer is the read that handed out this memory of an informer.
	Informer *model.Read
	Copy     *Copy
	Growth   *Growth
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
	Object   *Object
	Parent   *Place
	Step     string
	children []*Place
}

// NewPlace makes an object, and returns the whole of it. The IDs of one heap count from 1.
func NewPlace(id int, initial *Value) *Place {
	o := &Object{ID: id, Initial: initial}
	o.Whole.Object = o
	return &o.Whole
}

// Child returns the place one step below p.
func (p *Place) Child(step string) *Place {
	for _, c := range p.children {
		if c.Step == step {
			return c
		}
	}
	c := &Place{Object: p.Object, Parent: p, Step: step}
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
	return kube.Join(p.Parent.PathFrom(ancestor), p.Step)
}

// Whole returns the object that p is, or is a part of.
func (p *Place) Whole() *Place { return &p.Object.Whole }

// The following describe that whole object.

// TypeName returns its named type, or "".
func (p *Place) TypeName() string { return p.Object.TypeName }

// IsElements reports whether it stands for all elements of a list or map.
func (p *Place) IsElements() bool { return p.Object.IsElements }

// Unseen returns what is known of it, if it is the target of a pointer from code that was not seen.
func (p *Place) Unseen() (*Value, bool) { return p.Object.Initial, p.Object.IsUnseen }

// Informer returns the read that handed it out, if it is an informer's own memory.
func (p *Place) Informer() *model.Read { return p.Object.Informer }

// Copy says what it began as a copy of, or is nil.
func (p *Place) Copy() *Copy { return p.Object.Copy }

// Growth says what was appended to make it, or is nil.
func (p *Place) Growth() *Growth { return p.Object.Growth }

// StoredAt returns when anything was last stored in it.
func (p *Place) StoredAt() Time { return p.Object.StoredAt }
