// Package settling shows, on a real API server, the symptom of each kind of finding of the rules
// for an operator that never settles, hangs or panics, and that the symptom ends with the cure.
//
// It builds the linter from this repository, unless RECONCILELINT names a binary, so pass -count=1.
package settling

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/internal/apiserver"
	"example.com/operator/settling/broken"
	"example.com/operator/settling/cured"
)

var must = apiserver.Must

type pass[R broken.Reconciler | cured.Reconciler] = func(*R, context.Context, reconcile.Request) (reconcile.Result, error)

// kind is one of finding, with the two reconcilers and a test for its symptom.
type kind struct {
	broken pass[broken.Reconciler]
	cured  pass[cured.Reconciler]
	shows  func(*world) bool
}

type (
	b = broken.Reconciler
	c = cured.Reconciler
)

var kinds = map[string]kind{
	"restless/template":      {(*b).Template, (*c).Template, (*world).keepsChanging},
	"restless/secret":        {(*b).Secret, (*c).Secret, (*world).keepsChanging},
	"restless/grows":         {(*b).Grows, (*c).Grows, (*world).keepsChanging},
	"restless/counter":       {(*b).Counter, (*c).Counter, (*world).keepsChanging},
	"restless/flip":          {(*b).Flip, (*c).Flip, (*world).keepsChanging},
	"restless/clock":         {(*b).Clock, (*c).Clock, (*world).changesAfterASecond},
	"neverequal/stalls":      {(*b).Stalls, (*c).Stalls, (*world).isNeverReady},
	"neverequal/rewrites":    {(*b).Rewrites, (*c).Rewrites, (*world).keepsWriting},
	"replicafight":           {(*b).Fight, (*c).Fight, (*world).scalesBack},
	"refusedwrite/noversion": {(*b).NoVersion, (*c).NoVersion, failsWith("must be specified for an update")},
	"refusedwrite/version":   {(*b).Version, (*c).Version, failsWith("resourceVersion should not be set")},
	"refusedwrite/immutable": {(*b).Immutable, (*c).Immutable, failsWith("field is immutable")},
	"notfound/nil":           {(*b).Nil, (*c).Nil, (*world).panicsOnceGone},
	"notfound/empty":         {(*b).Empty, (*c).Empty, failsWith("resource name may not be empty")},
	"finalizerleft/unsaved":  {(*b).Unsaved, (*c).Unsaved, (*world).hangs},
	"finalizerleft/cleanup":  {(*b).Cleanup, (*c).Cleanup, (*world).hangs},
	"finalizerleft/misnamed": {(*b).Misnamed, (*c).Misnamed, (*world).hangs},
}

var deadWatches = []string{"deadwatch/deletion", "deadwatch/never", "deadwatch/partial"}

func TestSymptoms(t *testing.T) {
	server := apiserver.Start(t, nil)
	for name, k := range kinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if !k.shows(newWorld(t, server, func(ctx context.Context, cl client.Client, req reconcile.Request) (reconcile.Result, error) {
				return k.broken(&b{Client: cl}, ctx, req)
			})) {
				t.Error("the bug does not show its symptom")
			}
			if k.shows(newWorld(t, server, func(ctx context.Context, cl client.Client, req reconcile.Request) (reconcile.Result, error) {
				return k.cured(&c{Client: cl}, ctx, req)
			})) {
				t.Error("the cured code still has the symptom")
			}
		})
	}
	t.Run("deadwatch", func(t *testing.T) { testWatches(t, server) })
}

// TestFindings ties those symptoms to the rules. The packages get a module of their own, since one kind needs all of it.
func TestFindings(t *testing.T) {
	linter := apiserver.Linter(t)
	for name, want := range map[string][]string{"broken": slices.Concat(slices.Collect(maps.Keys(kinds)), deadWatches), "cured": nil} {
		dir := t.TempDir()
		must(t, os.CopyFS(filepath.Join(dir, name), os.DirFS(name)))
		must(t, os.CopyFS(filepath.Join(dir, "api"), os.DirFS("../api")))
		for _, file := range []string{"go.mod", "go.sum"} {
			text, err := os.ReadFile("../" + file)
			must(t, err)
			must(t, os.WriteFile(filepath.Join(dir, file), text, 0o600))
		}
		out, _ := exec.CommandContext(t.Context(), linter, "-C", dir, "-format", "json", "./...").Output() // findings fail it
		var report struct{ Findings []struct{ Rule, Kind string } }
		must(t, json.Unmarshal(out, &report))
		var got []string
		for _, finding := range report.Findings {
			got = append(got, strings.TrimSuffix(finding.Rule+"/"+finding.Kind, "/"))
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}
