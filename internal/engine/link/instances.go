package link

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// A slot is one record for a field in all instances. Where those are given different clients, a root
// gets the record of the instances that its own controllers hold, or else that its own binaries make.

// wiring is one store of a client in a field.
type wiring struct {
	// pkg is that of the set-up code's root, and objects holds the instance.
	pkg     string
	objects []*value.Object
	client  *value.Value
	isDead  bool
}

func (l *linker) noteInstance(e *flow.Wiring) {
	made := wiring{pkg: e.Root().Site.Package, client: e.Value, isDead: l.isDead}
	for _, p := range e.Places {
		made.objects = append(made.objects, p.Object)
	}
	l.wirings[e.Slot] = append(l.wirings[e.Slot], made)
}

// noteHeld keeps the instances that a controller's reconciler leads to.
func (l *linker) noteHeld(controller *model.Controller, at flow.Point, reconciler *value.Value) {
	held := map[*value.Object]bool{}
	for _, part := range append(reconciler.Captured(), reconciler) {
		at.Walk(part, flow.Far, func(v *value.Value, _ []string) bool {
			for _, p := range v.Places {
				held[p.Object] = true
			}
			return false
		})
	}
	l.held[controller] = held
}

// keepMixedWirings drops those of the slots whose instances all have one sort of client, or none.
func (l *linker) keepMixedWirings() {
	const sort = value.AnyClient | value.Provenance | value.DryClient
	for name, all := range l.wirings {
		isOther := func(w wiring) bool { return w.client.Flags&sort != all[0].client.Flags&sort }
		if !slices.ContainsFunc(all, isOther) {
			delete(l.wirings, name)
		}
	}
}

// ownSlots returns the slots that are narrower for a root than for the whole program.
func (r *Result) ownSlots(root *program.Func) map[string]*flow.Slot {
	isHeld := func(w wiring) bool {
		return slices.ContainsFunc(r.running[root.ID], func(c *model.Controller) bool {
			return slices.ContainsFunc(w.objects, func(o *value.Object) bool { return r.held[c][o] })
		})
	}
	isInBinary := func(w wiring) bool { return r.program.LinksTogether(root.Package, w.pkg) }
	own := map[string]*flow.Slot{}
	for name, all := range r.wirings {
		counts := isInBinary
		if slices.ContainsFunc(all, isHeld) {
			counts = isHeld
		}
		for _, w := range all {
			if !counts(w) {
				continue
			}
			if own[name] == nil {
				own[name] = &flow.Slot{}
			}
			own[name].Add(w.client, w.isDead)
		}
	}
	return own
}
