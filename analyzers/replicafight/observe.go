package replicafight

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{names: map[model.Pos]name{}} }}

type observer struct {
	autoscalers []autoscaler
	updates     []update
	// names holds, on one path, the name that each read was last given.
	names map[model.Pos]name
}

// name is what one path knows of an object's. The merging run knows nothing.
type name struct {
	isPrimarys bool
	term       term.Key
}

// autoscaler is a write of one, with its target.
type autoscaler struct {
	site *model.Site
	kind string
	name name
	time value.Time
}

// update is a write of a workload that exists. store is nil if it may keep the live count, and read if the workload is a built one.
type update struct {
	store, write *model.Site
	typeName     string
	read         *model.Read
	name         name
	time         value.Time
}

// counted is on a live workload whose count has been set.
type counted struct {
	value.Marker

	site *model.Site
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		o.observeRead(e)
	case *flow.Storing:
		if e.Owner != nil && kube.Under(kube.Replicas, e.Place.PathFrom(e.Owner)) {
			flow.Unmark(e.Point, e.Owner, func(*counted) bool { return true })
			e.Mark(e.Owner, &counted{site: e.Site()})
		}
	case *flow.Writing:
		typeName := e.Object().TypeName()
		switch {
		case e.Library.Status:
		case isAutoscaler(typeName):
			o.observeAutoscaler(e)
		case e.Workloads().Has(typeName) && e.Library.Op != knowledge.Create && !e.IsRawPatch():
			o.observeUpdate(e, typeName)
		}
	}
}

func (o *observer) observeRead(e *flow.Calling) {
	if !e.IsOnOnePath() {
		return
	}
	switch content := e.Contents(e.Object()); {
	case e.Library.Op == knowledge.Get:
		o.names[e.Site().Pos] = o.nameOf(e.Point, e.Arg(e.Library.Key).Child("Name"))
	case e.Library.Op == knowledge.Fetch && e.Library.Key > 0:
		o.names[e.Site().Pos] = o.nameOf(e.Point, e.Arg(e.Library.Key))
	case e.Library.Op == knowledge.Upsert && content != nil:
		o.names[e.Site().Pos] = o.nameOf(e.Point, content.At(kube.Name))
	}
}

func (o *observer) nameOf(at flow.Point, v *value.Value) name {
	isRead := len(v.Origins) == 1 && v.Origins[0].Path == kube.Name
	switch {
	case !at.IsOnOnePath():
		return name{}
	case isRead && v.Origins[0].Read.IsPrimary, at.IsPrimarysName(v):
		return name{isPrimarys: true}
	case isRead:
		return o.names[v.Origins[0].Read.Site.Pos]
	}
	return name{term: at.Identity(v)}
}

func (o *observer) observeAutoscaler(e *flow.Writing) {
	target := e.Content.At("Spec.ScaleTargetRef")
	kind := target.Child("Kind").ConstantText()
	// A ScaledObject points to its target, and means a Deployment if that has no kind.
	if content := e.Contents(target); content != nil {
		target, kind = content, content.Child("Kind").ConstantText()
		if content.Child("Kind").Truth == value.Zero {
			kind = "Deployment"
		}
	}
	// Merged paths may have either kind, and one path shows which.
	isEither := kind == "" && !e.IsOnOnePath() && target.Child("Kind").Truth&value.NonZero != 0
	for _, scaled := range []string{"Deployment", "StatefulSet"} {
		if kind == scaled || isEither {
			o.autoscalers = append(o.autoscalers, autoscaler{site: e.Site(), kind: scaled, name: o.nameOf(e.Point, target.Child("Name")), time: e.Now()})
		}
	}
}

func (o *observer) observeUpdate(e *flow.Writing, typeName string) {
	u := update{write: e.Site(), typeName: typeName, name: o.nameOf(e.Point, e.Content.At(kube.Name)), time: e.Now()}
	origin, isLive := e.Content.Live()
	count := e.Content.At(kube.Replicas)
	switch set, isSet := value.FirstMark[*counted](e.Content); {
	case isLive:
		u.read = origin.Read
		if isSet && !mayBeLive(e.Point, count) {
			u.store = set.site
		}
	case e.Content.Is(value.Open) || mayBeLive(e.Point, count):
	case e.Library.Op == knowledge.Update, e.IsApply() && count.Truth == value.NonZero && isForced(e):
		u.store = e.Site()
	}
	if u.store != nil && (weighsLiveCount(e.Point) || isOccasional(e.Point, u.read)) {
		u.store = nil
	}
	o.updates = append(o.updates, u)
}

// mayBeLive reports whether a count may come from the cluster, other than from the primary's spec. A count of 0 turns an autoscaler off.
func mayBeLive(at flow.Point, count *value.Value) bool {
	isObserved := func(o value.Origin) bool { return !o.Read.IsPrimary || kube.Under(o.Path, kube.Status) }
	isOff := count.Truth == value.NonZero && at.Contents(count) != nil && at.Contents(count).Truth == value.Zero
	return isOff || at.Walk(count, flow.Near, func(v *value.Value, _ []string) bool {
		// Unseen code that has had the primary has only put a live count in it if it was given one, and that leaves a taint.
		isUnseen := v.Is(value.Blurred) || v.Is(value.HandedOut) && len(v.Origins) == 0
		return isUnseen || slices.ContainsFunc(slices.Concat(v.Origins, v.Derived), isObserved)
	})
}

// weighsLiveCount reports whether the write depends on the live count being greater or less than something, as a floor does.
func weighsLiveCount(at flow.Point) bool {
	isCount := func(o value.Origin) bool { return kube.Under(o.Path, kube.Replicas) }
	return slices.ContainsFunc(at.Deciders(), func(d flow.Decider) bool {
		isOfZero := len(d.Inputs) == 1 && len(d.Inputs[0].Places) == 0
		return (d.IsOrdering || isOfZero) && slices.ContainsFunc(d.Inputs, func(input *value.Value) bool { return slices.ContainsFunc(input.Origins, isCount) })
	})
}

func isForced(e *flow.Writing) bool {
	return slices.ContainsFunc(e.Args, func(arg *value.Value) bool {
		return strings.EqualFold(arg.TypeName(), kube.ClientPackage+".ForceOwnership")
	})
}

func isAutoscaler(typeName string) bool {
	short := kube.ShortName(typeName)
	return short == "HorizontalPodAutoscaler" || short == "ScaledObject"
}

// isOccasional reports whether an update is only made while there is no autoscaler, in some phase, or for a label or an annotation that is no hash.
func isOccasional(at flow.Point, workload *model.Read) bool {
	isStamped, _ := at.Holds(flow.StampDiffers(workload))
	isState := func(o value.Origin) bool {
		isPhase := o.Read.IsPrimary && kube.Under(o.Path, kube.Status) && !strings.HasSuffix(o.Path, kube.ObservedGeneration)
		return isPhase || isAutoscaler(o.Read.Type)
	}
	isKey := func(o value.Origin) bool {
		return kube.Under(o.Path, kube.OwnAnnotations.Path) || kube.Under(o.Path, kube.OwnLabels.Path)
	}
	decides := func(d flow.Decider) bool {
		isAboutOneKey := len(d.Constants) > 0 && isStamped != model.Yes && d.LooksAt(isKey)
		return !d.IsOfError && (d.LooksAt(isState) || isAboutOneKey)
	}
	isMissing := func(read *model.Read) bool { return isAutoscaler(read.Type) }
	return slices.ContainsFunc(at.MissingReads(), isMissing) || !at.IsOnOnePath() && slices.ContainsFunc(at.Deciders(), decides)
}
