package marker

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"go.yaml.in/yaml/v3"
)

// rights lists each combination of a group, a resource and a verb.
type rights []string

func (r *rights) add(groups, resources, verbs []string) {
	for _, group := range groups {
		for _, resource := range resources {
			for _, verb := range verbs {
				*r = append(*r, group+" "+resource+" "+verb+"\n")
			}
		}
	}
}

func (r rights) String() string { return strings.Join(slices.Sorted(slices.Values(r)), "") }

// TestAgreesWithControllerGen holds the markers in testdata to the roles that controller-gen makes of them. To renew those, run there:
//
//	go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.21.0 rbac:roleName=manager paths=. output:dir=.
func TestAgreesWithControllerGen(t *testing.T) {
	source, sourceErr := os.ReadFile("testdata/markers.go")
	roles, rolesErr := os.ReadFile("testdata/role.yaml")
	if err := errors.Join(sourceErr, rolesErr); err != nil {
		t.Fatal(err)
	}
	var read, generated rights
	for _, m := range ReadRBAC("markers.go", source) {
		if m.Err != nil {
			t.Errorf("%s: %v", m.Pos, m.Err)
		} else if m.Idle == NotIdle {
			read.add(m.Groups, m.Resources, m.Verbs)
		}
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(roles)); ; {
		var role struct {
			Rules []struct {
				Groups           []string `yaml:"apiGroups"`
				Resources, Verbs []string
			}
		}
		if err := decoder.Decode(&role); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		for _, rule := range role.Rules {
			generated.add(rule.Groups, rule.Resources, rule.Verbs)
		}
	}
	if len(generated) == 0 || read.String() != generated.String() {
		t.Error(udiff.Unified("controller-gen", "read", generated.String(), read.String()))
	}
}

func TestFaultyMarkers(t *testing.T) {
	for _, text := range []string{`groups=a,verbs`, `groups={a,b`, `groups="a`, `groups="a"b`} {
		if got, err := Arguments(text); err == nil {
			t.Errorf("%s gives %v, want an error", text, got)
		}
	}
}
