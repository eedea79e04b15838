package link

import (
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

func (l *linker) observeManager(e *flow.Called) {
	switch e.Library.Op {
	case knowledge.NewManager:
		give(e, &flow.Managed{Manager: l.newManager(e)})
	case knowledge.IndexField:
		for _, typeName := range e.Object().PossibleTypes() {
			field := e.Arg(e.Library.Key).ConstantText()
			index := &model.Index{Site: e.Site(), Manager: managerOf(e.Arg(0)), Type: typeName, Field: field}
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
	for _, fn := range l.program.Funcs {
		if fn.Effects&ir.MakesManager == 0 || fn.IsUnused() {
			continue
		}
		isOwn := func(m *model.Manager) bool { return m.Site.Func == fn.Name && m.Site.File == fn.File && !m.IsForeign }
		if !slices.ContainsFunc(l.Managers, isOwn) {
			l.withForeignManager = append(l.withForeignManager, fn.Package)
		}
	}
}

// MayHaveForeignManager reports whether a binary with a package may run a manager for another cluster.
func (r *Result) MayHaveForeignManager(pkg string) bool {
	return slices.ContainsFunc(r.withForeignManager, func(maker string) bool { return r.program.LinksTogether(pkg, maker) })
}
