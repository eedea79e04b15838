package mutateoutside

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/reachable"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{begun: map[*value.Place]*upsert{}} }}

type observer struct {
	// begun holds the latest call on each object, and running is set while a mutate function runs.
	begun   map[*value.Place]*upsert
	running bool
	upserts []*upsert
}

// upsert is a call of CreateOrUpdate or CreateOrPatch on a fresh object.
type upsert struct {
	Site *model.Site
	Type string
	// Outside holds the paths of desired state set before the call.
	Outside []string
	// Inside holds the paths that the mutate function changes, or that a later write saves.
	Inside []string
	// Unseen holds those that code which cannot be seen may change there. The whole object is "".
	Unseen []string
}

// reached is on an object of which unseen code can reach a part, through another value that it was given.
type reached struct {
	value.Marker
	path string
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		if e.Library.Op == knowledge.Upsert && len(e.Object().Places) == 1 {
			o.begun[e.Object().Places[0]] = begin(e)
			o.running = true
		} else if o.running && (e.Unseen || e.Library.Op == knowledge.Decode) {
			o.observeUnseen(e)
		}
	case *flow.Writing:
		if places := e.Object().Places; len(places) == 1 && o.begun[places[0]] != nil {
			o.observeWrite(o.begun[places[0]], e)
		}
	case *flow.Called:
		o.running = o.running && e.Library.Op != knowledge.Upsert
	}
}

// begin returns nil unless the object is fresh.
func begin(e *flow.Calling) *upsert {
	content, mutate := e.Contents(e.Object()), e.Arg(e.Library.Callback)
	if _, isLive := content.Live(); content == nil || isLive {
		return nil
	}
	typeName := e.Object().TypeName()
	call := &upsert{Site: e.Site(), Type: typeName, Outside: desiredPaths(e.Point, typeName, content, "")}
	if len(mutate.FuncIDs()) != 1 && !mutate.IsZeroConstant() {
		call.Unseen = []string{""}
	}
	return call
}

// observeUnseen marks what unseen code can reach of the objects, however deep in its arguments they are.
func (o *observer) observeUnseen(e *flow.Calling) {
	for _, v := range reachable.From(&e.Call) {
		for _, p := range v.Places {
			if o.begun[p.Whole()] != nil {
				e.Mark(p.Whole(), &reached{path: p.PathFrom(p.Whole())})
			}
		}
	}
}

// observeWrite looks at the call's own write, or at a later one that may bring the object up to date.
func (o *observer) observeWrite(call *upsert, e *flow.Writing) {
	// The call has read the object, so all its changes were made since.
	for change := range value.MarksOf[*flow.Change](e.Content) {
		switch {
		case e.Library.Status:
		case change.Certainty == flow.Certain:
			call.Inside = append(call.Inside, change.Path)
		default:
			call.Unseen = append(call.Unseen, change.Path)
		}
	}
	if e.Library.Op != knowledge.Upsert {
		return
	}
	for part := range value.MarksOf[*reached](e.Content) {
		call.Unseen = append(call.Unseen, part.path)
	}
	if _, isLive := e.Content.Live(); !isLive {
		call.Inside = []string{""} // it was assigned as a whole
	}
	if e.MutatesUnseen {
		call.Unseen = append(call.Unseen, "")
	}
	o.upserts = append(o.upserts, call)
}

// desiredPaths lists the fields of a fresh object that were set to desired state.
func desiredPaths(at flow.Point, typeName string, v *value.Value, path string) []string {
	if !v.HasFields() {
		if path == "" || path == kube.Meta || isEmpty(at, v) || !kube.IsDesiredState(typeName, path) {
			return nil
		}
		return []string{path}
	}
	var paths []string
	for step, field := range v.SetFields() {
		paths = append(paths, desiredPaths(at, typeName, field, kube.Join(path, step))...)
	}
	return paths
}

// isEmpty reports whether v is zero, or a map or a list that was made and never given an element.
func isEmpty(at flow.Point, v *value.Value) bool {
	if v.Truth == value.Zero {
		return true
	}
	mayHoldAny := func(p *value.Place) bool { return !p.IsElements() || at.Content(p) != nil }
	return len(v.Places) > 0 && !v.Is(value.Open) && !slices.ContainsFunc(v.Places, mayHoldAny)
}
