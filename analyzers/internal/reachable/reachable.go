// Package reachable lists what a call can get at, for the rules that must know what unseen code may have done.
package reachable

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// From returns a call's arguments and all that they hold, point to or have captured.
// Unlike flow's Walk it takes no steps from the root's budget, so that asking brings no limit nearer.
func From(call *flow.Call) []*value.Value {
	found := append([]*value.Value(nil), call.Args...)
	seenPlaces, seenClosures := map[*value.Place]bool{}, map[*value.Value]bool{}
	for i := 0; i < len(found); i++ {
		v := found[i]
		for _, field := range v.SetFields() {
			found = append(found, field)
		}
		for _, captured := range v.Captured() {
			if captured != nil && !seenClosures[captured] {
				seenClosures[captured] = true
				found = append(found, captured)
			}
		}
		for _, p := range v.Places {
			if content := call.Content(p); content != nil && !seenPlaces[p] {
				seenPlaces[p] = true
				found = append(found, content)
			}
		}
	}
	return found
}
