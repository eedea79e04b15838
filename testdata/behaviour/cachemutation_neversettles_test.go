package behaviour_test

import (
	"os"
	"strings"
	"testing"

	"example.com/operator/behaviour/cachemutation/neversettles"
	"example.com/operator/behaviour/rig"
)

func TestKeeps_neversettles(t *testing.T) {
	c := rig.New(t, rig.Pod())
	pod, err := neversettles.Label(c.Lister(), rig.Key.Namespace, "missing")
	rig.Must(t, err)
	rig.Equal(t, "a missing pod", pod, nil)
	pod, err = neversettles.Label(c.Lister(), rig.Key.Namespace, rig.Key.Name)
	rig.Must(t, err)
	rig.Equal(t, "role", pod.Labels["role"], "leader")

	// A copy that misses the change leaves the finding, so each further run would add another.
	source, err := os.ReadFile("cachemutation/neversettles/neversettles.go")
	rig.Must(t, err)
	if copies := strings.Count(string(source), "DeepCopy"); copies > 0 && pod == c.Cached(t) {
		t.Errorf("the code has %d copies, and still changes the cache's own pod", copies)
	}
}
