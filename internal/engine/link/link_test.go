package link_test

import (
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/cli/why"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

const controller = `package generated

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	widgetv1 "example.com/operator/api/v1"
)

type Store interface{ Save(name string) error }

type Reconciler struct {
	Cached client.Client
	Direct client.Reader
	Store  Store
}

func (r *Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }

func (r *Reconciler) SetUp(mgr ctrl.Manager) error {
	_ = mgr.GetFieldIndexer().IndexField(context.TODO(), &appsv1.Deployment{}, "owner", nil)
	return ctrl.NewControllerManagedBy(mgr).
		For(&widgetv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Owns(&appsv1.Deployment{}).
		Complete(r)
}
`

const main = `package main

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/generated"
)

var scheme = runtime.NewScheme()

func init() { _ = appsv1.AddToScheme(scheme) }

type disk struct{}

func (disk) Save(string) error { return nil }

func main() {
	options := ctrl.Options{Scheme: scheme}
	options.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}
	mgr, _ := ctrl.NewManager(nil, options)
	r := &generated.Reconciler{Cached: mgr.GetClient(), Direct: mgr.GetAPIReader(), Store: disk{}}
	_ = r.SetUp(mgr)
}
`

func TestWhatSetUpCodeDecides(t *testing.T) {
	outcome := snippet.Load(t, map[string]string{"controller.go": controller, "cmd/main.go": main}).Analyze(driver.Options{})
	got := strings.ReplaceAll(strings.Join(why.Links(outcome.Engine.Link), "\n"), snippet.Path, "generated")
	const want = `manager at main.go:24: uncached [k8s.io/api/core/v1.Secret], scheme [k8s.io/api/apps/v1]
controller at controller.go:27: generated.Reconciler, predicates []
	for example.com/operator/api/v1.Widget, predicates [sigs.k8s.io/controller-runtime/pkg/predicate.TypedGenerationChangedPredicate]
	owns k8s.io/api/apps/v1.Deployment, predicates []
index at controller.go:26: k8s.io/api/apps/v1.Deployment by owner
field generated.Reconciler.Cached holds [cached client]
field generated.Reconciler.Direct holds [uncached client]
field generated.Reconciler.Store holds [generated/cmd.disk]`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
