// Package role fixes an operator, and runs it on a real API server under the role that reconcilelint rbac prints.
//
// It builds the linter from this repository, unless RECONCILELINT names a binary.
// The go command cannot see that this depends on the linter, so pass -count=1.
package role

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/internal/apiserver"
)

func TestLeastRole(t *testing.T) {
	operator, role := fixedOperator(t)
	var rights []rbacv1.PolicyRule
	var resources []string
	for _, rule := range role.Rules {
		resources = append(resources, rule.Resources...)
		for _, verb := range rule.Verbs {
			rights = append(rights, rbacv1.PolicyRule{APIGroups: rule.APIGroups, Resources: rule.Resources, Verbs: []string{verb}})
		}
	}
	t.Log("the role is for", resources)
	c := newCluster(t)

	t.Run("is enough", func(t *testing.T) {
		isDone := c.start(t, operator, "whole", role.Rules)
		if !apiserver.Eventually(isDone) || len(c.refusals(t, "whole")) > 0 {
			t.Errorf("the operator did not finish, or was refused something: %q", c.refusals(t, "whole"))
		}
	})
	for i, right := range rights {
		t.Run("needs "+right.Verbs[0]+" "+right.Resources[0], func(t *testing.T) {
			user := fmt.Sprint("without-", i)
			isDone := c.start(t, operator, user, slices.Delete(slices.Clone(rights), i, i+1))
			namesRight := func(message string) bool {
				return strings.Contains(message, right.Verbs[0]) && strings.Contains(message, `"`+right.Resources[0]+`"`)
			}
			if !apiserver.Eventually(func() bool {
				isDone() // it asks for the metrics
				return slices.ContainsFunc(c.refusals(t, user), namesRight)
			}) {
				t.Errorf("the operator was not refused that: %q", c.refusals(t, user))
			}
		})
	}
}

// fixedOperator returns the binary of the fixed operator, and its least role.
func fixedOperator(t *testing.T) (binary string, role rbacv1.ClusterRole) {
	dir, linter := t.TempDir(), apiserver.Linter(t)
	api, err := filepath.Abs("..")
	must(t, err)
	must(t, os.CopyFS(dir, os.DirFS("operator")))
	apiserver.Run(t, "go", "-C", dir, "mod", "edit", "-replace", "example.com/operator="+api)
	apiserver.Run(t, linter, "-C", dir, "-fix", "-unsafe-fixes", "./...")
	source, err := os.ReadFile(filepath.Join(dir, "main.go"))
	must(t, err)
	if !strings.Contains(string(source), ".Rereader(") {
		t.Fatalf("the retry was not fixed:\n%s", source)
	}
	binary = filepath.Join(dir, "operator")
	apiserver.Run(t, "go", "-C", dir, "build", "-o", binary, ".")
	must(t, yaml.UnmarshalStrict(apiserver.Run(t, linter, "rbac", "-C", dir, "-format", "yaml", "./..."), &role))
	return binary, role
}

// start runs the operator as a new user until the test ends. It returns a test of whether that serves its metrics, and has reconciled a new Widget.
func (c *cluster) start(t *testing.T, operator, user string, rules []rbacv1.PolicyRule) (isDone func() bool) {
	t.Helper()
	widget := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: user}}
	c.create(t, widget)
	spare, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, spare.Close())

	cmd := exec.CommandContext(t.Context(), operator)
	cmd.Env = []string{"KUBECONFIG=" + c.userWith(t, user, rules), "LEASE=" + user, "METRICS=" + spare.Addr().String()}
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed
	return func() bool {
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(widget), widget))
		return c.readsMetrics(t, spare.Addr().String()) && widget.Status.Phase == "Ready"
	}
}

func (c *cluster) readsMetrics(t *testing.T, address string) bool {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/metrics", http.NoBody)
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false // it does not listen yet
	}
	must(t, response.Body.Close())
	return response.StatusCode == http.StatusOK
}
