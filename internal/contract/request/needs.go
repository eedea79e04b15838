package request

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Purpose is what some rights are needed for.
type Purpose string

// The purposes.
const (
	ForRequest  Purpose = "request"
	ForCache    Purpose = "cache"
	ForWatch    Purpose = "watch"
	ForEvents   Purpose = "events"
	ForElection Purpose = "election"
	ForOwner    Purpose = "owner"
)

// Need is what one call needs on one resource.
type Need struct {
	Site *model.Site
	// Package is that of the root which leads to it.
	Package         string
	Purpose         Purpose
	Group, Resource string
	Verbs           []string
	// Instead holds the verbs that would do if the client had no cache, where that is unknown.
	Instead []string
	// Type is the Go type behind the resource, or "".
	Type string
	// IsOptional is set if the operator may well work without it.
	IsOptional bool
	// IsLoneGet is set for a cached Get, which an uncached one could replace.
	IsLoneGet bool
}

// Rights returns those on the need's resource.
func (n Need) Rights(verbs ...string) []contract.Right {
	var rights []contract.Right
	for _, verb := range verbs {
		rights = append(rights, contract.Right{Group: n.Group, Resource: n.Resource, Verb: verb})
	}
	return rights
}

// Needs is what a program needs.
type Needs struct {
	Resolved []Need
	// Unresolved lists the calls whose needs are unknown.
	Unresolved []model.Doubt

	result     *engine.Result
	contractOf func(*model.Site) *contract.Contract
	// judged holds the positions that have been looked at.
	judged map[model.Pos]bool
}

var cacheVerbs = []string{"list", "watch"}

// NeedsOf works out the needs. contractOf returns that of the module which leads to a site, or nil.
func NeedsOf(result *engine.Result, contractOf func(*model.Site) *contract.Contract) *Needs {
	n := &Needs{result: result, contractOf: contractOf, judged: map[model.Pos]bool{}}
	requests := All(result)
	// What a reconciler's own run shows outweighs a run with unknown arguments.
	for _, fromLibrary := range []bool{false, true} {
		judged := maps.Clone(n.judged)
		for _, r := range requests {
			if (r.Root.Role == model.Library) != fromLibrary || contractOf(r.Site) == nil {
				continue
			}
			n.judged[r.Site.Pos] = true
			if r.Root.IsUnused {
				continue
			}
			if cause := n.addRequest(r); cause != "" && !judged[r.Site.Pos] {
				n.Unresolved = append(n.Unresolved, model.Doubt{Site: r.Site, Cause: cause})
			}
		}
	}
	n.addSetUp()
	n.addUnreached()
	return n
}

// addRequest returns the reason why it could not, or "".
func (n *Needs) addRequest(r *Request) string {
	need := Need{Site: r.Site, Package: r.Root.Site.Package, Purpose: ForRequest, Type: r.Type, IsOptional: r.MayBeRefused}
	switch {
	case r.Root.IsUnreached:
		return "it is in a method that no call is seen to reach"
	case r.Call.Verb == knowledge.Refers:
		return ""
	case r.Call.Verb == knowledge.Unspecified:
		return "it starts an informer or builds a request in a way that is not followed"
	case r.Call.Source == knowledge.Informer:
		return "it reads " + describe(r.Type) + " from an informer, whose client is not followed"
	case !r.IsOwn && r.IsEvent():
		return "its recorder is not known to be the manager's"
	case !r.IsOwn:
		return fmt.Sprintf("its client is not known to be the operator's own (%s %s)", r.Call.Verb, describe(r.Type))
	case r.IsEvent():
		n.addEvents(need, map[string]string{knowledge.RecordsNew: "events.k8s.io"}[r.Call.Verb])
		return ""
	case r.IsVague:
		return "the name of its subresource is not a constant"
	}
	kind := r.Kind(n.contractOf(r.Site))
	if kind.Resource == "" {
		return whyUnknown(r.Type)
	}
	if kind.IsBuiltIn && strings.HasPrefix(kind.Name, "SelfSubject") {
		return "" // every user may ask about itself
	}
	need.Group = kind.Group
	add := func(subresource string, isOptional bool, verbs ...string) {
		added := need
		added.Resource, added.Verbs, added.IsOptional = path.Join(kind.Resource, subresource), verbs, need.IsOptional || isOptional
		n.Resolved = append(n.Resolved, added)
	}
	switch op := r.Call.Op; {
	case r.IsReference():
		need.Purpose = ForOwner
		add("finalizers", false, "update")
	case op == knowledge.Upsert:
		add("", false, "create", r.Call.Verb)
	case op == knowledge.SaveChanges:
		add("", true, "patch")
	case !r.Call.Reads() || r.Subresource != "":
		add(r.Subresource, false, r.Call.Verb)
		if r.IsApply && r.Subresource == "" {
			add("", true, "create")
		}
	}
	if r.ChangesStatus && r.Call.Verb == "patch" && kind.HasStatus != model.No {
		add(kube.StatusSubresource, true, "patch")
	}
	if !r.Call.Reads() || r.Subresource != "" {
		return ""
	}
	direct := map[bool]string{false: "get", true: "list"}[r.Call.ReadsMany()]
	if r.Cached == model.No {
		add("", false, direct)
		return ""
	}
	need.Purpose, need.IsLoneGet = ForCache, r.Call.Op == knowledge.Get
	if r.Cached == model.Unknown {
		need.Instead = []string{direct}
	}
	add("", false, cacheVerbs...)
	return ""
}

func describe(typeName string) string { return cmp.Or(kube.ShortName(typeName), "an unknown kind") }

func whyUnknown(typeName string) string {
	if typeName == "" || kube.IsUntyped(typeName) {
		return "its kind is chosen at run time"
	}
	return "the group or the plural of " + kube.ShortName(typeName) + " is unknown"
}

func (n *Needs) addEvents(need Need, group string) {
	need.Purpose, need.Group, need.Resource, need.Verbs = ForEvents, group, "events", []string{"create", "patch"}
	n.Resolved = append(n.Resolved, need)
}

func (n *Needs) addSetUp() {
	for _, manager := range n.result.Link.Managers {
		if need := setUpNeed(manager.Site, ForElection); manager.Elects != model.No {
			need.IsOptional = manager.Elects == model.Unknown
			n.addEvents(need, "")
			need.Group, need.Resource, need.Verbs = "coordination.k8s.io", "leases", []string{"get", "create", "update"}
			n.Resolved = append(n.Resolved, need)
		}
	}
	for _, controller := range n.result.Link.Controllers {
		for _, watch := range controller.Watches {
			if watch.IsOwn && !watch.IsChannel {
				n.addInformer(watch.Site, watch.Type)
			} else if !watch.IsChannel {
				n.Unresolved = append(n.Unresolved, model.Doubt{Site: watch.Site, Cause: "its cache is not known to be the manager's"})
			}
		}
	}
	for _, index := range n.result.Link.Indexes {
		if index.Manager != nil {
			n.addInformer(index.Site, index.Type)
		}
	}
}

func setUpNeed(site *model.Site, purpose Purpose) Need {
	return Need{Site: site, Package: site.Path()[0].Package, Purpose: purpose}
}

func (n *Needs) addInformer(site *model.Site, typeName string) {
	n.judged[site.Pos] = true
	if n.contractOf(site) == nil {
		return
	}
	need, kind := setUpNeed(site, ForWatch), n.contractOf(site).KindOf(typeName)
	need.Type, need.Group, need.Resource, need.Verbs = typeName, kind.Group, kind.Resource, cacheVerbs
	if kind.Resource == "" {
		n.Unresolved = append(n.Unresolved, model.Doubt{Site: site, Cause: whyUnknown(typeName)})
	} else {
		n.Resolved = append(n.Resolved, need)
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
			if instr.Callee != nil && instr.Callee.Library.Verb != "" && !n.judged[fn.Site(instr.Pos, nil).Pos] {
				n.Unresolved = append(n.Unresolved, model.Doubt{Site: fn.Site(instr.Pos, nil), Cause: "no path is seen to reach it"})
			}
		}
	}
}
