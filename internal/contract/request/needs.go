package request

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/engine"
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
	ForMetrics  Purpose = "metrics"
	// ForRole is that of a right in a role which the operator creates or binds.
	ForRole Purpose = "role"
)

// Need is what one call needs on one resource.
type Need struct {
	Site *model.Site
	// Package is that of the root which leads to it, and Root is the ID of that, or "" for set-up code.
	Package, Root   string
	Purpose         Purpose
	Group, Resource string
	Verbs           []string
	// Instead holds the verbs that would do if the client had no cache, where that is unknown.
	Instead []string
	// Type is the Go type behind the resource, or "".
	Type string
	// IsOptional is set if the operator may well work without it, and ExpectsRefusal if that is because it tests for a 403.
	IsOptional, ExpectsRefusal bool
	// IsLoneGet is set for a cached Get, which an uncached one could replace.
	IsLoneGet bool
	// IsGuessed is set if nothing but the kind's name says what the resource is.
	IsGuessed bool
	// IsAnywhere is set if it arises in any namespace in which the manager sees a primary.
	IsAnywhere bool
	// IsPrimary is set for the watch of a For, and IsOfRoot for a call that a root's run has come to.
	IsPrimary, IsOfRoot bool
	// IsConditional is set if set-up code only starts its watch, or its reconciler, on some condition, or may choose another callee.
	IsConditional bool
	// IsSwitched is as for a request.
	IsSwitched bool
	// Primaries holds the right to list what that reconciler is for. For a watch with a condition of its own, it is empty.
	Primaries []manifest.Right
	// Managers holds those that are known to run the code.
	Managers []*model.Manager
}

// Right returns one on the need's resource.
func (n Need) Right(verb string) manifest.Right {
	return manifest.Right{Group: n.Group, Resource: n.Resource, Verb: verb}
}

// Needs is what a program needs.
type Needs struct {
	Resolved []Need
	// Unresolved lists the calls whose needs are unknown.
	Unresolved []Unresolved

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
				n.addUnresolved(r.Site, cause, r.Call, r.Kind(contractOf(r.Site)), r.Subresource)
			}
		}
	}
	n.addSetUp()
	n.addCreatedRoles()
	n.addHandOvers()
	n.addUnreached()
	return n
}

// addRequest returns the reason why it could not, or "".
func (n *Needs) addRequest(r *Request) string {
	need := Need{Site: r.Site, Package: r.Root.Site.Package, Root: r.Root.ID, Purpose: ForRequest, Type: r.Type, IsOfRoot: true}
	need.IsOptional, need.ExpectsRefusal, need.IsSwitched = r.MayBeRefused, r.MayBeRefused, r.IsSwitched
	controllers := n.result.Link.ControllersOf(r.Root)
	for _, controller := range controllers {
		need.Managers, need.Primaries = append(need.Managers, controller.Manager), append(need.Primaries, n.primariesOf(controller)...)
	}
	need.IsConditional = len(controllers) > 0 && !slices.ContainsFunc(controllers, func(c *model.Controller) bool { return c.Conditions == 0 })
	// Which of several implementations runs is often a setting too.
	need.IsConditional = need.IsConditional || slices.ContainsFunc(r.Site.Path(), func(link *model.Site) bool { return link.Ambiguous })
	seesAll := len(r.Managers) > 0 && !slices.ContainsFunc(r.Managers, func(m *model.Manager) bool { return m.MayNarrow })
	need.IsAnywhere = seesAll && r.IsBesidePrimary && len(controllers) > 0 && !slices.ContainsFunc(controllers, mayFilter)
	switch {
	case r.Root.IsUnreached, r.Root.IsUncalled && !isCalledByLibraries(r.Root.ID):
		return "it is in a method that no call is seen to reach"
	case r.Call.Verb == knowledge.Refers:
		return ""
	case n.mayBeForOtherCluster(need):
		return otherCluster
	case r.IsReference() && !r.IsOfPrimary && n.result.Link.MayHaveForeignManager(need.Package):
		return "the owner and its child may be in another cluster"
	case r.Call.Verb == knowledge.Unspecified:
		return "it starts an informer or builds a request in a way that is not followed"
	case r.Call.Source == knowledge.Informer:
		return "it reads " + describe(r.Type) + " from an informer, whose client is not followed"
	case !r.IsOwn && r.IsEvent():
		return "its recorder is not known to be the manager's"
	case !r.IsOwn:
		return fmt.Sprintf("its client is not known to be the operator's own (%s %s)", r.Call.Verb, describe(r.Type))
	case r.IsEvent():
		n.addEvents(need, map[string]string{knowledge.RecordsNew: "events.k8s.io"}[r.Call.Verb], "create", "patch")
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
	need.Group, need.IsGuessed = kind.Group, kind.IsGuessed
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
	if startsInformer(r) {
		request := need
		need.Purpose, need.IsAnywhere = ForCache, seesAll
		add("", false, cacheVerbs...)
		need = request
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
	} else {
		need.IsAnywhere = seesAll
	}
	add("", false, cacheVerbs...)
	return ""
}

// primariesOf returns the right to list what a controller watches first, or is for.
func (n *Needs) primariesOf(controller *model.Controller) []manifest.Right {
	i := max(slices.IndexFunc(controller.Watches, func(w *model.Watch) bool { return w.Verb == "for" }), 0)
	if len(controller.Watches) == 0 || n.contractOf(controller.Site) == nil {
		return nil
	}
	kind := n.contractOf(controller.Site).KindOf(controller.Watches[i].Type)
	return []manifest.Right{{Group: kind.Group, Resource: kind.Resource, Verb: "list"}}
}

// isCalledByLibraries finds the methods of webhooks, runnables and servers.
var isCalledByLibraries = regexp.MustCompile(`\)\.(Handle|Start|Default|Validate\w+|ServeHTTP|Collect|Convert\w+)$`).MatchString

const otherCluster = "its manager may be the one for another cluster"

// mayBeForOtherCluster reports whether a binary has a manager for one, and a need is not shown to be another manager's.
func (n *Needs) mayBeForOtherCluster(need Need) bool {
	isForeign := func(m *model.Manager) bool { return m != nil && m.IsForeign }
	isUnknown := len(need.Managers) == 0 || slices.Contains(need.Managers, nil)
	return slices.ContainsFunc(need.Managers, isForeign) || isUnknown && n.result.Link.MayHaveForeignManager(need.Package)
}

// mayFilter reports whether a controller has a predicate, which may keep it to some namespaces.
func mayFilter(c *model.Controller) bool {
	return len(c.Predicates) > 0 || slices.ContainsFunc(c.Watches, func(w *model.Watch) bool { return len(w.Predicates) > 0 })
}

// startsInformer reports whether a request that does not read from the cache waits for that, to read its own writes.
func startsInformer(r *Request) bool {
	isConsistent := len(r.Managers) > 0 && !slices.ContainsFunc(r.Managers, func(m *model.Manager) bool { return !m.ReadsOwnWrites })
	return isConsistent && r.IsThroughClient && !r.IsReference() && (!r.Call.Reads() || r.Cached == model.No)
}

func describe(typeName string) string { return cmp.Or(kube.ShortName(typeName), "an unknown kind") }

func whyUnknown(typeName string) string {
	if typeName == "" || kube.IsUntyped(typeName) {
		return "its kind is chosen at run time"
	}
	return "the group or the plural of " + kube.ShortName(typeName) + " is unknown"
}

func (n *Needs) addEvents(need Need, group string, verbs ...string) {
	need.Purpose, need.Group, need.Resource, need.Verbs = ForEvents, group, "events", verbs
	n.Resolved = append(n.Resolved, need)
}
