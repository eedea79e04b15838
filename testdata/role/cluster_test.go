package role

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	widgetv1 "example.com/operator/api/v1"
)

// cluster is a local API server with RBAC on, and its administrator's client.
type cluster struct {
	client.Client
	env *envtest.Environment
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually reports whether something comes true. No test that passes depends on how long it waits.
func eventually(isTrue func() bool) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if isTrue() {
			return true
		}
	}
	return false
}

func newCluster(t *testing.T) *cluster {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Fatal("This test needs a real API server: set KUBEBUILDER_ASSETS to a directory that holds kube-apiserver and etcd.")
	}
	ctrl.SetLogger(logr.Discard())
	c := &cluster{env: &envtest.Environment{
		UseExistingCluster: new(false), ControlPlaneStartTimeout: 2 * time.Minute, ControlPlaneStopTimeout: time.Minute,
		CRDInstallOptions: envtest.CRDInstallOptions{Paths: []string{"testdata"}, MaxTime: time.Minute},
	}}
	c.env.ControlPlane.GetAPIServer().Configure().
		Set("bind-address", "127.0.0.1").
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("authorization-mode", "RBAC")
	t.Cleanup(func() { must(t, c.env.Stop()) })
	config, err := c.env.Start()
	must(t, err)
	must(t, widgetv1.AddToScheme(scheme.Scheme))
	c.Client, err = client.New(config, client.Options{})
	must(t, err)
	return c
}

// create makes an object that lasts as long as the test.
func (c *cluster) create(t *testing.T, object client.Object) {
	t.Helper()
	must(t, c.Create(t.Context(), object))
	t.Cleanup(func() { must(t, c.Delete(background, object)) })
}

// userWith returns the kubeconfig file of a new user, once that has the rules.
func (c *cluster) userWith(t *testing.T, rules []rbacv1.PolicyRule) string {
	t.Helper()
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{GenerateName: "operator-"}, Rules: rules}
	c.create(t, role)
	c.create(t, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role.Name},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: role.Name}},
	})
	if !eventually(func() bool {
		first := &authorizationv1.ResourceAttributes{Group: rules[0].APIGroups[0], Resource: rules[0].Resources[0], Verb: rules[0].Verbs[0]}
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: role.Name, ResourceAttributes: first}}
		must(t, c.Create(t.Context(), review))
		return review.Status.Allowed
	}) {
		t.Fatal("the role did not take effect")
	}
	user, err := c.env.AddUser(envtest.User{Name: role.Name}, nil)
	must(t, err)
	text, err := user.KubeConfig()
	must(t, err)
	name := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(name, text, 0o600))
	return name
}
