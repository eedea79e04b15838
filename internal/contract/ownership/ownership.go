// Package ownership follows the owner references that make an object a child of the primary.
package ownership

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Reference is on an owner reference to the primary that a library has made, or on a list of them.
type Reference struct {
	value.TimelessMarker
	// Controls and Blocks say whether it names the controller, and whether it holds up a foreground deletion.
	Controls, Blocks model.Answer
}

// Child is on an apply configuration or an unstructured object that is owned by the primary, and whose type does not show its kind.
type Child struct {
	value.TimelessMarker
	*Reference
	Type string
}

// Observe marks what a call gives a reference to the primary, or passes one on to. ChildrenIn needs it to have seen every call.
func Observe(e *flow.Called) {
	observeReference(e)
	if e.Primary() != nil {
		observeConversion(e)
	}
}

// observeReference marks what a library call gives a reference to the primary.
func observeReference(e *flow.Called) {
	if e.Library.Verb != knowledge.Controls && e.Library.Verb != knowledge.Refers || !e.IsPrimary(e.Arg(0)) {
		return
	}
	made := &Reference{Controls: model.No, Blocks: e.BlocksOwner()}
	if e.Library.Verb == knowledge.Controls {
		made.Controls = model.Yes
	}
	if e.Library.Op != knowledge.Change {
		e.Results[0] = e.Results[0].MarkedAt(kube.Inside, made)
		return
	}
	for _, p := range e.Object().Places {
		if p.Step == kube.Meta {
			p = p.Parent
		}
		e.Mark(p.At(kube.Owners), made)
	}
}

// referenceIn returns the one by which an object, or an apply configuration, may be the primary's. It may return nil.
func referenceIn(at flow.Point, object *value.Place) *Reference {
	content := at.Content(object)
	if content == nil {
		return nil
	}
	owners := content.At(kube.Owners)
	if meta := at.Contents(content.Child(kube.AppliedMeta)); meta != nil {
		owners = meta.Child(kube.ShortName(kube.Owners))
	}
	var found *Reference
	at.Walk(owners, flow.Far, func(v *value.Value, _ []string) bool {
		for made := range value.MarksOf[*Reference](v) {
			found = stronger(found, made)
		}
		if uid := v.Child("UID"); v.HasFields() && uid != nil && at.Walk(uid, flow.Near, isPrimaryUID) {
			found = stronger(found, &Reference{Controls: isSet(at, v.Child("Controller")), Blocks: isSet(at, v.Child("BlockOwnerDeletion"))})
		}
		return false
	})
	return found
}

func isPrimaryUID(v *value.Value, _ []string) bool {
	return slices.ContainsFunc(v.Origins, func(origin value.Origin) bool { return origin.Read.IsPrimary && origin.Path == kube.UID })
}

// isSet says whether a flag of a reference is true. One place stands for all of an object's references, so any of them counts.
func isSet(at flow.Point, flag *value.Value) model.Answer {
	if target := at.Contents(flag); target != nil && target.Truth&value.NonZero != 0 {
		return model.Yes
	}
	return at.PointsToTrue(flag)
}

// stronger returns the reference that does more in a deletion. The first may be nil.
func stronger(a, b *Reference) *Reference {
	if a == nil || b.Controls == model.Yes && (a.Controls != model.Yes || b.Blocks == model.Yes) {
		return b
	}
	return a
}

// observeConversion passes the marks on through client-go's builders, and to an unstructured object.
func observeConversion(e *flow.Called) {
	switch {
	case len(e.Results) == 0:
	case e.Library.Op == knowledge.ToUnstructured:
		for _, c := range ChildrenIn(e.Point, e.Object()) {
			e.Results[0] = e.Results[0].Marked(c)
		}
	case e.Func == kube.ClientPackage+".ApplyConfigurationFromUnstructured":
		for _, c := range ChildrenIn(e.Point, e.Arg(0)) {
			e.Results[0] = e.Results[0].Marked(c)
		}
	case kube.IsApplyConfiguration(program.PackageOf(e.Func)):
		observeBuilder(e)
	}
}

// observeBuilder looks at a With method, whose result is its receiver.
func observeBuilder(e *flow.Called) {
	receiver, method, isMethod := strings.Cut(strings.TrimLeft(e.Func, "(*"), ").")
	if !isMethod {
		return
	}
	give := func(mark value.Mark) {
		e.Results[0] = e.Results[0].Marked(mark)
		for _, p := range e.Arg(0).Places {
			e.Mark(p, mark)
		}
	}
	switch {
	case kube.ShortName(receiver) == "OwnerReferenceApplyConfiguration":
		give(partOfReference(e, method))
	case method == "WithOwnerReferences":
		for _, arg := range e.Args[1:] {
			if built := builtReference(e.Point, arg); built != nil {
				give(&Child{Reference: built, Type: kube.ObjectTypeOf(receiver)})
			}
		}
	}
	for _, mark := range marksOn[*Child](e.Point, e.Arg(0)) {
		e.Results[0] = e.Results[0].Marked(mark)
	}
	for _, mark := range marksOn[*referencePart](e.Point, e.Arg(0)) {
		e.Results[0] = e.Results[0].Marked(mark)
	}
}

// referencePart is on the apply configuration of an owner reference, for each With method that it has had.
type referencePart struct {
	value.TimelessMarker
	method string
	// isSet says whether that was given the primary's UID, or true.
	isSet model.Answer
}

func partOfReference(e *flow.Called, method string) *referencePart {
	switch given := e.Arg(1); {
	case given.Truth == value.NonZero && method != "WithUID", isPrimaryUID(given, nil):
		return &referencePart{method: method, isSet: model.Yes}
	case given.Truth == value.Zero:
		return &referencePart{method: method, isSet: model.No}
	}
	return &referencePart{method: method}
}

// builtReference returns the reference to the primary that such a configuration is, or nil.
func builtReference(at flow.Point, v *value.Value) *Reference {
	given := map[string]model.Answer{"WithUID": model.No, "WithController": model.No, "WithBlockOwnerDeletion": model.No}
	for _, part := range marksOn[*referencePart](at, v) {
		given[part.method] = part.isSet
	}
	if given["WithUID"] != model.Yes {
		return nil
	}
	return &Reference{Controls: given["WithController"], Blocks: given["WithBlockOwnerDeletion"]}
}

func marksOn[M value.Mark](at flow.Point, v *value.Value) []M {
	return append(slices.Collect(value.MarksOf[M](v)), flow.MarksWithin[M](at, v)...)
}

// ChildrenIn returns the children of the primary that an object, an apply configuration or a conversion of either may be.
func ChildrenIn(at flow.Point, object *value.Value) []*Child {
	found := marksOn[*Child](at, object)
	for _, p := range object.Places {
		if content := at.Content(p); content != nil && kube.IsUnstructured(p.TypeName()) {
			found = append(found, marksOn[*Child](at, content.Child(kube.Content))...)
		}
		owning := referenceIn(at, p)
		if owning == nil {
			continue
		}
		types := object.PossibleTypes()
		if p.Parent == nil && p.TypeName() != "" {
			types = []string{p.TypeName()}
		}
		for _, typeName := range types {
			found = append(found, &Child{Reference: owning, Type: kube.ObjectTypeOf(typeName)})
		}
	}
	return found
}
