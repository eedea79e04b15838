package report

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
)

// Gap is a whole reconciler, or a whole rule's work on one, that the run has not seen.
type Gap struct {
	// About is AboutReconciler, or the name of a rule.
	About string
	Pos   model.Pos
	Cause string
	// These are set for a reconciler that the user has excluded, and for one that seems to serve tests.
	IsExcluded, IsForTests bool
}

// AboutReconciler is what a gap is about if no rule has seen the reconciler.
const AboutReconciler = "reconciler"

// noManager is the cause of a gap in a rule that needs one.
const noManager = "no main is seen to start a controller-runtime manager for it"

// census counts the reconcilers in the named packages, and notes the rules that could not check each.
func (r *run) census(c *Coverage) {
	for _, reconciler := range r.Engine.Reconcilers() {
		i := slices.IndexFunc(reconciler.Funcs, func(fn *program.Func) bool { return r.isCovered(fn.File) })
		if i < 0 {
			continue
		}
		c.Reconcilers++
		c.Unseen = append(c.Unseen, r.gapsOf(reconciler, reconciler.Funcs[i])...)
	}
	slices.SortFunc(c.Unseen, func(a, b Gap) int {
		if order := a.Pos.Compare(b.Pos); order != 0 {
			return order
		}
		return strings.Compare(a.About, b.About)
	})
	c.Unseen = slices.Compact(c.Unseen)
}

func (r *run) gapsOf(reconciler engine.Reconciler, fn *program.Func) []Gap {
	var gaps []Gap
	site := fn.Site(fn.Pos, nil)
	hasManager := len(r.Engine.Link.RunningManagersOf(fn.Package)) > 0
	for _, checked := range r.Rules {
		cause := ""
		switch {
		case !checked.IsOn(r.Config, "") || checked.Needs == nil:
		case hasManager:
			cause = checked.Needs.Lacking(r.newPass(r.Engine), site)
		case reconciler.NeedsManager() || checked.Needs.ConcernsClientGo:
			cause = noManager
		}
		if cause != "" {
			gaps = append(gaps, Gap{About: checked.Name, Pos: site.Pos, Cause: cause})
		}
	}
	return gaps
}
