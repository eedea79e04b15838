// Package request lists what each root asks of the cluster, and the rights that this takes.
package request

import (
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Survey gathers the requests.
var Survey = &engine.Survey{New: func() flow.Observer { return &observer{errors: map[attempt]*errorOf{}} }}

// Request is one call, for one type.
type Request struct {
	Site *model.Site
	Root *model.Root
	Call knowledge.Call
	// Type is that of the object, or of a list's items. It is "" if unknown. For an owner reference it is the owner's.
	Type string
	// Named is the kind that an unstructured or metadata-only object has been given, or nil.
	Named *flow.Named
	// Owned holds the types that an owner reference is given to.
	Owned       []string
	Subresource string
	// IsVague is set if it is for a subresource whose name is unknown.
	IsVague bool
	// IsOwn is set if the client is known to be the operator's own, and Managers if it is known to come from one of those.
	IsOwn    bool
	Managers []*model.Manager
	Cached   model.Answer
	// Fields are those that a List selects on.
	Fields []Field
	// IsSwitched is set if a setting of the program can keep it from being made.
	IsSwitched bool
	// IsOfPrimary is set for an owner reference to that.
	IsOfPrimary bool
	// HasOtherScheme is set if an owner reference is made with a scheme from a package-level variable.
	HasOtherScheme bool
	// IsApply is set for a server-side apply, and ChangesStatus if a patch may also go to the status.
	IsApply, ChangesStatus bool
	// MayBeRefused is set if the code tests its error for that.
	MayBeRefused bool
	// IsBesidePrimary is set if its object is in the primary's namespace.
	IsBesidePrimary bool
	// IsThroughClient is set if it goes through the manager's client, and not its reader, its cache or a clientset.
	IsThroughClient bool

	attempt attempt
}

// Field is one term of a field selector.
type Field struct {
	Name string
	// IsNegated is set if it asks for any other value than one.
	IsNegated bool
}

// Finalizer is one that a root adds to an object, or removes from it. Either name may be "" for unknown.
type Finalizer struct {
	Root       *model.Root
	Type, Name string
}

// All returns the requests of every root.
func All(result *engine.Result) []*Request {
	var all []*Request
	for _, o := range engine.Observers[*observer](result) {
		for _, r := range o.requests {
			r.MayBeRefused = r.MayBeRefused || o.errors[r.attempt] != nil && o.errors[r.attempt].isTested
		}
		all = append(all, o.requests...)
	}
	return all
}

// Finalizers returns those of every root.
func Finalizers(result *engine.Result) []Finalizer {
	var all []Finalizer
	for _, o := range engine.Observers[*observer](result) {
		all = append(all, o.finalizers...)
	}
	return all
}

// Kind returns what the request is about.
func (r *Request) Kind(c *contract.Contract) contract.Kind {
	if r.Named != nil {
		return c.KindNamed(r.Named.Group, r.Named.Version, r.Named.Kind)
	}
	return c.KindOf(r.Type)
}

// IsReference reports whether it only makes an owner reference.
func (r *Request) IsReference() bool {
	return r.Call.Verb == knowledge.Controls || r.Call.Verb == knowledge.Refers
}

// IsEvent reports whether it records one.
func (r *Request) IsEvent() bool { return r.Call.Op == knowledge.Log }
