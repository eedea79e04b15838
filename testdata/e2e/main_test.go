// Package e2e runs the fixes and the helpers against a real kube-apiserver and etcd.
package e2e

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// Widgets of the first group have a status subresource; those of the second do not.
const withStatus, withoutStatus = "example.com", "plain.example.com"

var (
	server     *rest.Config
	kubeconfig string
	// The operator as written, after -fix, and after -fix with "conflicts: requeue".
	unfixed, fixed, requeueing string
)

func TestMain(m *testing.M) {
	code, err := run(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func run(m *testing.M) (code int, err error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return 0, errors.New("set KUBEBUILDER_ASSETS to a folder with kube-apiserver and etcd; see docs/contributing.md")
	}
	ctrl.SetLogger(logr.Discard())
	work, err := os.MkdirTemp("", "reconcilelint-e2e-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	if err := buildOperators(work); err != nil {
		return 0, err
	}
	environment := &envtest.Environment{
		UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute,
		CRDs: []*apiextensionsv1.CustomResourceDefinition{widgetCRD(withStatus), widgetCRD(withoutStatus)},
	}
	environment.ControlPlane.GetAPIServer().Configure().
		Set("bind-address", "127.0.0.1").Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	if server, err = environment.Start(); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, environment.Stop()) }()
	kubeconfig = filepath.Join(work, "kubeconfig")
	if err := os.WriteFile(kubeconfig, environment.KubeConfig, 0o600); err != nil {
		return 0, err
	}
	return m.Run(), nil
}

func command(dir, name string, args ...string) error {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %v: %w\n%s", name, args, err, out)
	}
	return nil
}

// buildOperators fixes copies of the operator in modules without the helper package.
func buildOperators(work string) error {
	linter := filepath.Join(work, "reconcilelint")
	// A binary's name is its field manager's. This is the usual one, and the hardest for the helpers.
	unfixed, fixed, requeueing = filepath.Join(work, "unfixed/manager"), filepath.Join(work, "retry/manager"), filepath.Join(work, "requeue/manager")
	err := errors.Join(command("../..", "go", "build", "-o", linter, "./cmd/reconcilelint"), command(".", "go", "build", "-o", unfixed, "./operator"))
	for _, binary := range []string{fixed, requeueing} {
		dir := filepath.Dir(binary)
		err = errors.Join(err,
			os.CopyFS(filepath.Join(dir, "operator"), os.DirFS("operator")),
			os.CopyFS(filepath.Join(dir, "api"), os.DirFS("../api")),
			command("..", "cp", "go.mod", "go.sum", dir),
			os.WriteFile(filepath.Join(dir, ".reconcilelint.yaml"), []byte("conflicts: "+filepath.Base(dir)), 0o600),
			command(dir, linter, "-fix", "-fail-on=note"),
			command(dir, "go", "build", "-o", binary, "./operator"),
		)
	}
	return err
}

func widgetCRD(group string) *apiextensionsv1.CustomResourceDefinition {
	version := apiextensionsv1.CustomResourceDefinitionVersion{
		Name: "v1", Served: true, Storage: true,
		Schema: &apiextensionsv1.CustomResourceValidation{
			OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
		},
	}
	if group == withStatus {
		version.Subresources = &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}}
	}
	return &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "widgets." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group, Scope: apiextensionsv1.NamespaceScoped,
			Names:    apiextensionsv1.CustomResourceDefinitionNames{Plural: "widgets", Kind: "Widget"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
		},
	}
}
