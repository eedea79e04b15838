// Package server_test asks a real API server about each claim in the linter's table of built-in kinds.
package server_test

import (
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// The clients of the one server that all tests share.
var (
	objects   dynamic.Interface
	resources discovery.DiscoveryInterface
)

func TestMain(m *testing.M) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		fmt.Fprintln(os.Stderr, "These tests need a real API server: set KUBEBUILDER_ASSETS to a directory that holds kube-apiserver and etcd.")
		os.Exit(1)
	}
	ctrl.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())

	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	env.ControlPlane.GetAPIServer().Configure().
		Set("bind-address", "127.0.0.1").
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("service-cluster-ip-range", "10.0.0.0/24")
	config, err := env.Start()
	if err != nil {
		fmt.Fprintln(os.Stderr, "starting the server in KUBEBUILDER_ASSETS:", errors.Join(err, env.Stop()))
		os.Exit(1)
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	objects, resources = dynamic.NewForConfigOrDie(config), discovery.NewDiscoveryClientForConfigOrDie(config)

	code := m.Run()
	if err := env.Stop(); err != nil {
		fmt.Fprintln(os.Stderr, "stopping the server:", err)
		code = 1
	}
	os.Exit(code)
}
