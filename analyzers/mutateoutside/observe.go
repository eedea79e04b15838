package mutateoutside

import (
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{begun: map[*flow.Place]*upsert{}} }}

type observer struct {
	// begun holds the calls whose mutate function is running, by their object.
	begun   map[*flow.Place]*upsert
	upserts []*upsert
}

// upsert is a call of CreateOrUpdate or CreateOrPatch on a fresh object.
type upsert struct {
	Site *model.Site
	Type string
	// Outside holds the paths of desired state set before the call.
	Outside []string
	// Inside holds the paths that the mutate function may change.
	Inside        []string
	MutatesUnseen bool
}

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Calling:
		if e.Library.Op == knowledge.Upsert && len(e.Object().Places()) == 1 {
			o.begun[e.Object().Places()[0]] = begin(e)
		}
	case *flow.Writing:
		if e.Library.Op == knowledge.Upsert && len(e.Object().Places()) == 1 && o.begun[e.Object().Places()[0]] != nil {
			o.end(o.begun[e.Object().Places()[0]], e)
		}
	}
}

// begin returns nil unless the object is fresh and the mutate function is known.
func begin(e *flow.Calling) *upsert {
	content, mutate := e.Contents(e.Object()), e.Arg(e.Library.Callback)
	if _, isLive := content.Live(); content == nil || isLive || len(mutate.Funcs()) != 1 && !mutate.IsZeroConstant() {
		return nil
	}
	typeName := e.Object().TypeName()
	return &upsert{Site: e.Site(), Type: typeName, Outside: desiredPaths(typeName, content, "")}
}

func (o *observer) end(call *upsert, e *flow.Writing) {
	// The call has read the object, so all its changes are the mutate function's.
	for change := range flow.MarksOf[*flow.Change](e.Content) {
		call.Inside = append(call.Inside, change.Path)
	}
	if _, isLive := e.Content.Live(); !isLive {
		call.Inside = []string{""} // it was assigned as a whole
	}
	call.MutatesUnseen = e.MutatesUnseen
	o.upserts = append(o.upserts, call)
}

// desiredPaths lists the fields of a fresh object that were set to desired state.
func desiredPaths(typeName string, v *flow.Value, path string) []string {
	if !v.HasFields() {
		if path == "" || v.Truth() == flow.Zero || path == kube.Meta || !kube.IsDesiredState(typeName, path) {
			return nil
		}
		return []string{path}
	}
	var paths []string
	for step, field := range v.Fields() {
		paths = append(paths, desiredPaths(typeName, field, kube.Join(path, step))...)
	}
	return paths
}
