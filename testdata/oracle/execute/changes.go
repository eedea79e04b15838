package execute

import (
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/oracle/record"
)

// field is one that generated code changes. No two statements give it the same value, so comparing values shows each change.
type field struct {
	part  part
	value func(*widgetv1.Widget) any
}

var fields = []*field{
	{statusPart, func(w *widgetv1.Widget) any { return w.Status.Phase }},
	{statusPart, func(w *widgetv1.Widget) any { return w.Status.Ready }},
	{mainPart, func(w *widgetv1.Widget) any { return w.Spec.Env }},
	{mainPart, func(w *widgetv1.Widget) any { return w.Spec.Template.Spec.Hostname }},
	{mainPart, func(w *widgetv1.Widget) any { return w.Spec.Template.Spec.NodeName }},
	{mainPart, func(w *widgetv1.Widget) any { return w.Finalizers }},
}

func (f *field) differs(a, b *widgetv1.Widget) bool {
	return fmt.Sprint(f.value(a)) != fmt.Sprint(f.value(b))
}

// changes follows the unsaved changes to the widget that the pass has read.
type changes struct {
	widget *widgetv1.Widget
	// received is a copy of it, as the client last filled it.
	received *widgetv1.Widget
	erased   []erasure
}

// erasure is a change that a request has wiped out, and that has not been made again.
type erasure struct {
	field *field
	line  int
}

// overwriting makes a request that fills obj, and notes the changes which that wipes out.
func (p *pass) overwriting(obj client.Object, request func() error) error {
	c := &p.changes
	w, isWidget := obj.(*widgetv1.Widget)
	if isWidget && c.widget == nil {
		c.widget, c.received = w, w.DeepCopy()
	}
	if !isWidget || w != c.widget {
		return request() // a copy is not used after its write, so it loses nothing
	}

	before := w.DeepCopy()
	if err := request(); err != nil {
		return err
	}
	for _, f := range fields {
		if !f.differs(before, c.received) {
			continue
		}
		c.erased = slices.DeleteFunc(c.erased, func(e erasure) bool { return e.field == f })
		if f.differs(before, w) {
			c.erased = append(c.erased, erasure{field: f, line: reconcilerLine()})
		}
	}
	c.received = w.DeepCopy()
	return nil
}

// noteLostChanges notes the erased changes that a write would have saved.
func (p *pass) noteLostChanges(obj, storedObj client.Object, saved part) {
	sent, isWidget := obj.(*widgetv1.Widget)
	if !isWidget {
		return
	}
	stored := storedObj.(*widgetv1.Widget)
	changesSpec := slices.ContainsFunc(fields, func(f *field) bool { return f.part == mainPart && f.differs(sent, stored) })
	for _, e := range p.changes.erased {
		isSetAgain := e.field.differs(sent, p.changes.received)
		if e.field.part != saved || isSetAgain {
			continue
		}
		// The rule's page leaves out defaults that are set in memory, before a write of the spec for another change.
		mayBeDefault := saved == mainPart && changesSpec
		// After a failure, the write that was to save the change may be the one that failed.
		if mayBeDefault || p.hasFailed {
			p.noteOptional(record.LostChange, e.line)
		} else {
			p.note(record.LostChange, e.line)
		}
	}
}
