package request

import (
	"cmp"
	"path"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Unresolved is a call whose needs are unknown.
type Unresolved struct {
	model.Doubt

	// Could covers all the rights that it could use.
	Could manifest.Rule
	// IsHandOver is set if it is no request itself, and only gives the operator's rights to code that is not seen.
	IsHandOver bool
}

var anything = manifest.Rule{Groups: []string{"*"}, Resources: []string{"*"}, Verbs: []string{"*"}}

// addUnresolved adds a call with what is known of it. Its kind may be the zero one.
func (n *Needs) addUnresolved(site *model.Site, cause string, call knowledge.Call, kind contract.Kind, subresource string) {
	could := anything
	switch verb := call.Verb; {
	case verb == knowledge.Refers:
		return
	case verb == knowledge.Controls:
		could.Verbs, subresource = []string{"update"}, "finalizers"
	case call.Op == knowledge.Log:
		could = manifest.Rule{Groups: []string{"", "events.k8s.io"}, Resources: []string{"events"}, Verbs: []string{"create", "patch"}}
	case call.Op == knowledge.Watch, call.Op == knowledge.GetInformer, call.Source == knowledge.Informer:
		could.Verbs = cacheVerbs
	case call.Op == knowledge.Upsert:
		could.Verbs = []string{"get", "list", "watch", "create", verb}
	case call.Reads() && call.Source != knowledge.Uncached:
		could.Verbs = append([]string{verb}, cacheVerbs...)
	case call.Op == knowledge.Apply || call.Op == knowledge.Patch:
		could.Verbs = []string{"patch", "create"}
	case verb != knowledge.Unspecified:
		could.Verbs = []string{verb}
	}
	switch {
	case kind.Resource != "" && call.Op != knowledge.Log:
		could.Groups, could.Resources = []string{kind.Group}, []string{path.Join(kind.Resource, subresource)}
		if call.Status && subresource == "" {
			could.Resources = []string{"*"} // the name of the subresource is not known
		}
	case subresource != "":
		could.Resources = []string{"*/" + subresource}
	}
	n.Unresolved = append(n.Unresolved, Unresolved{Doubt: model.Doubt{Site: site, Cause: cause}, Could: could})
}

// addHandOvers adds the calls that give a client of the operator's, or its manager, to code that is not seen.
func (n *Needs) addHandOvers() {
	doubts := slices.Clone(n.result.Link.HandOvers)
	for _, o := range engine.Observers[*observer](n.result) {
		doubts = append(doubts, o.handOvers...)
	}
	for _, doubt := range doubts {
		n.Unresolved = append(n.Unresolved, Unresolved{Doubt: doubt, Could: anything, IsHandOver: true})
	}
}

// addUnreached lists the calls that no run has shown, so that none is left out in silence.
func (n *Needs) addUnreached() {
	for _, doubt := range n.Unresolved {
		n.judged[doubt.Site.Pos] = true
	}
	for _, fn := range n.result.Program.Funcs {
		if fn.Does&(ir.Requests|ir.Wires) == 0 || fn.File == "" {
			continue
		}
		for instr := range fn.Instrs() {
			callee, site := instr.Callee, fn.Site(instr.Pos, nil)
			if callee == nil || callee.Library.Verb == "" || n.judged[site.Pos] {
				continue
			}
			var kind contract.Kind
			if c := n.contractOf(site); c != nil {
				kind = c.KindOf(cmp.Or(callee.Resource, callee.Type))
			}
			n.addUnresolved(site, "no path is seen to reach it", callee.Library, kind, callee.Library.Subresource)
		}
	}
}
