package compare

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/behaviour/rig"
)

// story is the life of one Widget. Each chapter is followed by a pass.
type story struct {
	title string
	// upgrade is set if the unfixed version has made a pass before the story starts.
	upgrade  bool
	chapters []chapter
}

// chapter is what a user does to the Widget between two passes.
type chapter struct {
	title string
	edit  func(*widgetv1.Widget)
}

var stories = []story{
	{title: "a new Widget", chapters: []chapter{untouched("at first"), untouched("on the second pass"), edited, emptied, restored, deleted}},
	{title: "after an upgrade", upgrade: true, chapters: []chapter{untouched("at first"), edited}},
	{title: "a Widget never seen before", chapters: []chapter{deleted}},
}

func untouched(title string) chapter { return chapter{title, func(*widgetv1.Widget) {}} }

var (
	edited = chapter{"with keys changed, added and dropped", func(w *widgetv1.Widget) {
		w.Spec.Image = "app:2"
		w.Spec.Env = rig.Map{"A": "changed", "C": "", "D": "4", "E": "5"}
		w.Spec.Template.Annotations = rig.Map{"example.com/tier": "tin", "example.net/new": "yes"}
	}}
	emptied = chapter{"with its maps emptied", func(w *widgetv1.Widget) {
		w.Spec.Image, w.Spec.Env, w.Spec.Template.Annotations = "app:3", nil, nil
	}}
	restored = chapter{"with its first spec again", func(w *widgetv1.Widget) { w.Spec = firstSpec() }}
	deleted  = chapter{"being deleted", func(w *widgetv1.Widget) { w.DeletionTimestamp = new(metav1.Unix(1, 0)) }}
)

func firstSpec() widgetv1.WidgetSpec {
	return rig.Widget(rig.Env(rig.Map{"A": "1", "B": "2", "C": ""}), rig.PodAnnotations(rig.Both())).Spec
}

func (story) start() state {
	// Someone else's finalizer keeps the Widget there while it is being deleted.
	widget := rig.Widget(rig.Finalizers("example.org/theirs"))
	widget.UID, widget.Labels, widget.Spec = "widget", rig.Map{"app": widget.Name}, firstSpec()
	return state{widget, rig.Pod()}
}

func (c chapter) apply(s state) state {
	return s.edited(func(obj client.Object) {
		if widget, ok := obj.(*widgetv1.Widget); ok {
			c.edit(widget)
		}
	})
}
