package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
)

// patience bounds a pass, which may have lost an Unlock. No test that passes depends on its length.
const patience = time.Minute

// pass is all that one call of Reconcile did.
type pass struct {
	events []event
	result reconcile.Result
	err    error
	// crash tells of a panic.
	crash    string
	mutexes  map[int]*sync.Mutex
	counters map[string]int
	// state is the cluster afterwards.
	state state
}

// event is a request or a note.
type event struct {
	// title is a note's text, or a request's verb, kind and name.
	title string
	// held lists the mutexes that were locked at the time.
	held []int
	// request is nil for a note.
	*request
}

// runPass calls Reconcile on a cluster in that state. The first write that would change the failing field fails.
func runPass(t *testing.T, build Build, s state, failing field) *pass {
	p := &pass{mutexes: map[int]*sync.Mutex{}, counters: map[string]int{}}
	cluster := rig.Restore(t, s.edited(func(client.Object) {})...)
	server := cluster.Server()
	cluster.Client = (&recorder{pass: p, server: server, failing: failing}).client()
	var notes int32
	r := build(Wiring{
		Client: cluster.Client, APIReader: cluster.Client, Kube: cluster.Clientset(), Pods: cluster.Lister(),
		Mutex: p.mutex, Counters: p.counters,
		Note: func(text string) int32 {
			p.record("note: "+text, nil)
			notes++
			return notes
		},
	})
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		p.result, p.err = r.Reconcile(t.Context(), reconcile.Request{NamespacedName: rig.Key})
	}()
	select {
	case cause := <-done:
		if cause != nil {
			p.crash = fmt.Sprint("panics: ", cause)
		}
	case <-time.After(patience):
		t.Fatal("Reconcile hangs")
	}
	p.state = readState(t, server)
	return p
}

func (p *pass) record(title string, r *request) {
	p.events = append(p.events, event{title: title, held: p.held(), request: r})
}

func (p *pass) mutex(number int) *sync.Mutex {
	if p.mutexes[number] == nil {
		p.mutexes[number] = &sync.Mutex{}
	}
	return p.mutexes[number]
}

func (p *pass) held() (numbers []int) {
	for _, number := range slices.Sorted(maps.Keys(p.mutexes)) {
		if p.mutexes[number].TryLock() {
			p.mutexes[number].Unlock()
		} else {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// fieldsToFail returns, for each write, a field that it changes. It leaves out the fields with a lost
// change: the fixed version may save those at another point, where a failure has other consequences.
func (p *pass) fieldsToFail() (chosen []field) {
	lost := lostChanges(p.events)
	for _, e := range p.events {
		if e.request == nil || e.err != nil {
			continue
		}
		for _, path := range e.changes() {
			if f := (field{e.object, path}); len(lost[f]) == 0 && !slices.Contains(chosen, f) {
				chosen = append(chosen, f)
				break
			}
		}
	}
	return chosen
}

func (p *pass) String() string {
	var text strings.Builder
	for _, e := range p.events {
		fmt.Fprintf(&text, "  %v\n", e)
	}
	fmt.Fprintf(&text, "  returns %v, %v", p.result, p.err)
	return text.String()
}

func (e event) String() string {
	text := e.title
	if len(e.held) > 0 {
		text += fmt.Sprint(", holding ", e.held)
	}
	if e.request != nil {
		text += e.summary()
	}
	return text
}
