package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// configMark is on a rest.Config. isOfKubeconfig is set if it is read from one that the code names.
type configMark struct {
	value.TimelessMarker
	isOfKubeconfig bool
}

var isElectionFlag = regexp.MustCompile(`^(enable-)?leader-?elect(ion)?(-enabled?)?$`).MatchString

// observeOption looks at a call that may load a config, or declare the flag for leader election.
func (l *linker) observeOption(e *flow.Called) {
	pkg, name := program.PackageOf(e.Func), kube.ShortName(e.Func)
	if isOfKubeconfig := pkg == kube.ClientGoModule+"/tools/clientcmd"; isOfKubeconfig || e.Library.Op == knowledge.LoadConfig {
		give(e, &configMark{isOfKubeconfig: isOfKubeconfig})
	}
	i := slices.IndexFunc(e.Args, func(arg *value.Value) bool { return isElectionFlag(arg.ConstantText()) })
	if strings.HasSuffix(pkg, "flag") && (name == "Bool" || name == "BoolVar") && i >= 0 {
		l.electsByDefault[e.Root().ID] = e.Arg(i+1).Truth == value.NonZero
	}
}

func (l *linker) observeManager(e *flow.Called) {
	l.observeOption(e)
	switch e.Library.Op {
	case knowledge.NewManager:
		give(e, &flow.Managed{Manager: l.newManager(e)})
	case knowledge.IndexField:
		for _, typeName := range e.Object().PossibleTypes() {
			field := e.Arg(e.Library.Key).ConstantText()
			index := &model.Index{Site: e.Site(), Manager: managerOf(e.Arg(0)), Type: typeName, Field: field, Conditions: countConditions(e.Point)}
			// Each call of such a method is an IndexField in its own right.
			index.IsForwarded = field == "" && strings.HasSuffix(e.Root().ID, ").IndexField")
			l.Indexes = append(l.Indexes, index)
		}
	case knowledge.Unknown:
		if e.HandsOverRights() && l.program.Own(e.Func) == nil {
			l.HandOvers = append(l.HandOvers, e.HandOver())
		}
		for _, arg := range e.Args {
			if manager, pkg := managerOf(arg), program.PackageOf(e.Func); manager != nil && pkg != "" && !slices.Contains(manager.HandedTo, pkg) {
				manager.HandedTo = append(manager.HandedTo, pkg)
			}
		}
	}
}

func managerOf(v *value.Value) *model.Manager {
	if managed := slices.Collect(value.MarksOf[*flow.Managed](v)); len(managed) == 1 {
		return managed[0].Manager
	}
	return nil
}

func (l *linker) newManager(e *flow.Called) *model.Manager {
	options := e.Object()
	manager := &model.Manager{Site: e.Site(), Scheme: l.schemeOf(options.Child("Scheme")), Elects: elects(options)}
	// The second option is from before controller-runtime 0.15.
	manager.IsDry = e.PointsToTrue(options.Child("Client").Child(kube.DryRunField)) == model.Yes || options.Child("DryRunClient").Truth == value.NonZero
	if options.Child("Scheme").Truth == value.Zero {
		manager.Scheme = l.globalScheme
	}
	manager.IsForeign = e.ChangesIdentity(e.Arg(0)) && !e.Arg(0).Is(value.OwnIdentity)
	manager.ElectsByDefault = l.electsByDefault[e.Root().ID]
	l.configs[manager] = slices.Collect(value.MarksOf[*configMark](e.Arg(0)))
	readCacheOptions(e.Point, options, manager)
	l.Managers = append(l.Managers, manager)
	return manager
}

func elects(options *value.Value) model.Answer {
	switch wanted, lock := options.Child("LeaderElection").Truth, options.Child("LeaderElectionResourceLock"); {
	case wanted == value.Zero:
		return model.No
	case wanted == value.NonZero && (lock.Truth == value.Zero || lock.ConstantText() == "leases"):
		return model.Yes
	}
	return model.Unknown
}

// findForeignManagers notes the packages that make one for another cluster. A manager that no set-up code
// leads to is started while the operator runs, and that is what such a one is for.
func (l *linker) findForeignManagers() {
	for manager, own := range l.configs {
		hasAnother := func(other *model.Manager) bool {
			isShared := func(config *configMark) bool { return slices.Contains(own, config) }
			return other.Site.Path()[0].Func == manager.Site.Path()[0].Func && len(l.configs[other]) > 0 && !slices.ContainsFunc(l.configs[other], isShared)
		}
		isNamed := len(own) > 0 && !slices.ContainsFunc(own, func(config *configMark) bool { return !config.isOfKubeconfig })
		manager.IsForeign = manager.IsForeign || isNamed && slices.ContainsFunc(l.Managers, hasAnother)
	}
	for _, fn := range l.program.Funcs {
		if fn.Effects&ir.MakesManager == 0 || fn.IsUnused() {
			continue
		}
		isOwn := func(m *model.Manager) bool { return m.Site.Func == fn.Name && m.Site.File == fn.File && !m.IsForeign }
		isForeign := func(m *model.Manager) bool { return m.Site.Func == fn.Name && m.IsForeign }
		if !slices.ContainsFunc(l.Managers, isOwn) || slices.ContainsFunc(l.Managers, isForeign) {
			l.withForeignManager = append(l.withForeignManager, fn.Package)
		}
	}
}

// MayHaveForeignManager reports whether a binary with a package may run a manager for another cluster.
func (r *Result) MayHaveForeignManager(pkg string) bool {
	return slices.ContainsFunc(r.withForeignManager, func(maker string) bool { return r.program.LinksTogether(pkg, maker) })
}
