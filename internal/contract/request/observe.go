package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

type observer struct {
	requests   []*Request
	finalizers []Finalizer
	// errors holds the mark on the error of each call, in a root that asks whether one is a 403.
	errors map[attempt]*errorOf
	// handOvers holds the calls that give a client of the operator's to code that is not seen.
	handOvers []model.Doubt
}

// attempt is a call for one type.
type attempt struct {
	model.Pos

	typeName string
}

// errorOf is on the error of a request.
type errorOf struct {
	value.TimelessMarker

	isTested bool
}

// selected is on a field selector, and on the elements of a map that is one.
type selected struct {
	value.TimelessMarker
	Field
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		observeSelector(e)
		o.markError(e)
	case *flow.Storing:
		if e.Place.Step == "BlockOwnerDeletion" && e.PointsToTrue(e.Value) != model.Yes {
			o.unblock(e.Site())
		}
	case *flow.StoringElement:
		if field := e.Key.ConstantText(); field != "" && len(e.Map.Places) == 1 && kube.SelectsFields(e.Map.Places[0].TypeName()) {
			e.Element = e.Element.Marked(&selected{Field: Field{Name: field}})
		}
	case *flow.Writing:
		if e.Library.Op == knowledge.Upsert || e.Library.Op == knowledge.SaveChanges {
			o.observeStatusChange(e)
		}
	}
}

func (o *observer) observeCall(e *flow.Calling) {
	if subresource, ok := e.Rereads(); ok {
		o.observeReread(&e.Call, subresource)
	}
	switch op := e.Library.Op; {
	case op == knowledge.AddFinalizer || op == knowledge.RemoveFinalizer:
		for _, typeName := range e.Object().PossibleTypes() {
			o.finalizers = append(o.finalizers, Finalizer{e.Root(), typeName, e.Arg(1).ConstantText()})
		}
	case op == knowledge.IsOtherError && e.Func == kube.ErrorsPackage+".IsForbidden":
		for failed := range value.MarksOf[*errorOf](e.Object()) {
			failed.isTested = true
		}
	case e.Unseen && e.Library.Verb == "" && e.HandsOverRights():
		o.handOvers = append(o.handOvers, e.HandOver())
	case e.Library.Verb != "" && op != knowledge.Watch:
		o.observeRequest(&e.Call)
	}
}

// unblock is told where code may take the blocking off an owner reference that its function has just made.
func (o *observer) unblock(site *model.Site) {
	for _, r := range o.requests {
		if r.Call.Verb == knowledge.Controls && r.Site.Func == site.Func {
			r.Call.Verb = knowledge.Refers
		}
	}
}

// markError lets a test for a 403 find the call that it is about.
func (o *observer) markError(e *flow.Called) {
	if e.Library.Verb == "" || len(e.Results) == 0 || !e.RootTestsRefusals() {
		return
	}
	key := attempt{e.Site().Pos, e.Object().TypeName()}
	if o.errors[key] == nil {
		o.errors[key] = &errorOf{}
	}
	last := len(e.Results) - 1
	e.Results[last] = e.Results[last].Marked(o.errors[key])
}

// isBesidePrimary reports whether a request is for an object in the namespace of the primary.
func isBesidePrimary(c *flow.Call) bool {
	holder := c.Contents(c.Object())
	if holder == nil || !c.Library.IsOfRuntimeClient() {
		return false
	}
	namespace := holder.At(kube.Namespace)
	if c.Library.Op == knowledge.Get {
		namespace = c.Arg(c.Library.Key).Child("Namespace")
	}
	isPrimarys := func(o value.Origin) bool { return o.Read.IsPrimary && o.Path == kube.Namespace }
	return namespace.Is(value.OfRequest) && namespace.Is(value.Open) || slices.ContainsFunc(namespace.Origins, isPrimarys)
}

// isOfSetting reports whether a branch only looks at plain variables that nothing from the cluster has gone into, as a flag is.
func isOfSetting(d flow.Decider) bool {
	const ofPass = value.OfRequest | value.OfPrimary | value.OfKey | value.OfUpsert | value.OfOutside | value.Blurred
	isOther := func(input *value.Value) bool {
		return len(input.Origins)+len(input.Derived)+len(input.Places)+len(input.Funcs) > 0 || input.Is(ofPass) || !input.Is(value.Open)
	}
	isPlain := !d.IsOfError && !d.IsLoop && d.IsFollowed && len(d.Calls) == 0
	return isPlain && len(d.Inputs) > 0 && !slices.ContainsFunc(d.Inputs, isOther)
}

func (o *observer) observeRequest(c *flow.Call) {
	shared, object := Request{Site: c.Site(), Root: c.Root(), Call: c.Library, IsOwn: c.Client().Is(value.OwnIdentity)}, c.Object()
	subresource, isKnown := c.Subresource()
	shared.Subresource, shared.IsVague = subresource, !isKnown
	shared.IsApply, shared.IsBesidePrimary, shared.attempt = c.IsApply(), isBesidePrimary(c), attempt{c.Site().Pos, object.TypeName()}
	shared.IsThroughClient = c.Library.IsOfRuntimeClient() && c.Client().Is(value.CachedClient) && !c.Client().Is(value.DirectClient|value.CacheReader)
	shared.IsSwitched = !c.IsOnOnePath() && slices.ContainsFunc(c.Deciders(), isOfSetting)
	if c.Client().Is(value.OfManager) {
		shared.Managers = c.Managers()
	}
	types := object.PossibleTypes()
	switch op := c.Library.Op; {
	case shared.IsReference():
		types, shared.IsOwn, shared.IsOfPrimary = c.Arg(0).PossibleTypes(), true, c.IsPrimary(c.Arg(0))
		if op == knowledge.Change {
			shared.Owned, shared.HasOtherScheme = object.PossibleTypes(), c.Arg(2).Text != ""
		}
		shared.Call.Verb = knowledge.Refers
		if c.BlocksOwner() == model.Yes {
			shared.Call.Verb = knowledge.Controls
		}
	case shared.IsEvent():
		types = []string{""}
	case c.Library.Typed || op == knowledge.Fetch || op == knowledge.Browse:
		types = []string{c.Resource}
		if kube.ShortName(c.Resource) == "Scale" {
			types, shared.Subresource = []string{""}, kube.ScaleSubresource // the scale client is given its owner's resource as a value
		}
	case op == knowledge.Get && c.Library.Status:
		types = c.Arg(c.Library.Object - 1).PossibleTypes() // the object is only what the subresource is read into
	case op == knowledge.List:
		shared.Fields = fieldsIn(c.Point, c.Args[c.Library.Object+1:])
	}
	for _, typeName := range types {
		r := shared
		r.Type = kube.ObjectTypeOf(typeName)
		if c.Library.Op == knowledge.List {
			r.Type = strings.TrimSuffix(r.Type, "List")
		}
		if named := flow.MarksWithin[*flow.Named](c.Point, object); kube.IsUntyped(r.Type) && len(named) == 1 && len(object.Places) == 1 && !r.IsReference() {
			r.Named = named[0]
		}
		if c.Library.Reads() {
			r.Cached = c.IsCached(r.Type)
		}
		o.requests = append(o.requests, &r)
	}
}

// observeReread adds the read with which a helper looks past the cache. If that is refused, the Conflict just stands.
func (o *observer) observeReread(c *flow.Call, subresource string) {
	for _, typeName := range c.Object().PossibleTypes() {
		o.requests = append(o.requests, &Request{
			Site: c.Site(), Root: c.Root(), Call: knowledge.Call{Op: knowledge.Get, Verb: "get"}, Type: kube.ObjectTypeOf(typeName),
			Subresource: subresource, IsOwn: c.Client().Is(value.OwnIdentity), Cached: model.No, MayBeRefused: true,
		})
	}
}

// observeStatusChange completes the request of a call that patches the status too, if that has changed.
func (o *observer) observeStatusChange(e *flow.Writing) {
	for change := range value.MarksOf[*flow.Change](e.Content) {
		if !kube.Overlap(change.Path, kube.Status) {
			continue
		}
		for _, r := range o.requests {
			r.ChangesStatus = r.ChangesStatus || r.Site.Pos == e.Site().Pos && slices.Contains(e.Object().PossibleTypes(), r.Type)
		}
		return
	}
}

var selectorTerm = regexp.MustCompile(`(?:^|,)([\w.]+)(!?)=`)

// observeSelector marks what the fields package makes with the fields that it selects on.
func observeSelector(e *flow.Called) {
	if e.Library.Op != knowledge.Pure || len(e.Results) == 0 || program.PackageOf(e.Func) != kube.FieldsPackage {
		return
	}
	fields := fieldsIn(e.Point, e.Args)
	if text := e.Arg(0).ConstantText(); text != "" && strings.Contains(e.Func, ".OneTerm") {
		fields = append(fields, Field{Name: text, IsNegated: strings.HasSuffix(e.Func, "NotEqualSelector")})
	} else if strings.Contains(e.Func, ".ParseSelector") {
		for _, term := range selectorTerm.FindAllStringSubmatch(text, -1) {
			fields = append(fields, Field{Name: term[1], IsNegated: term[2] != ""})
		}
	}
	for _, field := range fields {
		e.Results[0] = e.Results[0].Marked(&selected{Field: field})
	}
}

func fieldsIn(at flow.Point, options []*value.Value) []Field {
	var fields []Field
	for _, option := range options {
		at.Walk(option, flow.Far, func(v *value.Value, _ []string) bool {
			for mark := range value.MarksOf[*selected](v) {
				if !slices.Contains(fields, mark.Field) {
					fields = append(fields, mark.Field)
				}
			}
			return false
		})
	}
	return fields
}
