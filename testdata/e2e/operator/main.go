// Operator runs one deliberately buggy reconciler, for the end-to-end tests to
// fix, build and watch. It prints one word a line for each thing that happens.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr/funcr"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

type options struct {
	scenario, namespace, group string
	lag                        time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.scenario, "scenario", "", "the reconciler to run")
	flag.StringVar(&o.namespace, "namespace", "", "the namespace to watch")
	flag.StringVar(&o.group, "group", "", "the API group of Widgets")
	flag.DurationVar(&o.lag, "lag", 0, "how far the cache is behind")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	ctrl.SetLogger(funcr.New(func(_, line string) {
		if strings.Contains(line, "Reconciler error") {
			fmt.Println("error")
		} else if strings.Contains(line, "Warning: Reconciler returned both") {
			fmt.Println("ignored-result")
		}
	}, funcr.Options{}))
	// Only the file that the test names, never a cluster of the user's.
	config, err := clientcmd.BuildConfigFromFlags("", flag.Arg(0))
	if err != nil {
		return err
	}
	config.QPS = -1
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return &transport{next: next, lag: o.lag} })
	version := schema.GroupVersion{Group: o.group, Version: "v1"}
	scheme.Scheme.AddKnownTypes(version, &widgetv1.Widget{}, &widgetv1.WidgetList{})
	metav1.AddToGroupVersion(scheme.Scheme, version)
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Metrics: metricsserver.Options{BindAddress: "0"},
		Cache:   ctrlcache.Options{DefaultNamespaces: map[string]ctrlcache.Config{o.namespace: {}}},
	})
	if err != nil {
		return err
	}
	ctx := ctrl.SetupSignalHandler()
	c, kube := mgr.GetClient(), kubernetes.NewForConfigOrDie(config)
	factory := informers.NewSharedInformerFactoryWithOptions(kube, 0, informers.WithNamespace(o.namespace))
	settings := factory.Core().V1().ConfigMaps().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	chosen := map[string]reconcile.Reconciler{
		"status": &status{c}, "plainstatus": &plainStatus{c}, "progress": &progress{c}, "dropped": &dropped{c},
		"self": &twoCopies{c}, "noreread": &noReread{c}, "template": &template{c},
		"everypass": &everyPass{c}, "duplicate": &duplicate{c}, "deleting": &deleting{c},
		"lostchange": &lostChange{c}, "emptypatch": &emptyPatch{c}, "mutateoutside": &mutateOutside{c},
		"cachemutation": &cacheMutation{kube, settings}, "maporder": &mapOrder{c},
		"resulterror": &resultError{}, "ownmetadata": &ownMetadata{c},
	}[o.scenario]
	counted := reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		defer fmt.Println("pass")
		return chosen.Reconcile(ctx, req)
	})
	owned := handler.EnqueueRequestForObject{} // a Deployment has its Widget's name
	if err := ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Watches(&appsv1.Deployment{}, &owned).Complete(counted); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

// again keeps passes coming while the cache is behind.
var again = ctrl.Result{RequeueAfter: 100 * time.Millisecond}
