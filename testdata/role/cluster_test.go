package role

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/operator/internal/apiserver"
)

var must = apiserver.Must

// cluster is a local API server with RBAC on, which logs each request.
type cluster struct {
	*apiserver.Server
	auditLog string
	// token is that of an account which may read metrics.
	token string
}

const auditPolicy = `{apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{level: Metadata, userGroups: [operators]}]}`

func newCluster(t *testing.T) *cluster {
	policy, c := filepath.Join(t.TempDir(), "policy.yaml"), &cluster{auditLog: filepath.Join(t.TempDir(), "audit.log")}
	must(t, os.WriteFile(policy, []byte("# of the operators only\n"+auditPolicy), 0o600))
	c.Server = apiserver.Start(t, map[string]string{"authorization-mode": "RBAC", "audit-policy-file": policy, "audit-log-path": c.auditLog})

	scraper, request := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "scraper"}}, &authenticationv1.TokenRequest{}
	c.create(t, scraper)
	must(t, c.SubResource("token").Create(t.Context(), scraper, request))
	c.token = request.Status.Token
	c.grant(t, "system:serviceaccount:default:scraper", []rbacv1.PolicyRule{{NonResourceURLs: []string{"/metrics"}, Verbs: []string{"get"}}})
	return c
}

// create makes an object that lasts as long as the test.
func (c *cluster) create(t *testing.T, object client.Object) {
	t.Helper()
	must(t, c.Create(t.Context(), object))
	t.Cleanup(func() { must(t, c.Delete(context.Background(), object)) })
}

func (c *cluster) grant(t *testing.T, user string, rules []rbacv1.PolicyRule) {
	t.Helper()
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{GenerateName: "role-"}, Rules: rules}
	c.create(t, role)
	c.create(t, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role.Name},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	})
}

// userWith returns the kubeconfig file of a new user, once that has the rules.
func (c *cluster) userWith(t *testing.T, name string, rules []rbacv1.PolicyRule) string {
	t.Helper()
	c.grant(t, name, rules)
	if !apiserver.Eventually(func() bool {
		first := &authorizationv1.ResourceAttributes{Group: rules[0].APIGroups[0], Resource: rules[0].Resources[0], Verb: rules[0].Verbs[0]}
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: name, ResourceAttributes: first}}
		must(t, c.Create(t.Context(), review))
		return review.Status.Allowed
	}) {
		t.Fatal("the role did not take effect")
	}
	user, err := c.Env.AddUser(envtest.User{Name: name, Groups: []string{"operators"}}, nil)
	must(t, err)
	text, err := user.KubeConfig()
	must(t, err)
	file := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(file, text, 0o600))
	return file
}

// refusals returns the server's message for each request of a user that it has forbidden.
func (c *cluster) refusals(t *testing.T, user string) []string {
	t.Helper()
	log, err := os.ReadFile(c.auditLog)
	must(t, err)
	var messages []string
	for line := range bytes.Lines(log) {
		var event struct {
			User           authenticationv1.UserInfo
			ResponseStatus metav1.Status
		}
		// The last line may not be whole yet.
		if json.Unmarshal(line, &event) == nil && event.User.Username == user && event.ResponseStatus.Reason == metav1.StatusReasonForbidden {
			messages = append(messages, event.ResponseStatus.Message)
		}
	}
	return messages
}
