package link

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// A client of unknown origin is still the operator's own if its binary makes no other.

// maker is a call that gives a client which is not known to be a manager's.
type maker struct {
	pkg   string
	isOwn bool
}

// observeClient notes whether a new client has the operator's identity, on every way to it.
func (l *linker) observeClient(e *flow.Called) {
	if e.Library.Op.Class() == knowledge.Clients && len(e.Results) > 0 {
		wasOwn, seen := l.ownClients[e.Site().Pos]
		l.ownClients[e.Site().Pos] = e.Results[0].Is(value.OwnIdentity) && (wasOwn || !seen)
	}
}

func (l *linker) findMakers() {
	for _, fn := range l.program.Funcs {
		for instr := range fn.Instrs() {
			if c := instr.Callee; c != nil && c.GivesClient && !l.onlyPassesOn(fn, c) && !fn.IsUnused() {
				l.makers = append(l.makers, maker{fn.Package, l.ownClients[fn.Site(instr.Pos, nil).Pos]})
			}
		}
	}
}

// onlyPassesOn reports whether a call gives a manager's client, or one that the user's code has from elsewhere.
func (l *linker) onlyPassesOn(caller *program.Func, c *ir.Callee) bool {
	switch c.Library.Op {
	case knowledge.Same, knowledge.DryRunClient, knowledge.Rereader:
		return true
	case knowledge.Unknown:
		return l.program.Own(c.Func) != nil || len(l.program.Implementers(c.Interface, caller.Package)) > 0
	}
	return c.Library.OfManager
}

// provenance returns what holds of every client in the binaries that have a package.
func (r *Result) provenance(pkg string) (areOwn, areManagers bool) {
	areOwn = len(r.RunningManagersOf(pkg)) > 0
	areManagers = areOwn
	for _, m := range r.makers {
		if r.program.LinksTogether(pkg, m.pkg) {
			areOwn, areManagers = areOwn && m.isOwn, false
		}
	}
	return areOwn, areManagers
}
