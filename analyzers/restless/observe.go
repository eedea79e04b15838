package restless

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/varying"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer {
	return &observer{novelties: map[noveltyKey]*novelty{}, unsure: map[*varying.Source]bool{}}
}}

type observer struct {
	varying.Tracker

	root      *model.Root
	novelties map[noveltyKey]*novelty
	saved     []savedNovelty
	flips     []savedNovelty
	spared    []model.Doubt
	steps     []*stepped
	// unsure holds the sources whose value has been put somewhere under a guard.
	unsure map[*varying.Source]bool
	// created holds the types that the root creates, and examined the live lists that it searches or cuts.
	created  []string
	examined []value.Origin
	requeues bool
	// isOneShot is set if a pass ends by deleting its primary, and editsSpec if it may write the spec of that.
	isOneShot, editsSpec bool
}

// novelty is a change to a live object that differs on each pass. It is a mark on that object.
type novelty struct {
	value.TimelessMarker
	change

	// isUndone is set if the part is set again on some path.
	isUndone bool
}

type noveltyKey struct {
	site, stored   model.Pos
	path, constant string
}

// change describes one, as it was last made.
type change struct {
	kind string
	// site is where it is reported, and stored where it goes into the object, at path.
	site, stored  *model.Site
	path          string
	read, primary *model.Read
	// source is set for a value that varies, and constant for one side of a flip.
	source   *varying.Source
	constant string
	// missing holds the reads that have found nothing on the way to it.
	missing []*model.Read
	// dependsOnSpec is set if a test of the primary's spec can keep a pass from it.
	dependsOnSpec bool
}

// savedNovelty is one that a write saves.
type savedNovelty struct {
	change

	// mark is nil if the object is one that the code has built.
	mark  *novelty
	write *model.Site
	// first is the earlier side of a flip.
	first *savedNovelty
}

// stepped is on the sum of a live number and a constant.
type stepped struct {
	value.TimelessMarker
	value.Origin
}

func (o *observer) Observe(event flow.Event) {
	if !event.At().Root().Role.Reconciles() {
		return
	}
	o.root = event.At().Root()
	switch e := event.(type) {
	case *flow.Calling:
		o.observeCall(e)
	case *flow.Called:
		o.Tracker.Observe(e, func(variation knowledge.Variation) bool {
			return o.isUnguarded(e.Point, guarded{mayFail: variation == knowledge.Clock, change: change{site: e.Site()}})
		})
		markComparison(e)
	case *flow.Stepping:
		if from := e.Number.Origins[0]; len(e.Number.Origins) == 1 && e.Number.Truth == value.Opaque && isOwnStatus(from.Read, from.Path) {
			e.Sum = e.Sum.Marked(o.stepOf(from))
		}
	case *flow.Storing:
		o.observeStore(e)
	case *flow.StoringElement:
		o.observeElement(e)
	case *flow.Counting:
		o.examined = append(o.examined, e.Value.Origins...)
	case *flow.Writing:
		o.observeWrite(e)
	case *flow.Returning:
		o.requeues = o.requeues || e.FromRoot && e.IsResult && flow.Requeues(e.Values[0])&value.NonZero != 0
	}
}

func (o *observer) stepOf(from value.Origin) *stepped {
	for _, known := range o.steps {
		if known.Read == from.Read && known.Path == from.Path {
			return known
		}
	}
	o.steps = append(o.steps, &stepped{Origin: from})
	return o.steps[len(o.steps)-1]
}

func isOwnStatus(read *model.Read, path string) bool {
	return read.IsPrimary && kube.Under(path, kube.Status)
}

func (o *observer) observeCall(e *flow.Calling) {
	if e.MayCreate() {
		o.created = append(o.created, e.Object().PossibleTypes()...)
	}
	switch knowledge.FormulaOf(program.PackageOf(e.Func), kube.ShortName(e.Func)) {
	case knowledge.SetCondition:
		o.observeCondition(e)
	case knowledge.RemoveCondition:
		for list := range e.EachContent(e.Object()) {
			o.examined = append(o.examined, list.Origins...)
		}
	}
	if e.Library.Op.Class() == knowledge.Requests && e.IsPrimary(e.Object()) {
		o.isOneShot = o.isOneShot || e.Library.Verb == "delete" && o.isUnguarded(e.Point, guarded{})
		o.editsSpec = o.editsSpec || e.MayPatchFinalizers()
	}
	if e.Library.Op.Class() == knowledge.Errors || e.Library.Op.Class() == knowledge.Requests || e.Library.Op == knowledge.DeepCopy {
		return
	}
	for _, arg := range e.Args {
		// A call that is given a live list may search it, and one that may change an object can put anything right.
		o.examined = append(o.examined, arg.Origins...)
		for _, p := range arg.Places {
			if owner := e.Owner(p); owner != nil && (e.Unseen || e.Library.Op == knowledge.Change && p != owner && !isOfConditions(e)) {
				undo(e.Point, owner, p.PathFrom(owner))
			}
		}
	}
}

// undo takes back the novelties in a part that is given another value.
func undo(at flow.Point, owner *value.Place, path string) {
	for n := range value.MarksOf[*novelty](at.Content(owner)) {
		n.isUndone = n.isUndone || n.kind != flipping && kube.Under(n.path, path)
	}
	flow.Unmark(at, owner, func(n *novelty) bool { return n.kind == flipping && kube.Under(n.path, path) })
}

func (o *observer) observeStore(e *flow.Storing) {
	if e.Owner == nil {
		o.observeLocalStore(e.Point, e.Value)
		return
	}
	origin, _ := e.Content(e.Owner).Live()
	path := e.Place.PathFrom(e.Owner)
	made := change{site: e.Site(), path: path, read: origin.Read}
	o.editsSpec = o.editsSpec || origin.Read.IsPrimary && strings.HasPrefix(path, "Spec")
	step, isStepped := value.FirstMark[*stepped](e.Value)
	switch {
	case isStepped && step.Read == origin.Read && step.Path == path && e.Value.Truth == value.Opaque:
		made.kind = counting
		o.note(e.Point, e.Owner, made)
	case isAppended(e, origin.Read, path):
		made.kind = growing
		o.note(e.Point, e.Owner, made)
	case !o.observeVarying(e.Point, e.Owner, path, e.Value):
		undo(e.Point, e.Owner, path)
	}
	if text := e.Value.ConstantText(); text != "" && isOwnStatus(origin.Read, path) && !strings.Contains(path, kube.Inside) {
		made.kind, made.constant = flipping, text
		o.note(e.Point, e.Owner, made)
	}
}

// growable lists the ends of the paths that are reported when they are appended to.
var growable = []string{"Status.Conditions", "Spec.Containers", "Spec.InitContainers", "Spec.Volumes", "Containers.Env", "Containers.VolumeMounts"}

// isAppended reports whether a live list is given itself with one more element.
func isAppended(e *flow.Storing, read *model.Read, path string) bool {
	if len(e.Value.Places) != 1 || e.Value.Is(value.CutList) || !kube.Under(path, kube.Status) && !read.IsWorkload {
		return false
	}
	grown := e.Value.Places[0].Growth()
	isItself := grown != nil && grown.Added != nil && !grown.IsCut && len(grown.Origins) == 1 && grown.Origins[0].Read == read && grown.Origins[0].Path == path
	// A list that some path has set anew is no longer the stored one.
	isAsRead := isItself && len(grown.Places) == 1 && e.Content(e.Place).Truth == value.Opaque
	return isAsRead && slices.ContainsFunc(growable, func(end string) bool { return strings.HasSuffix(kube.Display(path), end) })
}

func (o *observer) observeElement(e *flow.StoringElement) {
	if !o.HasSources() || len(e.Map.Places) == 0 {
		return
	}
	owner := e.Owner(e.Map.Places[0])
	switch {
	case owner == nil && e.From != nil && len(e.From.Origins) > 0:
		// The stored keys may replace the new ones.
		varying.Find(e.Point, e.Map, func(source *varying.Source, _ string) { o.unsure[source] = true })
	case owner == nil:
		o.observeLocalStore(e.Point, e.Element)
	case !e.Deletes:
		o.observeVarying(e.Point, owner, e.Map.Places[0].PathFrom(owner), e.Element)
	}
}

// observeLocalStore gives up a source whose value goes into a variable under a guard, since a merge will forget that.
func (o *observer) observeLocalStore(at flow.Point, v *value.Value) {
	for source := range value.MarksOf[*varying.Source](v) {
		if !o.unsure[source] && !o.isUnguarded(at, guarded{mayFail: source.Variation == knowledge.Clock}) {
			o.unsure[source] = true
		}
	}
}

// observeVarying looks at a value that goes into a live object, and reports whether any of it varies.
func (o *observer) observeVarying(at flow.Point, owner *value.Place, path string, v *value.Value) (varies bool) {
	if !o.HasSources() {
		return false
	}
	origin, _ := at.Content(owner).Live()
	varying.Find(at, v, func(source *varying.Source, below string) {
		varies = true
		made := change{site: source.Site, source: source, path: kube.Join(path, below), read: origin.Read}
		made.kind = kindOf(source, origin.Read.Type, made.path, origin.Read.IsPrimary)
		if made.kind != "" {
			o.note(at, owner, made)
		}
	})
	return varies
}

// kindOf returns that of a source which reaches a path in an object, or "".
func kindOf(source *varying.Source, typeName, path string, isPrimary bool) string {
	shown := kube.Display(path)
	switch {
	case kube.IsInTemplate(path):
		return inTemplate
	case (typeName == kube.Secret || typeName == kube.ConfigMap) && strings.HasSuffix(shown, "Data") && source.Variation == knowledge.Random:
		return inSecret
	case isPrimary && kube.Under(path, kube.Status) && source.Variation == knowledge.Clock:
		return stamping
	}
	return ""
}

// note marks an object with a change, unless that has a guard.
func (o *observer) note(at flow.Point, owner *value.Place, made change) {
	if !o.isUnguarded(at, guardedFor(made)) {
		return
	}
	made.stored, made.primary, made.missing = at.Site(), at.Primary(), at.MissingReads()
	made.dependsOnSpec = dependsOnSpec(at)
	key := noveltyKey{made.site.Pos, made.stored.Pos, made.path, made.constant}
	if o.novelties[key] == nil {
		o.novelties[key] = &novelty{}
	}
	o.novelties[key].change = made
	at.Mark(owner, o.novelties[key])
}

func (o *observer) observeWrite(e *flow.Writing) {
	if e.Library.Op == knowledge.Create {
		return
	}
	typeName := e.Object().TypeName()
	found := slices.Collect(value.MarksOf[*novelty](e.Content))
	for _, n := range found {
		if !e.Library.SavesPart(typeName, n.path) || !o.isUnguarded(e.Point, guardedFor(n.change)) {
			continue
		}
		saved := savedNovelty{change: n.change, mark: n, write: e.Site()}
		saved.missing = slices.Concat(saved.missing, e.MissingReads())
		if n.kind == flipping {
			o.observeSavedConstant(e.Point, saved)
		} else {
			o.saved = append(o.saved, saved)
		}
	}
	if _, isLive := e.Content.Live(); isLive || e.Library.Status || !o.HasSources() || e.IsRawPatch() {
		return
	}
	varying.Find(e.Point, e.Content, func(source *varying.Source, path string) {
		made := change{kind: kindOf(source, typeName, path, false), site: source.Site, source: source, path: path, missing: e.MissingReads()}
		if made.kind != "" && o.isUnguarded(e.Point, guardedFor(made)) {
			o.saved = append(o.saved, savedNovelty{change: made, write: e.Site()})
		}
	})
}
