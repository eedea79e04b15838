// Package compare runs a reconciler and its fixed version, and wants them to behave alike.
//
// Both versions make each pass from the same state, so a cure in one pass excuses nothing
// in the next. Nobody else writes meanwhile, and no map has a foreign key. Every difference
// that a cure may make is in allowances.go.
package compare

import (
	"fmt"
	"sync"
	"testing"

	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Wiring holds the fields of a generated reconciler.
type Wiring struct {
	Client    client.Client
	APIReader client.Reader
	Kube      kubernetes.Interface
	Pods      corelisters.PodLister
	// Note is a side effect. It returns the number of notes so far.
	Note func(string) int32
	// Mutex returns the mutex with that number.
	Mutex    func(int) *sync.Mutex
	Counters map[string]int
}

// Build makes one version of a reconciler.
type Build func(Wiring) reconcile.Reconciler

// Versions takes both versions through every story, and stops at the first difference.
func Versions(t *testing.T, unfixed, fixed Build) {
	t.Parallel()
	for _, story := range stories {
		state := story.start()
		if story.upgrade {
			state = runPass(t, unfixed, state, field{}).state
		}
		for _, chapter := range story.chapters {
			state = chapter.apply(state)
			title := story.title + ", " + chapter.title
			before, after := comparePass(t, title, unfixed, fixed, state, field{})
			for _, failing := range before.fieldsToFail() {
				comparePass(t, fmt.Sprintf("%s, with a failure to write %v", title, failing), unfixed, fixed, state, failing)
			}
			state = after.state
		}
	}
}

func comparePass(t *testing.T, title string, unfixed, fixed Build, state state, failing field) (before, after *pass) {
	before, after = runPass(t, unfixed, state.withoutRecords(), failing), runPass(t, fixed, state, failing)
	if before.crash != "" {
		t.Fatalf("%s: the generator is at fault, since the unfixed version %s", title, before.crash)
	}
	if problem := difference(before, after); problem != "" {
		t.Fatalf("%s: %s\nunfixed:\n%v\nfixed:\n%v", title, problem, before, after)
	}
	return before, after
}
