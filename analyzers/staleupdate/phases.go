package staleupdate

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// A pass that moves on to the next phase has not lost its write for good if a later phase leads back.

// observeMove notes a store of a constant in a field that a branch has found to hold another.
func (o *observer) observeMove(e *flow.Storing) {
	to := e.Value.ConstantText()
	if e.Owner == nil || to == "" {
		return
	}
	origin, _ := e.Content(e.Owner).Live()
	path := e.Place.PathFrom(e.Owner)
	if from := e.TextOf(origin.Read, path); from != "" {
		o.moves = append(o.moves, model.Move{Type: origin.Read.Type, Path: path, From: from, To: to})
	}
}

// leadsBack reports whether some of the reconcilers' moves, one after another, undo a given one.
func leadsBack(pass *rule.Pass, made *model.Move) bool {
	reached := []string{made.To}
	for i := 0; i < len(reached); i++ {
		for _, o := range engine.Observers[*observer](pass.Result) {
			for _, move := range o.moves {
				isNext := move.Type == made.Type && move.Path == made.Path && move.From == reached[i]
				if isNext && !slices.Contains(reached, move.To) {
					reached = append(reached, move.To)
				}
			}
		}
	}
	return slices.Contains(reached, made.From)
}
