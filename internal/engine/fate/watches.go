package fate

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A Conflict shows that someone has changed the object. This file asks whether that change starts another pass.

// watchTest is about one watch of a controller.
type watchTest func(*model.Controller, *model.Watch) bool

// watchesOnly reports whether it is established that each watch which may be of a read's object passes a test.
func (j *Judge) watchesOnly(read *model.Read, passes watchTest) bool {
	if read.Type == "" || kube.IsUntyped(read.Type) || len(j.links.Controllers) == 0 {
		return false
	}
	for _, controller := range j.links.Controllers {
		if len(controller.Watches) == 0 || controller.MayWatchMore {
			return false // they are added where that is not seen
		}
		for _, watch := range controller.Watches {
			mayBeOfType := watch.Type == "" || watch.Type == read.Type || kube.IsUntyped(watch.Type)
			if mayBeOfType && !passes(controller, watch) {
				return false
			}
		}
	}
	return true
}

func neverMatches(*model.Controller, *model.Watch) bool { return false }

// isForNewGenerations reports whether a watch drops the events of changes to the status and the metadata.
func isForNewGenerations(controller *model.Controller, watch *model.Watch) bool {
	return slices.ContainsFunc(controller.FiltersOf(watch), func(f model.Filter) bool { return f.Needs == model.NewGeneration })
}

// mayWakeItself reports whether the pass goes on to another write, whose event may start the next.
func (j *Judge) mayWakeItself(failed *flow.Trial) bool {
	return failed.WroteAgain && slices.ContainsFunc(j.links.Controllers, func(controller *model.Controller) bool {
		return slices.ContainsFunc(controller.Watches, func(watch *model.Watch) bool { return !isForNewGenerations(controller, watch) })
	})
}
