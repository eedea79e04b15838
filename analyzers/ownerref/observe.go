package ownerref

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{marks: map[model.Pos]*emptied{}, restored: &restored{}} }}

type observer struct {
	references []reference
	// marks holds one for each call, so that the same call makes the same situation.
	marks    map[model.Pos]*emptied
	restored *restored
}

// reference is built from an empty TypeMeta.
type reference struct {
	site     *model.Site
	emptied  *emptied
	isTested bool
}

// emptied is on the fields of a TypeMeta that a call has left empty, and on the kinds and versions that are made from them.
type emptied struct {
	value.TimelessMarker
	site *model.Site
	by   string
	// isTested is set once the code has asked whether they are empty.
	isTested bool
}

// restored is on the fields of a TypeMeta that SetGroupVersionKind has filled.
type restored struct{ value.TimelessMarker }

var typeFields = []string{"APIVersion", "Kind"}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Called:
		o.observeCall(e)
	case *flow.Branching:
		if empty := o.emptiness(e.Tested()); empty != nil {
			empty.isTested = true
		}
	case *flow.Storing:
		if e.Place.Step == kube.OwnerVersion {
			o.observeReference(e.Point, e.Value)
		}
	}
}

func (o *observer) observeCall(e *flow.Called) {
	switch {
	case e.Library.Op == knowledge.Create:
		o.observeCreate(e)
	case e.Library.Field == kube.TypeMeta:
		markTypeMeta(e.Point, e.Object(), o.restored)
	case e.Library.Op != knowledge.Pure || len(e.Results) == 0:
	case e.Library.Verb == knowledge.Controls:
		o.observeReference(e.Point, e.Arg(1))
	case e.Library.GivesKind:
		for _, p := range e.Arg(0).Places {
			if content := e.Content(typeMetaOf(p)); content != nil {
				passOn(e, o.emptiness(content.Child("APIVersion")))
			}
		}
	case strings.Contains(e.Func, kube.SchemaPackage):
		if empty := o.emptiness(e.Arg(0)); empty != nil && strings.HasSuffix(e.Func, ".Empty") {
			empty.isTested = true
		} else {
			passOn(e, empty)
		}
	}
}

func (o *observer) observeCreate(e *flow.Called) {
	created := e.Object()
	if e.Library.Typed {
		created = e.Results[0]
	}
	if typeName := created.TypeName(); typeName != "" && !kube.IsUntyped(typeName) {
		markTypeMeta(e.Point, created, o.markFor(e.Site(), "Create"))
	}
}

func (o *observer) markFor(site *model.Site, by string) *emptied {
	if o.marks[site.Pos] == nil {
		o.marks[site.Pos] = &emptied{site: site, by: by}
	}
	return o.marks[site.Pos]
}

func markTypeMeta(at flow.Point, object *value.Value, mark value.Mark) {
	for _, p := range object.Places {
		for _, name := range typeFields {
			if field := typeMetaOf(p).Child(name); at.Content(field) != nil {
				flow.Unmark(at, field, func(*restored) bool { return true })
				at.Mark(field, mark)
			}
		}
	}
}

// typeMetaOf returns the TypeMeta of an object, given either.
func typeMetaOf(p *value.Place) *value.Place {
	if p.Step == kube.TypeMeta {
		return p
	}
	return p.Child(kube.TypeMeta)
}

// passOn marks the results of a call that makes one form of a kind from another. empty may be nil.
func passOn(e *flow.Called, empty *emptied) {
	for i := 0; empty != nil && i < len(e.Results); i++ {
		e.Results[i] = e.Results[i].Marked(empty).MarkedAt("Version", empty).MarkedAt("Kind", empty)
	}
}

func (o *observer) observeReference(at flow.Point, version *value.Value) {
	if empty := o.emptiness(version); empty != nil {
		o.references = append(o.references, reference{at.Site(), empty, empty.isTested})
	}
}

// emptiness returns what has left v empty on some path, or nil.
func (o *observer) emptiness(v *value.Value) *emptied {
	if v.Is(value.HandedOut) || value.HasMark[*restored](v) {
		return nil
	}
	if empty, ok := value.FirstMark[*emptied](v); ok {
		return empty
	}
	for _, origin := range v.Origins {
		isTypeField := kube.Under(origin.Path, kube.TypeMeta) && slices.Contains(typeFields, kube.ShortName(origin.Path))
		if isTypeField && v.Truth&value.NonZero == 0 && emptyingReader(origin.Read) != "" {
			return o.markFor(origin.Read.Site, emptyingReader(origin.Read))
		}
	}
	return nil
}

// emptyingReader names the reader of an object if that leaves TypeMeta empty, and is "" otherwise.
func emptyingReader(read *model.Read) string {
	switch op := read.Call.Op; {
	case read.Type == "" || kube.IsUntyped(read.Type):
	case read.Source == knowledge.Informer && (op == knowledge.Fetch || op == knowledge.Browse):
		return "a lister"
	case read.Source == knowledge.Uncached && op == knowledge.Fetch:
		return "a clientset"
	case read.Source == knowledge.Uncached && op == knowledge.Get:
		return "an uncached Get"
	}
	return ""
}
