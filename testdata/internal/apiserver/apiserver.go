// Package apiserver starts a local API server that has the Widget's CRD, for the tests that run reconcilers.
package apiserver

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	widgetv1 "example.com/operator/api/v1"
)

//go:embed widgets.yaml
var widgets []byte

// Server is one, with its administrator's client.
type Server struct {
	client.Client
	Env *envtest.Environment
}

// Start runs one until the test ends, with some further flags.
func Start(t *testing.T, flags map[string]string) *Server {
	t.Helper()
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Fatal("This test needs a real API server: set KUBEBUILDER_ASSETS to a directory that holds kube-apiserver and etcd.")
	}
	ctrl.SetLogger(logr.Discard())
	definition := &apiextensionsv1.CustomResourceDefinition{}
	Must(t, yaml.Unmarshal(widgets, definition))
	s := &Server{Env: &envtest.Environment{
		UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute, ControlPlaneStopTimeout: time.Minute,
		CRDInstallOptions: envtest.CRDInstallOptions{CRDs: []*apiextensionsv1.CustomResourceDefinition{definition}, MaxTime: time.Minute},
	}}
	arguments := s.Env.ControlPlane.GetAPIServer().Configure().
		Set("bind-address", "127.0.0.1").
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none")
	for name, value := range flags {
		arguments.Set(name, value)
	}
	t.Cleanup(func() { Must(t, s.Env.Stop()) })
	config, err := s.Env.Start()
	Must(t, err)
	Must(t, widgetv1.AddToScheme(scheme.Scheme))
	s.Client, err = client.New(config, client.Options{})
	Must(t, err)
	return s
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually reports whether something comes true. No test that passes depends on how long it waits.
func Eventually(isTrue func() bool) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if isTrue() {
			return true
		}
	}
	return false
}

// Linter returns the binary that RECONCILELINT names, or else builds one. It is for a test one folder below the module.
func Linter(t *testing.T) string {
	t.Helper()
	if ready := os.Getenv("RECONCILELINT"); ready != "" {
		path, err := filepath.Abs(ready)
		Must(t, err)
		return path
	}
	path := filepath.Join(t.TempDir(), "reconcilelint")
	Run(t, "go", "-C", "../..", "build", "-o", path, "./cmd/reconcilelint")
	return path
}

// Run returns what a command prints. It has to succeed.
func Run(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	Must(t, err)
	return out
}
