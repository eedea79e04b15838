package knowledge

import (
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var update = flag.Bool("update", false, "rewrite inventory.golden")

func TestTablesAgainstTheLibraries(t *testing.T) {
	newest := loadRelease(t, filepath.Join(testdata, "frameworks"), "go.mod")
	oldest := loadRelease(t, testdata, "oldest.mod")
	t.Run("each row resolves", func(t *testing.T) { checkRows(t, newest) })
	t.Run("each type resolves", func(t *testing.T) { checkTypeNames(t, newest) })
	t.Run("inventory", func(t *testing.T) { checkInventory(t, oldest, newest) })
}

// checkRows fails for a name that decides no call in any of its row's packages, and for a package in which no row decides one.
func checkRows(t *testing.T, newest release) {
	type nameInRow struct {
		*row
		name string
	}
	usedNames, usedPackages := map[nameInRow]bool{}, map[string]bool{}
	for _, m := range newest.members {
		if e := m.entry(); e != nil {
			usedNames[nameInRow{e.row, e.name}], usedPackages[e.pkg] = true, true
		}
	}
	paths := slices.Collect(maps.Keys(newest.packages))
	isMissing := func(e entry) bool {
		return e.pkg != "" && !slices.ContainsFunc(paths, func(path string) bool { return kube.Within(path, e.pkg) })
	}
	for _, rows := range tables {
		for i := range rows {
			entries := rows[i].entries()
			// The lists of conventional names are for any package, and need not all occur in one.
			isCheckable := !slices.ContainsFunc(entries, isMissing) && rows[i].members != queries
			for _, e := range entries {
				if isCheckable && !usedNames[nameInRow{e.row, strings.TrimSuffix(e.name, "*")}] {
					t.Errorf("%s of %v (%s) matches nothing", e.name, e.in, e.call.Op)
				}
				if !usedPackages[e.pkg] && (!isMissing(e) || kube.IsKubernetes(e.pkg)) {
					t.Errorf("nothing matches in %s", e.pkg)
				}
			}
		}
	}
}

// checkTypeNames fails for a name that has become an alias, since a type then goes by the other name.
func checkTypeNames(t *testing.T, newest release) {
	for _, name := range []string{
		kube.OptimisticLock, kube.DryRunAll, kube.WholeMerge, kube.NoDeepCopy, kube.RuntimeObject, kube.Deployment,
		kube.ReconcilePackage + ".Result", kube.ReconcilePackage + ".Request", kube.ReconcilePackage + ".TypedFunc",
		kube.InformerPackage + ".IndexFunc", kube.InformerPackage + ".ObjectName", kube.InformerPackage + ".ResourceEventHandlerFuncs",
		kube.ClientPackage + ".CacheOptions", kube.ErrorsPackage + ".StatusError", kube.RuntimeModule + "/pkg/cache.Cache",
	} {
		dot := strings.LastIndex(name, ".")
		object := newest.packages[name[:dot]].Scope().Lookup(name[dot+1:])
		if _, isType := object.(*types.TypeName); object == nil || isType && kube.TypeName(object.Type()) != name {
			t.Errorf("%s is gone, or is an alias", name)
		}
	}
}

// checkInventory lists what the tables say of all that handles an object, an error or a callback.
// After an upgrade of the libraries, its diff is the list of what has to be looked at.
func checkInventory(t *testing.T, oldest, newest release) {
	before, now := inventoryOf(oldest), inventoryOf(newest)
	names := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(now)))
	var text strings.Builder
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		switch {
		case before[name] == "":
			fmt.Fprintf(&text, "%s %s (new)\n", name, now[name])
		case now[name] == "":
			fmt.Fprintf(&text, "%s %s (removed)\n", name, before[name])
		case now[name] != before[name]:
			t.Errorf("%s is %s in the oldest release, and %s in the newest", name, before[name], now[name])
		default:
			fmt.Fprintf(&text, "%s %s\n", name, now[name])
		}
	}
	const golden = "inventory.golden"
	if *update {
		if err := os.WriteFile(golden, []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(golden); err != nil || string(stored) != text.String() {
		t.Errorf("%s is stale (%v); run go test ./internal/knowledge -update\n%s", golden, err, udiff.Unified("stored", "now", string(stored), text.String()))
	}
}

// inventoryOf returns the operation of each member that matters, under the name of the type that declares it.
func inventoryOf(r release) map[string]string {
	operations := map[string]string{}
	for _, m := range r.members {
		path, sig := m.object.Pkg().Path(), m.object.Type().Underlying().(*types.Signature)
		isOfBase := kube.Within(path, kube.RuntimeModule, kube.ClientGoModule, kube.Machinery) && matters(sig, handled) && !strings.HasSuffix(path, "/core/v1")
		isOfStandard := slices.Contains([]string{"sync", "slices", "maps", "sort", "context", "time", "iter"}, path) && matters(sig, isFunction)
		if isPromoted := sig.Recv() != nil && !strings.HasPrefix(m.name, kube.TypeName(sig.Recv().Type())+"."); isPromoted || !isOfBase && !isOfStandard {
			continue
		}
		operations[m.name] = "unknown"
		if e := m.entry(); e != nil && e.call.Op != Unknown {
			operations[m.name] = string(e.call.Op)
		}
	}
	return operations
}

func handled(t types.Type) bool { return kube.IsObject(t) || kube.IsError(t) || isFunction(t) }

// matters reports whether a function is given such a value, or hands out an object.
func matters(sig *types.Signature, isTracked func(types.Type) bool) bool {
	for param := range sig.Params().Variables() {
		if isTracked(param.Type()) {
			return true
		}
	}
	return sig.Results().Len() > 0 && kube.IsObject(sig.Results().At(0).Type()) && sig.Params().Len() > 0
}
