package races_test

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	widgetv1 "example.com/operator/api/v1"
)

// program is what most operators' binaries, and so their field managers, are called.
const program = "manager"

var (
	scheme = runtime.NewScheme()

	// ordinary keeps its history for the whole run. forgetful compacts it every second.
	ordinary  = newServer("5m")
	forgetful = newServer("1s")
)

func TestMain(m *testing.M) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		fmt.Fprintln(os.Stderr, "These tests need a real API server: set KUBEBUILDER_ASSETS to a directory that holds kube-apiserver and etcd.")
		os.Exit(1)
	}
	os.Args[0] = program
	ctrl.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(widgetv1.AddToScheme(scheme))

	code := m.Run()
	if err := errors.Join(garbage.stop(), ordinary.stop(), forgetful.stop()); err != nil {
		fmt.Fprintln(os.Stderr, "stopping the servers:", err)
		code = 1
	}
	os.Exit(code)
}

// server is a local kube-apiserver and etcd, started by the first test that needs it.
type server struct {
	env    *envtest.Environment
	config func() (*rest.Config, error)
}

func newServer(compaction string) *server {
	s := &server{}
	s.config = sync.OnceValues(func() (*rest.Config, error) {
		env := &envtest.Environment{
			UseExistingCluster:       new(false),
			ControlPlaneStartTimeout: 2 * time.Minute,
			ControlPlaneStopTimeout:  time.Minute,
			CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: time.Minute},
			CRDs:                     []*apiextensionsv1.CustomResourceDefinition{widgetDefinition()},
		}
		env.ControlPlane.GetAPIServer().Configure().
			Set("bind-address", "127.0.0.1").
			Set("advertise-address", "127.0.0.1").
			Set("endpoint-reconciler-type", "none").
			Set("etcd-compaction-interval", compaction)
		config, err := env.Start()
		if err != nil {
			return nil, errors.Join(fmt.Errorf("starting the server in KUBEBUILDER_ASSETS: %w", err), env.Stop())
		}
		s.env, config.QPS = env, -1
		return config, nil
	})
	return s
}

func (s *server) stop() error {
	if s.env == nil {
		return nil
	}
	return s.env.Stop()
}

func widgetDefinition() *apiextensionsv1.CustomResourceDefinition {
	return &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "widgets.example.com"},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: "example.com",
			Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Plural: "widgets", Kind: "Widget"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{
					OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
				},
				Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			}},
		},
	}
}
