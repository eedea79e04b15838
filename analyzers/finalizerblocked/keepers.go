package finalizerblocked

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// A keeper makes sure that the referenced object is deleted last, so that the read never finds it gone.

// holds reports whether the root puts a finalizer on an object of the referenced type, other than its primary.
func (o *observer) holds(r *reference) bool {
	return r.read.Type != "" && slices.Contains(o.held, r.read.Type)
}

// mayHold is holds where either type is unknown.
func (o *observer) mayHold(r *reference) bool {
	return slices.ContainsFunc(o.held, func(held string) bool { return isVague(held) || isVague(r.read.Type) })
}

func isVague(typeName string) bool { return typeName == "" || kube.IsUntyped(typeName) }

// guards reports whether the root is a reconciler for the referenced type, or a webhook that may be for it.
func (o *observer) guards(r *reference) bool {
	if o.root == nil {
		return false
	}
	isWebhook := strings.HasSuffix(o.root.ID, ".ValidateDelete") || strings.HasSuffix(o.root.ID, ".Handle")
	return isWebhook || o.primaryType == r.read.Type && o.primaryType != r.primary.Type
}

// keepsOrder reports whether the root guards the referenced object, and lists the named type before it lets that go.
func (o *observer) keepsOrder(r *reference, typeName string) bool {
	// A list that comes after the root has let its own object go holds nothing back.
	isInTime := !o.removes || slices.Contains(o.awaited, typeName)
	return slices.Contains(o.listed, typeName) && isInTime && o.guards(r)
}

// mayKeepOrder reports whether the root guards the referenced object, and not all that it lists is known.
func (o *observer) mayKeepOrder(pass *rule.Pass, r *reference) bool {
	listsUnknown := slices.ContainsFunc(o.listed, func(typeName string) bool { return isVague(typeName) && o.keepsOrder(r, typeName) })
	return listsUnknown || o.guards(r) && pass.Result.Cuts[o.root] != ""
}

// listOptions holds the packages of the options that a client, a clientset and a lister take for a List.
var listOptions = []string{kube.ClientPackage, kube.MetaPackage, kube.Machinery + "/pkg/labels"}

// unseenKeeper returns a file whose roots were not run, and that imports all which a keeper needs, or "".
func unseenKeeper(pass *rule.Pass, r *reference) string {
	c := pass.Contract(r.read.Site)
	if c == nil {
		return ""
	}
	for _, file := range c.Index.SourcesSeeing(program.PackageOf(r.primary.Type)) {
		canKeep := file.Sees(program.PackageOf(r.read.Type)) && file.Sees(listOptions...)
		if canKeep && pass.File(file.Name) == nil && mayList(pass.Result.Program, file.Package) {
			return c.Relative(file.Name)
		}
	}
	return ""
}

// mayList asks the summaries, which a host has of the packages that it imports. Any other package may.
func mayList(p *program.Program, pkg string) bool {
	isSummarised := false
	for _, fn := range p.Funcs {
		if fn.Package != pkg {
			continue
		}
		isSummarised = true
		for instr := range fn.Instrs() {
			if instr.Callee != nil && instr.Callee.Library.ReadsMany() {
				return true
			}
		}
	}
	return !isSummarised
}
