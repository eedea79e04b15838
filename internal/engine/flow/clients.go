package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// client returns the client that a call gives.
func (m *machine) client(c call) *value.Value {
	client, from := value.Unknown(), c.arg(0)
	client.Flags |= from.Flags & value.OwnIdentity
	if c.Library.OfManager || value.HasMark[*Managed](from) && !from.Is(value.AnyClient) {
		client.Flags |= value.Provenance
		for managed := range value.MarksOf[*Managed](from) {
			client = client.Marked(managed)
		}
	}
	switch c.Library.Op {
	case knowledge.ManagerClient:
		if managed, ok := value.FirstMark[*Managed](from); ok && managed.IsDry {
			client.Flags |= value.DryClient
		}
		return client.With(value.CachedClient)
	case knowledge.ManagerCache:
		return client.With(value.CacheReader)
	case knowledge.Rereader:
		if c.arg(1) == value.ZeroConstant {
			return from.With(value.Rereading | value.StatusReading)
		}
		return from.With(value.Rereading)
	case knowledge.DryRunClient:
		return from.With(value.DryClient)
	case knowledge.SubResource:
		if c.arg(1).Text == kube.StatusSubresource {
			return from
		}
		client.Text, client.Marks = c.arg(1).ConstantText(), from.Marks
		return client.With(value.OtherSubresource | from.Flags&(value.Provenance|value.DryClient))
	case knowledge.PartOfClient:
		return client
	case knowledge.LoadConfig:
		// A command that a person runs loads that person's config.
		if c.fr.fn.Effects&ir.MakesManager != 0 || m.trace.Root.Role.Reconciles() {
			return client.With(value.OwnIdentity)
		}
		return client
	case knowledge.NewClient, knowledge.FromConfig:
		client.Flags, client.Marks = client.Flags&^value.OfManager, nil
		if m.changesIdentity(from) {
			client.Flags &^= value.OwnIdentity
		}
		if c.Library.Op == knowledge.NewClient && c.at().PointsToTrue(c.arg(1).Child(kube.DryRunField)) == model.Yes {
			client.Flags |= value.DryClient
		}
		if options := c.arg(1); c.Library.Op == knowledge.NewClient && !options.Is(value.Open) && options.Child("Cache").Truth != value.Zero {
			return client.With(value.CachedClient)
		}
	}
	return client.With(value.DirectClient)
}

// changesIdentity reports whether a config has been given another server or another user.
func (m *machine) changesIdentity(config *value.Value) bool {
	content := m.contents(config)
	return content != nil && slices.ContainsFunc(content.Fields, func(f value.Field) bool { return kube.DecidesIdentity(f.Step) })
}

// sourceOf decides where a controller-runtime client reads the named type from.
func (m *machine) sourceOf(c call, typeName string) knowledge.Source {
	client, source := c.arg(c.Library.Client), c.Library.Source
	if embedded := m.embeddedClient(client); embedded != nil && source == knowledge.UnknownSource {
		client, source = embedded, knowledge.Injected
	}
	switch {
	case source == knowledge.Uncached, client.Is(value.DirectClient):
		return knowledge.Uncached
	case source == knowledge.Cached, client.Is(value.CacheReader):
		return knowledge.Cached
	case source != knowledge.Injected && !client.Is(value.CachedClient):
		return knowledge.UnknownSource
	case slices.Contains(m.Links.Uncached, typeName):
		return knowledge.Uncached
	}
	managers := m.managersOf(client)
	isManagers := client.Is(value.OfManager) || m.Links.ClientsAreManagers
	areOptionsKnown := isManagers && len(managers) > 0 && !slices.ContainsFunc(managers, mayBypassCache)
	if !areOptionsKnown && slices.Contains(m.Links.LooselyUncached, typeName) {
		return knowledge.Uncached
	}
	return m.agreedSource(managers, m.kindRead(c, typeName))
}

func mayBypassCache(manager *model.Manager) bool { return manager.MayBypassCache }

// embeddedClient returns the client.Client in a reconciler that is itself used as a reader, or nil.
func (m *machine) embeddedClient(reader *value.Value) *value.Value {
	const statusKey = "Status()_"
	method, ok := m.Program.Method(reader.TypeName(), statusKey, false)
	if !ok || method.Func != "" || len(method.Via) != 1 {
		return nil
	}
	step := method.Via[0].Step
	return m.wired(reader.TypeName()+"."+step, addressOf(reader, step), m.embedded(reader, method))
}

// agreedSource returns where all the managers' clients read a kind from.
func (m *machine) agreedSource(managers []*model.Manager, kind model.Kind) knowledge.Source {
	sourceFor := func(manager *model.Manager) knowledge.Source {
		switch isListed := kind.IsAmong(manager.Uncached); {
		case isListed == model.Yes, m.Program.IsUnstructured(kind.Type) && !manager.CachesUnstructured:
			return knowledge.Uncached
		case isListed == model.Unknown:
			return knowledge.UnknownSource
		}
		return knowledge.Cached
	}
	if len(managers) == 0 {
		return sourceFor(&model.Manager{})
	}
	first := sourceFor(managers[0])
	if slices.ContainsFunc(managers, func(other *model.Manager) bool { return sourceFor(other) != first }) {
		return knowledge.UnknownSource
	}
	return first
}

// Client returns the client of a request, which may be embedded in the value that the call is given.
func (c *Call) Client() *value.Value {
	client := c.Arg(c.Library.Client)
	if !client.Is(value.AnyClient | value.OwnIdentity) {
		client = cmp.Or(c.m.embeddedClient(client), client)
	}
	switch links := c.m.Links; {
	case !c.Library.IsOfRuntimeClient() || client.Is(value.OwnIdentity):
	case links.ClientsAreManagers:
		return client.With(value.Provenance)
	case links.ClientsAreOwn:
		return client.With(value.OwnIdentity)
	}
	return client
}

// IsCached says whether a controller-runtime client reads the named type from a cache. Unlike
// the source of a read, it assumes nothing of a client whose manager is not seen.
func (c *Call) IsCached(typeName string) model.Answer {
	client := c.Client()
	if c.Library.Source == knowledge.Informer {
		return model.Yes
	}
	source := c.m.sourceOf(call{Callee: &ir.Callee{Library: c.Library}, fr: c.fr, args: c.Args}, typeName)
	switch {
	case source == knowledge.UnknownSource, client.Is(value.DirectClient) && client.Is(value.CachedClient|value.CacheReader):
		return model.Unknown
	case source == knowledge.Uncached:
		return model.No
	case client.Is(value.CacheReader) && !client.Is(value.CachedClient):
		return model.Yes
	}
	managers := c.m.managersOf(client)
	if len(managers) == 0 || !client.Is(value.OfManager) || slices.ContainsFunc(managers, mayBypassCache) {
		return model.Unknown
	}
	return model.Yes
}

// Managers returns those that a request's client may come from.
func (c *Call) Managers() []*model.Manager { return c.m.managersOf(c.Client()) }

// Subresource returns the one that a request is for, or "". It reports false if that is not known.
func (c *Call) Subresource() (string, bool) {
	switch client, last := c.Arg(c.Library.Client), c.Arg(max(len(c.Args)-1, 0)); {
	case client.Is(value.OtherSubresource):
		return client.Text, client.Text != ""
	case c.Library.Status:
		return kube.StatusSubresource, true
	case c.Library.Op == knowledge.PatchByName && last != value.ZeroConstant && len(last.Fields) == 0 && !last.Is(value.Open):
		return last.Text, last.IsConstantText()
	}
	return c.Library.Subresource, true
}

func (m *machine) managersOf(client *value.Value) []*model.Manager {
	var managers []*model.Manager
	for managed := range value.MarksOf[*Managed](client) {
		managers = append(managers, managed.Manager)
	}
	if managers == nil {
		return m.Links.Managers // it is the client of any of them
	}
	return managers
}

// Rereads returns the subresource by which the helper package reads the call's object past the cache
// after a Conflict: the status, or "" for the object itself. It reports false for any other call.
func (c *Call) Rereads() (subresource string, ok bool) {
	client := c.Arg(c.Library.Client)
	switch {
	case c.Library.Op == knowledge.Replay && c.Arg(c.Library.Client+1) == value.ZeroConstant, c.Library.Op == knowledge.Get && client.Is(value.StatusReading):
		return kube.StatusSubresource, true
	case c.Library.Op == knowledge.Replay, c.Library.Op == knowledge.Get && client.Is(value.Rereading):
		return "", true
	}
	return "", false
}

// HandsOverRights reports whether a call gives another module's function a manager, or a client or a config of the operator's own.
func (c *Call) HandsOverRights() bool {
	pkg := program.PackageOf(c.Func)
	return pkg != "" && !kube.IsKubernetes(pkg) && slices.ContainsFunc(c.Args, func(arg *value.Value) bool {
		return arg.Is(value.OwnIdentity) || value.HasMark[*Managed](arg)
	})
}

// HandOver describes such a call.
func (c *Call) HandOver() model.Doubt {
	name := c.Func[strings.LastIndex(c.Func, "/")+1:]
	return model.Doubt{Site: c.Site(), Cause: "it gives the operator's rights to " + name + ", which is not followed"}
}

// ChangesIdentity reports whether a config has been given another server or another user.
func (at Point) ChangesIdentity(config *value.Value) bool { return at.m.changesIdentity(config) }
