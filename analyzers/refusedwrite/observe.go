package refusedwrite

import (
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	unversioned  []unversioned
	versioned    []versioned
	replacements []savedReplacement
	testsInvalid bool
	// nameless holds the calls of CreateOrUpdate whose object has no name, and so is always created.
	nameless []model.Pos
}

// unversioned is an Update of an object that has no version.
type unversioned struct {
	site     *model.Site
	typeName string
	// mayBePrimary is set if it has that one's type, and not a namespace of its own.
	mayBePrimary bool
}

// versioned is a Create of an object that has the version of a read.
type versioned struct {
	site *model.Site
	read *model.Read
}

// sentObject is on a built object that has been written, and so has a version unless that has failed.
type sentObject struct {
	value.Marker

	err *value.Value
}

// replacement is on a live object whose spec has been replaced by a built one.
type replacement struct {
	value.Marker

	site       *model.Site
	read       *model.Read
	isRestored bool
}

type savedReplacement struct {
	*replacement

	write *model.Site
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.testsInvalid = o.testsInvalid || e.Func == kube.ErrorsPackage+".IsInvalid"
		if object := e.Contents(e.Object()); e.Library.Op == knowledge.Upsert && object != nil && object.At(kube.Name).Truth == value.Zero {
			o.nameless = append(o.nameless, e.Site().Pos)
		}
	case *flow.Called:
		markSent(e)
	case *flow.Storing:
		if e.Owner != nil {
			observeStore(e)
		}
	case *flow.Writing:
		if isDead := e.Root().IsUnused && !token.IsExported(kube.ShortName(e.Root().ID)); !isDead {
			o.observeWrite(e)
		}
	}
}

// markSent notes a write that fills a built object with the server's reply, unless it fails.
func markSent(e *flow.Called) {
	op := e.Library.Op
	if op != knowledge.Create && op != knowledge.Update && op != knowledge.Patch || len(e.Results) == 0 {
		return
	}
	filled := e.Object()
	if e.Library.Typed {
		filled = e.Results[0]
	}
	for _, p := range filled.Places {
		if content := e.Content(p); content != nil && content.At(kube.Version).Truth == value.Zero {
			e.Mark(p, &sentObject{err: e.Results[len(e.Results)-1]})
		}
	}
}

func (o *observer) observeWrite(e *flow.Writing) {
	version, typeName := e.Content.At(kube.Version), e.Object().TypeName()
	if e.Library.Op == knowledge.Create {
		o.observeCreate(e, version)
		return
	}
	for r := range value.MarksOf[*replacement](e.Content) {
		if !e.Library.Status && lacksFilledIn(e.Content, r.read.Type) {
			o.replacements = append(o.replacements, savedReplacement{r, e.Site()})
		}
	}
	if _, isLive := e.Content.Live(); isLive || e.Library.Op != knowledge.Update || e.Content.Is(value.Open) || typeName == "" {
		return
	}
	for sent := range value.MarksOf[*sentObject](e.Content) {
		if e.Truth(sent.err) != value.NonZero {
			return
		}
	}
	if version.Truth == value.Zero {
		mayBePrimary := e.Primary() != nil && e.Primary().Type == typeName && e.Content.At(kube.Namespace).ConstantText() == ""
		o.unversioned = append(o.unversioned, unversioned{e.Site(), typeName, mayBePrimary})
	}
	if len(e.Versions) == 1 && !e.Library.Status && e.Versions[0].Read.Type == typeName && lacksFilledIn(e.Content, typeName) && !isTested(e.Point, e.Versions[0].Read) {
		o.replacements = append(o.replacements, savedReplacement{&replacement{site: e.Site(), read: e.Versions[0].Read}, e.Site()})
	}
}

func (o *observer) observeCreate(e *flow.Writing, version *value.Value) {
	if len(e.Versions) != 1 || version.Truth != value.Opaque || version.Is(value.HandedOut) || e.Content.Is(value.HandedOut) {
		return
	}
	// The metadata of an unstructured object can also be changed by way of its map.
	for change := range value.MarksOf[*flow.Change](e.Content) {
		if kube.Overlap(change.Path, kube.Content) {
			return
		}
	}
	read := e.Versions[0].Read
	isMissing, _ := e.Holds(flow.Missing(read))
	if !read.IsAssumed && read.Call.Op != knowledge.Upsert && isMissing == model.No && !e.MayBeMissing(read) && !read.IsAmbiguous {
		o.versioned = append(o.versioned, versioned{e.Site(), read})
	}
}

// filledIn holds, for each type, the field of its spec that the cluster fills in and that may not change.
var filledIn = map[string]string{
	kube.Claim: "Spec.VolumeName",
	kube.Job:   kube.Step(kube.Job, "Spec") + ".Selector",
}

// lacksFilledIn reports whether an object is shown to lack that field. A Job needs the matching labels in its template too.
func lacksFilledIn(object *value.Value, typeName string) bool {
	path, hasOne := filledIn[typeName]
	if !hasOne {
		return false
	}
	template := object.At(kube.Step(kube.Job, "Spec") + ".Template")
	labels := template.At(kube.OwnLabels.Path)
	lacksLabels := typeName == kube.Job && !template.Is(value.Open) && !labels.Is(value.Open) && len(labels.Origins)+len(labels.Derived) == 0
	return object.At(path).Truth == value.Zero || lacksLabels && len(object.At(path).Origins) > 0
}

func observeStore(e *flow.Storing) {
	origin, _ := e.Content(e.Owner).Live()
	field, hasOne := filledIn[origin.Read.Type]
	if !hasOne {
		return
	}
	path := e.Place.PathFrom(e.Owner)
	shown := kube.Display(path)
	if kube.Under(path, field) || kube.Under(shown, "Spec.Template.Labels") {
		for r := range value.MarksOf[*replacement](e.Content(e.Owner)) {
			r.isRestored = true
		}
	}
	isMissing, _ := e.Holds(flow.Missing(origin.Read))
	isWhole := shown == "Spec" || shown == "Spec.Template"
	if isWhole && !e.Value.Is(value.Open) && isMissing == model.No && !isTested(e.Point, origin.Read) {
		e.Mark(e.Owner, &replacement{site: e.Site(), read: origin.Read})
	}
}

// isTested reports whether the code may only come here for an object that is new: it has found none of the type, or a branch
// looks at the object's status, at the field that the cluster fills in, or at the primary's phase.
func isTested(at flow.Point, read *model.Read) bool {
	isState := func(o value.Origin) bool {
		isStatus := kube.Under(o.Path, kube.Status)
		return o.Read == read && (isStatus || kube.Under(o.Path, filledIn[read.Type])) || o.Read.IsPrimary && isStatus
	}
	return slices.ContainsFunc(at.MissingReads(), read.MayBe) ||
		slices.ContainsFunc(at.Deciders(), func(d flow.Decider) bool { return d.LooksAt(isState) })
}
