package rule

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Path is the chain of events that a finding claims. The finding is only a candidate until the
// rule reports it again on one path that has them all. That path is then its trace.
type Path struct {
	// Steps holds the events, in order. One with no site is left out.
	Steps []Evidence
	// Premises say what is the case when it happens.
	Premises []flow.Premise
	// Write is the step whose Conflict the rule looks at, if any.
	Write *model.Site
	// Ending, if not "", makes the path go on with that Conflict, and describes the root's return.
	Ending string
	// Then follows the last step in the trace. The path is not steered there.
	Then []Evidence
	// Witness, if set, is where the rule reports on that path, which does not come to the finding's own site.
	Witness *model.Site
	// IsRequired is set if a warning too is unknown without it.
	IsRequired bool
	// IsLongShot is set if the merged paths only show that some of them may have it. Most such candidates are correct code, so the search is shorter.
	IsLongShot bool
}

// Sites returns the steps that have a site, each site once. Where the path comes back to a call that is
// still going on, as a CreateOrUpdate is between its read and its write, that step is in returns.
func (p *Path) Sites() (steps, returns []Evidence) {
	for _, step := range p.Steps {
		earlier := slices.IndexFunc(steps, func(earlier Evidence) bool { return earlier.Site.IsSameWay(step.Site) })
		switch {
		case step.Site == nil:
		case earlier < 0:
			steps = append(steps, step)
		case earlier < len(steps)-1 && slices.ContainsFunc(steps[len(steps)-1].Site.Path(), step.Site.IsSameWay):
			returns = append(returns, step)
		default:
			// The later step says more about a site that has two.
			steps = append(slices.Delete(steps, earlier, earlier+1), step)
		}
	}
	return steps, returns
}

// ReadStep is the step at which an object, which may be nil, is read. state, which may be "", says what it is like.
func ReadStep(read *model.Read, state string) Evidence {
	if read == nil {
		return Evidence{}
	}
	how := " is read"
	switch {
	case read.IsAssumed:
		how = " is passed in"
	case read.Call.Op == "":
		how = " is passed in from the cache"
	case read.Shares:
		how = " is handed out by the informer, with no copy"
	case read.Source.IsCached():
		how = " is read from the cache"
	}
	if state != "" {
		how += ", and " + state
	}
	return Evidence{read.Site, Object(read) + how}
}

// Giver returns the call by which the function that has an object from origin hands it down to a site.
// It returns nil if the site's own function gets the object.
func Giver(origin, site *model.Site) *model.Site {
	if origin == nil {
		return nil
	}
	from, to := origin.Path(), site.Path()
	shared := model.CountShared(from[:len(from)-1], to[:len(to)-1])
	if to[shared].Func == site.Func {
		return nil
	}
	return to[shared]
}
