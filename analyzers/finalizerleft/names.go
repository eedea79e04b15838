package finalizerleft

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// moduleNames holds the finalizers that a module adds and removes, with "" for any that is not known.
type moduleNames struct{ added, removed []string }

func namesIn(pass *rule.Pass, observers []*observer) moduleNames {
	var names moduleNames
	unknown := moduleNames{[]string{""}, []string{""}}
	for _, fn := range pass.Result.Program.Funcs {
		if c := pass.Contract(fn.Site(fn.Pos, nil)); c != nil && fn.Effects&ir.TouchesFinalizers != 0 && !isAllLoaded(pass, c) {
			return unknown
		}
		for instr := range fn.Instrs() {
			switch {
			case instr.Op == ir.Store && instr.Name == kube.ShortName(kube.Finalizers):
				return unknown
			case instr.Callee == nil:
			case instr.Callee.Library.Op == knowledge.SetField && instr.Callee.Library.Field == kube.ShortName(kube.Finalizers):
				return unknown
			case instr.Callee.Library.Op == knowledge.AddFinalizer:
				names.added = append(names.added, namesAt(fn, instr, observers)...)
			case instr.Callee.Library.Op == knowledge.RemoveFinalizer:
				names.removed = append(names.removed, namesAt(fn, instr, observers)...)
			}
		}
	}
	return names
}

// isAllLoaded reports whether the host has each file of a module that mentions finalizers.
func isAllLoaded(pass *rule.Pass, c *contract.Contract) bool {
	return !slices.ContainsFunc(c.Index.Containing("Finalizer"), func(name string) bool { return pass.Files[name] == nil && !c.Index.ServesTests(name) })
}

// namesAt returns those that a call may be given.
func namesAt(fn *program.Func, call *ir.Instr, observers []*observer) []string {
	if name := call.Args[1]; name < 0 && fn.Consts[^name].Kind == ir.TextConst {
		return []string{fn.Consts[^name].Text}
	}
	var seen []string
	for _, o := range observers {
		seen = append(seen, o.names[fn.Site(call.Pos, nil).Pos]...)
	}
	if seen == nil {
		return []string{""}
	}
	return seen
}

// stranded returns a name that the root adds and nothing removes, if all that the root removes is never added. It may return "".
func (o *observer) stranded(namesOf func() moduleNames) string {
	isOwnPair := func(r *removal) bool { return r.name == "" || slices.Contains(o.added, r.name) }
	if len(o.added) == 0 || slices.ContainsFunc(o.removals, isOwnPair) {
		return ""
	}
	names := namesOf()
	if slices.Contains(names.added, "") || slices.Contains(names.removed, "") {
		return ""
	}
	if slices.ContainsFunc(o.removals, func(r *removal) bool { return slices.Contains(names.added, r.name) }) {
		return ""
	}
	for _, name := range o.added {
		if !slices.Contains(names.removed, name) {
			return name
		}
	}
	return ""
}
