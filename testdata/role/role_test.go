// Package role runs the example operator on a real API server, under the role that reconcilelint rbac prints.
//
// It builds the linter from this repository, unless RECONCILELINT names a binary.
// The go command cannot see that this depends on the linter, so pass -count=1.
package role

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

// background serves the clean-ups, which run after a test's own context has ended.
var background = context.Background()

func TestLeastRole(t *testing.T) {
	operator := filepath.Join(t.TempDir(), "operator")
	run(t, "go", "build", "-o", operator, "../cmd")
	var role rbacv1.ClusterRole
	must(t, yaml.UnmarshalStrict(run(t, linter(t), "rbac", "-C", "..", "-format", "yaml", "./cmd", "./example"), &role))
	var rights []rbacv1.PolicyRule
	for _, rule := range role.Rules {
		for _, verb := range rule.Verbs {
			rights = append(rights, rbacv1.PolicyRule{APIGroups: rule.APIGroups, Resources: rule.Resources, Verbs: []string{verb}})
		}
	}
	c := newCluster(t)

	t.Run("is enough", func(t *testing.T) {
		isDone := c.addWork(t)
		log := start(t, operator, c.userWith(t, role.Rules))
		if !eventually(isDone) || strings.Contains(log(), "forbidden") {
			t.Errorf("the operator did not finish, or was refused something:\n%s", log())
		}
	})
	for i, right := range rights {
		t.Run("needs "+right.Verbs[0]+" "+right.Resources[0], func(t *testing.T) {
			c.addWork(t)
			log := start(t, operator, c.userWith(t, slices.Delete(slices.Clone(rights), i, i+1)))
			refusal := fmt.Sprintf("cannot %s resource %q", right.Verbs[0], right.Resources[0])
			if !eventually(func() bool { return strings.Contains(log(), refusal) }) {
				t.Errorf("the operator was not refused that:\n%s", log())
			}
		})
	}
}

// linter returns the path of the binary under test.
func linter(t *testing.T) string {
	t.Helper()
	if ready := os.Getenv("RECONCILELINT"); ready != "" {
		path, err := filepath.Abs(ready)
		must(t, err)
		return path
	}
	path := filepath.Join(t.TempDir(), "reconcilelint")
	run(t, "go", "-C", "../..", "build", "-o", path, "./cmd/reconcilelint")
	return path
}

func run(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	must(t, err)
	return out
}

// start runs the operator until the test ends, and returns a way to read its log.
func start(t *testing.T, operator, kubeconfig string) (log func() string) {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	cmd := exec.CommandContext(t.Context(), operator)
	cmd.Env, cmd.Stderr = []string{"KUBECONFIG=" + kubeconfig}, file
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // it is killed
		must(t, file.Close())
	})
	return func() string {
		text, err := os.ReadFile(file.Name())
		must(t, err)
		return strings.ReplaceAll(string(text), `\"`, `"`)
	}
}

// addWork makes a Widget whose Deployment is out of date, and returns a test of whether both are reconciled.
func (c *cluster) addWork(t *testing.T) (isDone func() bool) {
	t.Helper()
	labels := map[string]string{"app": "widget"}
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app"}}}}
	name := metav1.ObjectMeta{Namespace: "default", Name: "widget"}
	deployment := &appsv1.Deployment{ObjectMeta: name, Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: template}}
	c.create(t, deployment)
	template.Annotations = map[string]string{"version": "2"}
	widget := &widgetv1.Widget{ObjectMeta: name, Spec: widgetv1.WidgetSpec{Template: template}}
	c.create(t, widget)
	t.Cleanup(func() {
		must(t, c.Patch(background, widget, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))))
	})
	return func() bool {
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(widget), widget))
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(widget), deployment))
		return widget.Status.Phase == "Ready" && deployment.Spec.Template.Annotations["version"] == "2"
	}
}
