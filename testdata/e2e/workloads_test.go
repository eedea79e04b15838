package e2e

import (
	"fmt"
	"maps"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// deploy starts an operator and waits for the Deployment that it creates.
func (w *world) deploy(binary, scenario string, env map[string]string) *operator {
	w.createWidget("w", env)
	operator := w.start(binary, scenario, 0)
	w.await("the Deployment exists", func() bool { return w.deployment().UID != "" })
	return operator
}

func (w *world) annotateTemplate(manager, key string) {
	w.patch(w.deployment(), manager, `{"spec":{"template":{"metadata":{"annotations":{"`+key+`":"yes"}}}}}`)
}

// writesAgainst counts an operator's writes while another controller keeps restoring its key.
func (w *world) writesAgainst(operator *operator, restore func()) int {
	restore()
	time.Sleep(window / 4)
	before := operator.count("write")
	for end := time.Now().Add(window); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		restore()
	}
	return operator.count("write") - before
}

var twoKeys = map[string]string{"example.com/kept": "", "prometheus.io/scrape": "true"}

func TestFightWithAnnotator(t *testing.T) {
	// The annotator may be another binary named manager.
	for _, manager := range []string{"annotator", "manager"} {
		t.Run(manager, func(t *testing.T) {
			compare(t, withStatus, fixed, "writes at steady state", func(w *world, binary string) int {
				return w.writesAgainst(w.deploy(binary, "template", twoKeys), func() { w.annotateTemplate(manager, "mesh.example.org/injected") })
			})
		})
	}
}

func TestFightWithDeploymentController(t *testing.T) {
	compare(t, withStatus, fixed, "writes at steady state", func(w *world, binary string) int {
		return w.writesAgainst(w.deploy(binary, "ownmetadata", twoKeys), func() {
			w.patch(w.deployment(), "kube-controller-manager", `{"metadata":{"annotations":{"deployment.kubernetes.io/revision":"1"}}}`)
		})
	})
}

const restartedAt = "kubectl.kubernetes.io/restartedAt"

func TestRolloutRestart(t *testing.T) {
	compare(t, withStatus, fixed, "restarts undone", func(w *world, binary string) int {
		w.deploy(binary, "template", twoKeys)
		w.annotateTemplate("kubectl-rollout", restartedAt)
		time.Sleep(window)
		return countIf(w.deployment().Spec.Template.Annotations[restartedAt] == "")
	})
}

func TestMapOrder(t *testing.T) {
	compare(t, withStatus, fixed, "needless rolls", func(w *world, binary string) int {
		w.deploy(binary, "maporder", map[string]string{"A": "1", "B": "2", "C": "3", "D": "4", "E": "5"})
		time.Sleep(window)
		return int(w.deployment().Generation) - 2 // created, and then given its env
	})
}

// TestUpgrade follows one Deployment from the unfixed operator to the fixed one.
func TestUpgrade(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withStatus)
	w.deploy(unfixed, "template", twoKeys).stop()
	before := w.deployment()
	operator := w.start(fixed, "template", 0)
	time.Sleep(window)
	if after := w.deployment(); operator.count("write") > 0 || after.ResourceVersion != before.ResourceVersion {
		t.Fatalf("the upgrade alone made %d writes", operator.count("write"))
	}

	w.annotateTemplate("kubectl-rollout", restartedAt)
	becomes := func(env string, want map[string]string) {
		t.Helper()
		w.patch(w.widget(), "user", `{"spec":{"env":`+env+`}}`)
		w.await(fmt.Sprint("the template has ", want), func() bool { return maps.Equal(w.deployment().Spec.Template.Annotations, want) })
	}
	// The first dropped key is older than the fix; the later ones are in its record.
	becomes(`{"prometheus.io/scrape":null}`, map[string]string{"example.com/kept": "", restartedAt: "yes"})
	becomes(`{"other.io/new":"1"}`, map[string]string{"example.com/kept": "", "other.io/new": "1", restartedAt: "yes"})
	becomes(`null`, map[string]string{restartedAt: "yes"})
}

// TestAdoptedWorkload has a Deployment that someone else created, with keys of their own.
func TestAdoptedWorkload(t *testing.T) {
	compare(t, withStatus, fixed, "keys stripped", func(w *world, binary string) int {
		app := map[string]string{"app": "w"}
		w.must(w.Create(w.Context(), &appsv1.Deployment{ObjectMeta: w.named("w"), Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: app},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: app, Annotations: map[string]string{"example.com/chart": "1"}},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "example.com/widget:1"}}},
			},
		}}, client.FieldOwner("helm")))
		w.deploy(binary, "template", twoKeys)
		w.await("the operator's keys are set", func() bool { return w.deployment().Generation > 1 })
		return countIf(w.deployment().Spec.Template.Annotations["example.com/chart"] == "")
	})
}
