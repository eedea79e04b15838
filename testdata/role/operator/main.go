// Command operator needs rights that no call of its own shows: for the metrics filter, for its election,
// for the helper that the fix of its retry brings in, and for the role that it makes.
package main

import (
	"context"
	"log"
	"os"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	widgetv1 "example.com/operator/api/v1"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if err := widgetv1.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:        metricsserver.Options{BindAddress: os.Getenv("METRICS"), FilterProvider: filters.WithAuthenticationAndAuthorization},
		LeaderElection: true, LeaderElectionNamespace: "default", LeaderElectionID: os.Getenv("LEASE"), RetryPeriod: new(100 * time.Millisecond),
	})
	if err != nil {
		return err
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(&reconciler{mgr.GetClient()}); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}

type reconciler struct{ client.Client }

// Reconcile gives a Widget its role, and marks it as ready.
func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	role := &rbacv1.Role{
		ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name},
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}}},
	}
	if err := r.Create(ctx, role); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		widget := &widgetv1.Widget{}
		if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
			return err
		}
		if err := r.touch(ctx, req); err != nil {
			return err
		}
		widget.Status.Phase = "Ready"
		return r.Status().Update(ctx, widget)
	})
	return ctrl.Result{}, client.IgnoreNotFound(err)
}

// touch stands for another writer. It changes a Widget once, so that the first attempt meets a Conflict.
func (r *reconciler) touch(ctx context.Context, req ctrl.Request) error {
	named := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return r.Patch(ctx, named, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"labels": {"touched": "yes"}}}`)))
}
